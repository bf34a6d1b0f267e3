#include "judge/runner/sandbox/launch.hpp"

#include <fcntl.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <csignal>

#include "judge/common/os/files.hpp"
#include "judge/common/os/folders.hpp"
#include "judge/runner/sandbox/protocol.hpp"

namespace judge::sandbox {
namespace {

/// Shared by the init process and its child, which runs in the init process's memory until it execs.
struct ChildContext {
    const Launch& launch;
    const std::optional<LandlockRules>& rules;
    std::vector<char*> arguments;
    std::vector<char*> environment;
    const char* failed_step = nullptr;
    int error = 0;
};

std::vector<char*> pointers_to(const Strings& strings) {
    std::vector<char*> pointers;
    for (const std::string& text : strings) pointers.push_back(const_cast<char*>(text.c_str()));
    pointers.push_back(nullptr);
    return pointers;
}

// From here to exec_program: no allocation, locks or exceptions.

bool set_limit(decltype(RLIMIT_CPU) resource, rlim_t soft, rlim_t hard) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0) return false;
    limit = {std::min(soft, limit.rlim_max), std::min(hard, limit.rlim_max)};
    return setrlimit(resource, &limit) == 0;
}

bool set_limits(const Launch& launch) {
    const Limits& limits = launch.command.limits;
    const auto cap = [](auto resource, rlim_t value) { return set_limit(resource, value, value); };
    // The supervisor enforces CPU time; this is for a supervisor that has been stopped.
    const auto seconds = static_cast<rlim_t>(limits.cpu / 1s + 3);
    // A core limit of 1, unlike 0, also keeps the crash from a program such as apport.
    return cap(RLIMIT_CPU, seconds) && cap(RLIMIT_CORE, 1) && cap(RLIMIT_FSIZE, limits.scratch.count) &&
           cap(RLIMIT_NOFILE, 256) && cap(RLIMIT_NPROC, launch.task_limit) && cap(RLIMIT_SIGPENDING, 1024) &&
           // Just past the memory limit, so that endless recursion meets that first. Programs may raise it.
           set_limit(RLIMIT_STACK, (limits.memory + 8_MiB).count, RLIM_INFINITY) &&
           set_limit(RLIMIT_AS, RLIM_INFINITY, RLIM_INFINITY) &&
           set_limit(RLIMIT_DATA, RLIM_INFINITY, RLIM_INFINITY);
}

bool set_streams(std::array<int, 4> streams) {
    for (int& source : streams) {
        if (source >= 0 && (source = fcntl(source, F_DUPFD_CLOEXEC, 4)) < 0) return false;
    }
    for (int number = 0; number < 4; ++number) {
        if (streams[number] >= 0 && dup2(streams[number], number) < 0) return false;
    }
    return true;
}

void reset_signals() {
    for (int number = 1; number < 32; ++number) std::signal(number, number == SIGXFSZ ? SIG_IGN : SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
}

/// Returns the step that failed, or nothing.
const char* confine(const ChildContext& context) {
    const Launch& launch = context.launch;
    reset_signals();
    for (const int procs_file : launch.cgroup_procs) {
        if (write(procs_file, "0", 1) != 1) return "join a cgroup";
    }
    if (setpgid(0, 0) != 0) return "make a process group";
    if (!launch.jail.identity().assume(launch.jail.needs_dac_override())) return "drop privileges";
    if (context.rules && !context.rules->enforce()) return "enforce Landlock";
    if (!set_streams(launch.streams)) return "pass the standard streams";
    if (!set_limits(launch)) return "set resource limits";
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0) return "tie the program to its init process";
    if (launch.filter != nullptr && !launch.filter->install()) return "install the system-call filter";
    return nullptr;
}

__attribute__((no_sanitize_address)) int exec_program(void* shared) {
    ChildContext& context = *static_cast<ChildContext*>(shared);
    context.failed_step = confine(context);
    if (context.failed_step == nullptr) {
        execve(context.arguments[0], context.arguments.data(), context.environment.data());
    }
    context.error = errno;
    return 127;
}

/// Since Linux 5.14, RLIMIT_NPROC counts the tasks of each user namespace apart.
bool counts_tasks_by_namespace() {
    utsname names{};
    uname(&names);
    const std::string_view release = names.release;
    return std::pair(os::number_after(release, "").value_or(0), os::number_after(release, ".").value_or(0)) >=
           std::pair<std::uint64_t, std::uint64_t>(5, 14);
}

}  // namespace

void lift_inherited_limits() {
    for (const auto resource : {RLIMIT_STACK, RLIMIT_AS, RLIMIT_DATA, RLIMIT_CPU, RLIMIT_FSIZE}) {
        rlimit limit{};
        getrlimit(resource, &limit);
        limit.rlim_max = RLIM_INFINITY;
        setrlimit(resource, &limit);
    }
}

std::string tighter_inherited_limit(const Limits& limits) {
    // Runtimes reserve far more address space than they use.
    const std::tuple<decltype(RLIMIT_CPU), rlim_t, const char*> needs[] = {
        {RLIMIT_AS, (limits.memory * 4 + 16_GiB).count, "ulimit -v"},
        {RLIMIT_DATA, (limits.memory * 4).count, "ulimit -d"},
        {RLIMIT_CPU, limits.cpu / 1s + 1, "ulimit -t"},
        {RLIMIT_FSIZE, limits.scratch.count, "ulimit -f"},
        {RLIMIT_STACK, limits.memory.count, "ulimit -s"}};
    for (const auto& [resource, needed, name] : needs) {
        if (rlimit limit{}; getrlimit(resource, &limit) == 0 && limit.rlim_max < needed) return name;
    }
    return "";
}

rlim_t task_limit_for(const Jail& jail, const Limits& limits, int idle_tasks) {
    const rlim_t own = limits.processes + thread_allowance + idle_tasks;
    if (jail.identity().is_separate) return own;
    if (jail.has_namespaces() && counts_tasks_by_namespace()) return own + 1 + max_commands_in_a_run;
    // The limit counts all of the user's tasks, so it can only blunt a fork bomb until sampling sees it.
    const auto on_host = os::number_after(os::try_read("/proc/loadavg").value_or(""), "/");
    return on_host > 0U ? *on_host + own + 2048 : RLIM_INFINITY;
}

Started start_program(const Launch& launch, const std::optional<LandlockRules>& rules) {
    Strings environment = launch.command.environment;
    for (const char* name : {"HOME=", "TMPDIR="}) environment.push_back(name + launch.jail.scratch_inside());
    ChildContext context{launch, rules, pointers_to(launch.command.arguments), pointers_to(environment)};

    alignas(16) static std::array<char, 65536> stack;
    const pid_t pid = os::check(
        clone(exec_program, stack.data() + stack.size(), CLONE_VM | CLONE_VFORK | SIGCHLD, &context),
        "cannot start a process");
    if (context.failed_step != nullptr) {
        throw HostError(std::string("cannot ") + context.failed_step + ": " + describe_errno(context.error));
    }
    return {pid, context.error};
}

void close_all_but(std::vector<int> kept) {
    kept.push_back(INT_MAX);
    std::ranges::sort(kept);
    bool closed = true;
    long first = 0;
    for (const long number : kept) {
        if (first < number) closed = closed && syscall(SYS_close_range, first, number - 1, 0) == 0;
        first = std::max(first, number + 1);
    }
    if (closed) return;
    for (const std::string& name : os::names_in("/proc/self/fd")) {  // before Linux 5.9
        if (const int number = std::stoi(name); !contains(kept, number)) close(number);
    }
}

}  // namespace judge::sandbox
