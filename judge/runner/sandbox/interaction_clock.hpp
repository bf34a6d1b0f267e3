#pragma once

#include <array>
#include <cstdint>

#include "judge/runner/sandbox/command.hpp"

namespace judge::sandbox {

/// How far one command has got.
struct Progress {
    Duration cpu{};
    Duration starved{};
    /// For which the whole machine stood still.
    Duration suspended{};
    /// It changes whenever the command writes something.
    std::uint64_t writes = 0;
    /// Bytes that were sent to it and that it has not read.
    std::size_t unread = 0;
};

/// Bounds an interaction between a program and its partner. The program's own wall clock leaves out the
/// partner's work, so without this it could keep the partner at work for ever.
class InteractionClock {
public:
    /// The limits are the program's.
    InteractionClock(const Limits& limits, Duration start) : limits_(limits), start_(start), now_(start) {}

    void sample(Duration now, const Progress& program, const Progress& partner, bool program_has_ended);

    /// Whether the partner was dealing with the program's messages just now, or neither reads the other's.
    bool is_active() const;
    /// Whether it is active after twice the wall limit, and a busy host alone does not explain that. The
    /// partner's two longest computations do not count: it may have a test to load and a result to check.
    bool has_run_out() const;

private:
    struct Computation {
        Duration cpu{};
        Duration starved{};
    };

    Limits limits_;
    Duration start_;
    Duration now_;
    Progress program_;
    Progress partner_;
    std::optional<Duration> last_exchange_;
    Progress partner_at_last_exchange_;
    /// The longest first.
    std::array<Computation, 2> computations_{};
};

}  // namespace judge::sandbox
