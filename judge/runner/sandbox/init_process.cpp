#include "judge/runner/sandbox/init_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "judge/runner/sandbox/process_tree.hpp"
#include "judge/runner/sandbox/resident_runtime.hpp"

namespace judge::sandbox {
namespace {

os::Fd watch_children() {
    sigset_t children;
    sigemptyset(&children);
    sigaddset(&children, SIGCHLD);
    sigprocmask(SIG_BLOCK, &children, nullptr);
    return os::Fd(os::check(signalfd(-1, &children, SFD_CLOEXEC | SFD_NONBLOCK), "cannot watch for signals"));
}

/// Reaps orphans until the program ends or the supervisor asks for a stop. The program itself is left
/// unreaped, so that its id still names its process group.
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

/// What is settled when an init process starts.
std::string setting_of(const Command& command) {
    if (command.resident) return pack(command.resident->id, command.environment, command.limits);
    return pack(command.arguments.at(0), command.environment, command.folders, command.toolchain,
                command.limits, command.is_build_step, command.output_descriptor, command.pipe_mode);
}

void stage_given_files(const Launch& launch) {
    const Command& command = launch.command;
    const bool has_folder = std::ranges::count(command.folders, given_folder, &Folder::name) > 0;
    if (!has_folder && command.small_files.empty()) return;
    const ActingAs program(launch.jail.identity());
    if (has_folder) copy_given_files(os::open("../" + std::string(given_folder), O_RDONLY | O_DIRECTORY));
    for (const SmallFile& file : command.small_files) write_given_file(file);
}

ExitReport run_program(const Launch& launch, const std::optional<LandlockRules>& rules,
                       const Channel& channel, const os::Fd& child_signals) {
    ExitReport report{.started = monotonic_now()};
    const Started program = start_program(launch, rules);
    report.start_error = program.error;
    // The supervisor has copies, and so it alone decides when a pipe is seen to close.
    for (const int stream : launch.streams) close(stream);
    await_end(program.pid, channel, child_signals);
    report.ended = monotonic_now();

    // With no filter, the program may have left its group.
    kill(-program.pid, SIGKILL);
    kill(program.pid, SIGKILL);
    rusage usage{};
    wait4(program.pid, &report.wait_status, 0, &usage);
    if (launch.jail.has_namespaces()) {
        while (waitpid(-1, nullptr, __WALL) > 0) {
        }
    } else {
        end_descendants();
    }
    if (launch.filter == nullptr || launch.command.limits.processes > 1) getrusage(RUSAGE_CHILDREN, &usage);
    report.cpu = to_duration(usage.ru_utime) + to_duration(usage.ru_stime);
    report.peak_rss = 1_KiB * usage.ru_maxrss;
    return report;
}

void init_main(const Launch& first, const Channel& channel) {
    Command command = unpack<Command>(pack(first.command));  // without its descriptors
    Launch launch{command, first.jail, first.streams, first.filter, first.cgroup_procs, first.task_limit};
    std::vector<int> needed{0, 1, 2, channel.fd()};
    needed.insert(needed.end(), launch.streams.begin(), launch.streams.end());
    needed.insert(needed.end(), launch.cgroup_procs.begin(), launch.cgroup_procs.end());
    close_all_but(needed);
    prctl(PR_SET_NAME, "judge-keeper");
    prctl(PR_SET_CHILD_SUBREAPER, 1);

    const bool may_stay = launch.jail.has_namespaces() && launch.command.limits.processes == 1;
    const ProcessIds ids = may_stay ? ProcessIds::open() : ProcessIds();
    const auto rules = launch.jail.enter(first.command);
    const os::Fd child_signals = watch_children();
    ResidentRuntime runtime(channel, ids);
    while (true) {
        const bool is_in_place = command.resident && command.resident->kind == ResidentKind::in_place;
        if (!is_in_place) stage_given_files(launch);
        ExitReport report =
            command.resident ? runtime.run(launch) : run_program(launch, rules, channel, child_signals);
        if (!command.resident) report.stays = ids.restart_after(1);
        channel.send(pack(report), {os::open(".", O_RDONLY | O_DIRECTORY).get()});
        if (!report.stays) return;

        if (!is_in_place) launch.jail.enter_again(launch.command);
        auto request = channel.receive();
        if (!request) return;
        Unpacker parts(request->bytes);
        command = parts.next<Command>();
        parts.get(launch.task_limit);
        std::size_t taken = 0;
        for (int& stream : launch.streams)
            stream = stream < 0 ? -1 : request->descriptors.at(taken++).release();
    }
}

}  // namespace

Duration monotonic_now() {
    return std::chrono::duration_cast<Duration>(std::chrono::steady_clock::now().time_since_epoch());
}

InitProcess::InitProcess(const Launch& launch) : setting_(setting_of(launch.command)) {
    auto [ours, theirs] = Channel::make_pair();
    channel_ = std::move(ours);
    constexpr long namespaces = CLONE_NEWPID | CLONE_NEWNS | CLONE_NEWIPC;
    const long pid =
        launch.jail.has_namespaces() ? syscall(SYS_clone, namespaces | SIGCHLD, 0, 0, 0, 0) : fork();
    id_ = static_cast<pid_t>(os::check(pid, "cannot start a process"));
    if (id_ > 0) return;
    try {
        init_main(launch, theirs);
    } catch (const std::exception& error) {
        theirs.send(pack(ExitReport{.failure = error.what()}));
    }
    _exit(0);
}

InitProcess::~InitProcess() {
    channel_ = {};
    waitpid(id_, nullptr, 0);
}

bool InitProcess::can_repeat(const Command& command) const {
    return stays_ && setting_ == setting_of(command);
}

void InitProcess::repeat(const Launch& launch) {
    stays_ = false;
    std::vector<int> open(launch.streams.begin(), launch.streams.end());
    std::erase(open, -1);
    channel_.send(pack(launch.command, launch.task_limit), open);  // if it has gone, `receive_report` says so
}

void InitProcess::stop() {
    shutdown(channel_.fd(), SHUT_WR);
    is_stopped_ = true;
}

ExitReport InitProcess::receive_report(os::Fd& scratch) {
    auto message = channel_.receive();
    if (!message) throw HostError("the process that keeps the program was killed");
    auto report = unpack<ExitReport>(message->bytes);
    if (!report.failure.empty()) throw HostError(report.failure);
    scratch = std::move(message->descriptors.at(0));
    runtime_ = report.runtime;
    stays_ = report.stays && !is_stopped_;
    return report;
}

}  // namespace judge::sandbox
