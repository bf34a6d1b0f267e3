#include "judge/runner/sandbox/meter.hpp"

#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/statfs.h>

#include <algorithm>

#include "judge/runner/sandbox/process_tree.hpp"

namespace judge::sandbox {
namespace {

/// A starved command gets at most this many times its wall limit.
constexpr int wall_stretch = 8;
/// About as fast as a program can touch new pages.
constexpr Bytes growth_per_millisecond = 4_MiB;

}  // namespace

Meter::Meter(const Command& command, Cell& cell, pid_t keeper)
    : limits_(command.limits),
      longest_pause_(command.is_build_step   ? 30ms
                     : limits_.processes > 1 ? 3ms
                                             : 10ms),
      cell_(cell),
      keeper_(keeper),
      next_sample_(start_ + 3ms) {
    input_size_ = command.input.size();
    struct statfs system {};
    input_is_shared_memory_ = fstatfs(command.input.get(), &system) == 0 && system.f_type == TMPFS_MAGIC;
}

void Meter::note(Exceeded limit, bool is_exceeded) {
    if (is_exceeded && exceeded_ == Exceeded::nothing) exceeded_ = limit;
}

bool Meter::sample(const os::Fd& scratch) {
    const Duration now = monotonic_now();
    const Duration own_cpu_before = own_cpu_time(0);
    // Waking this late means that the machine, or the whole judge, stood still.
    if (now - next_sample_ > 100ms) overslept_ += now - next_sample_;

    if (limits_.processes > 1 || processes_.empty()) processes_ = descendants_of(keeper_);
    sample_memory_and_tasks();
    sample_cpu();
    if (now >= next_scratch_sample_) {
        sample_scratch(scratch);
        next_scratch_sample_ = now + 20ms;
    }
    check_wall(now);

    // Look sooner when the memory limit is near, but never spend more than a fifth of a core on looking.
    const Duration to_limit = 1ms * ((limits_.memory - memory_now_).count / growth_per_millisecond.count);
    const Duration pause = std::clamp<Duration>(to_limit, 1ms, longest_pause_);
    next_sample_ = monotonic_now() + std::max(pause, 4 * (own_cpu_time(0) - own_cpu_before));
    return exceeded_ != Exceeded::nothing || gave_up_waiting_;
}

void Meter::excuse_waiting_for(const Meter& partner) {
    // Waking a process on another core takes several times what a short turn does.
    excused_ = 4 * partner.cpu_ + partner.starved_;
}

Activity Meter::activity() const {
    const std::vector<pid_t> processes = descendants_of(keeper_);
    if (processes.empty() || wants_to_run(processes)) return Activity::working;
    const ActingAs program(cell_.identity());
    const auto awaits = awaits_input(processes);
    return !awaits ? Activity::unknown : *awaits ? Activity::awaiting_input : Activity::sleeping;
}

Progress Meter::progress() const {
    const ActingAs program(cell_.identity());
    // Where the kernel keeps no count, any work may have been a write.
    return {cpu_, std::max(starved_, overslept_), overslept_, write_calls(processes_).value_or(cpu_.count())};
}

bool Meter::has_closed(const os::Fd& pipe) const {
    const std::vector<pid_t> processes = descendants_of(keeper_);
    const ActingAs program(cell_.identity());
    return sandbox::has_closed(processes, pipe);
}

void Meter::sample_cpu() {
    // Both sums are lower bounds. The first misses children whose parent ignores SIGCHLD, and the second
    // misses what a process did after it was last seen.
    const bool has_children = limits_.processes > 1;
    Duration waited_for = has_children ? reaped_cpu_time(keeper_) : Duration{};
    for (const pid_t process : processes_) {
        const Duration own = own_cpu_time(process);
        waited_for += own + (has_children ? reaped_cpu_time(process) : Duration{});
        Duration& last = cpu_by_process_[process];
        cpu_seen_ += std::max(own, last) - last;
        last = std::max(own, last);
    }
    cpu_ = std::max({cpu_, waited_for, cpu_seen_, cell_.cgroup().cpu_time().value_or(Duration{})});
    note(Exceeded::cpu, cpu_ > limits_.cpu);
}

void Meter::sample_memory_and_tasks() {
    Bytes total;
    Bytes largest;
    int alive = 0;
    int tasks = 0;
    for (const pid_t process : processes_) {
        const auto usage = usage_of(process);
        if (!usage) continue;
        const Bytes memory =
            usage->memory - (input_is_shared_memory_ ? std::min(usage->shared, input_size_) : Bytes{});
        total = total + memory;
        largest = std::max(largest, memory);
        alive += usage->is_zombie ? 0 : 1;
        tasks += usage->threads;
    }
    // Where the kernel enforces the cap on tasks, a program can reach it but not pass it.
    note(Exceeded::processes, alive > limits_.processes || tasks > limits_.processes + thread_allowance + 8);

    // A forked child shares its parent's pages, so a plain sum counts them twice.
    memory_now_ = largest;
    if (total > largest && (total > limits_.memory || total > std::max(peak_memory_, largest) + 8_MiB)) {
        Bytes together = memory_without_double_counting();
        // Shares shift while they are being read, so a reading that would fail the program has to hold twice.
        if (together > limits_.memory) together = std::min(together, memory_without_double_counting());
        memory_now_ = std::max(largest, std::min(together, total));
    }
    peak_memory_ = std::max(peak_memory_, memory_now_);
    note(Exceeded::memory, peak_memory_ > limits_.memory);
}

Bytes Meter::memory_without_double_counting() const {
    const ActingAs program(cell_.identity());
    Bytes total;
    for (const pid_t process : processes_) {
        if (shares_memory_with_parent(process)) continue;
        const auto share = proportional_memory(process);
        total = total + (share ? *share : usage_of(process).value_or(ProcessUsage{}).memory);
    }
    return total;
}

void Meter::sample_scratch(const os::Fd& scratch) {
    if (cell_.barrier() == Barrier::namespaces || !scratch) return;  // there it is a tmpfs of the right size
    const auto named = measure_scratch(scratch);
    struct stat status {};
    fstat(scratch.get(), &status);
    const ActingAs program(cell_.identity());
    // The slack covers the file system's own blocks beside one file of the largest size.
    note(Exceeded::scratch,
         !named || *named + deleted_file_bytes(processes_, status.st_dev) > limits_.scratch + 1_MiB);
}

void Meter::check_wall(Duration now) {
    const Duration elapsed = now - start_ - excused_;
    // Idle time is what the wall clock is there to catch. While any thread wants a core or waits for the
    // disk, the time that the program does not get is not held against it.
    if (now - last_look_ >= 30ms) {
        const Duration not_running = now - last_look_ - (cpu_ - cpu_at_last_look_);
        if (not_running > 3ms && wants_to_run(processes_)) starved_ += not_running;
        last_look_ = now;
        cpu_at_last_look_ = cpu_;
    }
    note(Exceeded::wall, elapsed - std::max(starved_, overslept_) > limits_.wall);
    gave_up_waiting_ = exceeded_ == Exceeded::nothing && elapsed - overslept_ > limits_.wall * wall_stretch;
}

void Meter::conclude(const Ending& ending, const os::Fd& scratch, Facts& facts) {
    processes_.clear();
    facts.wall = ending.ended - ending.started;
    facts.starved = std::max(starved_, overslept_);
    facts.cpu = std::max({cpu_, ending.cpu, cell_.cgroup().cpu_time().value_or(Duration{})});
    // The kernel's peak sees what sampling missed, but it includes the input if the program mapped it.
    facts.memory = std::max(peak_memory_, ending.largest_rss - input_size_);
    if (ending.wait_status != 0 && cell_.cgroup().killed_for_memory()) {
        facts.memory = std::max(facts.memory, limits_.memory + 1_KiB);
    }
    note(Exceeded::memory, facts.memory > limits_.memory);
    note(Exceeded::cpu, facts.cpu > limits_.cpu);
    sample_scratch(scratch);
    if (facts.exceeded == Exceeded::nothing) facts.exceeded = exceeded_;
    if (gave_up_waiting_ && facts.exceeded == Exceeded::nothing) {
        facts.host_trouble = "the host was too busy to give the program a core";
    }
}

}  // namespace judge::sandbox
