#include "judge/common/os/folders.hpp"
#include "judge/engine/authoring/expectations.hpp"
#include "judge/engine/authoring/mutants.hpp"
#include "judge/engine/authoring/review.hpp"
#include "judge/engine/authoring/scaffold.hpp"
#include "judge/engine/authoring/stress.hpp"
#include "judge/engine/task_types/registry.hpp"
#include "judge/problem/formats/languages_yaml.hpp"
#include "tests/support/fixture.hpp"

namespace judge::test {
namespace {

using namespace authoring;

Strings mutated(const std::string& language, const std::string& source, std::size_t max = 100) {
    Strings texts;
    for (const Mutant& one :
         mutants_of({find_language(formats::load_languages(), language), {{"a", source}}}, max))
        texts.push_back(one.sources.files[0].bytes);
    return texts;
}

TEST(Mutants, EachChangesOneThing) {
    EXPECT_THAT(mutated("c", "long long x = a <= 0;"),
                ElementsAre("int x = a <= 0;", "long long x = a < 0;", "long long x = a <= (-1);",
                            "long long x = a <= 1;"));
    EXPECT_THAT(mutated("python", "y = min(a // b, c)"),
                ElementsAre("y = max(a // b, c)", "y = min(a * b, c)"));
}

TEST(Mutants, StringsCommentsIncludesAndLongerNamesAreLeftAlone) {
    EXPECT_THAT(mutated("cpp", "#include <map>\n// a < b\ncout << \"1 + 1\" << p->minimum++;"), IsEmpty());
}

TEST(Mutants, OfTooManyAnEvenSpreadIsKept) {
    EXPECT_THAT(mutated("c", "a + b + c + d + e", 2), ElementsAre("a - b + c + d + e", "a + b + c - d + e"));
}

class Authoring : public Judge {
protected:
    Problem load(const std::string& yaml) const {
        write("ref.py", "print(1)");
        return task_types::load_problem(write("p.yaml", "format: 1\n" + yaml));
    }

    /// Of a problem with one hidden test for each input.
    Strings warnings_on(const Strings& inputs, const Strings& answers) const {
        evaluate::PreparedProblem prepared{
            load("input: [{line: {n: 1..9}}]\nreference: ref.py\nrandom: " + std::to_string(inputs.size()))};
        for (std::size_t i = 0; i < inputs.size(); ++i)
            prepared.data.push_back({store::Blob(inputs[i] + "\n"), store::Blob(answers[i])});
        Strings messages;
        for (const Diagnostic& found : review_tests(prepared)) messages.push_back(found.message);
        return messages;
    }

    /// The solution gets AC on the first of two tests, and WA on the second.
    std::string mismatch(const ListedSolution& solution) const {
        Result result{.verdict = Verdict::WA, .score = 50, .max_score = 100};
        result.tests = {{{}, "01", "tests"},
                        {{.verdict = Verdict::WA, .message = "off by one"}, "02", "tests"}};
        return mismatch_in({load("tests: [{input: 1, output: 1}, {input: 2, output: 2}]")}, solution, result);
    }
};

TEST_F(Authoring, WeakTestsAreNamed) {
    EXPECT_THAT(warnings_on({"1", "5", "9"}, {"a", "b", "c"}), IsEmpty());
    EXPECT_THAT(warnings_on({"1", "9", "9"}, {"a", "b", "b"}),
                ElementsAre(HasSubstr("random-03 = hidden/random-02")));
    EXPECT_THAT(warnings_on({"1", "5"}, {"a", "b"}), ElementsAre("no test reaches the upper bound of n, 9"));
    EXPECT_THAT(warnings_on({"1", "2", "3", "4", "9"}, Strings(5, "NO")),
                ElementsAre("5 of 5 hidden tests have the same answer, 'NO'"));
}

TEST_F(Authoring, ASolutionIsHeldToItsVerdictAndScore) {
    const std::vector wrong{Verdict::WA};
    EXPECT_EQ(mismatch({.expected = wrong, .is_partial = true}), "");
    EXPECT_EQ(mismatch({.expected = {Verdict::TLE, Verdict::RE}}), "expected TLE or RE");
    EXPECT_EQ(mismatch({.expected = wrong, .expectations = {{.score = std::pair(49.996, 49.996)}}}), "");
    EXPECT_EQ(mismatch({.expected = wrong, .expectations = {{.score = std::pair(60, 70)}}}),
              "expected a score of 60 to 70, but it is 50");
}

TEST_F(Authoring, AnExpectationCoversOnlyTheTestsThatItNames) {
    const auto under = [&](const Expectation& one) {
        return mismatch({.expected = {Verdict::WA}, .expectations = {one}});
    };
    EXPECT_EQ(under({.tests = "tests/01", .permitted = {Verdict::AC}}), "");
    EXPECT_EQ(under({.tests = "tests", .permitted = {Verdict::AC}}), "expected no WA, but tests/02 gets it");
    EXPECT_EQ(under({.tests = "tests/01", .required = {Verdict::WA}}),
              "expected WA on some of the named tests");
    EXPECT_EQ(under({.message = "by one"}), "");
    EXPECT_EQ(under({.tests = "tests/01", .message = "by one"}), "expected the message 'by one'");
}

TEST_F(Authoring, StressSaysWhatAProblemLacks) {
    const std::string input = "input: [{line: {n: 1..9}}]\nreference: ref.py\n";
    const std::string written = "tests: [{input: 1, output: 1}]\n";
    EXPECT_EQ(obstacle_to_stress(load(input)), "");
    EXPECT_THAT(obstacle_to_stress(load(written)), HasSubstr("no reference"));
    EXPECT_THAT(obstacle_to_stress(load(written + "reference: ref.py")),
                HasSubstr("no way to make new inputs"));
    EXPECT_THAT(obstacle_to_stress(load(input + "output_only: true")), HasSubstr("takes outputs"));
}

TEST_F(Authoring, EveryKindOfNewProblemCanBeReadAndOverwritesNothing) {
    EXPECT_THAT(scaffold_kinds(),
                ElementsAre("checker", "class", "code", "coderunner", "files", "function", "generator",
                            "interactive", "library", "multi-pass", "output-only", "project", "sql",
                            "standard", "suite", "written"));
    for (const std::string& kind : scaffold_kinds()) {
        const Problem problem = task_types::load_problem(scaffold_problem(path(kind), kind).at(0));
        EXPECT_EQ(problem.title, kind);
        EXPECT_EQ(problem.statements.size(), 2) << kind;
        EXPECT_THROW(scaffold_problem(path(kind), kind), UserError);
    }
}

}  // namespace
}  // namespace judge::test
