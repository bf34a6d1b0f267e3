#include "judge/common/os/child_process.hpp"

#include <fcntl.h>
#include <sys/wait.h>

#include <csignal>
#include <thread>
#include <utility>  // Asio 1.74 needs this first

#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/env.hpp>
#include <boost/process/environment.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/posix.hpp>
#include <boost/process/start_dir.hpp>

// Boost.Process starts the child and we wait for it: its own timed wait swaps the SIGCHLD handler of the
// whole process, and its exit code does not tell a signal from an exit.

namespace judge::os {
namespace {

namespace bp = boost::process;

bp::environment environment_of(const std::optional<Strings>& entries) {
    if (!entries) return boost::this_process::environment();
    bp::environment environment;
    for (const std::string& entry : *entries) {
        const std::size_t equals = entry.find('=');
        environment.set(entry.substr(0, equals), entry.substr(equals + 1));
    }
    return environment;
}

}  // namespace

ChildProcess::ChildProcess(const Setup& setup) {
    const Fd null = open("/dev/null", O_RDWR);
    const auto stream = [&](int number, int chosen) {
        return bp::posix::fd.bind(number, chosen < 0 ? null.get() : chosen);
    };
    const Strings rest(setup.arguments.begin() + 1, setup.arguments.end());
    try {
        bp::child child(bp::exe = setup.arguments.front(), bp::args = rest, environment_of(setup.environment),
                        bp::start_dir = setup.folder, stream(0, setup.input), stream(1, setup.output),
                        stream(2, setup.errors));
        id_ = child.id();
        child.detach();
    } catch (const bp::process_error& error) {
        throw HostError("cannot start " + setup.arguments.front() + ": " + error.code().message());
    }
}

ChildProcess::~ChildProcess() {
    if (exit_status_) return;
    kill(id_, SIGKILL);
    reap(0);
}

bool ChildProcess::reap(int flags) {
    if (exit_status_) return true;
    int status = 0;
    if (TEMP_FAILURE_RETRY(waitpid(id_, &status, flags)) == 0) return false;
    exit_status_ = WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
    return true;
}

int ChildProcess::wait() {
    reap(0);
    return *exit_status_;
}

std::optional<int> ChildProcess::wait_for(Duration timeout) {
    const auto deadline = std::chrono::steady_clock::now() + timeout;
    while (!reap(WNOHANG) && std::chrono::steady_clock::now() < deadline) std::this_thread::sleep_for(1ms);
    return exit_status_;
}

CapturedOutput capture(ChildProcess::Setup setup, Duration timeout) {
    const Fd output = memory_file();
    const Fd errors = memory_file();
    setup.output = output.get();
    setup.errors = errors.get();
    ChildProcess child(setup);
    const auto ending = child.wait_for(timeout);
    if (!ending) throw HostError(setup.arguments.front() + " did not finish in " + to_string(timeout));
    return {*ending, output.reopen().read(), errors.reopen().read()};
}

}  // namespace judge::os
