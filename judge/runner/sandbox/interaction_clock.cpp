#include "judge/runner/sandbox/interaction_clock.hpp"

#include <algorithm>

namespace judge::sandbox {
namespace {

constexpr Duration max_silence = 500ms;
/// More than this, unread in both directions, is no ordinary turn.
constexpr std::size_t max_backlog = 16384;

}  // namespace

void InteractionClock::sample(Duration now, const Progress& program, const Progress& partner,
                              bool program_has_ended) {
    const bool has_asked = program.writes != program_.writes || partner.unread > 0 || program_has_ended;
    if (partner.unread != partner_.unread || (has_asked && partner.writes != partner_.writes)) {
        Computation computation{partner_.cpu - partner_at_last_exchange_.cpu,
                                partner_.starved - partner_at_last_exchange_.starved};
        for (Computation& longer : computations_) {
            if (computation.cpu > longer.cpu) std::swap(computation, longer);
        }
        last_exchange_ = now;
        partner_at_last_exchange_ = partner;
    }
    now_ = now;
    program_ = program;
    partner_ = partner;
}

bool InteractionClock::is_active() const {
    return (last_exchange_ && now_ - *last_exchange_ < max_silence) ||
           std::min(program_.unread, partner_.unread) > max_backlog;
}

bool InteractionClock::has_run_out() const {
    const Duration excused = computations_[0].cpu + computations_[1].cpu;
    const Duration elapsed = now_ - start_ - excused;
    const Duration on_a_quiet_host =
        std::max(elapsed - program_.starved - partner_.starved, program_.cpu + partner_.cpu - excused);
    return is_active() &&
           elapsed - computations_[0].starved - computations_[1].starved - partner_.suspended >
               2 * limits_.wall &&
           on_a_quiet_host > std::max(limits_.cpu, limits_.wall / 2);
}

}  // namespace judge::sandbox
