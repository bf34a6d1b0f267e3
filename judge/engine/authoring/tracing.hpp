#pragma once

#include <map>

#include "judge/engine/prepare/author_tools.hpp"

namespace judge::authoring {

/// What one run of a program did.
struct Trace {
    struct Comparison {
        long double left = 0;
        long double right = 0;

        long double distance() const { return left - right; }
    };

    /// Each block of code with roughly how often it ran, and each comparison with its outcome.
    std::vector<std::uint64_t> coverage;
    /// By its place in the program, the closest that each comparison came to equality.
    std::map<std::uint32_t, Comparison> closest;
};

/// The program under test wrote `records`, so they may be anything.
Trace read_trace(std::string_view records);

/// A program that is built to report its coverage and the values that it compares. It may behave otherwise
/// than the ordinary build, so nothing is judged by it. One thread at a time may use it.
class TracedProgram {
public:
    /// Null for a language other than C, C++ and Python, or if this build fails. `prepared` has to outlive
    /// it.
    static std::unique_ptr<TracedProgram> build(toolchain::Toolchain& toolchain,
                                                const evaluate::PreparedProblem& prepared,
                                                toolchain::Sources sources);

    /// A run that crashes or hangs gives what it had done by then.
    Trace run(const evaluate::TestData& test);

private:
    explicit TracedProgram(const evaluate::PreparedProblem& prepared) : prepared_(prepared) {}

    const evaluate::PreparedProblem& prepared_;
    Language language_;
    std::shared_ptr<const toolchain::Program> program_;
    std::string records_;
};

}  // namespace judge::authoring
