#pragma once

#include "judge/runner/sandbox/execution.hpp"
#include "judge/runner/sandbox/interaction_pipe.hpp"

namespace judge::sandbox {

/// Joins two commands, and sees each to its end once the other has ended.
///
/// The one that is left sees the end of its input only after it has read everything and waits for more. So
/// whether it needed more from the other is a fact, and does not depend on which of the two was quicker.
/// The second may also end what it says by closing its output.
class Interaction {
public:
    /// Gives both their input and output.
    Interaction(Command& first, Command& second);
    Interaction(const Interaction&) = delete;
    Interaction& operator=(const Interaction&) = delete;

    /// As Execution::expect.
    void expect(std::vector<pollfd>& events, Duration& deadline) const;
    void advance(Execution& first, Execution& second);
    /// Once both have ended.
    void conclude(RunResult& first, RunResult& second);

private:
    /// What one command hears.
    struct Side {
        InteractionPipe link;
        Duration next_sample = Duration::max();
        int waiting_samples = 0;
        int unknown_samples = 0;
        int sleeping_samples = 0;
        /// At which the sender was seen to have closed its output.
        int closed_samples = 0;
    };

    InteractionPipe::Recorder recorder(const Command& first, char mark);
    static void service(Side& side, Execution& receiver, Execution& sender);
    void watch(Execution& first, Execution& second);
    void cut_off_if_endless(Execution& first, Execution& second);

    std::string dialogue_;
    char last_mark_ = 0;
    std::optional<int> accepting_exit_code_;
    Side first_;
    Side second_;
    InteractionClock clock_;
    Duration next_watch_;
    bool has_cut_off_first_ = false;
    bool has_cut_off_second_ = false;
};

}  // namespace judge::sandbox
