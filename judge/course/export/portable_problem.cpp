#include "judge/course/export/portable_problem.hpp"

#include <algorithm>

#include "judge/common/base/encoding.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/os/archive.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/course/export/checks.hpp"
#include "judge/course/export/languages.hpp"
#include "judge/course/export/programs.hpp"
#include "judge/engine/task_types/registry.hpp"
#include "judge/problem/formats/effects_yaml.hpp"
#include "judge/problem/statement/files.hpp"

namespace judge::exporting {
namespace {

/// Whether students may have all that it takes to run it.
bool can_be_tried(const TestSpec& test) { return test.is_visible && !test.display.is_secret; }

class PortableProblem {
public:
    PortableProblem(Bundle& bundle, const std::string& folder, const evaluate::PreparedProblem& prepared,
                    Tests tests)
        : bundle_(bundle),
          folder_(folder),
          prepared_(prepared),
          problem_(prepared.problem),
          has_all_tests_(tests == Tests::all),
          first_shown_(has_all_tests_ ? problem_.tests.begin()
                                      : std::ranges::find_if(problem_.tests, can_be_tried)) {}

    void add() {
        if (!has_all_tests_ && problem_.sample_interactions.empty() &&
            std::ranges::none_of(problem_.tests, &TestSpec::is_visible))
            throw UserError({problem_.path}, "this problem has no test that students may see",
                            "add 'samples', so that they have something to run");
        add_rules();
        if (has_tests()) add_judging();
        add_language_choices(yaml_, problem_);
        add_libraries(bundle_, folder_, yaml_, problem_);
        if (has_tests()) add_checks(bundle_, folder_, yaml_, problem_);
        if (!has_all_tests_) add_what_students_see();
        if (has_all_tests_ && !brings_own_tests()) add_groups(yaml_, std::nullopt);
        bundle_.add_text(folder_ + "problem.yaml",
                         (has_tests() ? "" : "# The samples of this problem can be read, but not run.\n") +
                             text_of(yaml_));
    }

private:
    bool brings_own_tests() const { return prepared_.type().capabilities().brings_own_tests; }
    bool has_tests() const { return first_shown_ != problem_.tests.end(); }

    void add_rules() {
        yaml_["format"] = 1;
        yaml_["title"] = problem_.title;
        yaml_["limits"]["time"] = exactly(problem_.limits.time);
        yaml_["limits"]["memory"] = exactly(problem_.limits.memory);
        if (problem_.limits.output) yaml_["limits"]["output"] = exactly(*problem_.limits.output);
        yaml_["limits"]["processes"] = problem_.limits.processes;
        if (problem_.limits.max_timeouts) yaml_["limits"]["max_timeouts"] = *problem_.limits.max_timeouts;
        if (!problem_.has_output_validator() && has_tests())
            yaml_["compare"] = to_string(first_shown_->settings.comparison.value_or(problem_.comparison));
        const auto add_file = [&](const std::string& name, std::string bytes) {
            bundle_.add_text(folder_ + name, std::move(bytes));
        };
        prepared_.type().write(prepared_, {yaml_, has_all_tests_, add_file});
        for (const SourceRule& rule : problem_.source_rules) {
            YAML::Node rules = yaml_[rule.is_required ? "require" : "forbid"];
            (rule.language.empty() ? rules : rules[rule.language]).push_back(rule.phrases);
        }
    }

    YAML::Node add_output_validator(const std::string& name, const OutputValidator& validator) {
        const toolchain::Sources sources =
            add_program(bundle_, folder_ + name + "/", problem_, validator.program);
        YAML::Node yaml;
        yaml["program"] = os::is_folder(validator.program.path) ? name : name + "/" + sources.files[0].name;
        if (sources.language != nullptr) yaml["language"] = sources.language->name;
        yaml["protocol"] = to_string(validator.protocol);
        // A package's points are on a scale that its samples alone do not have.
        const bool drops_points =
            !has_all_tests_ && validator.unit == ScoreUnit::points && validator.protocol == Protocol::icpc;
        yaml["scores"] = drops_points ? "ignored" : to_string(validator.unit);
        yaml["time"] = exactly(validator.time_limit);
        const TestSettings& settings = first_shown_->settings;
        for (const Strings& arguments : {validator.program.arguments, settings.output_validator_arguments,
                                         name == "interactor" ? Strings() : settings.checker_arguments}) {
            for (const std::string& argument : arguments) yaml["args"].push_back(argument);
        }
        return yaml;
    }

    void add_judging() {
        for (std::size_t i = 0; i < problem_.checkers.size(); ++i) {
            if (first_shown_->settings.only_checker.value_or(i) != i) continue;
            yaml_["checker"].push_back(
                add_output_validator("checker-" + std::to_string(i + 1), problem_.checkers[i]));
        }
        if (problem_.interactor)
            yaml_["interactor"] = add_output_validator("interactor", *problem_.interactor);
        if (problem_.max_passes > 1) yaml_["passes"] = problem_.max_passes;

        if (!problem_.input_file.empty()) yaml_["files"]["input"] = problem_.input_file;
        if (!problem_.output_file.empty()) yaml_["files"]["output"] = problem_.output_file;
        for (const auto& [language, files] : prepared_.programs.included) {
            const std::string key = language.empty() ? "default" : language;
            const std::vector<exec::NamedBlob>& exact = prepared_.programs.working_files.at(language);
            for (const toolchain::SourceFile& file : files) {
                const auto same = std::ranges::find(exact, file.name, &exec::NamedBlob::name);
                bundle_.add(folder_ + "include/" + key + "/" + file.name,
                            same != exact.end() ? same->blob : store::Blob(file.bytes));
            }
            if (!files.empty()) yaml_["include"][key] = "include/" + key;
        }
    }

    static void add_rules_of(const evaluate::Effects& effects, YAML::Node& yaml) {
        if (effects.exit != ExitRule() || effects.ignores_output)
            yaml["exit_code"] = Strings{std::to_string(effects.exit.code), "nonzero", "any"}.at(
                static_cast<std::size_t>(effects.exit.kind));
        const ErrorsRule& errors = effects.errors;
        if (errors.kind == ErrorsRule::Kind::equals) yaml["stderr"] = errors.text;
        if (errors.kind == ErrorsRule::Kind::contains) yaml["stderr"]["contains"] = errors.text;
        if (errors.kind == ErrorsRule::Kind::matches) yaml["stderr"]["matches"] = errors.text;
    }

    /// A folder or a reference can give a test what a problem file cannot state.
    void require_statable(const evaluate::TestData& data, const TestSpec& test) const {
        const auto refuse = [&](const std::string& cause, const std::string& remedy) {
            throw UserError(test.location,
                            "the test " + problem_.label_of(test) + " cannot be exported: " + cause, remedy);
        };
        for (const auto* files : {&data.files, &data.effects.files}) {
            if (files->size() > formats::max_files_of_a_test)
                refuse("it has more than " + counted(formats::max_files_of_a_test, "file"), "use fewer");
            for (const exec::NamedBlob& file : *files) {
                if (!formats::can_name_test_file(file.name))
                    refuse("it has a file named " + in_quotes(file.name), "choose a plain name");
            }
        }
        // With no reference, other line ends and encodings would pass too.
        for (const exec::NamedBlob& file : data.effects.files) {
            if (problem_.reference && problem_.comparison.mode == Comparison::Mode::exact &&
                decode_text(file.blob.read()).value_or(file.blob.read()) != file.blob.read())
                refuse(in_quotes(file.name) + " has to match exactly, and is not UTF-8 with LF line ends",
                       "grade it with 'judge grade'");
        }
        if (decode_text(data.effects.errors.text) != data.effects.errors.text)
            refuse("its standard error is not text", "check it with 'contains'");
    }

    YAML::Node add_test(std::size_t index, const std::string& name) {
        const TestSpec& test = problem_.tests[index];
        const std::string stem = "tests/" + problem_.label_of(test);
        const evaluate::TestData& data = prepared_.data[index];
        require_statable(data, test);
        YAML::Node yaml;
        const auto add_file = [&](YAML::Node key, const std::string& path, const store::Blob& blob) {
            bundle_.add(folder_ + path, blob);
            key = path;
        };
        yaml["name"] = replace_all(name, "/", "-");
        if (data.effects.typed.empty()) {
            add_file(yaml["input_file"], stem + ".in", data.input);
            if (!prepared_.type().has_own_answers() && !data.effects.ignores_output)
                add_file(yaml["output_file"], stem + ".ans", data.answer);
        } else {
            add_file(yaml["transcript_file"], stem + ".transcript", store::Blob(data.shown_answer(1_GiB)));
        }
        prepared_.type().write_test(problem_, data, yaml);
        for (const exec::NamedBlob& file : data.files)
            add_file(yaml["given_files"][file.name], stem + ".files/" + file.name, file.blob);
        for (const exec::NamedBlob& file : data.effects.files)
            add_file(yaml["expected_files"][file.name], stem + ".expected/" + file.name, file.blob);
        add_rules_of(data.effects, yaml);
        if (!test.settings.arguments.empty()) yaml["args"] = test.settings.arguments;
        if (!test.hint.empty()) yaml["hint"] = test.hint;
        return yaml;
    }

    void add_groups(YAML::Node& outer, std::optional<std::size_t> parent) {
        for (std::size_t index = 0; index < problem_.groups.size(); ++index) {
            const Group& group = problem_.groups[index];
            if (group.parent != parent) continue;
            YAML::Node yaml;
            yaml["name"] = os::name_of(group.name);
            yaml["scoring"] =
                Strings{"sum", "all-or-nothing", "min"}.at(static_cast<std::size_t>(group.scoring));
            if (group.scoring == Scoring::minimum) yaml["points"] = exactly(*group.points);
            if (group.stops_at_failure) yaml["stop_at_failure"] = true;
            for (const std::size_t needed : group.needs)
                yaml["depends_on"].push_back(problem_.groups[needed].name);
            for (std::size_t test = 0; test < problem_.tests.size(); ++test) {
                const TestSpec& spec = problem_.tests[test];
                if (spec.group != index) continue;
                YAML::Node entry = add_test(test, spec.name);
                entry["points"] = exactly(*spec.points);
                entry["visible"] = spec.is_visible;
                (group.is_samples && group.points == 0.0 ? yaml_["samples"] : yaml["tests"]).push_back(entry);
            }
            add_groups(yaml, index);
            if (!group.is_samples || group.points != 0.0) outer["groups"].push_back(yaml);
        }
    }

    void add_statements() {
        for (const Statement& source : problem_.statements) {
            const statement::StatementFiles files = statement::read_statement(problem_, source);
            const std::string& format = files.format;
            const std::string name =
                problem_.id + (source.language == "en" ? "" : "." + source.language) + format;
            format == ".pdf" ? bundle_.add_host_file(folder_ + name, source.path)
                             : bundle_.add_text(folder_ + name, files.text);
            yaml_["statement"][source.language] = name;
            for (const Attachment& picture : files.pictures) {
                // One that lies above the statement does so in the pack too.
                const std::string place = os::resolve(folder_, picture.name);
                if (!os::escapes(place) && !bundle_.has(place)) bundle_.add_host_file(place, picture.path);
            }
        }
    }

    void add_what_students_see() {
        add_statements();
        for (const Attachment& file : problem_.attachments)
            bundle_.add_host_file(folder_ + "attachments/" + file.name, file.path);
        for (std::size_t index = 0; index < problem_.sample_interactions.size(); ++index)
            bundle_.add_text(folder_ + "examples/" + std::to_string(index + 1) + ".interaction",
                             problem_.sample_interactions[index]);
        for (const Language& language : *problem_.languages) {
            for (const toolchain::SourceFile& file : problem_.allows(language)
                                                         ? prepared_.type().starter_code(problem_, language)
                                                         : std::vector<toolchain::SourceFile>()) {
                if (!bundle_.has(folder_ + "starter/" + file.name))
                    bundle_.add_text(folder_ + "starter/" + file.name, file.bytes);
            }
        }
        for (std::size_t index = 0; index < problem_.tests.size() && !brings_own_tests(); ++index) {
            const TestSpec& test = problem_.tests[index];
            if (can_be_tried(test)) {
                yaml_["samples"].push_back(add_test(
                    index, problem_.groups[test.group].is_samples ? test.name : problem_.label_of(test)));
            } else if (test.is_visible) {
                const evaluate::TestData& data = prepared_.data[index];
                for (const auto& [ending, text] :
                     {std::pair(".in", data.shown_input(1_GiB)), {".out", data.shown_answer(1_GiB)}}) {
                    if (!text.empty())
                        bundle_.add_text(folder_ + "examples/" + problem_.label_of(test) + ending, text);
                }
            }
            if (task_types::takes_outputs(problem_))
                bundle_.add(folder_ + "inputs/" + problem_.label_of(test) + ".in",
                            prepared_.data[index].input);
        }
    }

    Bundle& bundle_;
    const std::string& folder_;
    const evaluate::PreparedProblem& prepared_;
    const Problem& problem_;
    const bool has_all_tests_;
    const std::vector<TestSpec>::const_iterator first_shown_;
    YAML::Node yaml_;
};

}  // namespace

void add_portable_problem(Bundle& bundle, const std::string& folder,
                          const evaluate::PreparedProblem& prepared, Tests tests) {
    PortableProblem(bundle, folder, prepared, tests).add();
}

}  // namespace judge::exporting
