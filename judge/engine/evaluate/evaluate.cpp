#include "judge/engine/evaluate/evaluate.hpp"

#include "judge/common/base/bundled.hpp"
#include "judge/engine/evaluate/grader.hpp"
#include "judge/engine/evaluate/result_collector.hpp"
#include "judge/engine/evaluate/task_type.hpp"
#include "judge/engine/evaluate/test_run.hpp"
#include "judge/problem/model/scoring.hpp"

namespace judge::evaluate {
namespace {

Provenance provenance_of(const exec::Executor& executor, const PreparedProblem& prepared,
                         const toolchain::Sources& sources) {
    Hasher tests;
    for (const TestData& test : prepared.data) tests.add(pack(test.input.digest(), test.answer.digest()));
    for (const auto& checker : prepared.programs.checkers) tests.add(pack(checker->key()));
    if (prepared.programs.interactor) tests.add(pack(prepared.programs.interactor->key()));
    Hasher source;
    for (const toolchain::SourceFile& file : sources.files)
        source.add(pack(sources.files.size() == 1 && !sources.holds_outputs ? "" : file.name,
                        digest_of(file.bytes)));
    const Language language = sources.language != nullptr ? *sources.language : Language();
    const sandbox::Limits limits = limits_for(prepared.problem.limits, language);
    return {.judge_version = std::string(judge_version()),
            .isolation = std::string(to_string(executor.protection().isolation())),
            .accounting = std::string(executor.protection().accounting()),
            .language = sources.holds_outputs           ? "outputs"
                        : sources.is_ready_executable() ? "executable"
                                                        : language.name,
            .source_digest = source.finish().hex(),
            .tests_digest = tests.finish().hex(),
            .comparison = prepared.problem.describe_checking(),
            .draw = prepared.problem.draw,
            .time_limit = limits.cpu,
            .memory_limit = limits.memory};
}

}  // namespace

Result judge_error(const Problem& problem, std::string cause) {
    return {.verdict = Verdict::JE, .max_score = max_score(problem), .message = std::move(cause)};
}

Result evaluate(toolchain::Toolchain& toolchain, const PreparedProblem& prepared,
                const toolchain::Sources& sources, const Options& options) {
    Result result{.verdict = Verdict::CE,
                  .score = 0,
                  .max_score = max_score(prepared.problem),
                  .provenance = provenance_of(toolchain.executor(), prepared, sources)};
    try {
        const TaskType::TestRunner run = prepared.type().start(toolchain, prepared, sources, result);
        if (!run) return result;
        ResultCollector collector(prepared, options);
        toolchain.executor().for_each(prepared.data.size(), [&](std::size_t index) {
            collector.add(index, collector.is_wanted(index) ? std::optional(run(index)) : std::nullopt);
        });
        result.tests = std::move(collector.results);
        score(prepared.problem, result, grader_of(prepared));
        if (result.verdict == Verdict::JE) result.message = result.deciding_test()->message;
    } catch (const HostError& error) {
        Result failed = judge_error(prepared.problem, error.what());
        failed.provenance = std::move(result.provenance);
        return failed;
    }
    return result;
}

}  // namespace judge::evaluate
