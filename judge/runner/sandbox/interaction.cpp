#include "judge/runner/sandbox/interaction.hpp"

namespace judge::sandbox {
namespace {

constexpr std::size_t longest_dialogue = 16384;
/// A runtime's threads hand work to each other, and may all be asleep for an instant.
constexpr int samples_to_be_sure = 3;
/// The kernel may not say what a thread waits for: on some hosts never, and on any just after it falls
/// asleep.
constexpr int samples_when_unknown = 100;
/// A program that naps between looks at its input is never seen to wait for it.
constexpr int samples_when_sleeping = 1000;
/// One look could fall between a fork and the parent's closing its own copy.
constexpr int samples_when_closed = 2;
constexpr Duration between_watches = 20ms;

}  // namespace

Interaction::Interaction(Command& first, Command& second)
    : accepting_exit_code_(second.accepting_exit_code),
      first_{InteractionPipe(recorder(first, '<'))},
      second_{InteractionPipe(recorder(first, '>'))},
      clock_(first.limits, monotonic_now()),
      next_watch_(monotonic_now() + between_watches) {
    first.input = first_.link.receivers_end();
    second.output = first_.link.senders_end();
    second.input = second_.link.receivers_end();
    first.output = second_.link.senders_end();
}

InteractionPipe::Recorder Interaction::recorder(const Command& first, char mark) {
    if (first.pipe_mode != PipeMode::recorded) return nullptr;
    return [this, mark](std::string_view bytes) {
        for (std::size_t i = 0; i < bytes.size() && dialogue_.size() < longest_dialogue; ++i) {
            if (last_mark_ != mark && !dialogue_.empty() && dialogue_.back() != '\n') dialogue_ += '\n';
            if (dialogue_.empty() || dialogue_.back() == '\n') dialogue_ += {mark, ' '};
            dialogue_ += bytes[i];
            last_mark_ = mark;
        }
    };
}

void Interaction::expect(std::vector<pollfd>& events, Duration& deadline) const {
    deadline = std::min(deadline, next_watch_);
    for (const Side* side : {&first_, &second_}) {
        side->link.expect(events);
        deadline = std::min(deadline, side->next_sample);
    }
}

void Interaction::service(Side& side, Execution& receiver, Execution& sender) {
    if (receiver.has_ended()) side.link.discard();
    side.link.advance();
    if (receiver.has_ended() || side.link.is_closed()) {
        side.next_sample = Duration::max();
        return;
    }
    receiver.discount_waiting_for(sender);
    const bool has_said_all = sender.has_ended() || side.closed_samples >= samples_when_closed;
    if (!has_said_all || (side.next_sample != Duration::max() && monotonic_now() < side.next_sample)) return;
    const Activity activity = side.link.is_empty() ? receiver.activity() : Activity::working;
    side.waiting_samples = activity == Activity::awaiting_input ? side.waiting_samples + 1 : 0;
    side.unknown_samples = activity == Activity::unknown ? side.unknown_samples + 1 : 0;
    side.sleeping_samples += activity == Activity::sleeping ? 1 : 0;
    side.next_sample = monotonic_now() + 1ms;
    if (side.waiting_samples == samples_to_be_sure || side.unknown_samples == samples_when_unknown ||
        side.sleeping_samples == samples_when_sleeping) {
        side.link.close();
        sender.release_output();
    }
}

void Interaction::watch(Execution& first, Execution& second) {
    next_watch_ = monotonic_now() + between_watches;
    if (second.has_ended()) return;
    Progress program = first.progress();
    Progress partner = second.progress();
    program.unread = first_.link.unread();
    partner.unread = second_.link.unread();
    clock_.sample(monotonic_now(), program, partner, first.has_ended());
    if (!first.has_ended() && first_.closed_samples < samples_when_closed)
        first_.closed_samples = second.has_closed_output() ? first_.closed_samples + 1 : 0;
}

/// Stops both when time is up for one of them, or for the interaction, while they still exchange messages.
/// What a program that ended well has said is always heard to the end.
void Interaction::cut_off_if_endless(Execution& first, Execution& second) {
    if (has_cut_off_second_ || !clock_.is_active() || (first.has_ended() && first.has_exited_with(0))) return;
    const bool second_is_spent =
        second.is_out_of(ExceededLimit::cpu) || second.is_out_of(ExceededLimit::wall);
    if (second.has_ended() && !second_is_spent) return;
    if (!second_is_spent && !first.is_out_of(ExceededLimit::wall) && !clock_.has_run_out()) return;
    has_cut_off_first_ = !first.has_ended();
    has_cut_off_second_ = true;
    first.stop_for_time();
    second.stop();
}

void Interaction::advance(Execution& first, Execution& second) {
    if (monotonic_now() >= next_watch_) watch(first, second);
    cut_off_if_endless(first, second);
    service(first_, first, second);
    service(second_, second, first);
    if (accepting_exit_code_ && second.has_ended() && !second.has_exited_with(*accepting_exit_code_))
        first.stop();
    first.count_unread_output(second_.link.discarded());
    second.count_unread_output(first_.link.discarded());
}

void Interaction::conclude(RunResult& first, RunResult& second) {
    first.waited_for_more_input = first_.link.is_closed();
    second.waited_for_more_input = second_.link.is_closed();
    first.was_still_interacting = has_cut_off_first_;
    second.was_still_interacting = has_cut_off_second_;
    first.dialogue = std::move(dialogue_);
}

}  // namespace judge::sandbox
