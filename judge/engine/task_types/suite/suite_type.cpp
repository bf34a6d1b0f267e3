#include <yaml-cpp/yaml.h>

#include "judge/common/base/printable.hpp"
#include "judge/common/os/archive.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/engine/harness/library.hpp"
#include "judge/engine/harness/names.hpp"
#include "judge/engine/task_types/suite/grading.hpp"
#include "judge/engine/task_types/suite/listing.hpp"
#include "judge/engine/task_types/suite/marks.hpp"
#include "judge/engine/task_types/suite/suite_files.hpp"
#include "judge/engine/task_types/suite/visible_part.hpp"
#include "judge/problem/formats/languages_yaml.hpp"

namespace judge::task_types {
namespace {

/// What an export wrote, so that its tests are the same wherever it runs.
void read_listing(formats::Reader& reader, const formats::Node& node, Suite& suite) {
    const auto path = reader.path(&node);
    if (!path) return;
    try {
        const nlohmann::json listing = nlohmann::json::parse(os::read_user_file(*path, 64_MiB));
        suite.framework = &framework_named(listing.at("framework").get<std::string>());
        if (suite.framework == frameworks().data() + frameworks().size())
            return reader.expected(node, "what 'judge export' wrote", "remove it");
        for (const nlohmann::json& test : listing.at("tests")) suite.listing.push_back(suite_test_from(test));
        for (const nlohmann::json& one : listing.at("dependencies")) {
            Dependency& dependency = suite.dependencies.emplace_back(
                Dependency{one.at("name"), one.at("certain"), {}, one.at("copy")});
            if (one.contains("interface"))
                dependency.interface = {os::name_of(dependency.name), one["interface"]};
        }
        suite.is_confirmed = listing.at("confirmed");
        suite.folder = os::resolve(os::parent_of(*path), "suite");
        for (const auto& [key, files] : {std::pair("test_files", &suite.tests),
                                         {"helpers", &suite.helpers},
                                         {"data", &suite.data},
                                         {"framework_files", &suite.framework_files}}) {
            for (const std::string name : listing.at(key)) {
                if (os::escapes(name)) return reader.expected(node, "what 'judge export' wrote", "remove it");
                files->push_back({name, os::read_user_file(os::resolve(suite.folder, name), 256_MiB)});
            }
        }
    } catch (const nlohmann::json::exception&) {
        reader.expected(node, "what 'judge export' wrote", "remove it");
    }
}

/// A teacher's own test file, for a usual framework.
class SuiteType final : public harness::LibraryType {
    std::string_view keys() const override { return "suite marks submit run_skipped listing"; }
    bool applies_to(const Problem& problem) const override {
        return problem.type_settings.type() == typeid(std::shared_ptr<const Suite>);
    }
    Capabilities capabilities() const override {
        return {.name = "test suites", .tests_are_code = true, .brings_own_tests = true};
    }
    bool makes_answers(const Problem& /*problem*/) const override { return false; }

    /// By itself, `submit` is a project's.
    const formats::Node* find_own_key(const formats::Node& root) const override {
        for (const std::string_view key : split_words(keys())) {
            if (key != "submit" && root.find(key) != nullptr) return root.find(key);
        }
        return nullptr;
    }

    evaluate::SourceContext context_of(toolchain::Toolchain& toolchain,
                                       const evaluate::PreparedProblem& prepared,
                                       const toolchain::Sources& sources,
                                       const Result& result) const override {
        evaluate::SourceContext context = TaskType::context_of(toolchain, prepared, sources, result);
        const Suite& suite = suite_of(prepared.problem);
        harness::SourceFiles offered = suite.helpers;
        for (const Dependency& dependency : suite.dependencies) {
            if (dependency.interface) offered.push_back(*dependency.interface);
        }
        for (const toolchain::SourceFile& file : offered) {
            const auto is_it = [&](const toolchain::SourceFile& own) {
                return os::name_of(own.name) == os::name_of(file.name);
            };
            if (!harness::uses_framework(file) && std::ranges::none_of(sources.files, is_it))
                context.files.push_back(file);
        }
        return context;
    }

    std::vector<formats::ImpliedProblem> problems_in(const std::string& path) const override {
        const harness::SourceFiles files = test_files_at(path, formats::load_languages());
        if (files.empty()) return {};
        const std::string subject = files.size() == 1 ? subject_of(files[0].name) : "";
        const std::string own = os::is_folder(path) ? os::name_of(os::real_path(path)) : os::stem_of(path);
        return {{"",
                 subject.empty() ? own : subject,
                 {{"suite", os::name_of(os::is_folder(path) ? os::real_path(path) : path)}}}};
    }

    void read(formats::Reader& reader, const formats::Node& root, Problem& problem) const override {
        formats::refuse_keys(
            reader, root,
            "samples tests groups random generate input validator checker interactor passes files",
            "a problem with a suite");
        const auto suite = std::make_shared<Suite>(
            Suite{.marks = read_marks(reader, root.find("marks")),
                  .runs_skipped = reader.flag(root.find("run_skipped")).value_or(false)});
        problem.type_settings = std::shared_ptr<const Suite>(suite);
        if (root.find("listing") != nullptr) {
            read_listing(reader, *root.find("listing"), *suite);
        } else if (reader.require(root, "suite", "suite: test_bank.py") != nullptr) {
            gather_suite(reader, root, problem, *suite);
        }
        if (suite->framework == nullptr || has_errors(reader.diagnostics)) return;
        const harness::Syntax syntax = suite->framework->syntax;
        harness::allow_only(
            reader, root, problem,
            syntax == harness::Syntax::cpp ? std::vector{syntax, harness::Syntax::c} : std::vector{syntax},
            "the suite is for " + std::string(suite->framework->title));
        // The tests are known only once the problem is prepared.
        problem.groups.push_back({.name = "tests",
                                  .points = 100,
                                  .scoring = reader.choice(root.find("scoring"), "sum all-or-nothing") == 1U
                                                 ? Scoring::all_or_nothing
                                                 : Scoring::sum,
                                  .location = root.location});
        const bool starts_processes = suite->mentions(
            R"(subprocess|multiprocessing|os\.system|ProcessBuilder|_DEATH|_EXIT\b|\b(?:fork|popen|system)\()");
        if (starts_processes &&
            (root.find("limits") == nullptr || root.find("limits")->find("processes") == nullptr))
            problem.limits.processes = 16;
        for (const harness::SourceFiles* files :
             {&suite->tests, &suite->helpers, &suite->data, &suite->framework_files}) {
            problem.type_fingerprint += key_of(*files).hex();
            for (const toolchain::SourceFile& file : *files)
                problem.type_paths.push_back(os::resolve(suite->folder, file.name));
        }
    }

    void complete(evaluate::PreparedProblem& prepared, const evaluate::Authoring& authoring) const override {
        adopt_tests(with_listing(suite_of(prepared.problem), prepared, authoring), prepared);
    }

    Diagnostics review(const evaluate::PreparedProblem& prepared) const override {
        const Problem& problem = prepared.problem;
        Diagnostics warnings;
        const auto skipped = std::ranges::find_if(problem.tests, &TestSpec::is_disabled);
        if (skipped != problem.tests.end())
            warnings.push_back({skipped->location,
                                counted(problem.tests.end() - skipped, "test") + " of this suite, such as " +
                                    in_quotes(skipped->name, 100) + ", will be skipped and worth nothing",
                                suite_of(problem).runs_skipped
                                    ? ""
                                    : "'run_skipped: true' in a problem file switches them on",
                                Severity::warning});
        if (!problem.reference && !suite_of(problem).is_confirmed)
            warnings.push_back({{problem.path},
                                "nothing shows that these tests can be passed",
                                "add a 'reference' in a problem file, or try a solution with 'judge run'",
                                Severity::warning});
        return warnings;
    }

    Strings packages(const Problem& problem) const override {
        const std::vector<std::string_view> names = split_words(suite_of(problem).framework->packages);
        return {names.begin(), names.end()};
    }

    void write(const evaluate::PreparedProblem& prepared, const evaluate::Export& out) const override {
        const Problem& problem = prepared.problem;
        Suite suite = suite_of(problem);
        for (std::size_t index = 0; index < suite.listing.size(); ++index)
            suite.listing[index].weight = out.has_hidden_tests ? problem.tests[index].points : std::nullopt;
        if (!out.has_hidden_tests)
            suite = visible_part(suite, harness::language_with(problem, suite.framework->syntax));
        if (suite.listing.empty())
            throw UserError({problem.path},
                            "each test that students may see shares its source with a hidden one",
                            "make all instances of one test visible");
        nlohmann::json listing{{"framework", suite.framework->name},
                               {"tests", to_json(suite.listing)},
                               {"dependencies", Strings()},
                               {"confirmed", suite.is_confirmed}};
        for (const Dependency& one : suite.dependencies) {
            listing["dependencies"].push_back(
                {{"name", one.name}, {"certain", one.is_certain}, {"copy", one.has_copy}});
            if (one.interface) listing["dependencies"].back()["interface"] = one.interface->bytes;
        }
        for (const auto& [key, files] : {std::pair("test_files", &suite.tests),
                                         {"helpers", &suite.helpers},
                                         {"data", &suite.data},
                                         {"framework_files", &suite.framework_files}}) {
            listing[key] = Strings();
            for (const toolchain::SourceFile& file : *files) {
                out.add_file("suite/" + file.name, file.bytes);
                listing[key].push_back(file.name);
            }
        }
        out.add_file("listing.json",
                     listing.dump(1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
        out.yaml["listing"] = "listing.json";
        if (suite.runs_skipped) out.yaml["run_skipped"] = true;
        if (problem.groups[0].scoring == Scoring::all_or_nothing) out.yaml["scoring"] = "all-or-nothing";
    }

    Strings names_supplied(const Problem& problem, const toolchain::SourceFile& file,
                           const Language& language) const override {
        const Suite& suite = suite_of(problem);
        if (language.has_java_layout) {
            Strings supplied;

            for (const std::string& name : harness::names_defined(file.bytes, language)) {
                if (name != "Test" &&
                    suite.mentions(R"((?<![\w$])(?<!class )\Q)" + name + R"(\E(?![\w$]))") &&
                    (problem.id == name || !harness::uses_framework(file)))
                    supplied.push_back(name);
            }
            return supplied;
        }
        const auto is_it = [&](const Dependency& one) {
            return are_alike(stem_of(one, suite.framework->syntax), os::stem_of(file.name));
        };
        const std::string kind = harness::is_source_file(file, language) ? language.extensions.front() : ".h";
        return std::ranges::any_of(suite.dependencies, is_it)
                   ? Strings{lower_case(os::stem_of(file.name)) + kind}
                   : Strings();
    }

    TestRunner start(toolchain::Toolchain& toolchain, const evaluate::PreparedProblem& prepared,
                     const toolchain::Sources& sources, Result& result) const override {
        if (!admits_language(prepared.problem, sources, result)) return nullptr;
        if (sources.language == nullptr) return TaskType::start(toolchain, prepared, sources, result);
        const auto grading = std::make_shared<SuiteGrading>(toolchain, prepared, sources);
        if (!admits_build(prepared.problem, sources, grading->build(), result)) return nullptr;
        return [grading](std::size_t index) { return grading->outcome_of(index); };
    }
};

}  // namespace

const evaluate::TaskType& suite_type() {
    static const SuiteType type;
    return type;
}

}  // namespace judge::task_types
