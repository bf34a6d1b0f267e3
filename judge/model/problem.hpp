#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "judge/base/failure.hpp"
#include "judge/base/text.hpp"
#include "judge/base/units.hpp"
#include "judge/model/comparison.hpp"
#include "judge/model/signature.hpp"
#include "judge/model/source_rules.hpp"
#include "judge/model/verdict.hpp"

namespace judge {

struct InputSyntax;

/// The newest way of drawing tests from an `input:` block.
inline constexpr int newest_draw = 1;

/// Before any extra that a language gets.
struct ProblemLimits {
    Duration time = 2s;
    Bytes memory = 256_MiB;
    /// When absent: 64 MiB, or twice the answer if that is more.
    std::optional<Bytes> output;
    int processes = 1;
};

/// One of the author's programs.
struct AuthorProgram {
    std::string path;
    /// As the author wrote it, for reports.
    std::string name;
    /// Empty to go by the file's extension.
    std::string language;
    Strings arguments;
    Location location;
};

struct ListedSolution {
    AuthorProgram program;
    /// Any one of these will do.
    std::vector<Verdict> expected;
};

struct InlineText {
    std::string text;
};
struct TextFile {
    std::string path;
};
/// Drawn from the input syntax. The first few ordinals are the extremes.
struct Drawn {
    int ordinal = 1;
};
struct Generated {
    AuthorProgram generator;
};
struct FromReference {};

/// How to get one test.
struct TestRecipe {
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
};

enum class Scoring { per_test, all_or_nothing };

struct Group {
    std::string name;
    /// As stated, until `assign_points` settles every group's.
    std::optional<double> points;
    Scoring scoring = Scoring::per_test;
    bool is_samples = false;
    /// The problem's input syntax, narrowed by the group's `where`. Null if the problem has none.
    std::shared_ptr<const InputSyntax> input;
    Location location;
};

struct Statement {
    std::string language;  // "en" or "ko"
    std::string path;
};

/// A problem, whatever format it came from.
struct Problem {
    std::string id;
    std::string title;
    /// The file or folder it was read from.
    std::string path;
    std::vector<Statement> statements;
    ProblemLimits limits;
    Comparison comparison;
    std::shared_ptr<const InputSyntax> input;
    std::optional<Signature> function;
    std::vector<SourceRule> source_rules;
    std::optional<AuthorProgram> reference;
    std::vector<AuthorProgram> validators;
    std::vector<ListedSolution> solutions;
    std::vector<Group> groups;
    /// In the order in which they are reported, group by group.
    std::vector<TestRecipe> tests;
    std::string seed;
    int draw = newest_draw;
    bool states_draw = false;
    Diagnostics warnings;

    /// "group/name".
    std::string label_of(const TestRecipe& test) const { return groups[test.group].name + "/" + test.name; }
    /// Each different generator program, once.
    std::vector<AuthorProgram> generators() const;
    /// Every file and folder that gives away something hidden.
    Strings secret_paths() const;
};

/// The comparison to use when the author or caller states this one, or none. A function's result is always
/// compared as JSON, and a real one within 1e-6 unless another tolerance is stated.
Comparison comparison_for(const Problem& problem, const std::optional<Comparison>& stated);

}  // namespace judge
