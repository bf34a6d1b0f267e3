#include "judge/runner/sandbox/process_tree.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <linux/kcmp.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <ctime>
#include <map>

#include "judge/common/os/files.hpp"
#include "judge/common/os/folders.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::sandbox {
namespace {

std::string read_proc(pid_t process, std::string_view file) {
    return os::try_read(fmt::format("/proc/{}/{}", process, file)).value_or("");
}

Strings threads_of(pid_t process) { return os::names_in(fmt::format("/proc/{}/task", process)); }

/// Field `number` of a stat file, counted as in proc(5). The second, the name, may hold spaces and brackets.
std::string stat_field(std::string_view stat, std::size_t number) {
    const auto fields = split_words(stat.substr(stat.rfind(')') + 1));
    return number - 3 < fields.size() ? std::string(fields[number - 3]) : "0";
}

Bytes kib_after(std::string_view text, std::string_view label) {
    return 1_KiB * os::number_after(text, label).value_or(0);
}

/// Once its first thread has exited, a process shows its memory only through its other threads.
std::string read_from_live_thread(pid_t process, std::string_view file, std::string_view marker) {
    std::string text = read_proc(process, file);
    if (contains(text, marker)) return text;
    for (const std::string& thread : threads_of(process)) {
        std::string other = read_proc(process, fmt::format("task/{}/{}", thread, file));
        if (contains(other, marker)) return other;
    }
    return text;
}

/// For kernels built without the `children` files.
std::multimap<pid_t, pid_t> scan_parents() {
    std::multimap<pid_t, pid_t> children;
    for (const std::string& name : os::names_in("/proc")) {
        if (!is_digit(name[0])) continue;
        const pid_t process = std::stoi(name);
        children.emplace(std::stoi(stat_field(read_proc(process, "stat"), 4)), process);
    }
    return children;
}

}  // namespace

std::vector<pid_t> descendants_of(pid_t ancestor) {
    static const bool lists_children = os::exists("/proc/thread-self/children");
    const auto scanned = lists_children ? std::multimap<pid_t, pid_t>() : scan_parents();
    std::vector<pid_t> tree{ancestor};
    const auto add = [&](pid_t child) {
        if (!contains(tree, child)) tree.push_back(child);
    };
    for (std::size_t next = 0; next < tree.size(); ++next) {
        const pid_t parent = tree[next];
        for (auto [child, end] = scanned.equal_range(parent); child != end; ++child) add(child->second);
        if (!lists_children) continue;
        for (const std::string& thread : threads_of(parent)) {
            const std::string children = read_proc(parent, "task/" + thread + "/children");
            for (const std::string_view child : split_words(children)) add(std::stoi(std::string(child)));
        }
    }
    tree.erase(tree.begin());
    return tree;
}

void end_descendants() {
    for (pid_t reaped = 0; (reaped = waitpid(-1, nullptr, WNOHANG | __WALL)) >= 0;) {
        if (reaped > 0) continue;
        for (const pid_t process : descendants_of(getpid())) kill(process, SIGKILL);
        usleep(200);
    }
}

ProcessIds ProcessIds::open() {
    ProcessIds ids;
    ids.file_ = os::try_open("/proc/sys/kernel/ns_last_pid", O_WRONLY);
    return ids;
}

bool ProcessIds::restart_after(pid_t last) const {
    const std::string text = std::to_string(last);
    return file_ && pwrite(file_.get(), text.data(), text.size(), 0) > 0;
}

std::optional<ProcessUsage> usage_of(pid_t process) {
    // Labels start with a line break: the program chooses its own name, but the kernel escapes breaks in it.
    const std::string status = read_from_live_thread(process, "status", "\nVmRSS:");
    if (status.empty()) return std::nullopt;
    const Bytes shared = kib_after(status, "\nRssShmem:");
    const Bytes anonymous = kib_after(status, contains(status, "\nRssAnon:") ? "\nRssAnon:" : "\nVmRSS:");
    return ProcessUsage{.memory = anonymous + shared + kib_after(status, "\nVmSwap:"),
                        .shared = shared,
                        .threads = static_cast<int>(os::number_after(status, "\nThreads:").value_or(1)),
                        .is_zombie = !contains(status, "\nVmRSS:"),
                        .peak = kib_after(status, "\nVmHWM:")};
}

Duration own_cpu_time(pid_t process) {
    clockid_t clock{};
    timespec time{};
    if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &time) != 0) return {};
    return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec / 1000);
}

Duration reaped_cpu_time(pid_t process) {
    const std::string stat = read_proc(process, "stat");
    return Duration(1s) * (std::stoll(stat_field(stat, 16)) + std::stoll(stat_field(stat, 17))) /
           sysconf(_SC_CLK_TCK);
}

std::optional<Bytes> proportional_memory(pid_t process) {
    const std::string totals = read_from_live_thread(process, "smaps_rollup", "\nPss_Anon:");
    if (!contains(totals, "\nPss_Anon:")) return std::nullopt;
    return kib_after(totals, "\nPss_Anon:") + kib_after(totals, "\nPss_Shmem:") +
           kib_after(totals, "\nSwapPss:");
}

bool shares_memory_with_parent(pid_t process) {
    const pid_t parent = std::stoi(stat_field(read_proc(process, "stat"), 4));
    return syscall(SYS_kcmp, process, parent, KCMP_VM, 0, 0) == 0;
}

Bytes deleted_file_bytes(const std::vector<pid_t>& processes, dev_t device) {
    std::vector<ino_t> seen;
    Bytes total;
    for (const pid_t process : processes) {
        const std::string folder = fmt::format("/proc/{}/fd/", process);
        for (const std::string& name : os::names_in(folder)) {
            struct stat status {};
            if (stat((folder + name).c_str(), &status) != 0) continue;
            if (status.st_dev != device || status.st_nlink != 0 || contains(seen, status.st_ino)) continue;
            // Nobody can write to the input, which may have left the cache meanwhile.
            if (status.st_uid == geteuid() && status.st_mode == (S_IFREG | 0444)) continue;
            seen.push_back(status.st_ino);
            total.count += status.st_blocks * 512;
        }
    }
    return total;
}

bool wants_to_run(const std::vector<pid_t>& processes) {
    for (const pid_t process : processes) {
        for (const std::string& thread : threads_of(process)) {
            const std::string state = stat_field(read_proc(process, "task/" + thread + "/stat"), 3);
            // A parent waits for its vfork child in the same state as for the disk.
            if (state == "R" || (state == "D" && processes.size() == 1)) return true;
        }
    }
    return false;
}

std::optional<bool> awaits_input(const std::vector<pid_t>& processes) {
    bool is_known = false;
    for (const pid_t process : processes) {
        for (const std::string& thread : threads_of(process)) {
            const std::string wchan = read_proc(process, "task/" + thread + "/wchan");
            if (contains(wchan, "pipe") || contains(wchan, "poll") || contains(wchan, "select")) return true;
            is_known |= wchan.size() > 1;
        }
    }
    return is_known ? std::optional(false) : std::nullopt;
}

std::optional<std::uint64_t> write_calls(const std::vector<pid_t>& processes) {
    std::optional<std::uint64_t> total;
    for (const pid_t process : processes) {
        if (const auto calls = os::number_after(read_proc(process, "io"), "\nsyscw:"))
            total = total.value_or(0) + *calls;
    }
    return total;
}

bool has_closed(const std::vector<pid_t>& processes, const os::Fd& pipe) {
    struct stat wanted {};
    if (processes.empty() || fstat(pipe.get(), &wanted) != 0) return false;
    for (const pid_t process : processes) {
        const std::string folder = fmt::format("/proc/{}/fd/", process);
        const Strings names = os::names_in(folder);
        const auto may_be_it = [&](const std::string& name) {
            struct stat status {};
            return stat((folder + name).c_str(), &status) != 0 ||
                   (status.st_dev == wanted.st_dev && status.st_ino == wanted.st_ino);
        };
        if (names.empty() || std::ranges::any_of(names, may_be_it)) return false;
    }
    return true;
}

std::uint64_t host_memory_kills() {
    return os::number_after(os::try_read("/proc/vmstat").value_or(""), "\noom_kill ").value_or(0);
}

}  // namespace judge::sandbox
