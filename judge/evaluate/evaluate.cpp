#include "judge/evaluate/evaluate.hpp"

#include <map>
#include <mutex>

#include "judge/base/bundled.hpp"
#include "judge/base/printable.hpp"
#include "judge/evaluate/trial.hpp"
#include "judge/model/scoring.hpp"

namespace judge::evaluate {
namespace {

/// Collects results that finish in any order, and passes them on in test order.
class InOrder {
public:
    InOrder(const Problem& problem, const Options& options)
        : problem_(problem), options_(options), waiting_(problem.tests.size()) {}

    std::vector<TestResult> results;

    bool is_wanted(std::size_t index) {
        const std::lock_guard lock(mutex_);
        return index < first_failure(index);
    }

    void add(std::size_t index, Outcome outcome) {
        const std::lock_guard lock(mutex_);
        if (options_.skips != Skips::none && outcome.verdict != Verdict::AC)
            first_failure(index) = std::min(first_failure(index), index);
        waiting_[index] = std::move(outcome);
        for (std::size_t next = results.size(); next < waiting_.size() && waiting_[next]; ++next) {
            const TestRecipe& recipe = problem_.tests[next];
            // One that happened to run beside the first failure counts as skipped too, whatever the job
            // count.
            const bool is_skipped = next > first_failure(next);
            results.push_back({is_skipped ? Outcome() : std::move(*waiting_[next]), recipe.name,
                               problem_.groups[recipe.group].name, recipe.hint, recipe.is_visible,
                               is_skipped});
            if (options_.on_test) options_.on_test(results.back());
        }
    }

private:
    std::size_t& first_failure(std::size_t index) {
        return first_failures_
            .try_emplace(options_.skips == Skips::after_any_failure ? 0 : problem_.tests[index].group,
                         SIZE_MAX)
            .first->second;
    }

    const Problem& problem_;
    const Options& options_;
    std::mutex mutex_;
    std::vector<std::optional<Outcome>> waiting_;
    std::map<std::size_t, std::size_t> first_failures_;
};

Provenance provenance_of(const exec::Executor& executor, const PreparedProblem& prepared,
                         const toolchain::Sources& sources) {
    Hasher tests;
    for (const TestData& test : prepared.data) tests.add(pack(test.input.digest(), test.answer.digest()));
    Hasher source;
    for (const toolchain::SourceFile& file : sources.files)
        source.add(pack(sources.files.size() == 1 ? "" : file.name, digest_of(file.bytes)));
    const Language language = sources.language != nullptr ? *sources.language : Language();
    const sandbox::Limits limits = limits_for(prepared.problem.limits, language);
    return {.judge_version = std::string(judge_version()),
            .isolation = std::string(to_string(executor.protection().isolation())),
            .accounting = std::string(executor.protection().accounting()),
            .language = sources.is_ready_executable() ? "executable" : language.name,
            .source_digest = source.finish().hex(),
            .tests_digest = tests.finish().hex(),
            .comparison = to_string(prepared.problem.comparison),
            .draw = prepared.problem.draw,
            .time_limit = limits.cpu,
            .memory_limit = limits.memory};
}

/// Empty if the source keeps the problem's rules on words and headers.
std::string broken_rule(const Problem& problem, const Languages& languages,
                        const toolchain::Sources& sources) {
    if (problem.source_rules.empty()) return "";
    if (sources.language == nullptr)
        return "this problem has rules about the source, so it needs source code";
    std::vector<SourceRule> rules;
    for (const SourceRule& rule : problem.source_rules) {
        if (rule.language.empty() ||
            require_language(languages, rule.language, rule.location).name == sources.language->name)
            rules.push_back(rule);
    }
    std::vector<std::string_view> texts;
    for (const toolchain::SourceFile& file : sources.files) texts.emplace_back(file.bytes);
    return check_source_rules(rules, texts, *sources.language);
}

void run_tests(exec::Executor& executor, const PreparedProblem& prepared, const toolchain::Program& program,
               const Options& options, Result& result) {
    InOrder in_order(prepared.problem, options);
    executor.for_each(prepared.data.size(), [&](std::size_t index) {
        in_order.add(index, in_order.is_wanted(index)
                                ? outcome_on(executor, program, prepared.problem, prepared.data[index])
                                : Outcome());
    });
    result.tests = std::move(in_order.results);
    score(prepared.problem, result);
    if (result.verdict == Verdict::JE) result.message = result.deciding_test()->message;
}

}  // namespace

Result judge_error(const Problem& problem, std::string cause) {
    return {.verdict = Verdict::JE, .max_score = max_score(problem), .message = std::move(cause)};
}

Result evaluate(toolchain::Toolchain& toolchain, const PreparedProblem& prepared,
                const toolchain::Sources& sources, const Options& options) {
    Provenance provenance = provenance_of(toolchain.executor(), prepared, sources);
    Result result{.verdict = Verdict::CE, .score = 0, .max_score = max_score(prepared.problem)};
    try {
        const toolchain::Build build = toolchain.build(sources, {.function = prepared.problem.function});
        provenance.compiler = build.compiler;
        provenance.compile_command = build.command;
        const std::string breach =
            build.program ? broken_rule(prepared.problem, toolchain.languages(), sources) : "";
        if (!breach.empty()) {
            result.message = printable(breach);
        } else if (build.program) {
            provenance.run_command = build.program->arguments(provenance.memory_limit);
            run_tests(toolchain.executor(), prepared, *build.program, options, result);
        } else {
            result.message = printable(build.messages);
        }
    } catch (const HostError& error) {
        result = judge_error(prepared.problem, error.what());
    }
    result.provenance = std::move(provenance);
    return result;
}

}  // namespace judge::evaluate
