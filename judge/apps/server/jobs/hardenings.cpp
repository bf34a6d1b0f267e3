#include "judge/apps/server/jobs/hardenings.hpp"

namespace judge::server {

void Hardenings::request(AssignmentId assignment, RevisionId revision) {
    const std::lock_guard lock(mutex_);
    AssignmentHardening& own = all_[assignment];
    if (own.revision == revision && own.state != AssignmentHardening::State::done) return;
    own = {std::to_string(std::chrono::system_clock::now().time_since_epoch().count()), assignment, revision};
}

std::optional<AssignmentHardening> Hardenings::find(AssignmentId assignment) {
    const std::lock_guard lock(mutex_);
    return all_.contains(assignment) ? std::optional(all_.at(assignment)) : std::nullopt;
}

std::optional<AssignmentHardening> Hardenings::next_waiting() {
    const std::lock_guard lock(mutex_);
    for (const auto& [assignment, one] : all_) {
        if (one.state == AssignmentHardening::State::waiting) return one;
    }
    return std::nullopt;
}

void Hardenings::update(const AssignmentHardening& hardening) {
    const std::lock_guard lock(mutex_);
    if (AssignmentHardening& own = all_[hardening.assignment]; own.id == hardening.id) own = hardening;
}

}  // namespace judge::server
