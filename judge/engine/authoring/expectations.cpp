#include "judge/engine/authoring/expectations.hpp"

#include <fmt/core.h>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/engine/evaluate/grader.hpp"
#include "judge/problem/model/scoring.hpp"

namespace judge::authoring {
namespace {

/// A score that is written with two decimals matches.
std::string wrong_score(const Expectation& wanted, double score, const std::string& where) {
    const auto [low, high] = *wanted.score;
    if (score >= low - 0.005 && score <= high + 0.005) return "";
    return fmt::format("expected a score of {}{}, but it is {:g}",
                       low == high ? fmt::format("{:g}", low) : fmt::format("{:g} to {:g}", low, high), where,
                       score);
}

std::string wrong_scores(const evaluate::PreparedProblem& prepared, const Expectation& wanted,
                         const Result& result) {
    if (wanted.tests.empty()) return wrong_score(wanted, *result.score, "");
    const Regex whole("\\A(?:" + wanted.tests + ")\\z");
    std::string complaint;
    for (std::size_t index = 0; complaint.empty() && index < prepared.problem.groups.size(); ++index) {
        const std::string& name = prepared.problem.groups[index].name;
        if (whole.find(name))
            complaint = wrong_score(
                wanted, group_score(prepared.problem, result, index, evaluate::grader_of(prepared)),
                " in " + name);
    }
    for (const TestResult& test : result.tests) {
        if (const std::string label = test.label(); complaint.empty() && whole.find(label))
            complaint = wrong_score(wanted, test.score, " on " + label);
    }
    return complaint;
}

std::string breach_of(const evaluate::PreparedProblem& prepared, const Expectation& wanted,
                      const Result& result) {
    const Regex scope(wanted.tests.empty() ? "" : "\\A(?:" + wanted.tests + ")(?:/|\\z)");
    bool has_required = wanted.required.empty() || result.tests.empty();
    bool has_message = wanted.message.empty();
    for (const TestResult& test : result.tests) {
        const std::string label = test.label();
        if (test.is_skipped || !scope.find(label)) continue;
        if (!wanted.permitted.empty() && !contains(wanted.permitted, test.verdict))
            return fmt::format("expected no {}, but {} gets it", to_string(test.verdict), label);
        has_required |= contains(wanted.required, test.verdict);
        has_message |= contains(test.message, wanted.message);
    }
    if (!has_required)
        return "expected " + std::string(to_string(wanted.required[0])) +
               (wanted.tests.empty() ? "" : " on some of the named tests");
    if (!has_message) return "expected the message " + in_quotes(wanted.message);
    return wanted.score ? wrong_scores(prepared, wanted, result) : "";
}

}  // namespace

std::string any_of_these(const std::vector<Verdict>& verdicts) {
    Strings names;
    for (const Verdict verdict : verdicts) names.emplace_back(to_string(verdict));
    return join(names, " or ");
}

std::string mismatch_in(const evaluate::PreparedProblem& prepared, const ListedSolution& solution,
                        const Result& result) {
    const bool is_between =
        result.score > 0.0 && (*result.score < result.max_score || !prepared.problem.has_full_marks);
    if (solution.is_partial && !is_between)
        return "expected some of the points, but it has " + format_score(result.score.value_or(0));
    if (!contains(solution.expected, result.verdict)) return "expected " + any_of_these(solution.expected);
    for (const Expectation& wanted : solution.expectations) {
        if (std::string breach = breach_of(prepared, wanted, result); !breach.empty()) return breach;
    }
    return "";
}

}  // namespace judge::authoring
