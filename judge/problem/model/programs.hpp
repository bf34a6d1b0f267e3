#pragma once

#include <optional>

#include <tuple>
#include "judge/common/base/errors.hpp"
#include "judge/common/base/text.hpp"
#include "judge/common/base/units.hpp"
#include "judge/problem/model/verdict.hpp"

// The programs that come with a problem.

namespace judge {

/// One of the author's programs.
struct AuthorProgram {
    std::string path;
    /// As the author wrote it, for reports.
    std::string name;
    /// Empty to go by the file's extension.
    std::string language;
    Strings arguments;
    Location location;
    /// Files from elsewhere that it is compiled with, such as testlib.h.
    Strings resources;
    /// Its source, if that is only a part of the file.
    std::optional<std::string> text;
};

/// How a checker or interactor is called, and how it gives its verdict. See docs/reference/protocols.md.
enum class Protocol { icpc, testlib, cms };

/// What the number in an output validator's score stands for.
enum class ScoreUnit { share, percent, points, ignored };

// As a problem file writes them.
inline std::string to_string(Protocol protocol) {
    return Strings{"icpc", "testlib", "cms"}[static_cast<std::size_t>(protocol)];
}
inline std::string to_string(ScoreUnit unit) {
    return Strings{"share", "percent", "points", "ignored"}[static_cast<std::size_t>(unit)];
}

/// A checker or an interactor.
struct OutputValidator {
    AuthorProgram program;
    Protocol protocol = Protocol::icpc;
    ScoreUnit unit = ScoreUnit::points;
    /// An accepted test with no score is a judge error.
    bool must_score = false;
    Duration time_limit = 10s;

    static auto members(auto& self) {
        return std::tie(self.program.arguments, self.protocol, self.unit, self.must_score, self.time_limit);
    }
};

struct InputValidator {
    AuthorProgram program;
    /// Otherwise both 0 and 42 accept.
    bool must_exit_with_42 = false;
};

/// Files that are compiled with a submission: a grader, a library, a header.
struct IncludedFiles {
    /// Empty for every language that has none of its own.
    std::string language;
    /// Files, and folders whose contents count.
    Strings paths;
    Location location;
    /// Whether its sources lie in the folder where the submission runs, as its other files always do.
    bool shows_sources = false;
};

/// Something that has to hold of a listed solution's result.
struct Expectation {
    /// A regular expression for the whole of a test's label, or of a group's name above it. Empty for all.
    std::string tests;
    /// Each of those tests gets one of these. Empty for any.
    std::vector<Verdict> permitted;
    /// At least one of those tests gets one of these.
    std::vector<Verdict> required;
    /// Both ends are included.
    std::optional<std::pair<double, double>> score;
    /// Part of the message of at least one of those tests.
    std::string message;
};

struct ListedSolution {
    AuthorProgram program;
    /// Any one of these will do.
    std::vector<Verdict> expected;
    std::vector<Expectation> expectations;
    /// It earns some of the points, and not all.
    bool is_partial = false;
    /// A derived time limit leaves room for it.
    bool bounds_time = false;
    /// Where its language is not installed, it is left out with a warning.
    bool is_optional = false;
};

}  // namespace judge
