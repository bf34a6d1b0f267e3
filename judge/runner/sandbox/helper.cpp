#include "judge/runner/sandbox/helper.hpp"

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
#include "judge/common/os/paths.hpp"
#include "judge/runner/sandbox/conversation.hpp"
#include "judge/runner/sandbox/descriptors.hpp"
#include "judge/runner/sandbox/execution.hpp"
#include "judge/runner/sandbox/process_tree.hpp"
#include "judge/runner/sandbox/protocol.hpp"

namespace judge::sandbox {
namespace {

/// A user id protects only what the file permissions already keep from other users.
void require_closed_to_strangers(const Site& site, const Identity& identity) {
    if (!identity.is_separate) throw HostError("only root can change user");
    Strings open;
    for (const std::string& path : site.hidden) {
        struct stat status {};
        if (path == site.work_folder || !strangers_can_reach(path) || stat(path.c_str(), &status) != 0)
            continue;
        if (S_ISDIR(status.st_mode) || (status.st_mode & S_IROTH) != 0) open.push_back(path);
    }
    if (!open.empty()) {
        throw HostError("every user can read " + join(outermost(open), ", ") +
                        "; close each with 'chmod o-rwx', or move it to a closed folder");
    }
}

class Helper {
public:
    Helper(const Channel& judge, const Channel& control, const Site& site)
        : judge_(judge), control_(control), site_(site) {
        const Identity identity = Identity::choose(0);
        if (site.barrier == Barrier::user_id) require_closed_to_strangers(site, identity);
        if (site.barrier == Barrier::namespaces) {
            enter_namespaces(identity);
            make_mounts_private();
        }
        add_cell(identity);
        // Some hosts allow the namespaces and refuse a later step, so take every step up to the exec.
        std::vector<Command> trial(1);
        trial[0].arguments = {"/"};
        run(std::move(trial));
        clean();
    }

    void serve() {
        for (wait({{judge_.fd(), POLLIN, 0}}); auto message = judge_.receive();
             wait({{judge_.fd(), POLLIN, 0}})) {
            judge_.send(pack(Report{.facts = run(unpack_commands(std::move(*message)))}));
            clean();  // while the judge is busy with the report
        }
    }

private:
    void add_cell(const Identity& identity) {
        cells_.emplace_back(site_, std::to_string(getpid()) + "-" + std::to_string(cells_.size()), identity);
    }

    SyscallFilter* filter_for(const Command& command, const Cell& cell) {
        if (site_.barrier == Barrier::nothing) return nullptr;
        const bool has_children = command.limits.processes > 1;
        const bool contains_signals = site_.barrier == Barrier::namespaces || cell.identity().is_separate ||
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

    std::vector<Facts> run(std::vector<Command> commands) {
        if (commands.size() > most_commands_in_a_run) throw HostError("too many commands in one run");
        std::optional<Conversation> conversation;
        if (commands.at(0).talk != Talk::none) conversation.emplace(commands[0], commands.at(1));
        for (std::size_t i = 0; i < commands.size(); ++i) {
            if (i == cells_.size())
                add_cell(cells_[0].identity().is_separate ? Identity::choose(i) : Identity{});
            SyscallFilter* filter = filter_for(commands[i], cells_[i]);
            running_.emplace_back(std::move(commands[i]), cells_[i], filter, keepers_.at(i));
        }
        while (!std::ranges::all_of(running_, &Execution::has_ended)) {
            std::vector<pollfd> events;
            Duration deadline = monotonic_now() + 1s;
            for (const Execution& execution : running_) {
                if (!execution.has_ended()) execution.expect(events, deadline);
            }
            if (conversation) conversation->expect(events, deadline);
            events = wait(std::move(events), deadline);
            for (Execution& execution : running_) {
                if (!execution.has_ended()) execution.advance(events);
            }
            if (conversation) conversation->advance(running_[0], running_[1]);
        }
        std::vector<Facts> all;
        for (Execution& execution : running_) {
            Facts& facts = all.emplace_back(execution.conclude());
            for (const Execution& other : running_)
                facts.exit_order += other.ended_at() < execution.ended_at() ? 1 : 0;
            blame_host_memory(execution, facts);
        }
        if (conversation) conversation->conclude(all[0], all[1]);
        return all;
    }

    /// The kernel's count takes in every other run, and is read only where a kill could matter. So with no
    /// cgroup to tell, a kill of something else can be blamed. That costs one more run.
    void blame_host_memory(const Execution& execution, Facts& facts) {
        const std::uint64_t kills =
            execution.may_have_been_culled(facts) ? host_memory_kills() : memory_kills_;
        const bool has_killed = std::exchange(memory_kills_, kills) != kills;
        const bool was_refused = facts.start_error == ENOMEM || facts.start_error == EAGAIN;
        if (facts.exceeded == Exceeded::nothing && (has_killed || was_refused)) {
            facts.host_trouble = "the host ran out of memory";
        }
    }

    void clean() {
        const std::size_t used = running_.size();
        running_.clear();
        for (std::size_t i = 0; i < used; ++i) cells_[i].clean();
    }

    const Channel& judge_;
    const Channel& control_;
    const Site& site_;
    std::map<FilterPolicy, SyscallFilter> filters_;
    std::deque<Cell> cells_;
    std::array<std::optional<Keeper>, most_commands_in_a_run> keepers_;
    std::deque<Execution> running_;
    std::uint64_t memory_kills_ = host_memory_kills();
};

/// Settings that every program inherits.
void set_inheritance() {
    std::signal(SIGCHLD, SIG_DFL);
    // With huge pages, touching one byte would cost 2 MiB on some hosts and 4 KiB on others.
    prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
    // A host that runs out of memory should take a program before the judge or the teacher's own work.
    os::try_write("/proc/self/oom_score_adj", "800");
}

}  // namespace

void helper_main(const Channel& judge, const Channel& control, const Site& site) {
    close_all_but({1, 2, judge.fd(), control.fd()});
    prctl(PR_SET_NAME, "judge-helper");
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    set_inheritance();
    bool is_serving = false;
    try {
        Helper helper(judge, control, site);
        is_serving = judge.send(pack(""));
        helper.serve();
    } catch (const std::exception& error) {
        end_descendants();
        judge.send(is_serving ? pack(Report{.failure = error.what()}) : pack(error.what()));
    }
    _exit(0);
}

}  // namespace judge::sandbox
