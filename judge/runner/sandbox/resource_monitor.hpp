#pragma once

#include <map>
#include <vector>

#include "judge/runner/sandbox/init_process.hpp"
#include "judge/runner/sandbox/interaction_clock.hpp"
#include "judge/runner/sandbox/jail.hpp"

namespace judge::sandbox {

enum class Activity { working, sleeping, awaiting_input, unknown };

/// Measures one command's process tree against its limits, by sampling while it runs and from the kernel's
/// totals when it ends.
class ResourceMonitor {
public:
    ResourceMonitor(const Command& command, Jail& jail, const InitProcess& init);

    /// When the next sample is due, on the monotonic clock.
    Duration next_sample() const { return next_sample_; }
    /// True if the command has to be stopped.
    bool sample(const os::Fd& scratch);
    /// Ends this many steps, of which all but the first took no time that could be seen.
    void end_steps(std::size_t count);
    /// Time spent waiting for its partner in an interaction is not idleness.
    void discount_waiting_for(const ResourceMonitor& partner);
    Activity activity() const;
    /// As of the last sample, but for `writes`.
    Progress progress() const;
    bool has_closed(const os::Fd& pipe) const;
    ExceededLimit exceeded() const { return exceeded_; }

    /// Fills in the times, the memory, and the limit that was exceeded unless `result` already names one.
    void conclude(const ExitReport& report, const os::Fd& scratch, RunResult& result);

private:
    void find_processes();
    void measure_cpu();
    StepUsage usage_so_far(Duration now) const;
    void check_step(Duration now);
    void sample_memory_and_tasks();
    Bytes memory_without_double_counting() const;
    void sample_scratch(const os::Fd& scratch);
    void check_wall(Duration now);
    void note(ExceededLimit limit, bool is_exceeded);

    const Limits limits_;
    const std::optional<StepLimits> step_limits_;
    /// Between samples: short where short-lived children could go unseen, long where no grade is at stake.
    const Duration max_interval_;
    Jail& jail_;
    const pid_t init_process_;
    const bool has_forking_runtime_;
    /// What a resident runtime spent on earlier tests.
    const Duration cpu_before_;
    Bytes input_size_;
    bool input_is_shared_memory_ = false;

    const Duration start_ = monotonic_now();
    Duration next_sample_;
    Duration next_scratch_sample_{};
    std::vector<pid_t> processes_;
    std::map<pid_t, Duration> cpu_by_process_;
    Duration cpu_seen_{};  // the sum of every process's last reading
    Duration cpu_{};
    Duration last_sample_ = start_;
    Duration cpu_at_last_sample_{};
    Duration starved_{};
    Duration suspended_{};
    Duration discounted_{};
    std::vector<StepUsage> steps_;
    StepUsage before_step_;
    Bytes memory_now_;
    Bytes peak_memory_;
    ExceededLimit exceeded_ = ExceededLimit::nothing;
    bool gave_up_waiting_ = false;
};

}  // namespace judge::sandbox
