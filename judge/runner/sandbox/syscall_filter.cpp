#include "judge/runner/sandbox/syscall_filter.hpp"

#include <fcntl.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <memory>

#include "judge/common/base/text.hpp"
#include "judge/common/os/fd.hpp"

// A call that is not listed fails with ENOSYS, which libc takes for an old kernel and works around. That
// covers what is unknown today, and on purpose: clone3 and openat2 (a filter cannot see their flags), memfd
// and System V IPC (uncountable memory), keyrings, io_uring, inotify, ptrace, mounts and scheduling.

namespace judge::sandbox {
namespace {

constexpr std::string_view harmless_calls = R"(
    read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 lseek close close_range dup dup2 dup3
    pipe pipe2 sendfile copy_file_range ftruncate fadvise64 creat
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat getdents
    getdents64 getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 link linkat
    symlink symlinkat mknod mknodat umask
    brk mmap munmap mremap mprotect madvise msync membarrier
    poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2 eventfd
    eventfd2 signalfd signalfd4 timerfd_create timerfd_settime timerfd_gettime
    sendto recvfrom sendmsg recvmsg shutdown getsockname getpeername getsockopt
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigpending rt_sigtimedwait sigaltstack pause alarm
    setitimer getitimer timer_create timer_settime timer_gettime timer_getoverrun timer_delete restart_syscall
    clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times getrusage
    futex set_robust_list set_tid_address rseq arch_prctl sched_yield sched_getaffinity sched_getparam
    sched_getscheduler sched_get_priority_max sched_get_priority_min getcpu getpriority
    getpid getppid gettid getpgrp getuid geteuid getgid getegid getresuid getresgid getgroups capget getrlimit
    setrlimit uname sysinfo getrandom execve execveat wait4 waitid exit exit_group)";

// Landlock lets these through, and a program that runs under its teacher's user id owns the teacher's files.
constexpr std::string_view metadata_calls =
    "chmod fchmod fchmodat chown fchown lchown fchownat utime utimes futimesat utimensat";

// Sockets reach the network and local services; locks on a shared library are a channel between runs; a new
// session or group would escape the kill; truncate is beyond the first versions of Landlock.
constexpr std::string_view forbidden_calls =
    "socket connect bind listen flock setsid setpgid truncate ptrace";

constexpr std::uint32_t own_pid = SyscallFilter::own_pid_placeholder;
constexpr std::uint64_t low_half = 0xFFFFFFFF;
constexpr std::uint64_t namespace_flags =
    CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS | CLONE_NEWIPC | CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNET;

scmp_arg_cmp bits(unsigned argument, std::uint64_t mask, std::uint64_t value) {
    return {argument, SCMP_CMP_MASKED_EQ, mask, value};
}

class Rules {
public:
    Rules() : context_(seccomp_init(SCMP_ACT_ERRNO(ENOSYS)), seccomp_release) {
        if (!context_) throw HostError("libseccomp did not start");
        seccomp_attr_set(context_.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_ERRNO(ENOSYS));
        seccomp_attr_set(context_.get(), SCMP_FLTATR_CTL_OPTIMIZE, 2);  // a binary tree
    }

    void add(std::uint32_t action, std::string_view names,
             std::initializer_list<scmp_arg_cmp> conditions = {}) {
        for (const std::string_view name : split_words(names)) {
            const int call = seccomp_syscall_resolve_name(std::string(name).c_str());
            if (call < 0) continue;  // this processor has no such call
            errno = -seccomp_rule_add_array(context_.get(), action, call,
                                            static_cast<unsigned>(conditions.size()), conditions.begin());
            if (errno != 0) throw_system_error("cannot filter " + std::string(name));
        }
    }

    void allow_values(std::string_view names, unsigned argument,
                      std::initializer_list<std::uint64_t> values) {
        for (const std::uint64_t value : values)
            add(SCMP_ACT_ALLOW, names, {bits(argument, low_half, value)});
    }

    std::vector<sock_filter> compile() const {
        const os::Fd file = os::memory_file();
        errno = -seccomp_export_bpf(context_.get(), file.get());
        if (errno != 0) throw_system_error("cannot compile the system-call filter");
        const std::string bytes = file.read_at({}, file.size());
        std::vector<sock_filter> program(bytes.size() / sizeof(sock_filter));
        std::memcpy(program.data(), bytes.data(), bytes.size());
        return program;
    }

private:
    std::unique_ptr<void, void (*)(scmp_filter_ctx)> context_;
};

void add_file_rules(Rules& rules, const FilterPolicy& policy) {
    rules.add(SCMP_ACT_ERRNO(policy.pretends_to_change_metadata ? 0 : EPERM), metadata_calls);
    // Scratch files need not last, and waiting for the disk would look like starvation.
    rules.add(SCMP_ACT_ERRNO(0), "fsync fdatasync");
    rules.add(SCMP_ACT_ERRNO(EOPNOTSUPP), "fallocate");  // claims disk faster than sampling can see
    // O_TRUNC with O_RDONLY empties a file that the first versions of Landlock mean to be read-only.
    for (const auto& [name, flags] : {std::pair("open", 1U), std::pair("openat", 2U)}) {
        rules.add(SCMP_ACT_ALLOW, name, {bits(flags, O_TRUNC, 0)});
        rules.add(SCMP_ACT_ALLOW, name, {bits(flags, O_ACCMODE, O_WRONLY)});
        rules.add(SCMP_ACT_ALLOW, name, {bits(flags, O_ACCMODE, O_RDWR)});
    }
    // Not locks, leases or F_SETOWN, which sends signals.
    rules.allow_values("fcntl", 1,
                       {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETPIPE_SZ});
    rules.allow_values("ioctl", 1, {TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX});
    // A pair of datagram sockets could still send to any path.
    for (const int type : {SOCK_STREAM, SOCK_SEQPACKET})
        rules.add(SCMP_ACT_ALLOW, "socketpair", {bits(0, low_half, AF_UNIX), bits(1, 0xF, type)});
}

void add_process_rules(Rules& rules, const FilterPolicy& policy) {
    const std::uint32_t on_fork = policy.allows_processes ? SCMP_ACT_ALLOW : SCMP_ACT_ERRNO(EPERM);
    rules.add(SCMP_ACT_ALLOW, "clone", {bits(0, namespace_flags | CLONE_THREAD, CLONE_THREAD)});
    rules.add(on_fork, "clone", {bits(0, namespace_flags | CLONE_THREAD, 0)});
    rules.add(on_fork, "fork vfork");

    constexpr std::string_view signal_calls = "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo";
    if (policy.allows_any_signal) {
        rules.add(SCMP_ACT_ALLOW, signal_calls);
    } else {
        rules.allow_values(signal_calls, 0, {0, own_pid});  // 0 is its own process group
    }
    rules.allow_values("prlimit64 getpgid getsid", 0, {0, own_pid});
    // make has posix_spawn reset the effective ids, which are the real ones already.
    rules.add(SCMP_ACT_ERRNO(0), "setresuid setresgid",
              {bits(0, low_half, low_half), bits(2, low_half, low_half)});
    // Mono gives up if it cannot set a priority.
    rules.add(SCMP_ACT_ERRNO(0), "sched_setscheduler sched_setparam");
    rules.allow_values("prctl", 0, {PR_SET_NAME, PR_GET_NAME, PR_CAPBSET_READ});
}

}  // namespace

SyscallFilter::SyscallFilter(const FilterPolicy& policy) {
    Rules rules;
    rules.add(SCMP_ACT_ALLOW, harmless_calls);
    rules.add(SCMP_ACT_ERRNO(EPERM), forbidden_calls);
    add_file_rules(rules, policy);
    add_process_rules(rules, policy);
    program_ = rules.compile();
    for (std::size_t at = 0; at < program_.size(); ++at) {
        if (program_[at].k == own_pid_placeholder) own_pid_at_.push_back(at);
    }
}

std::string_view SyscallFilter::bytes() const {
    return {reinterpret_cast<const char*>(program_.data()), program_.size() * sizeof(sock_filter)};
}

bool SyscallFilter::install() {
    for (const std::size_t at : own_pid_at_) program_[at].k = static_cast<std::uint32_t>(getpid());
    const sock_fprog filter{static_cast<unsigned short>(program_.size()), program_.data()};
    // Without the flag, kernels before 5.16 turn on mitigations that slow the program down.
    return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &filter) == 0 ||
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
}

}  // namespace judge::sandbox
