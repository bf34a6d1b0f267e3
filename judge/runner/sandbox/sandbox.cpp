#include "judge/runner/sandbox/sandbox.hpp"

#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

#include "judge/common/base/packing.hpp"
#include "judge/common/os/child_process.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/runner/sandbox/protocol.hpp"

namespace judge::sandbox {
namespace {

// Globals, because a signal handler can reach nothing else.
std::atomic<int> control_to_close = -1;
std::atomic<int> spawner_to_await = -1;
std::atomic<bool> is_dying = false;

void die_after_cleanup(int signal) {
    is_dying = true;
    if (const int control = control_to_close; control >= 0) {
        shutdown(control, SHUT_RDWR);
        waitpid(spawner_to_await, nullptr, 0);
    }
    std::signal(signal, SIG_DFL);
    raise(signal);
}

/// A run that an interrupt cut short is no failure to report: its thread waits for the end.
[[noreturn]] void fail(const std::string& message) {
    while (is_dying) pause();
    throw HostError(message);
}

Setup setup_for(const Options& options) {
    Setup setup;
    const std::string tmpdir = os::environment_value("TMPDIR");
    for (const std::string& path : Strings{tmpdir, "/tmp", "/var/tmp", "/dev/shm", options.fallback_folder}) {
        if (!path.empty()) setup.work_parents.push_back(os::real_path(path));
    }
    for (const std::string& path : options.hidden) {
        if (const std::string real = os::real_path(path); !contains(setup.hidden, real))
            setup.hidden.push_back(real);
    }
    return setup;
}

}  // namespace

Sandbox::Sandbox(const Options& options, std::size_t slots) : supervisors_(slots) {
    auto [ours, theirs] = Channel::make_pair();
    control_ = std::move(ours);
    spawner_ = std::make_unique<os::ChildProcess>(
        os::ChildProcess::Setup{.arguments = {options.spawner, std::string(spawner_argument)},
                                .environment = Strings{},
                                .input = theirs.fd()});
    theirs = {};
    try {
        control_.send(pack(setup_for(options)));
        const auto message = control_.receive();
        if (!message) fail("the sandbox's spawner ended as soon as it started");
        const auto ready = unpack<SpawnerReady>(message->bytes);
        if (!ready.failure.empty()) fail(ready.failure);
        private_folder_ = ready.private_folder;
        protection_ = ready.protection;
        choose_file_isolation(options.unconfined);
    } catch (...) {
        stop();
        throw;
    }
}

Sandbox::~Sandbox() { stop(); }

void Sandbox::stop() {
    shutdown(control_.fd(), SHUT_RDWR);
    supervisors_.clear();
    spawner_->wait();
    int own = control_.fd();
    control_to_close.compare_exchange_strong(own, -1);
}

void Sandbox::choose_file_isolation(bool unconfined) {
    using enum FileIsolation;
    const auto mechanisms = unconfined ? std::vector{nothing} : std::vector{namespaces, landlock, user_id};
    for (const FileIsolation file_isolation : mechanisms) {
        const std::string refusal = start_supervisor(0, file_isolation);
        protection_.file_isolation = file_isolation;
        if (refusal.empty()) return;
        if (unconfined) fail("cannot run programs: " + refusal);
        protection_.refusals.push_back(std::string(to_string(file_isolation)) + ": " + refusal);
    }
    throw IsolationUnavailable(
        "programs cannot be isolated on this host\n- " + join(protection_.refusals, "\n- ") +
        "\nTo get isolation, " + namespace_remedy() +
        "; or use Linux 5.13 or later with Landlock enabled.\nTo run code that you trust "
        "with limits but no isolation, pass --no-sandbox.");
}

std::string Sandbox::start_supervisor(std::size_t slot, FileIsolation file_isolation) {
    auto [ours, theirs] = Channel::make_pair();
    {
        const std::lock_guard lock(control_mutex_);
        if (!control_.send(pack(file_isolation), {theirs.fd()})) fail("the sandbox's spawner has died");
    }
    theirs = {};
    const auto message = ours.receive();
    std::string refusal = message ? unpack<std::string>(message->bytes) : "the supervisor process was killed";
    if (refusal.empty()) supervisors_.at(slot) = std::move(ours);
    return refusal;
}

std::vector<RunResult> Sandbox::run(std::size_t slot, std::vector<Command> commands) {
    Channel& supervisor = supervisors_.at(slot);
    if (!supervisor || !send_commands(supervisor, commands)) {
        supervisor = {};
        const std::string refusal = start_supervisor(slot, protection_.file_isolation);
        if (!refusal.empty()) fail("cannot start the sandbox: " + refusal);
        send_commands(supervisor, commands);
    }
    commands.clear();  // a pipe between commands must close when they end
    const auto message = supervisor.receive();
    auto report = message ? unpack<Report>(message->bytes) : Report{.failure = "its supervisor process died"};
    if (!report.failure.empty()) {
        supervisor = {};
        fail("the sandbox failed: " + report.failure);
    }
    return std::move(report.results);
}

void Sandbox::clean_up_on_signals() const {
    spawner_to_await = spawner_->id();
    control_to_close = control_.fd();
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        if (std::signal(signal, die_after_cleanup) == SIG_IGN)
            std::signal(signal, SIG_IGN);  // as under nohup
    }
}

}  // namespace judge::sandbox
