#include "judge/sandbox/keeper.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "judge/base/packing.hpp"
#include "judge/sandbox/descriptors.hpp"
#include "judge/sandbox/process_tree.hpp"

namespace judge::sandbox {
namespace {

os::Fd watch_children() {
    sigset_t children;
    sigemptyset(&children);
    sigaddset(&children, SIGCHLD);
    sigprocmask(SIG_BLOCK, &children, nullptr);
    return os::Fd(os::check(signalfd(-1, &children, SFD_CLOEXEC | SFD_NONBLOCK), "cannot watch for signals"));
}

/// Reaps orphans until the program ends or the helper asks for a stop. The program itself is left unreaped,
/// so that its id still names its process group.
void await_end(pid_t program, const Channel& channel, const os::Fd& child_signals) {
    while (true) {
        siginfo_t child{};
        waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT | __WALL);
        if (child.si_pid == program) return;
        if (child.si_pid != 0) waitpid(child.si_pid, nullptr, __WALL);
        std::array<pollfd, 2> events{{{channel.fd(), POLLIN, 0}, {child_signals.get(), POLLIN, 0}}};
        poll(events.data(), events.size(), child.si_pid != 0 ? 0 : -1);
        signalfd_siginfo ignored{};
        if (events[0].revents != 0) return;
        if (read(child_signals.get(), &ignored, sizeof ignored) < 0) continue;
    }
}

Duration to_duration(const timeval& time) {
    return std::chrono::seconds(time.tv_sec) + Duration(time.tv_usec);
}

void hand_over_given_files(const Launch& launch) {
    for (const Folder& folder : launch.command.folders) {
        if (folder.name != given_folder) continue;
        const ActingAs program(launch.cell.identity());
        copy_given_files(os::open("../" + folder.name, O_RDONLY | O_DIRECTORY));
    }
}

Ending keep(const Launch& launch, const Channel& channel) {
    std::vector<int> needed{0, 1, 2, channel.fd()};
    needed.insert(needed.end(), launch.streams.begin(), launch.streams.end());
    for (const os::Fd& entrance : launch.cgroup_entrances) needed.push_back(entrance.get());
    close_all_but(needed);
    prctl(PR_SET_NAME, "judge-keeper");
    prctl(PR_SET_CHILD_SUBREAPER, 1);

    const auto rules = launch.cell.enter(launch.command);
    hand_over_given_files(launch);
    const os::Fd scratch = os::open(".", O_RDONLY | O_DIRECTORY);
    const os::Fd child_signals = watch_children();
    Ending ending{.started = monotonic_now()};
    const Started program = start_program(launch, rules);
    ending.start_error = program.error;
    channel.send("", {scratch.get()});

    await_end(program.pid, channel, child_signals);
    ending.ended = monotonic_now();
    // With no filter, the program may have left its group.
    kill(-program.pid, SIGKILL);
    kill(program.pid, SIGKILL);
    waitpid(program.pid, &ending.wait_status, 0);
    if (launch.cell.barrier() == Barrier::namespaces) {
        while (waitpid(-1, nullptr, __WALL) > 0) {
        }
    } else {
        end_descendants();
    }
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    ending.cpu = to_duration(usage.ru_utime) + to_duration(usage.ru_stime);
    ending.largest_rss = 1_KiB * usage.ru_maxrss;
    return ending;
}

}  // namespace

Duration monotonic_now() {
    return std::chrono::duration_cast<Duration>(std::chrono::steady_clock::now().time_since_epoch());
}

pid_t start_keeper(const Launch& launch, const Channel& channel) {
    constexpr long namespaces = CLONE_NEWPID | CLONE_NEWNS | CLONE_NEWIPC;
    const long pid = launch.cell.barrier() == Barrier::namespaces
                         ? syscall(SYS_clone, namespaces | SIGCHLD, 0, 0, 0, 0)
                         : fork();
    if (os::check(pid, "cannot start a process") > 0) return static_cast<pid_t>(pid);
    try {
        channel.send(pack(keep(launch, channel)));
    } catch (const std::exception& error) {
        channel.send(pack(Ending{.failure = error.what()}));
    }
    _exit(0);
}

}  // namespace judge::sandbox
