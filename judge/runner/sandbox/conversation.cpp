#include "judge/runner/sandbox/conversation.hpp"

namespace judge::sandbox {
namespace {

constexpr std::size_t longest_dialogue = 16384;
/// A runtime's threads hand work to each other, and may all be asleep for an instant.
constexpr int looks_to_be_sure = 3;
/// The kernel may not say what a thread waits for: on some hosts never, and on any just after it falls
/// asleep.
constexpr int looks_in_the_dark = 100;
/// A program that naps between looks at its input is never seen to wait for it.
constexpr int looks_at_a_sleeper = 1000;
/// One look could fall between a fork and the parent's closing its own copy.
constexpr int looks_at_a_closed_output = 2;
constexpr Duration between_watches = 20ms;

}  // namespace

Conversation::Conversation(Command& first, Command& second)
    : contented_exit_code_(second.contented_exit_code),
      first_{Link(recorder(first, '<'))},
      second_{Link(recorder(first, '>'))},
      clock_(first.limits, monotonic_now()),
      next_watch_(monotonic_now() + between_watches) {
    first.input = first_.link.listeners_end();
    second.output = first_.link.speakers_end();
    second.input = second_.link.listeners_end();
    first.output = second_.link.speakers_end();
}

Link::Overhear Conversation::recorder(const Command& first, char mark) {
    if (first.talk != Talk::recorded) return nullptr;
    return [this, mark](std::string_view bytes) {
        for (std::size_t i = 0; i < bytes.size() && dialogue_.size() < longest_dialogue; ++i) {
            if (last_mark_ != mark && !dialogue_.empty() && dialogue_.back() != '\n') dialogue_ += '\n';
            if (dialogue_.empty() || dialogue_.back() == '\n') dialogue_ += {mark, ' '};
            dialogue_ += bytes[i];
            last_mark_ = mark;
        }
    };
}

void Conversation::expect(std::vector<pollfd>& events, Duration& deadline) const {
    deadline = std::min(deadline, next_watch_);
    for (const Side* side : {&first_, &second_}) {
        side->link.expect(events);
        deadline = std::min(deadline, side->next_look);
    }
}

void Conversation::tend(Side& side, Execution& listener, Execution& speaker) {
    if (listener.has_ended()) side.link.discard();
    side.link.advance();
    if (listener.has_ended() || side.link.is_closed()) {
        side.next_look = Duration::max();
        return;
    }
    listener.excuse_waiting_for(speaker);
    const bool has_said_all = speaker.has_ended() || side.closed_looks >= looks_at_a_closed_output;
    if (!has_said_all || (side.next_look != Duration::max() && monotonic_now() < side.next_look)) return;
    const Activity activity = side.link.is_empty() ? listener.activity() : Activity::working;
    side.waiting_looks = activity == Activity::awaiting_input ? side.waiting_looks + 1 : 0;
    side.dark_looks = activity == Activity::unknown ? side.dark_looks + 1 : 0;
    side.sleeping_looks += activity == Activity::sleeping ? 1 : 0;
    side.next_look = monotonic_now() + 1ms;
    if (side.waiting_looks == looks_to_be_sure || side.dark_looks == looks_in_the_dark ||
        side.sleeping_looks == looks_at_a_sleeper) {
        side.link.close();
        speaker.release_output();
    }
}

void Conversation::watch(Execution& first, Execution& second) {
    next_watch_ = monotonic_now() + between_watches;
    if (second.has_ended()) return;
    Progress program = first.progress();
    Progress partner = second.progress();
    program.unread = first_.link.unread();
    partner.unread = second_.link.unread();
    clock_.look(monotonic_now(), program, partner, first.has_ended());
    if (!first.has_ended() && first_.closed_looks < looks_at_a_closed_output)
        first_.closed_looks = second.has_closed_output() ? first_.closed_looks + 1 : 0;
}

/// Stops both when time is up for one of them, or for the talk, while they still exchange messages. What a
/// program that ended well has said is always heard to the end.
void Conversation::cut_off_if_endless(Execution& first, Execution& second) {
    if (has_cut_off_second_ || !clock_.is_lively() || (first.has_ended() && first.has_exited_with(0))) return;
    const bool second_is_spent = second.is_out_of(Exceeded::cpu) || second.is_out_of(Exceeded::wall);
    if (second.has_ended() && !second_is_spent) return;
    if (!second_is_spent && !first.is_out_of(Exceeded::wall) && !clock_.has_run_out()) return;
    has_cut_off_first_ = !first.has_ended();
    has_cut_off_second_ = true;
    first.stop_for_time();
    second.stop();
}

void Conversation::advance(Execution& first, Execution& second) {
    if (monotonic_now() >= next_watch_) watch(first, second);
    cut_off_if_endless(first, second);
    tend(first_, first, second);
    tend(second_, second, first);
    if (contented_exit_code_ && second.has_ended() && !second.has_exited_with(*contented_exit_code_))
        first.stop();
    first.count_unheard_output(second_.link.discarded());
    second.count_unheard_output(first_.link.discarded());
}

void Conversation::conclude(Facts& first, Facts& second) {
    first.waited_in_vain = first_.link.is_closed();
    second.waited_in_vain = second_.link.is_closed();
    first.was_still_talking = has_cut_off_first_;
    second.was_still_talking = has_cut_off_second_;
    first.dialogue = std::move(dialogue_);
}

}  // namespace judge::sandbox
