#include "judge/runner/sandbox/resident_pool.hpp"

#include <unistd.h>

#include <algorithm>

namespace judge::sandbox {
namespace {

/// A search takes turns among a submission, a reference, and a traced copy of each.
constexpr std::size_t max_runtimes = 4;
constexpr Duration max_idle_time = 3s;

}  // namespace

ResidentPool::Entry& ResidentPool::entry_for(const Command& command, const Identity& identity) {
    auto entry = std::ranges::find_if(
        entries_, [&](const Entry& one) { return one.init && one.init->can_repeat(command); });
    if (entry == entries_.end()) {
        const auto is_used = [](const Entry& one) { return one.init.has_value(); };
        if (entries_.size() < max_runtimes && std::ranges::all_of(entries_, is_used)) {
            entries_.emplace_back(
                config_, std::to_string(getpid()) + "-resident-" + std::to_string(entries_.size()), identity);
        }
        entry = std::ranges::min_element(
            entries_, {}, [](const Entry& one) { return one.init ? one.last_use : Duration{}; });
        entry->init.reset();
    }
    entry->last_use = monotonic_now();
    return *entry;
}

int ResidentPool::tasks() const {
    int total = 0;
    for (const Entry& entry : entries_) {
        if (entry.init) total += entry.init->runtime().tasks + (entry.jail.identity().is_separate ? 0 : 1);
    }
    return total;
}

std::optional<Duration> ResidentPool::end_idle() {
    std::optional<Duration> next;
    for (Entry& entry : entries_) {
        const Duration end = entry.last_use + max_idle_time;
        if (end <= monotonic_now()) entry.init.reset();
        if (entry.init) next = std::min(next.value_or(end), end);
    }
    return next;
}

Command start_of_runtime(const Command& command) {
    auto start = unpack<Command>(pack(command));  // without its descriptors
    start.arguments.resize(start.arguments.size() - std::exchange(start.resident->test_arguments, 0));
    std::erase_if(start.folders, [](const Folder& folder) { return folder.name != support_folder; });
    start.small_files.clear();
    start.wanted_files.clear();
    return start;
}

}  // namespace judge::sandbox
