#pragma once

#include "judge/runner/sandbox/execution.hpp"
#include "judge/runner/sandbox/link.hpp"

namespace judge::sandbox {

/// Joins two commands, and sees each to its end once the other has ended.
///
/// The one that is left sees the end of its input only after it has read everything and waits for more. So
/// whether it needed more from the other is a fact, and does not depend on which of the two was quicker.
/// The second may also end what it says by closing its output.
class Conversation {
public:
    /// Gives both their input and output.
    Conversation(Command& first, Command& second);
    Conversation(const Conversation&) = delete;
    Conversation& operator=(const Conversation&) = delete;

    /// As Execution::expect.
    void expect(std::vector<pollfd>& events, Duration& deadline) const;
    void advance(Execution& first, Execution& second);
    /// Once both have ended.
    void conclude(Facts& first, Facts& second);

private:
    /// What one command hears.
    struct Side {
        Link link;
        Duration next_look = Duration::max();
        int waiting_looks = 0;
        int dark_looks = 0;
        int sleeping_looks = 0;
        /// At which the speaker was seen to have closed its output.
        int closed_looks = 0;
    };

    Link::Overhear recorder(const Command& first, char mark);
    static void tend(Side& side, Execution& listener, Execution& speaker);
    void watch(Execution& first, Execution& second);
    void cut_off_if_endless(Execution& first, Execution& second);

    std::string dialogue_;
    char last_mark_ = 0;
    std::optional<int> contented_exit_code_;
    Side first_;
    Side second_;
    TalkClock clock_;
    Duration next_watch_;
    bool has_cut_off_first_ = false;
    bool has_cut_off_second_ = false;
};

}  // namespace judge::sandbox
