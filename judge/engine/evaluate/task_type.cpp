#include "judge/engine/evaluate/task_type.hpp"

#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/engine/evaluate/test_run.hpp"

namespace judge::evaluate {
namespace {

using toolchain::SourceFile;

const Language* forced_language(const Problem& problem, const std::string& name) {
    return name.empty() ? nullptr : &require_language(*problem.languages, name, {});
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
    return toolchain::read_submission(path, *problem.languages, forced_language(problem, language));
}

toolchain::Sources TaskType::accept(const Problem& problem, std::vector<SourceFile> files,
                                    const std::string& language, const std::string& origin) const {
    return toolchain::identify(std::move(files), *problem.languages, forced_language(problem, language),
                               origin);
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

TestText TaskType::describe(const Problem& /*problem*/, const TestData& test, const Language* /*language*/,
                            Bytes max) const {
    return {test.shown_input(max), test.shown_answer(max)};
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
        return run_test(*program, prepared, prepared.data[index]);
    };
}

Pass TaskType::run(const toolchain::Program& program, const PreparedProblem& prepared,
                   const PassRequest& request) const {
    return run_alone(program, prepared.problem, request);
}

}  // namespace judge::evaluate
