#include "judge/runner/sandbox/interaction.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace judge::sandbox {
namespace {

constexpr std::size_t max_dialogue_size = 16384;
/// A runtime's threads hand work to each other, and may all be asleep for an instant.
constexpr int samples_to_be_sure = 3;
/// The kernel may not say what a thread waits for: never on some hosts, and on any just after it blocks.
constexpr int samples_when_unknown = 100;
/// A program that sleeps between polls of its input is never seen to wait for it.
constexpr int samples_when_sleeping = 1000;
/// One sample could fall between a fork and the parent's closing its own copy.
constexpr int samples_when_closed = 2;
constexpr Duration watch_interval = 20ms;

void enlarge_and_share(const os::Pipe& pipe) {
    fcntl(pipe.reader.get(), F_SETPIPE_SZ, 1 << 20);
    fchmod(pipe.reader.get(), 0666);  // lets any user open /dev/stdin and /dev/stdout
}

std::size_t bytes_in(const os::Pipe& pipe) {
    int count = 0;
    return ioctl(pipe.reader.get(), FIONREAD, &count) == 0 ? count : 0;
}

}  // namespace

InteractionPipe::InteractionPipe(Recorder record) : record_(std::move(record)) {
    enlarge_and_share(upstream_);
    if (!record_) return;
    enlarge_and_share(downstream_.emplace(os::make_pipe()));
    fcntl(upstream_.reader.get(), F_SETFL, O_NONBLOCK);
    fcntl(downstream_->writer.get(), F_SETFL, O_NONBLOCK);
}

void InteractionPipe::expect(std::vector<pollfd>& events) const {
    if (is_closed()) return;
    if (!in_transit_.empty()) {
        events.push_back({downstream_->writer.get(), POLLOUT, 0});
    } else if (downstream_ || is_discarding_) {
        events.push_back({upstream_.reader.get(), POLLIN, 0});
    }
}

void InteractionPipe::advance() {
    if (is_closed() || (!downstream_ && !is_discarding_)) return;
    static std::array<char, 65536> piece;
    const ssize_t got = in_transit_.empty() ? read(upstream_.reader.get(), piece.data(), piece.size()) : 0;
    if (got > 0) {
        const std::string_view bytes(piece.data(), got);
        if (record_) record_(bytes);
        if (is_discarding_) {
            discarded_.count += bytes.size();
        } else {
            in_transit_ = bytes;
        }
    }
    if (in_transit_.empty()) return;
    const ssize_t sent = write(downstream_->writer.get(), in_transit_.data(), in_transit_.size());
    if (sent > 0) in_transit_.erase(0, sent);
}

std::size_t InteractionPipe::unread() const {
    return in_transit_.size() + bytes_in(upstream_) + (downstream_ ? bytes_in(*downstream_) : 0);
}

void InteractionPipe::close() {
    upstream_.writer.close();
    if (downstream_) downstream_->writer.close();
}

void InteractionPipe::discard() {
    is_discarding_ = true;
    in_transit_.clear();
    fcntl(upstream_.reader.get(), F_SETFL, O_NONBLOCK);
}

Interaction::Interaction(Command& first, Command& second)
    : accepting_exit_code_(second.accepting_exit_code),
      first_{InteractionPipe(recorder(first, '<'))},
      second_{InteractionPipe(recorder(first, '>'))},
      clock_(first.limits, monotonic_now()),
      next_watch_(monotonic_now() + watch_interval) {
    first.input = first_.pipe.receivers_end();
    second.output = first_.pipe.senders_end();
    second.input = second_.pipe.receivers_end();
    first.output = second_.pipe.senders_end();
}

InteractionPipe::Recorder Interaction::recorder(const Command& first, char mark) {
    if (first.pipe_mode != PipeMode::recorded) return nullptr;
    return [this, mark](std::string_view bytes) {
        for (std::size_t i = 0; i < bytes.size() && dialogue_.size() < max_dialogue_size; ++i) {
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
        side->pipe.expect(events);
        deadline = std::min(deadline, side->next_sample);
    }
}

void Interaction::service(Side& side, Execution& receiver, Execution& sender) {
    if (receiver.has_ended()) side.pipe.discard();
    side.pipe.advance();
    if (receiver.has_ended() || side.pipe.is_closed()) {
        side.next_sample = Duration::max();
        return;
    }
    receiver.discount_waiting_for(sender);
    const bool has_sent_all = sender.has_ended() || side.closed_samples >= samples_when_closed;
    if (!has_sent_all || (side.next_sample != Duration::max() && monotonic_now() < side.next_sample)) return;
    const Activity activity = side.pipe.is_empty() ? receiver.activity() : Activity::working;
    side.waiting_samples = activity == Activity::awaiting_input ? side.waiting_samples + 1 : 0;
    side.unknown_samples = activity == Activity::unknown ? side.unknown_samples + 1 : 0;
    side.sleeping_samples += activity == Activity::sleeping ? 1 : 0;
    side.next_sample = monotonic_now() + 1ms;
    if (side.waiting_samples == samples_to_be_sure || side.unknown_samples == samples_when_unknown ||
        side.sleeping_samples == samples_when_sleeping) {
        side.pipe.close();
        sender.release_output();
    }
}

void Interaction::watch(Execution& first, Execution& second) {
    next_watch_ = monotonic_now() + watch_interval;
    if (second.has_ended()) return;
    Progress program = first.progress();
    Progress partner = second.progress();
    program.unread = first_.pipe.unread();
    partner.unread = second_.pipe.unread();
    clock_.sample(monotonic_now(), program, partner, first.has_ended());
    if (!first.has_ended() && first_.closed_samples < samples_when_closed)
        first_.closed_samples = second.has_closed_output() ? first_.closed_samples + 1 : 0;
}

/// Stops both when time is up for one of them, or for the interaction, while they still exchange messages.
/// The output of a program that exited with 0 is always delivered in full.
void Interaction::cut_off_if_endless(Execution& first, Execution& second) {
    if (has_cut_off_second_ || !clock_.is_active() || (first.has_ended() && first.has_exited_with(0))) return;
    const bool second_timed_out =
        second.is_out_of(ExceededLimit::cpu) || second.is_out_of(ExceededLimit::wall);
    if (second.has_ended() && !second_timed_out) return;
    if (!second_timed_out && !first.is_out_of(ExceededLimit::wall) && !clock_.has_run_out()) return;
    has_cut_off_first_ = !first.has_ended();
    has_cut_off_second_ = true;
    first.stop_for(ExceededLimit::wall);
    second.stop();
}

void Interaction::advance(Execution& first, Execution& second) {
    if (monotonic_now() >= next_watch_) watch(first, second);
    cut_off_if_endless(first, second);
    service(first_, first, second);
    service(second_, second, first);
    if (accepting_exit_code_ && second.has_ended() && !second.has_exited_with(*accepting_exit_code_))
        first.stop();
    first.count_unread_output(second_.pipe.discarded());
    second.count_unread_output(first_.pipe.discarded());
}

void Interaction::conclude(RunResult& first, RunResult& second) {
    first.waited_for_more_input = first_.pipe.is_closed();
    second.waited_for_more_input = second_.pipe.is_closed();
    first.was_still_interacting = has_cut_off_first_;
    second.was_still_interacting = has_cut_off_second_;
    first.dialogue = std::move(dialogue_);
}

}  // namespace judge::sandbox
