#include "judge/course/export/icpc.hpp"

#include <algorithm>

#include "judge/common/base/encoding.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/course/export/latex.hpp"
#include "judge/course/export/programs.hpp"
#include "judge/course/export/yaml_text.hpp"
#include "judge/engine/authoring/verify.hpp"
#include "judge/engine/task_types/registry.hpp"
#include "judge/engine/toolchain/layout.hpp"
#include "judge/problem/formats/icpc.hpp"
#include "judge/problem/statement/files.hpp"

namespace judge::exporting {
namespace {

void reject_unsupported_features(const Problem& problem) {
    const auto type = task_types::type_of(problem).capabilities();
    const Comparison& comparison = problem.comparison;
    const bool is_lenient = comparison.mode >= Comparison::Mode::numbers ||
                            comparison.mode == Comparison::Mode::json || comparison.ignores_prompts;
    const auto has_args_or_files = [](const TestSpec& test) { return test.has_arguments_or_files(); };
    const auto has_effects = [](const TestSpec& test) {
        const StatedEffects& effects = test.effects;
        return effects.exit != ExitRule() || !effects.errors ||
               effects.errors->kind != ErrorsRule::Kind::any || !effects.files.empty() ||
               effects.ignores_output;
    };
    const auto has_libraries = [](const Language& language) { return !language.libraries.empty(); };
    const std::pair<bool, std::string> features[] = {
        {!type.exports_to_icpc, std::string(type.name)},
        {!problem.input_file.empty() || !problem.output_file.empty(), "named input and output files"},
        {!problem.source_rules.empty(), "'require' or 'forbid'"},
        {std::ranges::any_of(problem.tests, has_args_or_files),
         "'args' or 'files' for a test in the version that is written"},
        {std::ranges::any_of(problem.tests, has_effects), "'exit_code', 'stderr' or 'expected_files'"},
        {!problem.checks.empty(), "'checks'"},
        {std::ranges::any_of(*problem.languages, has_libraries), "'libraries'"},
        {is_lenient && !problem.has_output_validator(), "comparison by " + to_string(comparison)}};
    for (const auto& [is_used, feature] : features) {
        if (is_used)
            throw UserError({problem.path}, "the ICPC format has no " + feature,
                            "export to another format, or change the problem");
    }
}

/// Empty for a verdict that has none.
std::string folder_for(const Result& result) {
    switch (result.verdict) {
        case Verdict::AC: return result.is_perfect() ? "accepted" : "partially_accepted";
        case Verdict::WA: return "wrong_answer";
        case Verdict::TLE: return "time_limit_exceeded";
        case Verdict::RE:
        case Verdict::MLE: return "run_time_error";
        default: return "";
    }
}

class IcpcWriter {
public:
    IcpcWriter(prepare::AuthorTools& tools, const evaluate::PreparedProblem& prepared, Diagnostics& warnings)
        : tools_(tools), prepared_(prepared), problem_(prepared.problem), warnings_(warnings) {}

    Bundle write() {
        add_icpc_data(bundle_, prepared_);
        add_icpc_input_validators(bundle_, problem_);
        const std::string validators = is_legacy() ? "output_validators" : "output_validator";
        if (needs_output_validator(problem_))
            add_icpc_output_validator(bundle_, validators + "/validator/", problem_);
        add_statements();
        for (const auto& [language, files] : prepared_.programs.included) {
            if (language.empty() && is_legacy())
                throw UserError({problem_.path}, "the legacy ICPC format includes files only by language",
                                "name the languages under 'include'");
            if (language == "pypy") continue;
            const std::string name = language == "python" ? "python3" : language;
            const std::string folder = "include/" + (name.empty() ? "default" : name) + "/";
            for (const toolchain::SourceFile& file : files) bundle_.add_text(folder + file.name, file.bytes);
        }
        add_submissions();
        add_metadata();
        return std::move(bundle_);
    }

private:
    bool is_legacy() const { return problem_.max_passes == 1; }
    void warn(std::string message) {
        warnings_.push_back({{problem_.path}, std::move(message), "", Severity::warning});
    }

    void add_statements() {
        std::string body = "See the attachments.\n";
        const std::string folder = is_legacy() ? "problem_statement/" : "statement/";
        for (const Statement& source : problem_.statements) {
            const std::string extension = os::extension_of(source.path);
            bundle_.add_host_file("attachments/statement." + source.language + extension, source.path);
            if (source.language != "en" || extension != ".md") continue;
            const statement::StatementFiles files = statement::read_statement(problem_, source);
            body = latex_from_markdown(files.text, [&](const std::string& name) -> std::string {
                const auto picture = std::ranges::find(files.pictures, name, &Attachment::name);
                const std::string kind = os::extension_of(name);
                if (picture == files.pictures.end() ||
                    (kind != ".png" && kind != ".jpg" && kind != ".jpeg")) {
                    warn("the picture " + in_quotes(name) +
                         " is left out: the format takes a PNG or JPEG file");
                    return "";
                }
                std::string file = "picture-" + std::to_string(picture - files.pictures.begin() + 1) + kind;
                if (!bundle_.has(folder + file)) bundle_.add_host_file(folder + file, picture->path);
                return file;
            });
        }
        if (problem_.statements.empty()) body = "This problem has no statement.\n";
        const std::string title = latex_text(is_ascii(problem_.title) ? problem_.title : problem_.id);
        bundle_.add_text(folder + "problem.en.tex", "\\problemname{" + title + "}\n\n" + body);
    }

    void add_submission(const std::string& stem, toolchain::Sources sources) {
        const auto included = prepared_.programs.included.find(sources.language->name);
        const bool has_included = included != prepared_.programs.included.end();
        if (has_included) sources = toolchain::with_included(std::move(sources), included->second);
        std::erase_if(sources.files, [&](const toolchain::SourceFile& file) {
            return contains(sources.included, file.name);
        });
        const bool is_java = sources.language->has_java_layout;
        if (is_java) sources.files = toolchain::lay_out(sources, std::nullopt).files;
        if (sources.files.size() == 1 && !has_included && !is_java)
            return bundle_.add_text(stem + sources.language->extensions.front(), sources.files[0].bytes);
        for (const toolchain::SourceFile& file : sources.files)
            bundle_.add_text(stem + "/" + (is_java ? os::name_of(file.name) : file.name), file.bytes);
    }

    /// The format gives every language the same limits, so each solution has to earn its verdict under those.
    void add_submissions() {
        Problem strict = problem_;
        auto languages = std::make_shared<Languages>(*strict.languages);
        remove_allowances(*languages);
        strict.languages = languages;
        prepare::AuthorTools tools(tools_.toolchain(), strict);
        if (strict.reference)
            strict.solutions.insert(strict.solutions.begin(), {*strict.reference, {Verdict::AC}});
        const evaluate::PreparedProblem judged{strict, prepared_.data, prepared_.programs};
        Strings taken;
        for (ListedSolution& solution : strict.solutions) {
            solution.expectations.emplace_back();  // so that its score is whole
            const authoring::SolutionCheck check = authoring::check_solution(tools, judged, solution);
            const toolchain::Sources sources = tools.sources_of(solution.program);
            if (!check.is_ok() || folder_for(check.result).empty() || sources.language == nullptr) {
                warn(solution.program.name + " is left out: with no extra time for its language, it gets " +
                     std::string(to_string(check.result.verdict)));
                continue;
            }
            std::string stem = "submissions/" + folder_for(check.result) + "/" +
                               icpc_name(os::stem_of(solution.program.path));
            while (contains(taken, stem)) stem += "_";
            add_submission(taken.emplace_back(stem), sources);
            for (const TestResult& test : check.result.tests) {
                if (check.result.is_perfect()) slowest_ = std::max(slowest_.value_or(test.time), test.time);
            }
        }
        if (!slowest_) warn("the package has no accepted solution, which verifyproblem requires");
    }

    void add_metadata() {
        YAML::Node yaml;
        const std::string hex = key_of(problem_.id, problem_.title).hex();
        const std::string scoring = is_pass_or_fail(problem_) ? "pass-fail" : "scoring";
        const double seconds = problem_.limits.time / std::chrono::duration<double>(1);
        const double slowest = std::max(slowest_.value_or(0s) / std::chrono::duration<double>(1), 0.001);
        // Not above the default: a factor that fits a very quick solution here would be too large elsewhere.
        const std::string factor = fmt::format("{:.1f}", std::clamp(seconds / slowest - 0.05, 1.0, 5.0));
        if (!is_legacy()) yaml["problem_format_version"] = "2023-07-draft";
        yaml["name"] = problem_.title;
        yaml["uuid"] = fmt::format("{}-{}-8{}-8{}-{}", hex.substr(0, 8), hex.substr(8, 4), hex.substr(12, 3),
                                   hex.substr(15, 3), hex.substr(18, 12));
        if (is_legacy()) {
            yaml["type"] = scoring;
            if (scoring == "scoring") yaml["grading"]["show_test_data_groups"] = true;
            if (needs_output_validator(problem_))
                yaml["validation"] = std::string("custom") + (problem_.interactor ? " interactive" : "") +
                                     (scoring == "scoring" ? " score" : "");
            if (!needs_output_validator(problem_) && !default_flags().empty())
                yaml["validator_flags"] = default_flags();
            yaml["limits"]["time_multiplier"] = factor;
            bundle_.add_text(".timelimit", exactly(seconds) + "\n");
        } else {
            yaml["type"] = problem_.interactor ? Strings{scoring, "multi-pass", "interactive"}
                                               : Strings{scoring, "multi-pass"};
            yaml["limits"]["time_limit"] = exactly(seconds);
            yaml["limits"]["time_multipliers"]["ac_to_time_limit"] = factor;
            yaml["limits"]["validation_passes"] = problem_.max_passes;
        }
        yaml["limits"]["memory"] = (problem_.limits.memory + 1_MiB - Bytes{1}).mib();
        yaml["limits"]["output"] = (problem_.limits.output.value_or(64_MiB) + 1_MiB - Bytes{1}).mib();
        bundle_.add_text("problem.yaml", text_of(yaml));
        if (problem_.limits.max_timeouts) warn("'max_timeouts' is not exported");
        if (!problem_.allowed_languages.empty()) warn("the choice of languages is not exported");
    }

    std::string default_flags() const {
        Comparison comparison = problem_.comparison;
        if (comparison.mode != Comparison::Mode::icpc) comparison.relative_tolerance = comparison.tolerance;
        comparison.is_space_sensitive |= comparison.mode == Comparison::Mode::exact;
        comparison.mode = Comparison::Mode::icpc;
        return std::string(trim(to_string(comparison).substr(4)));
    }

    prepare::AuthorTools& tools_;
    const evaluate::PreparedProblem& prepared_;
    const Problem& problem_;
    Diagnostics& warnings_;
    Bundle bundle_;
    std::optional<Duration> slowest_;
};

}  // namespace

std::string icpc_name(std::string_view name) {
    std::string fit;
    for (const char c : name) {
        if (is_word_character(c) || (!fit.empty() && (c == '-' || c == '.'))) {
            fit += c;
        } else if (!fit.ends_with('_')) {
            fit += '_';
        }
    }
    return fit.substr(0, 100);
}

bool is_pass_or_fail(const Problem& problem) { return problem.root.scoring == Scoring::all_or_nothing; }

bool needs_output_validator(const Problem& problem) {
    return problem.has_output_validator() || problem.comparison.mode == Comparison::Mode::lines;
}

Bundle icpc_package(prepare::AuthorTools& tools, const evaluate::PreparedProblem& prepared,
                    Diagnostics& warnings) {
    const Problem& problem = prepared.problem;
    if (!problem.whole_folder.empty() && formats::is_icpc_package(problem.whole_folder)) {
        Bundle bundle;
        add_package(bundle, "", problem, true);
        return bundle;
    }
    reject_unsupported_features(problem);
    return IcpcWriter(tools, prepared, warnings).write();
}

}  // namespace judge::exporting
