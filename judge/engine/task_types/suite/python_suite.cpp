#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/engine/harness/library.hpp"
#include "judge/engine/harness/names.hpp"
#include "judge/engine/task_types/suite/suite_files.hpp"
#include "judge/engine/task_types/suite/suite_program.hpp"
#include "judge/problem/model/source_tokens.hpp"

namespace judge::task_types {
namespace {

using harness::SourceFiles;
using toolchain::SourceFile;

/// The drivers alone, compiled once: Python would otherwise take longer over them than over a small suite.
toolchain::Build build_python_driver(const SuiteJob& job) {
    harness::Assembly assembly{with_framework(job.language, *job.suite.framework), {}, {}, {}, {}, true};
    for (const std::string name :
         {"suite", "events", "guards", "submission", "gradescope", "unittest", "pytest", "doctest"})
        assembly.layout.compiled.push_back(
            assembly.support.emplace_back(harness::driver_file("judge_" + name + ".py", "")).name);
    assembly.layout.entry = "judge_suite.pyc";
    assembly.language.is_interpreted = false;
    const std::string compile_each =
        "import os, py_compile, sys\nfor path in sys.argv[1:]: "
        "py_compile.compile(path, os.path.basename(path) + 'c', doraise=True)";
    assembly.language.program.compile = {"{tool}", "-I", "-S", "-c", compile_each, "{sources}"};
    assembly.language.program.files.clear();
    assembly.language.hello.clear();
    toolchain::Build build = harness::build_whole(job.toolchain, assembly);
    if (!build.program)
        throw HostError("the judge's driver does not run on this Python: " + excerpt(build.raw_messages, 6));
    return build;
}

/// Puts the submission's files where the suite imports them from.
class ModulePlacer {
public:
    ModulePlacer(const SuiteJob& job, const Strings& used) : job_(job), used_(used), files(job.submission) {
        std::erase_if(files, [&](const SourceFile& file) {
            const auto is_wanted = [&](const Dependency& one) {
                return are_alike(stem_of(one, harness::Syntax::python), os::stem_of(file.name));
            };
            const bool is_hook =
                contains(split_words("conftest sitecustomize usercustomize"), os::stem_of(file.name));
            const bool is_own_test = harness::uses_framework(file) && !subject_of(file.name).empty();
            return job.submission.size() > 1 && (is_hook || is_own_test) &&
                   std::ranges::none_of(job.suite.dependencies, is_wanted);
        });
        std::vector<const Dependency*> lacking;
        for (const Dependency& dependency : job.suite.dependencies) {
            if (!place(replace_all(dependency.name, ".", "/"))) lacking.push_back(&dependency);
        }
        for (const Dependency* dependency : lacking) {
            if (!dependency->is_certain && !job.submission.empty()) ask_about(*dependency, job.suite);
        }
        if (lacking.size() == 1 && rename_only_candidate(replace_all(lacking[0]->name, ".", "/") + ".py"))
            lacking.clear();
        if (!job.submission.empty() && !lacking.empty() && lacking.size() == job.suite.dependencies.size())
            defect =
                tr("there is no file named {1}", in_quotes(replace_all(lacking[0]->name, ".", "/") + ".py"));
        // An empty module fails only the tests that use it.
        for (const Dependency* dependency : lacking) {
            const auto is_below = [&](const Dependency& other) {
                return other.name.starts_with(dependency->name + ".");
            };
            files.push_back(
                {replace_all(dependency->name, ".", "/") +
                     (std::ranges::any_of(job.suite.dependencies, is_below) ? "/__init__.py" : ".py"),
                 ""});
        }
    }

private:
    bool place(const std::string& path) {
        const auto is_there = [&](const SourceFile& file) {
            return file.name == path + ".py" || file.name.starts_with(path + "/");
        };
        const auto is_named = [&](const SourceFile& file) {
            return are_alike(os::stem_of(file.name), os::name_of(path));
        };
        const auto holds_package = [&](const SourceFile& file) {
            return contains(file.name, "/" + path + "/");
        };
        if (std::ranges::any_of(files, is_there)) {
            placed_.insert(path + ".py");
            return true;
        }
        auto found = std::ranges::find_if(files, is_named);
        if (found == files.end()) found = std::ranges::find_if(files, holds_package);
        if (found == files.end()) return false;
        // Its neighbours move with it.
        const bool is_module = is_named(*found);
        const std::string from = found->name.substr(
            0, (is_module ? found->name.rfind('/') : found->name.find("/" + path + "/")) + 1);
        const std::string to = is_module ? path.substr(0, path.rfind('/') + 1) : "";
        if (is_module) found->name = from + os::name_of(path) + ".py";
        for (SourceFile& file : files) {
            if (file.name.starts_with(from) && !placed_.contains(file.name))
                file.name = to + file.name.substr(from.size());
        }
        placed_.insert(path + ".py");
        return true;
    }

    bool rename_only_candidate(const std::string& name) {
        std::vector<SourceFile*> candidates;
        for (SourceFile& file : files) {
            const auto is_used = [&](const std::string& defined) {
                return std::ranges::binary_search(used_, defined);
            };
            if (!placed_.contains(file.name) &&
                (files.size() == 1 ||
                 std::ranges::any_of(harness::names_defined(file.bytes, job_.language), is_used)))
                candidates.push_back(&file);
        }
        if (candidates.size() == 1) candidates[0]->name = name;
        return candidates.size() == 1;
    }

    const SuiteJob& job_;
    const Strings& used_;
    std::set<std::string> placed_;

public:
    SourceFiles files;
    UserMessage defect;
};

/// A suite that was part of a package imports its neighbours by their own names here.
std::string without_relative_imports(const std::string& source) {
    static const Regex relative(R"(^\h*(from\h+\.+(?:\h+import\b)?))");
    std::vector<harness::Edit> edits;
    for (const std::string_view start : relative.captures(source)) {
        const std::size_t at = start.data() - source.data();
        edits.push_back({at, at + start.size(), start.ends_with("import") ? "import" : "from "});
    }
    return harness::edited(source, edits);
}

std::string on_a_line(const nlohmann::json& settings) {
    return settings.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

SuiteProgram build_python_probe(const SuiteJob& job, const Strings& modules) {
    return {.built = {build_python_driver(job)}, .settings = on_a_line({{"candidates", modules}})};
}

SuiteProgram build_python_suite(const SuiteJob& job) {
    const Suite& suite = job.suite;
    const bool runs_examples = suite.framework->name == "doctest" && !job.lists;
    const Strings used = names_used_by(suite, job.language);
    const ModulePlacer placer(job, used);
    if (!placer.defect.empty()) return {.built = {{.messages = placer.defect}}};
    SuiteProgram program{.built = {build_python_driver(job)}};
    nlohmann::json settings{{"framework", suite.framework->name},
                            {"lists", job.lists},
                            {"runs_skipped", suite.runs_skipped},
                            {"uses_gradescope", suite.mentions("gradescope_utils")},
                            {"uses_any", suite.mentions(R"(\bANY\b)")}};
    const auto give = [&](const char* key, const SourceFiles& files, bool is_suite) {
        settings[key] = Strings();
        for (const SourceFile& file : files) {
            const auto is_in_the_way = [&](const exec::NamedBlob& known) {
                return known.name == file.name || known.name.starts_with(file.name + "/") ||
                       file.name.starts_with(known.name + "/");
            };
            if (std::ranges::any_of(program.call.given, is_in_the_way)) continue;
            program.call.given.push_back(
                {file.name, job.toolchain.executor().store().take(
                                is_suite ? without_relative_imports(file.bytes) : file.bytes)});
            settings[key].push_back(file.name);
        }
    };
    give("tests", runs_examples ? SourceFiles() : suite.tests, suite.framework->name != "doctest");
    give("helpers", suite.helpers, true);
    give("included", job.included, false);
    give("files", placer.files, false);

    std::set<std::string> own;
    for (const SourceFile& file : placer.files) {
        for (const SourceToken& token : tokenize(file.bytes, job.language)) {
            if (std::ranges::binary_search(used, token.text)) own.emplace(token.text);
        }
    }
    settings["tested"] = settings["used"] = own;
    settings["modules"] = Strings();
    for (const Dependency& dependency : suite.dependencies) settings["modules"].push_back(dependency.name);
    settings["examples"] = Strings();
    for (const SuiteTest& test : suite.listing) {
        if (runs_examples && !test.is_skipped)
            settings["examples"].push_back(
                {{"id", test.id}, {"set_up", test.example->set_up}, {"source", test.example->source}});
    }
    program.settings = on_a_line(settings);
    return program;
}

}  // namespace judge::task_types
