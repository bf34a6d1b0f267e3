#include "judge/course/classroom/judged_submission.hpp"

#include "judge/engine/prepare/prepare.hpp"

namespace judge::classroom {

std::vector<TestText> texts_to_show(const evaluate::PreparedProblem& prepared, const Result& result) {
    std::vector<TestText> texts(result.tests.size());
    std::size_t failures = 0;
    for (std::size_t index = 0; index < texts.size(); ++index) {
        const TestResult& test = result.tests[index];
        const bool is_early_failure = test.has_failed() && ++failures <= max_failures_shown;
        if (test.is_check || (!is_early_failure && !test.is_visible)) continue;
        const Bytes max = (test.is_visible ? shown_of_visible_test : shown_of_hidden_test) + Bytes{1};
        texts[index] = prepared.type().describe(
            prepared.problem, prepared.data[index],
            find_language(*prepared.problem.languages, result.provenance.language), max);
    }
    return texts;
}

evaluate::PreparedProblem prepare_for(const std::string& student, toolchain::Toolchain& toolchain,
                                      Problem problem, Problem rules) {
    problem.seed += "/" + student;
    prepare::AuthorTools tools(toolchain, problem);
    rules.time_rule.reset();
    return prepare::prepare(tools, {.trusts_generators = true, .rules = &rules});
}

}  // namespace judge::classroom
