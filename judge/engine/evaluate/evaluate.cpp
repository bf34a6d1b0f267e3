#include "judge/engine/evaluate/evaluate.hpp"

#include <fmt/core.h>

#include "judge/common/base/bundled.hpp"
#include "judge/engine/evaluate/checks.hpp"
#include "judge/engine/evaluate/grader.hpp"
#include "judge/engine/evaluate/task_type.hpp"
#include "judge/engine/evaluate/test_run.hpp"
#include "judge/engine/toolchain/notebook.hpp"
#include "judge/problem/model/scoring.hpp"

namespace judge::evaluate {
namespace {

Provenance provenance_of(const exec::Executor& executor, const PreparedProblem& prepared,
                         const toolchain::Sources& sources) {
    Hasher tests;
    for (const TestData& test : prepared.data) {
        tests.add(pack(test.input.digest(), test.answer.digest()));
        if (key_of(test.effects) != key_of(Effects()))
            tests.add(pack(test.effects, test.settings.arguments, test.files));
    }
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

/// Collects outcomes that finish in any order, and passes them on in test order. Which tests count as skipped
/// depends only on the outcomes before them, so it is the same for any job count. Any thread may call it.
class ResultCollector {
public:
    ResultCollector(const PreparedProblem& prepared, const Options& options)
        : problem_(prepared.problem),
          options_(options),
          reported_(reported_groups(problem_)),
          aggregator_(problem_, grader_of(prepared)) {}

    /// False if it is already known that the test will be skipped.
    bool is_wanted(std::size_t index) {
        const std::lock_guard lock(mutex_);
        return !skips(index);
    }

    /// No outcome for a test that was not run.
    void add(std::size_t index, std::optional<Outcome> outcome) {
        const std::lock_guard lock(mutex_);
        waiting_[index] = std::move(outcome);
        while (waiting_.contains(results.size())) report(results.size());
    }

    std::vector<TestResult> results;

private:
    bool has_too_many_timeouts() const {
        return options_.skips == Skips::as_the_problem_says && timeouts_ == problem_.limits.max_timeouts;
    }

    bool skips(std::size_t index) const {
        if (has_given_up_ || has_too_many_timeouts() || problem_.tests[index].is_disabled ||
            contains(failed_groups_, problem_.tests[index].group))
            return true;
        if (options_.skips == Skips::hidden_tests) return !problem_.tests[index].is_visible;
        return options_.skips != Skips::none && aggregator_.rules_out(index);
    }

    void report(std::size_t index) {
        const TestSpec& spec = problem_.tests[index];
        const std::string& group = problem_.groups[reported_[spec.group]].name;
        std::optional<Outcome> outcome = std::move(waiting_.extract(index).mapped());
        const bool is_skipped = !outcome || skips(index);
        TestResult& test = results.emplace_back(TestResult{is_skipped ? Outcome() : std::move(*outcome),
                                                           problem_.label_of(spec).substr(group.size() + 1),
                                                           group, spec.hint, spec.is_visible, is_skipped});
        if (spec.is_disabled) {
            test.public_message = tr("the teacher has switched this test off, so it is worth nothing");
            test.message = "its author has switched it off, so it is worth nothing";
        } else if (has_too_many_timeouts()) {
            test.public_message =
                tr("testing stopped at timeout number {1}, so the later tests earn nothing", timeouts_);
            test.message = test.public_message.english();
        }
        timeouts_ += test.has_failed() && test.verdict == Verdict::TLE ? 1 : 0;
        test.is_visible |= spec.is_shown_after_failure && test.has_failed() && test.verdict != Verdict::JE;
        test.max_score = round_score(*spec.points);
        // A checker does not know that samples are worth nothing.
        if (!problem_.has_open_scores && test.max_score == 0) test.points.reset();
        if (!problem_.has_open_scores && test.points &&
            (*test.points < 0 || *test.points > test.max_score + 1e-6)) {
            test.verdict = Verdict::JE;
            test.message = fmt::format("the {} gave {:g} points for a test that is worth {:g}",
                                       problem_.describe_checking(), *test.points, test.max_score);
            test.public_message = judge_error_notice();
            test.is_validator_error = true;
        }
        // A judge error rules nothing out: the score may not depend on it.
        aggregator_.add(node_score_of(problem_, index, test, Verdict::AC));
        test.score = round_score(node_score_of(problem_, index, test, Verdict::WA).score);
        has_given_up_ |=
            test.is_validator_error || (test.has_failed() && options_.skips == Skips::after_any_failure);
        if (test.has_failed() && options_.skips == Skips::after_a_failure_in_the_group)
            failed_groups_.push_back(spec.group);
        if (options_.on_test) options_.on_test(test);
    }

    const Problem& problem_;
    const Options& options_;
    const std::vector<std::size_t> reported_;
    std::mutex mutex_;
    ScoreAggregator aggregator_;
    std::map<std::size_t, std::optional<Outcome>> waiting_;
    std::vector<std::size_t> failed_groups_;
    bool has_given_up_ = false;
    int timeouts_ = 0;
};

}  // namespace

Result judge_error(const Problem& problem, std::string cause) {
    return {.verdict = Verdict::JE, .max_score = max_score(problem), .message = std::move(cause)};
}

Result evaluate(toolchain::Toolchain& toolchain, const PreparedProblem& prepared,
                const toolchain::Sources& given, const Options& options) {
    Result result{.verdict = Verdict::CE,
                  .score = 0,
                  .max_score = max_score(prepared.problem),
                  .provenance = provenance_of(toolchain.executor(), prepared, given)};
    try {
        std::optional<toolchain::CleanedCells> cells;
        if (toolchain::has_raw_cells(given)) cells = toolchain::clean_cells(toolchain, given);
        const toolchain::Sources& sources = cells ? cells->sources : given;
        const TaskType::TestRunner run = prepared.type().start(toolchain, prepared, sources, result);
        if (!run) return result;
        if (cells) result.warnings.add_line(cells->warnings);
        ResultCollector collector(prepared, options);
        toolchain.executor().for_each(prepared.data.size(), [&](std::size_t index) {
            collector.add(index, collector.is_wanted(index) ? std::optional(run(index)) : std::nullopt);
        });
        result.tests = std::move(collector.results);
        score(prepared.problem, result, grader_of(prepared));
        if (!prepared.problem.checks.empty() && options.skips != Skips::after_any_failure)
            add_checks(toolchain, prepared, sources, options, result);
        if (result.verdict == Verdict::JE) result.message = result.deciding_test()->message;
    } catch (const HostError& error) {
        Result failed = judge_error(prepared.problem, error.what());
        failed.provenance = std::move(result.provenance);
        return failed;
    }
    return result;
}

}  // namespace judge::evaluate
