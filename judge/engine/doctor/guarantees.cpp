#include <fcntl.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/engine/doctor/doctor.hpp"
#include "judge/engine/doctor/probe.hpp"

namespace judge::doctor {
namespace {

using sandbox::ExceededLimit;
using sandbox::FileIsolation;

constexpr sandbox::Limits ample{.cpu = 5s, .wall = 5s, .memory = 512_MiB, .output = 1_MiB, .scratch = 2_MiB};

class Prober {
public:
    explicit Prober(exec::Executor& executor)
        : executor_(executor),
          program_(executor.stage({{"probe", executor.store().take(os::open("/proc/self/exe", O_RDONLY))}})),
          input_(executor.store().take(std::string(store::Blob::max_size_in_memory.count + 1, 'x'))) {}

    bool is_refused(const std::string& action, const std::string& target = "") {
        const os::Fd output = os::memory_file();
        return run(action, target, ample, output).succeeded() && output.reopen().read() == probe_refused;
    }

    bool is_stopped(const std::string& action, const sandbox::Limits& limits, ExceededLimit expected) {
        return run(action, "", limits, os::memory_file()).exceeded == expected;
    }

    /// A child that outlived the run would hold the pipe open.
    bool leaves_no_process() {
        sandbox::Limits limits = ample;
        limits.processes = 4;
        os::Pipe pipe = os::make_pipe();
        const bool has_forked = run("linger", "", limits, pipe.writer).succeeded();
        pipe.writer.close();
        pollfd closed{pipe.reader.get(), 0, 0};
        return has_forked && poll(&closed, 1, 1000) == 1;
    }

private:
    sandbox::RunResult run(const std::string& action, const std::string& target,
                           const sandbox::Limits& limits, const os::Fd& output) {
        return executor_.run(limits.memory, [&] {
            return sandbox::Command{
                .arguments = {"../program/probe", std::string(probe_argument), action, target},
                .folders = {{"program", program_->path()}},
                .limits = limits,
                .input = input_.open(),
                .output = output.duplicate()};
        });
    }

    exec::Executor& executor_;
    std::unique_ptr<os::TemporaryFolder> program_;
    store::Blob input_;
};

bool cannot_connect(Prober& prober) {
    const os::Fd listener(os::check(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "cannot make a socket"));
    sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    // On a host with no loopback interface, port 0 is tried, and only a refused socket tells anything.
    if (bind(listener.get(), generic, size) == 0 && listen(listener.get(), 1) == 0)
        getsockname(listener.get(), generic, &size);
    return prober.is_refused("connect", std::to_string(ntohs(address.sin_port)));
}

sandbox::Limits ample_but(const std::function<void(sandbox::Limits&)>& change) {
    sandbox::Limits limits = ample;
    change(limits);
    return limits;
}

}  // namespace

std::vector<Guarantee> probe_guarantees(exec::Executor& executor) {
    Prober prober(executor);
    if (!prober.is_refused("nothing")) throw HostError("the probe program does not run in the sandbox");
    // Open to every user, so that only the sandbox stands in the way.
    const os::TemporaryFolder shared(os::parent_of(os::parent_of(executor.sandbox().private_folder())) +
                                     "/judge-doctor-");
    const std::string secret = shared.path() + "/secret";
    os::write_file(secret, "secret");
    chmod(secret.c_str(), 0644);
    chmod(shared.path().c_str(), 01777);
    const auto cached = executor.stage({{"answer", store::Blob("secret")}});

    const FileIsolation isolation = executor.protection().file_isolation;
    const bool is_filtered = isolation != FileIsolation::nothing;
    const bool has_namespaces = isolation == FileIsolation::namespaces;
    const bool guards_files = has_namespaces || isolation == FileIsolation::landlock;
    using sandbox::Limits;
    return {
        {"private_files", "read tests, answers or other submissions",
         prober.is_refused("read", cached->path() + "/answer"), is_filtered},
        {"public_files", "read other files, even those open to every user", prober.is_refused("read", secret),
         guards_files},
        {"file_names", "find out which files exist", prober.is_refused("find", secret), has_namespaces},
        {"writing", "write outside its scratch folder",
         prober.is_refused("write", shared.path() + "/planted"), guards_files},
        {"input", "change its input", prober.is_refused("alter-input"), is_filtered},
        {"environment", "see your environment variables",
         prober.is_refused("environment", os::environment_value("HOME"))},
        {"privileges", "run as root", prober.is_refused("root"), has_namespaces},
        {"network", "reach a socket, even on loopback", cannot_connect(prober), is_filtered},
        {"signals", "signal the judge", prober.is_refused("signal", std::to_string(getpid())), is_filtered},
        {"sharing", "talk to another run by locks or shared memory", prober.is_refused("share"), is_filtered},
        {"child_processes", "start a process unless allowed to", prober.is_refused("fork"), is_filtered},
        {"process_limit", "keep more processes than allowed",
         prober.is_stopped("crowd", ample_but([](Limits& l) { l.processes = 4; }), ExceededLimit::processes)},
        {"leftovers", "leave a process behind", prober.leaves_no_process()},
        {"cpu_limit", "pass its CPU time limit",
         prober.is_stopped("spin", ample_but([](Limits& l) { l.cpu = 50ms; }), ExceededLimit::cpu)},
        {"wall_limit", "sit idle for ever",
         prober.is_stopped("sleep", ample_but([](Limits& l) { l.wall = 100ms; }), ExceededLimit::wall)},
        {"memory_limit", "pass its memory limit",
         prober.is_stopped("memory", ample_but([](Limits& l) { l.memory = 64_MiB; }), ExceededLimit::memory)},
        {"output_limit", "print without end", prober.is_stopped("print", ample, ExceededLimit::output)},
        {"disk_limit", "fill the disk", prober.is_refused("fill")},
    };
}

}  // namespace judge::doctor
