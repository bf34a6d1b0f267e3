#include "judge/runner/sandbox/supervisor.hpp"

#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <deque>
#include <map>

#include "judge/common/base/packing.hpp"
#include "judge/common/os/files.hpp"
#include "judge/runner/sandbox/execution.hpp"
#include "judge/runner/sandbox/interaction.hpp"
#include "judge/runner/sandbox/process_tree.hpp"
#include "judge/runner/sandbox/protocol.hpp"
#include "judge/runner/sandbox/resident_pool.hpp"

namespace judge::sandbox {
namespace {

/// A user id protects only what the file permissions already keep from other users.
void require_private(const JailConfig& config, const Identity& identity) {
    if (!identity.is_separate) throw HostError("only root can change user");
    Strings open;
    for (const std::string& path : config.hidden) {
        struct stat status {};
        if (path == config.work_folder || !is_world_accessible(path) || stat(path.c_str(), &status) != 0)
            continue;
        if (S_ISDIR(status.st_mode) || (status.st_mode & S_IROTH) != 0) open.push_back(path);
    }
    if (!open.empty()) {
        throw HostError("every user can read " + join(outermost(open), ", ") +
                        "; close each with 'chmod o-rwx', or move it to a closed folder");
    }
}

class Supervisor {
public:
    Supervisor(const Channel& judge, const Channel& control, const JailConfig& config)
        : judge_(judge), control_(control), config_(config), residents_(config) {
        const Identity identity = Identity::choose(0);
        if (config.file_isolation == FileIsolation::user_id) require_private(config, identity);
        if (config.file_isolation == FileIsolation::namespaces) {
            enter_namespaces(identity);
            make_mounts_private();
        }
        add_jail(identity);
        // Some hosts allow the namespaces and refuse a later step, so take every step up to the exec.
        std::vector<Command> trial(1);
        trial[0].arguments = {"/"};
        run(std::move(trial));
        clean();
    }

    void serve() {
        while (auto message = next_message()) {
            std::vector<Command> commands = unpack_commands(std::move(*message));
            judge_.send(pack(Report{.results = commands.at(0).resident
                                                   ? std::vector{run_resident(std::move(commands[0]))}
                                                   : run(std::move(commands))}));
            clean();  // while the judge is busy with the report
        }
    }

private:
    std::optional<Message> next_message() {
        while (wait({{judge_.fd(), POLLIN, 0}}, residents_.end_idle())[0].revents == 0) {
        }
        return judge_.receive();
    }

    void add_jail(const Identity& identity) {
        jails_.emplace_back(config_, std::to_string(getpid()) + "-" + std::to_string(jails_.size()),
                            identity);
    }

    SyscallFilter* filter_for(const Command& command, const Jail& jail) {
        if (config_.file_isolation == FileIsolation::nothing) return nullptr;
        const bool has_children = command.limits.processes > 1;
        const bool contains_signals = config_.file_isolation == FileIsolation::namespaces ||
                                      jail.identity().is_separate ||
                                      landlock_version() >= landlock_scopes_signals;
        const FilterPolicy policy{has_children, has_children && contains_signals, command.is_build_step};
        return &filters_.try_emplace(policy, policy).first->second;
    }

    /// Throws if the judge has gone.
    std::vector<pollfd> wait(std::vector<pollfd> events,
                             std::optional<Duration> deadline = std::nullopt) const {
        events.push_back({control_.fd(), POLLRDHUP, 0});
        const Duration left = std::max(Duration{}, deadline.value_or(Duration{}) - monotonic_now());
        const timespec timeout{left / 1s, (left % 1s).count() * 1000};
        ppoll(events.data(), events.size(), deadline ? &timeout : nullptr, nullptr);
        if (events.back().revents != 0) throw HostError("the judge has gone");
        return events;
    }

    std::vector<RunResult> run(std::vector<Command> commands) {
        if (commands.size() > max_commands_in_a_run) throw HostError("too many commands in one run");
        std::optional<Interaction> interaction;
        if (commands.at(0).pipe_mode != PipeMode::none) interaction.emplace(commands[0], commands.at(1));
        for (std::size_t i = 0; i < commands.size(); ++i) {
            if (i == jails_.size())
                add_jail(jails_[0].identity().is_separate ? Identity::choose(i) : Identity{});
            start(std::move(commands[i]), jails_[i], init_processes_.at(i));
        }
        return finish(interaction ? &*interaction : nullptr);
    }

    RunResult run_resident(Command command) {
        if (!jails_[0].has_namespaces() || command.limits.processes != 1)
            throw HostError("this command cannot have a resident runtime");
        ResidentPool::Entry& entry = residents_.entry_for(command, jails_[0].identity());
        if (!entry.init) {
            start(start_of_runtime(command), entry.jail, entry.init);
            const RunResult started = finish()[0];
            running_.clear();
            if (!started.succeeded()) entry.init.reset();
            if (!entry.init) return {.has_runtime_failed = true};
            entry.start = {started.cpu, started.wall};
        }
        start(std::move(command), entry.jail, entry.init);
        RunResult result = finish()[0];
        result.cpu += entry.start.cpu;
        result.wall += entry.start.wall;
        entry.last_use = monotonic_now();
        return result;
    }

    void start(Command command, Jail& jail, std::optional<InitProcess>& init) {
        SyscallFilter* filter = filter_for(command, jail);
        // A runtime's children cannot raise its limit, so it starts with room for all the others.
        const int idle_tasks = command.resident && !init ? thread_allowance : residents_.tasks();
        running_.emplace_back(std::move(command), jail, filter, init, idle_tasks);
    }

    std::vector<RunResult> finish(Interaction* interaction = nullptr) {
        while (!std::ranges::all_of(running_, &Execution::has_ended)) {
            std::vector<pollfd> events;
            Duration deadline = monotonic_now() + 1s;
            for (const Execution& execution : running_) {
                if (!execution.has_ended()) execution.expect(events, deadline);
            }
            if (interaction != nullptr) interaction->expect(events, deadline);
            events = wait(std::move(events), deadline);
            for (Execution& execution : running_) {
                if (!execution.has_ended()) execution.advance(events);
            }
            if (interaction != nullptr) interaction->advance(running_[0], running_[1]);
        }
        std::vector<RunResult> results;
        for (Execution& execution : running_) {
            RunResult& result = results.emplace_back(execution.conclude());
            for (const Execution& other : running_)
                result.exit_order += other.ended_at() < execution.ended_at() ? 1 : 0;
            detect_host_oom(execution, result);
        }
        if (interaction != nullptr) interaction->conclude(results[0], results[1]);
        return results;
    }

    /// The kernel's count takes in every other run, and is read only where a kill could matter. So with no
    /// cgroup to tell, a kill of something else can be blamed. That costs one more run.
    void detect_host_oom(const Execution& execution, RunResult& result) {
        const std::uint64_t kills =
            execution.may_have_been_oom_killed(result) ? host_memory_kills() : memory_kills_;
        const bool has_killed = std::exchange(memory_kills_, kills) != kills;
        const bool was_refused = result.start_error == ENOMEM || result.start_error == EAGAIN;
        if (result.exceeded == ExceededLimit::nothing && (has_killed || was_refused)) {
            result.host_error = "the host ran out of memory";
        }
    }

    void clean() {
        const std::size_t used = running_.size();
        running_.clear();
        for (std::size_t i = 0; i < used; ++i) jails_[i].clean();
    }

    const Channel& judge_;
    const Channel& control_;
    const JailConfig& config_;
    std::map<FilterPolicy, SyscallFilter> filters_;
    std::deque<Jail> jails_;
    std::array<std::optional<InitProcess>, max_commands_in_a_run> init_processes_;
    ResidentPool residents_;
    std::deque<Execution> running_;
    std::uint64_t memory_kills_ = host_memory_kills();
};

/// Settings that every program inherits.
void set_inherited_state() {
    std::signal(SIGCHLD, SIG_DFL);
    // With huge pages, touching one byte would cost 2 MiB on some hosts and 4 KiB on others.
    prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
    // A host that runs out of memory should take a program before the judge or the teacher's own work.
    os::try_write("/proc/self/oom_score_adj", "800");
}

}  // namespace

void supervisor_main(const Channel& judge, const Channel& control, const JailConfig& config) {
    close_all_but({1, 2, judge.fd(), control.fd()});
    prctl(PR_SET_NAME, "judge-helper");
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    set_inherited_state();
    bool is_serving = false;
    try {
        Supervisor supervisor(judge, control, config);
        is_serving = judge.send(pack(""));
        supervisor.serve();
    } catch (const std::exception& error) {
        end_descendants();
        judge.send(is_serving ? pack(Report{.failure = error.what()}) : pack(error.what()));
    }
    _exit(0);
}

}  // namespace judge::sandbox
