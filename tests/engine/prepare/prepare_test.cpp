#include "judge/engine/prepare/prepare.hpp"

#include "judge/common/os/paths.hpp"
#include "judge/engine/evaluate/evaluate.hpp"
#include "judge/engine/prepare/write_tests.hpp"
#include "judge/engine/task_types/registry.hpp"
#include "judge/problem/formats/languages_yaml.hpp"
#include "judge/problem/formats/load_problem.hpp"
#include "tests/support/fixture.hpp"

// These run the author's programs, in a real sandbox.

namespace judge::test {
namespace {

class Preparation : public Judge {
protected:
    Preparation() { write("twice.py", "print(2 * int(input()))"); }

    Problem load(const std::string& yaml) const {
        return task_types::load_problem(write("p.yaml", "format: 1\n" + yaml));
    }

    evaluate::PreparedProblem prepared(const Problem& problem) {
        prepare::AuthorTools tools(toolchain, problem);
        return prepare::prepare(tools, {.trusts_generators = true});
    }

    /// "input answer" for each test.
    Strings tests_of(const std::string& yaml) {
        Strings tests;
        for (const evaluate::TestData& test : prepared(load(yaml)).data)
            tests.push_back(std::string(trim(test.input.read())) + " " +
                            std::string(trim(test.answer.read())));
        return tests;
    }

    std::string errors_of(const std::string& yaml) {
        try {
            return tests_of(yaml), "";
        } catch (const UserError& error) {
            return error.what();
        }
    }

    exec::Executor executor{{.cache_folder = path("cache"), .sandbox = {.spawner = built_program("judge")}}};
    toolchain::Toolchain toolchain{executor, formats::load_languages()};
    const std::string drawn = "input: [{line: {n: 1..1e9}}]\nreference: twice.py\n";
};

TEST_F(Preparation, TheReferenceGivesOnlyTheAnswersThatAreMissing) {
    EXPECT_THAT(tests_of("reference: twice.py\ntests: [{input: 4}, {input: 5, output: 10}]"),
                ElementsAre("4 8", "5 10"));
}

TEST_F(Preparation, ATestDependsOnTheSeedAndNotOnHowManyThereAre) {
    const Strings twelve = tests_of(drawn + "random: 12");
    EXPECT_THAT(twelve, testing::IsSupersetOf({"1 2", "1000000000 2000000000"}));
    EXPECT_EQ(tests_of(drawn + "random: 10"), Strings(twelve.begin(), twelve.begin() + 10));
    EXPECT_NE(tests_of(drawn + "random: 12\nseed: other"), twelve);
}

TEST_F(Preparation, EachFaultNamesItsCulprit) {
    write("crash.py", "raise SystemExit(3)");
    write("clock.py", "import time\nprint(time.time_ns())");
    const std::string one = "tests: [{input: 4}]\n";
    EXPECT_THAT(errors_of(one + "reference: crash.py"), HasSubstr("the reference crash.py crashed"));
    EXPECT_THAT(errors_of(one + "reference: twice.py\nvalidator: crash.py"),
                HasSubstr("rejected by the validator crash.py"));
    EXPECT_THAT(errors_of("reference: twice.py\ngenerate: [{program: clock.py}]"), HasSubstr("clock.py"));
    EXPECT_THAT(errors_of(drawn + "tests: [{input: 0}]"), HasSubstr("breaks the input's description"));
    EXPECT_THAT(errors_of("reference: twice.py\ntests: [{input: 4, output: 9}]"),
                AllOf(HasSubstr("9"), HasSubstr("8"), HasSubstr("p.yaml:3")));
}

TEST_F(Preparation, ADerivedTimeLimitIsAMultipleOfItsStepAboveTheRightSolutions) {
    write("busy.py", "import time\nwhile time.process_time() < 0.2: pass\nprint(2 * int(input()))");
    write("wrong.py", "print(0)");
    const auto limit_under = [&](const std::string& solution, const TimeRule& rule) {
        Problem problem = load("tests: [{input: 4, output: 8}]\nsolutions: [" + solution + "]");
        problem.time_rule = rule;
        problem.solutions[0].bounds_time = true;
        return prepared(problem).problem.limits.time;
    };
    EXPECT_EQ(limit_under("twice.py", {.factor = 1, .step = 7s}), 7s);
    const Duration derived = limit_under("busy.py", {.factor = 100, .step = 3s});
    EXPECT_GE(derived, 21s);
    EXPECT_EQ(derived % 3s, 0s);
    EXPECT_EQ(limit_under("busy.py", {.factor = 100, .step = 3s}), derived)
        << "it is kept, not measured again";
    EXPECT_EQ(limit_under("wrong.py", {}), 10s) << "a solution that fails bounds nothing";
}

TEST_F(Preparation, WritingTestsAgainRemovesOnlyItsOwn) {
    prepare::write_tests(prepared(load("tests: [{input: 1, output: 2}, {input: 2, output: 4}]")),
                         path("out"));
    write("out/tests/03.in", "mine");
    prepare::write_tests(prepared(load("tests: [{input: 3, output: 6}]")), path("out"));
    EXPECT_EQ(trim(read("out/tests/01.ans")), "6");
    EXPECT_FALSE(os::exists(path("out/tests/02.in")));
    EXPECT_THROW(prepare::write_tests(prepared(load(drawn + "tests: [{input: 1}, {input: 2}, {input: 3}]")),
                                      path("out")),
                 UserError);
    EXPECT_EQ(read("out/tests/03.in"), "mine");
}

/// A kind that nothing else knows of: a test passes if the submission has at least `words` words.
class Essay final : public evaluate::TaskType {
    std::string_view keys() const override { return "words"; }
    bool applies_to(const Problem& problem) const override {
        return problem.type_settings.type() == typeid(std::size_t);
    }
    Capabilities capabilities() const override { return {.name = "essays"}; }

    void read(formats::Reader& reader, const formats::Node& root, Problem& problem) const override {
        problem.type_settings =
            static_cast<std::size_t>(reader.integer(root.find("words"), 1, 99).value_or(1));
    }

    TestRunner start(toolchain::Toolchain& /*toolchain*/, const evaluate::PreparedProblem& prepared,
                     const toolchain::Sources& sources, Result& /*result*/) const override {
        const bool passes = split_words(sources.files[0].bytes).size() >=
                            std::any_cast<std::size_t>(prepared.problem.type_settings);
        return [passes](std::size_t /*test*/) { return Outcome{passes ? Verdict::AC : Verdict::WA}; };
    }
};

TEST_F(Preparation, ANewTaskTypeIsReadAndJudgedThroughTheInterfaceAlone) {
    const Essay essay;
    formats::TaskTypeReaders types = task_types::readers();
    types.insert(types.begin(), &essay);
    const std::string yaml = "format: 1\nwords: 3\ntests: [{input: '', output: ''}]\n";
    evaluate::PreparedProblem problem = prepared(formats::load_problem(write("e.yaml", yaml), ".", types));
    problem.programs.type = &essay;
    EXPECT_EQ(evaluate::evaluate(toolchain, problem, {.files = {{"a.txt", "one two three"}}}).score, 100);
    EXPECT_EQ(evaluate::evaluate(toolchain, problem, {.files = {{"a.txt", "one two"}}}).score, 0);
    EXPECT_THROW(formats::load_problem(write("both.yaml", yaml + "output_only: true"), ".", types),
                 UserError);
}

}  // namespace
}  // namespace judge::test
