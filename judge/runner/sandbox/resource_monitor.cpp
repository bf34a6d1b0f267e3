#include "judge/runner/sandbox/resource_monitor.hpp"

#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/statfs.h>

#include <algorithm>

#include "judge/runner/sandbox/process_tree.hpp"

namespace judge::sandbox {
namespace {

/// A starved command gets at most this many times its wall limit.
constexpr int max_wall_factor = 8;
constexpr std::size_t max_steps = 100'000;
/// About as fast as a program can touch new pages.
constexpr Bytes growth_per_millisecond = 4_MiB;

}  // namespace

ResourceMonitor::ResourceMonitor(const Command& command, Jail& jail, const InitProcess& init)
    : limits_(command.limits),
      step_limits_(command.step_limits),
      max_interval_(command.is_build_step   ? 30ms
                    : limits_.processes > 1 ? 3ms
                                            : 10ms),
      jail_(jail),
      init_process_(init.id()),
      has_forking_runtime_(command.resident && command.resident->kind == ResidentKind::forks),
      cpu_before_(init.runtime().cpu),
      // Most forked tests end within this, and the kernel knows their peak.
      next_sample_(start_ + (has_forking_runtime_ && limits_.memory > 64_MiB ? 10ms : 3ms)) {
    input_size_ = command.input.size();
    struct statfs system {};
    input_is_shared_memory_ = fstatfs(command.input.get(), &system) == 0 && system.f_type == TMPFS_MAGIC;
}

void ResourceMonitor::find_processes() {
    processes_ = descendants_of(init_process_);
    if (has_forking_runtime_ && !processes_.empty()) processes_.erase(processes_.begin());
}

void ResourceMonitor::note(ExceededLimit limit, bool is_exceeded) {
    if (is_exceeded && exceeded_ == ExceededLimit::nothing) exceeded_ = limit;
}

bool ResourceMonitor::sample(const os::Fd& scratch) {
    const Duration now = monotonic_now();
    const Duration own_cpu_before = own_cpu_time(0);
    // Waking this late means that the machine, or the whole judge, stood still.
    if (now - next_sample_ > 100ms) suspended_ += now - next_sample_;

    if (limits_.processes > 1 || processes_.empty()) find_processes();
    sample_memory_and_tasks();
    measure_cpu();
    note(ExceededLimit::cpu, cpu_ > limits_.cpu);
    if (now >= next_scratch_sample_) {
        sample_scratch(scratch);
        next_scratch_sample_ = now + 20ms;
    }
    check_wall(now);
    if (step_limits_) check_step(now);

    // Sample sooner when the memory limit is near, but never spend more than a fifth of a core on it.
    const Duration to_limit = 1ms * ((limits_.memory - memory_now_).count / growth_per_millisecond.count);
    const Duration pause = std::clamp<Duration>(to_limit, 1ms, max_interval_);
    next_sample_ = monotonic_now() + std::max(pause, 4 * (own_cpu_time(0) - own_cpu_before));
    return exceeded_ != ExceededLimit::nothing || gave_up_waiting_;
}

StepUsage ResourceMonitor::usage_so_far(Duration now) const {
    return {cpu_, now - start_ - std::max(starved_, suspended_)};
}

void ResourceMonitor::end_steps(std::size_t count) {
    if (count == 0 || steps_.size() >= max_steps) return;
    if (processes_.empty()) find_processes();
    measure_cpu();
    const StepUsage total = usage_so_far(monotonic_now());
    steps_.push_back({total.cpu - before_step_.cpu, std::max(Duration{}, total.wall - before_step_.wall)});
    steps_.resize(std::min(max_steps, steps_.size() + count - 1));
    before_step_ = total;
}

void ResourceMonitor::check_step(Duration now) {
    const Duration extra = steps_.empty() ? step_limits_->start_up : Duration{};
    const StepUsage total = usage_so_far(now);
    note(ExceededLimit::cpu, total.cpu - before_step_.cpu > step_limits_->cpu + extra);
    note(ExceededLimit::wall, total.wall - before_step_.wall > step_limits_->wall + extra);
}

void ResourceMonitor::discount_waiting_for(const ResourceMonitor& partner) {
    // Waking a process on another core takes several times what a short turn does.
    discounted_ = 4 * partner.cpu_ + partner.starved_;
}

Activity ResourceMonitor::activity() const {
    const std::vector<pid_t> processes = descendants_of(init_process_);
    if (processes.empty() || wants_to_run(processes)) return Activity::working;
    const ActingAs program(jail_.identity());
    const auto awaits = awaits_input(processes);
    return !awaits ? Activity::unknown : *awaits ? Activity::awaiting_input : Activity::sleeping;
}

Progress ResourceMonitor::progress() const {
    const ActingAs program(jail_.identity());
    // Where the kernel keeps no count, any work may have been a write.
    return {cpu_, std::max(starved_, suspended_), suspended_, write_calls(processes_).value_or(cpu_.count())};
}

bool ResourceMonitor::has_closed(const os::Fd& pipe) const {
    const std::vector<pid_t> processes = descendants_of(init_process_);
    const ActingAs program(jail_.identity());
    return sandbox::has_closed(processes, pipe);
}

void ResourceMonitor::measure_cpu() {
    // Both sums are lower bounds. The first misses children whose parent ignores SIGCHLD, and the second
    // misses what a process did after it was last seen.
    const bool has_children = limits_.processes > 1;
    Duration waited_for = has_children ? reaped_cpu_time(init_process_) : Duration{};
    for (const pid_t process : processes_) {
        const Duration own = own_cpu_time(process) - cpu_before_;
        waited_for += own + (has_children ? reaped_cpu_time(process) : Duration{});
        Duration& last = cpu_by_process_[process];
        cpu_seen_ += std::max(own, last) - last;
        last = std::max(own, last);
    }
    cpu_ = std::max({cpu_, waited_for, cpu_seen_, jail_.cgroup().cpu_time().value_or(Duration{})});
}

void ResourceMonitor::sample_memory_and_tasks() {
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
    note(ExceededLimit::processes,
         alive > limits_.processes || tasks > limits_.processes + thread_allowance + 8);

    // A forked child shares its parent's pages, so a plain sum counts them twice.
    memory_now_ = largest;
    if (total > largest && (total > limits_.memory || total > std::max(peak_memory_, largest) + 8_MiB)) {
        Bytes together = memory_without_double_counting();
        // Shares shift while they are being read, so a reading that would fail the program has to hold twice.
        if (together > limits_.memory) together = std::min(together, memory_without_double_counting());
        memory_now_ = std::max(largest, std::min(together, total));
    }
    peak_memory_ = std::max(peak_memory_, memory_now_);
    note(ExceededLimit::memory, peak_memory_ > limits_.memory);
}

Bytes ResourceMonitor::memory_without_double_counting() const {
    const ActingAs program(jail_.identity());
    Bytes total;
    for (const pid_t process : processes_) {
        if (shares_memory_with_parent(process)) continue;
        const auto share = proportional_memory(process);
        total = total + (share ? *share : usage_of(process).value_or(ProcessUsage{}).memory);
    }
    return total;
}

void ResourceMonitor::sample_scratch(const os::Fd& scratch) {
    if (jail_.has_namespaces() || !scratch) return;  // there it is a tmpfs of the right size
    const auto named = measure_scratch(scratch);
    struct stat status {};
    fstat(scratch.get(), &status);
    const ActingAs program(jail_.identity());
    // The slack covers the file system's own blocks beside one file of the largest size.
    note(ExceededLimit::scratch,
         !named || *named + deleted_file_bytes(processes_, status.st_dev) > limits_.scratch + 1_MiB);
}

void ResourceMonitor::check_wall(Duration now) {
    const Duration elapsed = now - start_ - discounted_;
    // Idle time is what the wall clock is there to catch. While any thread wants a core or waits for the
    // disk, the time that the program does not get is not held against it.
    if (now - last_sample_ >= 30ms) {
        const Duration not_running = now - last_sample_ - (cpu_ - cpu_at_last_sample_);
        if (not_running > 3ms && wants_to_run(processes_)) starved_ += not_running;
        last_sample_ = now;
        cpu_at_last_sample_ = cpu_;
    }
    note(ExceededLimit::wall, elapsed - std::max(starved_, suspended_) > limits_.wall);
    gave_up_waiting_ =
        exceeded_ == ExceededLimit::nothing && elapsed - suspended_ > limits_.wall * max_wall_factor;
}

void ResourceMonitor::conclude(const ExitReport& report, const os::Fd& scratch, RunResult& result) {
    processes_.clear();
    result.wall = report.ended - report.started;
    result.starved = std::max(starved_, suspended_);
    result.cpu = std::max({cpu_, report.cpu, jail_.cgroup().cpu_time().value_or(Duration{})});
    if (step_limits_) {
        result.steps = std::move(steps_);
        result.steps.push_back({result.cpu - before_step_.cpu,
                                std::max(Duration{}, usage_so_far(report.ended).wall - before_step_.wall)});
    }
    // The kernel's peak sees what sampling missed, but it includes the input if the program mapped it.
    result.memory = std::max(peak_memory_, report.peak_rss - input_size_);
    if (report.wait_status != 0 && jail_.cgroup().killed_for_memory()) {
        result.memory = std::max(result.memory, limits_.memory + 1_KiB);
    }
    note(ExceededLimit::memory, result.memory > limits_.memory);
    note(ExceededLimit::cpu, result.cpu > limits_.cpu);
    sample_scratch(scratch);
    if (result.exceeded == ExceededLimit::nothing) result.exceeded = exceeded_;
    if (gave_up_waiting_ && result.exceeded == ExceededLimit::nothing) {
        result.host_error = "the host was too busy to give the program a core";
    }
}

}  // namespace judge::sandbox
