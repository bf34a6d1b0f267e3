#pragma once

#include <any>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "judge/common/base/errors.hpp"
#include "judge/common/base/text.hpp"
#include "judge/common/base/units.hpp"
#include "judge/problem/model/checks.hpp"
#include "judge/problem/model/comparison.hpp"
#include "judge/problem/model/dialogue.hpp"
#include "judge/problem/model/effects.hpp"
#include "judge/problem/model/programs.hpp"
#include "judge/problem/model/signature.hpp"
#include "judge/problem/model/source_rules.hpp"
#include "judge/problem/model/verdict.hpp"

namespace judge {

struct InputSyntax;

/// How a group's score comes from those of its tests and subgroups.
enum class Scoring {
    sum,
    all_or_nothing,
    minimum,
    maximum,
    average,
    by_grader,  // the problem's `grader` decides
};

/// The same for its verdict. It matters only to a grader, and to a parent that stops at a failure.
enum class VerdictPolicy { first_error, worst_error, always_accept };

struct Group {
    /// A subgroup's is its parent's, a slash and its own.
    std::string name;
    /// As stated, until `assign_points` settles every group's.
    std::optional<double> points;
    Scoring scoring = Scoring::sum;
    bool is_samples = false;
    /// The problem's input syntax, narrowed by the group's `where`. Null if the problem has none.
    std::shared_ptr<const InputSyntax> input;
    Location location;
    /// An earlier group.
    std::optional<std::size_t> parent;
    /// Earlier groups. Unless all of their tests pass, this one's are skipped.
    std::vector<std::size_t> needs;
    /// What follows a failed test or subgroup is skipped.
    bool stops_at_failure = false;
    VerdictPolicy verdict_policy = VerdictPolicy::first_error;
    bool accept_if_any_accepted = false;
    bool ignores_samples = false;
    Strings grader_arguments;
    /// What each failed test gives.
    double reject_score = 0;
};

/// The newest way of drawing tests from an `input:` block.
inline constexpr int newest_draw = 2;

/// Before any extra that a language gets.
struct ProblemLimits {
    Duration time = 2s;
    Bytes memory = 256_MiB;
    /// When absent: 64 MiB, or twice the answer if that is more.
    std::optional<Bytes> output;
    int processes = 1;
    /// After so many of a submission's tests have run out of time, its others are skipped.
    std::optional<int> max_timeouts;
};

/// A time limit that comes from how long the right solutions take on this machine.
struct TimeRule {
    double factor = 5;
    /// The limit is a multiple of this.
    Duration step = 1s;
    /// It is `time: auto`, which goes by the reference, and not a package's rule.
    bool is_automatic = false;
    /// From an earlier grading. It holds unless more than twice as much is measured now.
    std::optional<Duration> recorded;
};

inline constexpr TimeRule automatic_time{.factor = 5, .step = 100ms, .is_automatic = true};

/// Drawn from the input syntax. The first few ordinals are the extremes.
struct Drawn {
    int ordinal = 1;
};
struct Generated {
    AuthorProgram generator;
    /// Otherwise its arguments alone decide what it makes.
    bool takes_seed = true;
    /// The file that it writes the test to. Empty for standard output.
    std::string file;
};

/// What may differ from test to test in how a submission is run and checked.
struct TestSettings {
    Strings arguments;
    /// For the checkers and the interactor, after their own.
    Strings output_validator_arguments;
    /// In place of the problem's.
    std::optional<Comparison> comparison;
    /// For the checkers alone, after all others.
    Strings checker_arguments;
    /// The one of the problem's checkers that judges this test. Absent for all of them.
    std::optional<std::size_t> only_checker;
    /// What the task type has read for this test, packed.
    std::string type_settings;

    static auto members(auto& self) {
        return std::tie(self.arguments, self.output_validator_arguments, self.comparison,
                        self.checker_arguments, self.only_checker, self.type_settings);
    }
};

/// What students are shown in place of a test's input and answer. Absent for the test's own.
struct TestDisplay {
    std::optional<std::string> input;
    std::optional<std::string> answer;
    /// The files that these replace are for the output validator alone, and so is what it says of them.
    bool is_secret = false;

    static auto members(auto& self) { return std::tie(self.input, self.answer, self.is_secret); }
};

/// How to get one test.
struct TestSpec {
    std::string name;
    std::size_t group = 0;
    std::variant<InlineText, TextFile, Drawn, Generated> input;
    std::variant<FromReference, InlineText, TextFile> answer;
    /// As stated, until `assign_points` settles every test's.
    std::optional<double> points;
    std::string hint;
    /// Whether students may see it.
    bool is_visible = false;
    Location location;
    TestSettings settings;
    /// For each of the problem's validators, after its own. May be empty.
    std::vector<Strings> input_validator_arguments;
    /// Its files are put where the submission runs. May be empty.
    std::string files_folder;
    TestDisplay display;
    /// Though it is not visible, a student who fails it may see it.
    bool is_shown_after_failure = false;
    /// Its author has switched it off. It is reported, and never run.
    bool is_disabled = false;
    /// Beside those of `files_folder`.
    std::vector<StatedFile> given_files;
    StatedEffects effects;
    /// If it is a terminal session.
    std::vector<TypedLine> typed;

    bool has_arguments_or_files() const {
        return !settings.arguments.empty() || !files_folder.empty() || !given_files.empty();
    }
    /// A test with its arguments and files, for another input. The reference gives all that is expected.
    TestSpec for_new_input() const;
};

/// A file that students may download.
struct Attachment {
    std::string name;
    std::string path;
};

struct Statement {
    std::string language;  // "en" or "ko"
    std::string path;
    /// Its HTML, if that is only a part of the file.
    std::optional<std::string> html;
};

/// A problem, whatever format it came from.
struct Problem {
    std::string id;
    std::string title;
    /// The file or folder it was read from.
    std::string path;
    std::vector<Statement> statements;
    std::vector<Attachment> attachments;
    /// Examples for the statement: lines sent, after "<", and lines printed, after ">".
    Strings sample_interactions;
    ProblemLimits limits;
    /// When present, `limits.time` is only a placeholder until the problem is prepared.
    std::optional<TimeRule> time_rule;
    bool has_automatic_time() const { return time_rule && time_rule->is_automatic; }
    Comparison comparison;
    std::shared_ptr<const InputSyntax> input;
    /// What the problem's task type has read for itself, as plain data, and the YAML that it came from.
    std::any type_settings;
    std::string type_fingerprint;
    /// The files and folders that the type has read.
    Strings type_paths;
    std::vector<SourceRule> source_rules;
    /// In place of the comparison. All of them have to accept.
    std::vector<OutputValidator> checkers;
    std::optional<OutputValidator> interactor;
    /// How many times an output validator may have the submission run on one test.
    int max_passes = 1;
    /// A submission is the outputs themselves.
    bool is_output_only = false;
    /// Names in the submission's own folder. Empty for the standard streams.
    std::string input_file;
    std::string output_file;
    std::vector<IncludedFiles> included_files;
    std::vector<CheckSpec> checks;
    /// As they are for this problem's submissions.
    std::shared_ptr<const Languages> languages;
    /// The names of those that may be used. Empty for all.
    Strings allowed_languages;
    std::optional<AuthorProgram> reference;
    std::vector<InputValidator> validators;
    /// The tests were checked by their authors, so only `verify` runs the validators.
    bool trusts_tests = false;
    std::vector<ListedSolution> solutions;
    /// How the top groups make the score.
    Group root;
    /// For groups that are scored `by_grader`.
    std::optional<AuthorProgram> grader;
    /// Otherwise a score above a test's points is a judge error.
    bool has_open_scores = false;
    /// False if scores have no upper bound, or lower ones are better. They then make no grade.
    bool has_full_marks = true;
    /// `score_per_test` has been applied, and holds for tests that are listed later too.
    bool is_scored_per_test = false;
    /// Each comes after its parent, and holds at least one test, itself or in a subgroup.
    std::vector<Group> groups;
    /// In the order in which they are reported, group by group.
    std::vector<TestSpec> tests;
    std::string seed;
    int draw = newest_draw;
    bool states_draw = false;
    Diagnostics warnings;
    /// Further warnings that concern only `verify`.
    Diagnostics notes;
    /// By name: what `{{name}}` stands for in statements and in the author's programs.
    std::map<std::string, std::string, std::less<>> constants;
    /// Keeps the files of an unpacked archive.
    std::shared_ptr<void> unpacked;
    /// A folder that holds all of the problem and reads back as it. Empty if there is none.
    std::string whole_folder;

    /// "group/name".
    std::string label_of(const TestSpec& test) const { return groups[test.group].name + "/" + test.name; }
    /// Of an entry of a result's tests, where the checks come last.
    std::string label_at(std::size_t index) const;
    /// Whether the group is `ancestor`, or lies below it.
    bool is_within(std::size_t group, std::size_t ancestor) const;
    bool allows(const Language& language) const {
        return allowed_languages.empty() || contains(allowed_languages, language.name);
    }
    /// Whether a program of the author's has a say in a test's verdict.
    bool has_output_validator() const { return interactor.has_value() || !checkers.empty(); }
    /// Replaces each known name that stands between `open` and `close`.
    std::string with_constants(std::string_view text, std::string_view open = "{{",
                               std::string_view close = "}}") const;
    /// "tokens", "checker check.cpp" and so on.
    std::string describe_checking() const;
    /// Each different generator program, once.
    std::vector<AuthorProgram> generators() const;
    /// Every file and folder that gives away something hidden.
    Strings secret_paths() const;
};

/// Gives PyPy the files that are included with Python, unless it has its own.
void share_python_files(Problem& problem);

}  // namespace judge
