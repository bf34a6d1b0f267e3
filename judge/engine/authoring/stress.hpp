#pragma once

#include <functional>

#include "judge/engine/prepare/author_tools.hpp"
#include "judge/problem/model/result.hpp"

namespace judge::authoring {

/// Nobody reads more of a student's smallest input or its answer, which are stored with every grade. A longer
/// one is cut one byte later.
inline constexpr std::size_t max_kept_of_smallest = 16384;

struct Counterexample {
    std::string input;
    /// The reference's answer.
    std::string expected;
    /// Of the program on this very input. It has a transcript.
    Outcome outcome;

    static auto members(auto& self) { return std::tie(self.input, self.expected, self.outcome); }
};

struct StressResult {
    std::optional<Counterexample> found;
    /// Inputs that the program was run on.
    std::size_t tried = 0;
    /// Why no proper search could be made; empty if one was.
    std::string obstacle;
    /// The first fault of the author's programs, whose input was passed over.
    std::string warning;
    /// `tried` when the first failure was found.
    std::size_t tried_to_find = 0;

    static auto members(auto& self) {
        return std::tie(self.found, self.tried, self.obstacle, self.warning, self.tried_to_find);
    }
};

struct StressRequest {
    /// No run starts after this. One that is under way is finished.
    Duration budget = 10s;
    std::string seed;
    /// How many more failures to find and shrink after the first, in case one ends smaller.
    int restarts = 0;
    /// A generator that ignores its seed makes only the hidden test, which is then not shown.
    bool hides_tests = false;
    /// A search that finds nothing, and had too little time to mean it, has the obstacle `out_of_time`.
    bool admits_lack_of_time = false;
    /// The program's source, and any that stands in for the reference's, to guide the search by.
    std::vector<toolchain::Sources> sources;
    /// Takes the reference's place: it sets the test's answer, or returns false if the input has none.
    std::function<bool(evaluate::TestData&)> solve;
};

inline constexpr std::string_view out_of_time = "the search was cut short, as it ran out of time";

/// Judges a program on a test that is not among the problem's. A share of the points counts as a wrong
/// answer.
Outcome run_on_new_input(const toolchain::Program& program, const evaluate::PreparedProblem& prepared,
                         evaluate::TestData test);

/// Why inputs cannot be made up for this problem; empty if they can. A stand-in gives answers in place of a
/// reference.
std::string obstacle_to_stress(const Problem& problem, bool has_stand_in = false);

/// Tries small inputs first and grows them, and then also searches by coverage, until the program fails on
/// one; then shrinks that, keeping its verdict. `rules` is `tools.problem()` with any changed limits. The
/// problem's hidden tests and seed play no part. Throws HostError when the host fails.
StressResult stress(prepare::AuthorTools& tools, const Problem& rules, const toolchain::Program& program,
                    const StressRequest& request);

/// For a student: the smallest failing input that a search within `budget` finds, through the cache.
/// Nothing if the result is not a failure on a test. It does not throw.
std::optional<StressResult> smallest_failure(prepare::AuthorTools& tools, toolchain::Toolchain& toolchain,
                                             const Problem& rules, const toolchain::Sources& sources,
                                             const Result& result, Duration budget);

}  // namespace judge::authoring
