#include "judge/engine/evaluate/checks.hpp"

#include <algorithm>

#include "judge/engine/evaluate/decide.hpp"
#include "judge/problem/model/points.hpp"

namespace judge::evaluate {
namespace {

constexpr std::size_t max_findings_kept = 200;

double share_for(const CheckSpec& check, std::size_t findings) {
    if (findings <= check.allowed) return 1;
    if (!check.per_finding || check.points == 0) return 0;
    return std::max(0.0,
                    1 - *check.per_finding * static_cast<double>(findings - check.allowed) / check.points);
}

void take_report(const CheckSpec& check, CheckReport report, TestResult& test) {
    const std::size_t count = report.findings.size();
    const double share = report.share.value_or(share_for(check, count));
    test.verdict = share > 0 ? Verdict::AC : Verdict::WA;
    if (share > 0 && share < 1) test.share = share;
    test.score = round_score(share * check.points);
    UserMessage& words = test.public_message;
    if (count > 0) words = count == 1 ? tr("1 finding") : tr("{1} findings", count);
    if (!report.remark.empty()) words = words.empty() ? report.remark : tr("{1}; {2}", words, report.remark);
    test.message = count == 1 ? report.findings[0].with_place().english() : words.english();
    if (count > 1) test.message += ", the first of them " + report.findings[0].with_place().english();
    report.findings.resize(std::min(count, max_findings_kept));
    test.findings = std::move(report.findings);
}

void make_check(toolchain::Toolchain& toolchain, const PreparedProblem& prepared,
                const toolchain::Sources& sources, const Result& tested, std::size_t index,
                TestResult& test) {
    const CheckSpec& check = prepared.problem.checks[index];
    const auto has_passed = [](const TestResult& one) {
        return !one.is_skipped && one.verdict == Verdict::AC;
    };
    try {
        if (std::ranges::none_of(tested.tests, has_passed)) {
            take_report(check, {.share = 0, .remark = tr("no test passes, so this earns nothing")}, test);
        } else if (sources.language == nullptr) {
            take_report(check, {.share = 0, .remark = tr("this needs source code")}, test);
        } else if (!check.is_for(*sources.language)) {
            take_report(check, {.remark = tr("this is not asked of {1}", sources.language->title)}, test);
        } else if (!check.program && !check.tools.contains(sources.language->name)) {
            // Only an author's own solution can be in such a language, or one that an assignment allows.
            if (!prepared.problem.allowed_languages.empty())
                throw HostError("it cannot be made in " + sources.language->title);
            take_report(check, {.remark = tr("this is not asked of {1}", sources.language->title)}, test);
        } else {
            take_report(check, prepared.programs.checks.at(index)->run(toolchain, prepared, sources, tested),
                        test);
        }
    } catch (const std::exception& error) {
        test.verdict = Verdict::JE;
        test.message = "the check '" + check.name + "' failed: " + error.what();
        test.public_message = judge_error_notice();
    }
}

}  // namespace

void add_checks(toolchain::Toolchain& toolchain, const PreparedProblem& prepared,
                const toolchain::Sources& sources, const Options& options, Result& result) {
    const std::vector<CheckSpec>& checks = prepared.problem.checks;
    std::vector<TestResult> made(checks.size());
    toolchain.executor().for_each(checks.size(), [&](std::size_t index) {
        const CheckSpec& check = checks[index];
        TestResult& test = made[index];
        test.name = check.name;
        test.group = checks_group;
        test.hint = check.hint;
        test.is_visible = true;
        test.max_score = round_score(check.points);
        test.is_check = true;
        test.is_skipped = result.verdict == Verdict::JE;
        if (!test.is_skipped) make_check(toolchain, prepared, sources, result, index, test);
    });
    GroupResult group{std::string(checks_group), 0, 0, 0, checks.size()};
    for (TestResult& test : made) {
        if (options.on_test) options.on_test(test);
        if (result.verdict == Verdict::AC || test.verdict == Verdict::JE) result.verdict = test.verdict;
        group.score = round_score(*group.score + test.score);
        group.max_score = round_score(group.max_score + test.max_score);
        group.passed += !test.is_skipped && test.verdict == Verdict::AC ? 1 : 0;
        result.tests.push_back(std::move(test));
    }
    result.max_score = max_score(prepared.problem);
    if (result.verdict == Verdict::JE) group.score.reset();
    result.score = group.score ? std::optional(round_score(*result.score + *group.score)) : std::nullopt;
    result.groups.push_back(std::move(group));
}

}  // namespace judge::evaluate
