#pragma once

#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "judge/common/base/text.hpp"
#include "judge/common/base/units.hpp"
#include "judge/common/base/user_message.hpp"
#include "judge/problem/model/verdict.hpp"

namespace judge {

/// Where output first departs from the answer. Columns count bytes from 0 within the excerpts.
struct Difference {
    std::size_t line = 0;
    std::string expected;
    std::size_t expected_column = 0;
    std::string found;
    std::size_t found_column = 0;

    static auto members(auto& self) {
        return std::tie(self.line, self.expected, self.expected_column, self.found, self.found_column);
    }
};

/// The starts of the parts of a test or a run that are not its standard streams, such as arguments and files.
struct TestDetails {
    struct Section {
        UserMessage heading;
        std::string text;

        static auto members(auto& self) { return std::tie(self.heading, self.text); }
    };

    std::vector<Section> sections;
    /// There is no expected output to show.
    bool ignores_output = false;

    static auto members(auto& self) { return std::tie(self.sections, self.ignores_output); }
};

/// What a check has to say of a submission. Anybody may read it.
struct Finding {
    /// Empty, and 0, where it is about no one place.
    std::string file;
    int line = 0;
    UserMessage message;

    /// "list.c:12: ...".
    UserMessage with_place() const {
        const std::string place = line > 0 ? file + ":" + std::to_string(line) : file;
        return file.empty() ? message : tr("{1}: {2}", place, message);
    }
    friend bool operator==(const Finding&, const Finding&) = default;
    static auto members(auto& self) { return std::tie(self.file, self.line, self.message); }
};

/// The start of a test's files and of what the program printed, as raw bytes.
struct Transcript {
    std::string input;
    std::string expected;
    std::string found;
    std::string errors;
    std::optional<Difference> difference;
    /// Of an interaction or of several passes: lines sent, after "< ", and lines printed, after "> ".
    std::string dialogue;
    /// What a function printed, where `found` is what it returned.
    std::string printed;
    TestDetails details;

    static auto members(auto& self) {
        return std::tie(self.input, self.expected, self.found, self.errors, self.difference, self.dialogue,
                        self.printed, self.details);
    }
};

/// What one run on one input came to.
struct Outcome {
    Verdict verdict = Verdict::AC;
    Duration time{};
    Duration wall{};
    Bytes memory;
    /// For the teacher. It may quote a hidden test.
    std::string message;
    /// Quotes neither the test nor the program, and gives no number that the program chose.
    UserMessage public_message;
    /// Present for a failure, a dialogue or a function's prints. For the teacher, unless the test is visible.
    std::optional<Transcript> transcript;
    /// An output validator's score for an accepted output: a share of the points, or points. Neither for all.
    std::optional<double> share;
    std::optional<double> points;
    /// A JE that is an output validator's doing, and that other tests would only repeat.
    bool is_validator_error = false;
    /// A failure that a fault of the interactor's could also explain, so the teacher should look.
    bool needs_review = false;
    /// It comes from a resident runtime, and not from a process started for this test.
    bool is_from_resident_runtime = false;

    static auto members(auto& self) {
        return std::tie(self.verdict, self.time, self.wall, self.memory, self.message, self.public_message,
                        self.transcript, self.share, self.points, self.is_validator_error, self.needs_review,
                        self.is_from_resident_runtime);
    }
};

/// What a student is told of a judge error. Its cause can quote a hidden test, or a seed.
inline UserMessage judge_error_notice() { return tr("the judge failed; this is not your fault"); }

struct TestResult : Outcome {
    std::string name;
    std::string group;
    std::string hint;
    bool is_visible = false;
    /// It was not run, so its verdict means nothing.
    bool is_skipped = false;
    double score = 0;
    double max_score = 0;
    /// It is one of the problem's checks, which come after its tests.
    bool is_check = false;
    std::vector<Finding> findings;

    static auto members(auto& self) {
        return std::tuple_cat(Outcome::members(self),
                              std::tie(self.name, self.group, self.hint, self.is_visible, self.is_skipped,
                                       self.score, self.max_score, self.is_check, self.findings));
    }
    std::string label() const { return group + "/" + name; }
    bool has_failed() const { return !is_skipped && verdict != Verdict::AC; }
    bool is_partial() const {
        return !is_skipped && verdict == Verdict::AC && (score < max_score || share.value_or(1) < 1);
    }
    std::string student_message() const { return is_visible ? message : public_message.english(); }
};

struct GroupResult {
    std::string name;
    /// Absent when a judge error leaves it in doubt.
    std::optional<double> score;
    double max_score = 0;
    std::size_t passed = 0;
    std::size_t tests = 0;

    static auto members(auto& self) {
        return std::tie(self.name, self.score, self.max_score, self.passed, self.tests);
    }
};

/// What made a result, so that it can be defended and made again.
struct Provenance {
    std::string judge_version;
    std::string isolation;
    std::string accounting;
    std::string language;
    std::string compiler;
    Strings compile_command;
    Strings run_command;
    std::string source_digest;
    std::string tests_digest;
    std::string comparison;
    int draw = 0;
    /// With the language's extra.
    Duration time_limit{};
    Bytes memory_limit;

    static auto members(auto& self) {
        return std::tie(self.judge_version, self.isolation, self.accounting, self.language, self.compiler,
                        self.compile_command, self.run_command, self.source_digest, self.tests_digest,
                        self.comparison, self.draw, self.time_limit, self.memory_limit);
    }
};

/// One submission, judged on one problem.
struct Result {
    Verdict verdict = Verdict::JE;
    /// Absent when a judge error leaves it in doubt.
    std::optional<double> score;
    double max_score = 0;
    /// The compiler's words for CE, or the cause of a JE.
    UserMessage message;
    std::vector<GroupResult> groups;
    std::vector<TestResult> tests;
    Provenance provenance;
    /// The judge's advice and the compiler's warnings about the submission's own files, if it compiled.
    UserMessage warnings;

    static auto members(auto& self) {
        return std::tie(self.verdict, self.score, self.max_score, self.message, self.groups, self.tests,
                        self.provenance, self.warnings);
    }

    /// As opposed to one that compiles, but not with some test.
    bool is_compile_error() const { return verdict == Verdict::CE && tests.empty(); }
    bool is_perfect() const { return verdict == Verdict::AC && score >= max_score; }

    /// Whether a test, as opposed to a check, has failed or lost points.
    bool falls_short_on_a_test() const {
        for (const TestResult& test : tests) {
            if (!test.is_check && (test.has_failed() || test.is_partial())) return true;
        }
        return false;
    }

    /// The test that gave the verdict; null if none did.
    const TestResult* deciding_test() const {
        for (const TestResult& test : tests) {
            if (test.has_failed() && test.verdict == verdict) return &test;
        }
        return nullptr;
    }
};

}  // namespace judge
