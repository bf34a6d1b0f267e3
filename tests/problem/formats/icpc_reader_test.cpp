#include "judge/problem/formats/icpc.hpp"
#include "judge/problem/model/points.hpp"
#include "tests/problem/formats/package_fixture.hpp"

namespace judge::test {
namespace {

class IcpcReader : public PackageReader {
protected:
    IcpcReader() {
        for (const std::string name : {"sample/1", "secret/a/1", "secret/a/2", "secret/b/1"}) {
            write("sum/data/" + name + ".in", "1 2\n");
            write("sum/data/" + name + ".ans", "3\n");
        }
    }

    Problem read_package(const std::string& yaml) override {
        write("sum/problem.yaml", yaml);
        return formats::read_icpc_package(path("sum"));
    }

    const std::string modern = "problem_format_version: 2025-09\nname: Sum\n";
};

TEST_F(IcpcReader, APassOrFailPackageShowsOnlyItsSamples) {
    const Problem problem = read_package("name: Sum\nlimits: {memory: 512}\n");
    EXPECT_EQ(problem.id, "sum");
    EXPECT_EQ(problem.title, "Sum");
    EXPECT_EQ(problem.limits.memory, 512_MiB);
    EXPECT_EQ(problem.comparison.mode, Comparison::Mode::icpc);
    EXPECT_EQ(max_score(problem), 100);
    EXPECT_THAT(labels_of(problem),
                ElementsAre("sample/1 (visible)", "secret/a/1", "secret/a/2", "secret/b/1"));
}

TEST_F(IcpcReader, ATimeLimitIsDerivedOnlyIfNoneIsStated) {
    EXPECT_EQ(read_package("limits: {time_multiplier: 3}\n").time_rule.value().factor, 3);
    write("sum/.timelimit", "4\n");
    EXPECT_EQ(read_package("name: Sum\n").limits.time, 4s);
    const Problem stated = read_package(modern + "limits: {time_limit: 1.5}\n");
    EXPECT_EQ(stated.limits.time, 1500ms);
    EXPECT_FALSE(stated.time_rule);
}

TEST_F(IcpcReader, FlagsReachTheDefaultValidator) {
    const Problem problem = read_package("validator_flags: case_sensitive float_absolute_tolerance 1e-3\n");
    const Comparison comparison = problem.tests.back().settings.comparison.value_or(problem.comparison);
    EXPECT_EQ(comparison.tolerance, 1e-3);
    EXPECT_FALSE(comparison.ignores_case);
}

TEST_F(IcpcReader, TheOutputValidatorIsACheckerOrAnInteractor) {
    write("sum/output_validators/check/check.cpp", "int main() { return 42; }");
    const Problem checked = read_package("validation: custom\n");
    EXPECT_EQ(checked.checkers.size(), 1);
    EXPECT_FALSE(checked.interactor);
    const Problem interactive = read_package("validation: custom interactive\n");
    EXPECT_THAT(interactive.checkers, IsEmpty());
    EXPECT_EQ(interactive.interactor.value().protocol, Protocol::icpc);
}

TEST_F(IcpcReader, TheTypeNamesOtherKinds) {
    EXPECT_TRUE(read_package(modern + "type: submit-answer\n").is_output_only);
    write("sum/output_validator/check.cpp", "int main() { return 42; }");
    EXPECT_EQ(read_package(modern + "type: multi-pass\nlimits: {validation_passes: 3}\n").max_passes, 3);
}

TEST_F(IcpcReader, GroupsHaveTheirPointsAndWhatTheyRequire) {
    write("sum/data/secret/a/test_group.yaml", "max_score: 30\n");
    write("sum/data/secret/b/test_group.yaml", "max_score: 70\nrequire_pass: secret/a\n");
    const Problem problem = read_package(modern + "type: scoring\n");
    EXPECT_EQ(group(problem, "secret/a").points, 30);
    EXPECT_EQ(group(problem, "secret/b").points, 70);
    ASSERT_EQ(group(problem, "secret/b").needs.size(), 1);
    EXPECT_EQ(problem.groups[group(problem, "secret/b").needs[0]].name, "secret/a");
}

TEST_F(IcpcReader, ASubmissionsFolderSaysWhatItGets) {
    write("sum/submissions/accepted/right.py", "print(3)");
    write("sum/submissions/time_limit_exceeded/slow.py", "while True: pass");
    const Problem problem = read_package("name: Sum\n");
    ASSERT_EQ(problem.solutions.size(), 2);
    EXPECT_THAT(problem.solutions[0].expected, ElementsAre(Verdict::AC));
    EXPECT_TRUE(problem.solutions[0].bounds_time);
    EXPECT_THAT(problem.solutions[1].expected,
                AllOf(testing::Contains(Verdict::TLE), Not(testing::Contains(Verdict::AC))));
    EXPECT_FALSE(problem.solutions[1].bounds_time);
}

TEST_F(IcpcReader, WhatWouldMakeVerdictsWrongIsAnError) {
    EXPECT_THAT(errors_of("validation: custom\n"), HasSubstr("validator"));
    EXPECT_THAT(errors_of(modern + "type: [submit-answer, interactive]\n"),
                HasSubstr("cannot be interactive"));
    EXPECT_THAT(errors_of("validator_flags: float_tolerance\n"), HasSubstr("float_tolerance"));
    EXPECT_THAT(errors_of("name: Sum\nlimits: {memory: lots}\n"), HasSubstr("problem.yaml:2"));
}

TEST_F(IcpcReader, AnUnknownKeyIsOnlyAWarning) {
    const Problem problem = read_package("name: Sum\ncolour: red\n");
    ASSERT_EQ(problem.warnings.size(), 1);
    EXPECT_THAT(to_string(problem.warnings[0]), AllOf(HasSubstr("problem.yaml:2"), HasSubstr("colour")));
}

}  // namespace
}  // namespace judge::test
