#include "judge/runner/sandbox/resident_runtime.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace judge::sandbox {
namespace {

Strings test_arguments_of(const Command& command) {
    const auto count = static_cast<std::ptrdiff_t>(command.resident->test_arguments);
    return {command.arguments.end() - count, command.arguments.end()};
}

}  // namespace

ExitReport ResidentRuntime::run(const Launch& launch) {
    ExitReport report{.started = monotonic_now()};
    const bool forks = launch.command.resident->kind == ResidentKind::forks;
    report.stays = id_ < 0 ? start(launch, report)
                   : forks ? run_forked(launch, report)
                           : run_in_place(launch);
    report.ended = monotonic_now();
    for (const int stream : launch.streams) close(stream);
    if (report.stays) report.stays = forks ? fork_ahead(report) : pause(report);
    if (report.stays) return report;

    kill(-1, SIGKILL);
    while (waitpid(-1, nullptr, __WALL) > 0) {
    }
    report.wait_status = was_stopped_ ? SIGKILL : 0;
    report.has_runtime_failed = !was_stopped_;
    return report;
}

bool ResidentRuntime::start(const Launch& launch, ExitReport& report) {
    auto [ours, theirs] = Channel::make_pair();
    runtime_ = std::move(ours);
    // A runtime that has stopped reading must not hold this process up.
    fcntl(runtime_.fd(), F_SETFL, O_NONBLOCK);
    Launch own = launch;
    if (launch.command.resident->kind == ResidentKind::forks) {
        // It runs none of a submission's code. Each child applies the filter before it does.
        own.filter = nullptr;
        own.streams[3] = theirs.fd();
        runtime_.send(pack(std::int64_t{SYS_seccomp}, std::int64_t{SyscallFilter::own_pid_placeholder},
                           launch.filter->bytes()));
    } else {
        own.streams = {theirs.fd(), theirs.fd(), launch.streams[2], -1};
    }
    id_ = start_program(own, std::nullopt).pid;
    theirs = {};
    if (read_number() != 0) return false;
    report.cpu = own_cpu_time(id_);
    return true;
}

bool ResidentRuntime::run_forked(const Launch& launch, ExitReport& report) {
    std::vector<int> streams(launch.streams.begin(), launch.streams.end());
    std::erase(streams, -1);
    const std::string request = pack(std::int64_t(launch.task_limit), test_arguments_of(launch.command));
    // A child that could not confine itself is followed by its wait status instead, which is not 0.
    if (!runtime_.send(request, streams) || read_number() != 0) return false;
    const auto ending = read(3 * sizeof(std::int64_t));
    if (!ending) return false;
    Unpacker numbers(*ending);
    report.wait_status = static_cast<int>(numbers.next<std::int64_t>());
    report.cpu = Duration(numbers.next<std::int64_t>());
    report.peak_rss = 1_KiB * numbers.next<std::uint64_t>();
    return true;
}

bool ResidentRuntime::run_in_place(const Launch& launch) {
    const std::string input = os::Fd(dup(launch.streams[0])).read(max_in_place_stream + Bytes{1});
    kill(id_, SIGCONT);
    if (input.size() > max_in_place_stream.count ||
        !runtime_.send(pack(test_arguments_of(launch.command), input)))
        return false;
    for (const int descriptor : {1, 3}) {
        const auto size = static_cast<std::uint64_t>(read_number().value_or(-1));
        const auto bytes = size <= max_in_place_stream.count ? read(size) : std::nullopt;
        if (!bytes || (size > 0 && launch.streams.at(descriptor) < 0)) return false;
        if (size > 0) os::Fd(dup(launch.streams.at(descriptor))).write(*bytes);
    }
    return true;
}

/// The next child gets ready while the judge is busy with this test's result.
bool ResidentRuntime::fork_ahead(ExitReport& report) {
    report.runtime.tasks = 2;
    return ids_.restart_after(id_) && runtime_.send("");
}

/// Between tests nothing watches it, so nothing of it may run.
bool ResidentRuntime::pause(ExitReport& report) {
    int status = 0;
    if (kill(id_, SIGSTOP) != 0 || waitpid(id_, &status, WUNTRACED) != id_ || !WIFSTOPPED(status))
        return false;
    const auto usage = usage_of(id_);
    if (!usage) return false;
    report.runtime = {own_cpu_time(id_), usage->threads};
    report.cpu = report.runtime.cpu - std::exchange(cpu_so_far_, report.runtime.cpu);
    report.peak_rss = usage->peak;
    return true;
}

std::optional<std::string> ResidentRuntime::read(std::size_t size) {
    std::string bytes(size, '\0');
    for (std::size_t done = 0; done < size;) {
        std::array<pollfd, 2> events{{{supervisor_.fd(), POLLIN, 0}, {runtime_.fd(), POLLIN, 0}}};
        poll(events.data(), events.size(), -1);
        was_stopped_ = events[0].revents != 0;
        if (was_stopped_) return std::nullopt;
        const ssize_t got = recv(runtime_.fd(), bytes.data() + done, size - done, 0);
        if (got == 0 || (got < 0 && errno != EAGAIN && errno != EINTR)) return std::nullopt;
        done += std::max<ssize_t>(got, 0);
    }
    return bytes;
}

std::optional<std::int64_t> ResidentRuntime::read_number() {
    const auto bytes = read(sizeof(std::int64_t));
    return bytes ? std::optional(unpack<std::int64_t>(*bytes)) : std::nullopt;
}

}  // namespace judge::sandbox
