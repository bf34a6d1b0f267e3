#include "judge/engine/evaluate/task_type.hpp"

#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/common/os/folders.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/engine/evaluate/effects.hpp"
#include "judge/engine/evaluate/test_run.hpp"
#include "judge/engine/toolchain/imports.hpp"

namespace judge::evaluate {
namespace {

using toolchain::SourceFile;

/// Headers by themselves are in the language of the problem's sources that include them.
const Language* language_of_headers(const Problem& problem, const Strings& names) {
    const Languages& languages = *problem.languages;
    const auto is_source = [&](const std::string& name) {
        return toolchain::language_by_name(languages, name) != nullptr;
    };
    if (problem.included_files.empty() || std::ranges::any_of(names, is_source)) return nullptr;
    for (const IncludedFiles& included : problem.included_files) {
        for (const std::string& path : included.paths) {
            for (const std::string& own :
                 os::is_folder(path) ? os::user_files_below(path, 20'000) : Strings{path}) {
                const Language* language = toolchain::language_by_name(languages, own);
                const auto is_header = [&](const std::string& name) {
                    return contains(language->companions, os::extension_of(name));
                };
                if (language != nullptr && toolchain::has_c_headers(*language) && problem.allows(*language) &&
                    std::ranges::any_of(names, is_header))
                    return language;
            }
        }
    }
    return nullptr;
}

const Language* forced_language(const Problem& problem, const std::string& name, const Strings& files) {
    return name.empty() ? language_of_headers(problem, files)
                        : &require_language(*problem.languages, name, {});
}

/// Empty if the source keeps the problem's rules on words and headers.
UserMessage broken_rule(const Problem& problem, const toolchain::Sources& sources) {
    if (problem.source_rules.empty()) return {};
    if (sources.language == nullptr)
        return tr("this problem has rules about the source, so it needs source code");
    std::vector<SourceRule> rules;
    for (const SourceRule& rule : problem.source_rules) {
        if (rule.language.empty() ||
            require_language(*problem.languages, rule.language, rule.location).name == sources.language->name)
            rules.push_back(rule);
    }
    std::vector<std::string_view> texts;
    for (const SourceFile& file : sources.files) texts.emplace_back(file.bytes);
    return check_source_rules(rules, texts, *sources.language);
}

UserMessage refused_language(const Problem& problem, const toolchain::Sources& sources) {
    const Strings& allowed = problem.allowed_languages;
    if (allowed.empty() || !sources.defect.empty()) return {};
    if (sources.language != nullptr && contains(allowed, sources.language->name)) return {};
    return tr("{1} is not allowed here; use {2}",
              sources.language != nullptr ? sources.language->title : "A ready executable",
              join(allowed, ", "));
}

/// Stricter flags must not fail a student for the teacher's own code.
void require_included_files_fit_flags(toolchain::Toolchain& toolchain, toolchain::Sources sources,
                                      const toolchain::BuildOptions& options, const std::string& messages) {
    const Language* usual = find_language(toolchain.languages(), sources.language->name);
    const auto is_blamed_own = [&](const SourceFile& file) {
        return !contains(sources.included, file.name) && contains(messages, file.name + ":");
    };
    if (usual == nullptr || *usual == *sources.language || std::ranges::any_of(sources.files, is_blamed_own))
        return;
    sources.language = usual;
    if (toolchain.build(sources, options).program)
        throw HostError(
            "the problem's included files do not compile with the flags that were set for submissions\n" +
            excerpt(messages, 6));
}

}  // namespace

toolchain::Sources TaskType::load(const Problem& problem, const std::string& path,
                                  const std::string& language) const {
    const bool lists_folder = os::is_folder(path) && !problem.included_files.empty();
    const Strings names =
        lists_folder ? os::user_files_below(path, 20'000, toolchain::is_clutter) : Strings{path};
    return toolchain::read_submission(path, *problem.languages, forced_language(problem, language, names));
}

toolchain::Sources TaskType::accept(const Problem& problem, std::vector<SourceFile> files,
                                    const std::string& language, const std::string& origin) const {
    Strings names;
    for (const SourceFile& file : files) names.push_back(file.name);
    return toolchain::identify(std::move(files), *problem.languages,
                               forced_language(problem, language, names), origin);
}

toolchain::Build TaskType::build(toolchain::Toolchain& toolchain, const PreparedProblem& prepared,
                                 const toolchain::Sources& sources) const {
    const auto& included = prepared.programs.included;
    const toolchain::BuildOptions options = build_options(prepared.problem);
    if (included.empty() || !sources.defect.empty()) return toolchain.build(sources, options);
    if (sources.language == nullptr)
        return {.messages =
                    tr("this problem adds files of its own to a submission, so it needs source code")};
    const auto own = included.find(included.contains(sources.language->name) ? sources.language->name : "");
    if (own == included.end()) return toolchain.build(sources, options);
    const toolchain::Sources whole = toolchain::with_included(sources, own->second);
    toolchain::Build build = toolchain.build(whole, options);
    if (!build.program) require_included_files_fit_flags(toolchain, whole, options, build.messages.english());
    return build;
}

SourceContext TaskType::context_of(toolchain::Toolchain& /*toolchain*/, const PreparedProblem& prepared,
                                   const toolchain::Sources& sources, const Result& result) const {
    const auto& all = prepared.programs.included;
    const auto own = all.find(all.contains(sources.language->name) ? sources.language->name : "");
    SourceContext context{.files = own != all.end() ? own->second : std::vector<SourceFile>(),
                          .flags = result.provenance.compile_command};
    for (const SourceFile& file : context.files) context.callers.push_back(file.name);
    return context;
}

TestText TaskType::describe(const Problem& /*problem*/, const TestData& test, const Language* /*language*/,
                            Bytes max) const {
    return {test.shown_input(max), test.shown_answer(max), details_of(test, std::min(max, transcript_size))};
}

bool TaskType::admits_language(const Problem& problem, const toolchain::Sources& sources, Result& result) {
    result.message = refused_language(problem, sources);
    return result.message.empty();
}

bool TaskType::admits_build(const Problem& problem, const toolchain::Sources& sources,
                            const toolchain::Build& build, Result& result) {
    result.provenance.compiler = build.compiler;
    result.provenance.compile_command = build.command;
    result.message = printable_message(build.program ? broken_rule(problem, sources) : build.messages);
    if (!build.program || !result.message.empty()) return false;
    result.warnings = printable_message(build.warnings);
    result.provenance.run_command = build.program->arguments(result.provenance.memory_limit);
    return true;
}

TaskType::TestRunner TaskType::start(toolchain::Toolchain& toolchain, const PreparedProblem& prepared,
                                     const toolchain::Sources& sources, Result& result) const {
    if (!admits_language(prepared.problem, sources, result)) return nullptr;
    const toolchain::Build built = build(toolchain, prepared, sources);
    if (!admits_build(prepared.problem, sources, built, result)) return nullptr;
    return [&prepared, program = built.program](std::size_t index) {
        return run_test_at(*program, prepared, index);
    };
}

Pass TaskType::run(const toolchain::Program& program, const PreparedProblem& prepared,
                   const PassRequest& request) const {
    return run_alone(program, prepared.problem, request);
}

}  // namespace judge::evaluate
