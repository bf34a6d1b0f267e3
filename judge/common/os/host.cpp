#include "judge/common/os/host.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <link.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <csignal>
#include <span>

#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::os {
namespace {

std::optional<std::string_view> membership(std::string_view controller, std::string_view memberships) {
    for (const std::string_view line : split(memberships, '\n')) {
        const auto fields = split(line, ':');
        if (fields.size() < 3) continue;
        if (controller.empty() ? fields[1].empty() : contains(split(fields[1], ','), controller)) {
            return line.substr(fields[0].size() + fields[1].size() + 2);
        }
    }
    return std::nullopt;
}

/// The numbers in the given control files, up to the first that is not a positive number, such as "max".
std::vector<std::uint64_t> limits_in(const std::string& folder, std::initializer_list<const char*> files) {
    std::string text;
    for (const char* file : files) text += try_read(folder + "/" + file).value_or("") + " ";
    std::vector<std::uint64_t> numbers;
    for (const std::string_view word : split_words(text)) {
        const std::int64_t number = parse_integer(word).value_or(0);
        if (number <= 0) break;
        numbers.push_back(number);
    }
    return numbers;
}

}  // namespace

std::optional<CgroupLocation> find_cgroup(std::string_view controller, std::string_view memberships,
                                          std::string_view mounts) {
    const auto path = membership(controller, memberships);
    if (!path) return std::nullopt;
    for (const std::string_view line : split(mounts, '\n')) {
        if (!contains(line, controller.empty() ? " - cgroup2 " : " - cgroup ")) continue;
        const auto fields = split_words(line);
        if (fields.size() < 9 || (!controller.empty() && !contains(split(fields.back(), ','), controller)))
            continue;
        const std::string_view root = fields[3];
        if (!is_within(*path, root) || contains(*path, "/..")) continue;
        const std::string mount(fields[4]);
        const std::string_view below = root == "/" ? *path : path->substr(root.size());
        return CgroupLocation{mount, below == "/" ? mount : mount + std::string(below)};
    }
    return std::nullopt;
}

std::optional<CgroupLocation> own_cgroup(std::string_view controller) {
    static const std::string memberships = try_read("/proc/self/cgroup").value_or("");
    static const std::string mounts = try_read("/proc/self/mountinfo").value_or("");
    return find_cgroup(controller, memberships, mounts);
}

Capacity within_cgroup(Capacity capacity, const CgroupLocation& cgroup) {
    for (std::string folder = cgroup.folder;; folder = parent_of(folder)) {
        const auto quota = limits_in(folder, {"cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"});
        if (quota.size() == 2) {
            capacity.cores =
                static_cast<int>(std::clamp<std::uint64_t>(quota[0] / quota[1], 1, capacity.cores));
        }
        for (const std::uint64_t limit : limits_in(folder, {"memory.max", "memory.limit_in_bytes"})) {
            capacity.memory = std::min(capacity.memory, Bytes{limit});
        }
        if (folder.size() <= cgroup.mount.size()) return capacity;
    }
}

Capacity host_capacity() {
    cpu_set_t allowed;
    Capacity capacity;
    capacity.cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                         ? CPU_COUNT(&allowed)
                         : static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN));
    const auto free_kib = number_after(try_read("/proc/meminfo").value_or(""), "MemAvailable:");
    capacity.memory = free_kib ? 1_KiB * *free_kib : 1_GiB;
    for (const char* controller : {"", "cpu", "memory"}) {
        if (const auto cgroup = own_cgroup(controller)) capacity = within_cgroup(capacity, *cgroup);
    }
    return capacity;
}

std::string host_identity() {
    utsname names{};
    uname(&names);
    const Fd processors = try_open("/proc/cpuinfo", O_RDONLY);
    const std::string details = processors ? processors.read(1_KiB) : "";
    const std::size_t model = std::min(details.find("model name"), details.size());
    return fmt::format("{} {} {} {} {}", names.nodename, names.release, names.machine,
                       details.substr(model, details.find('\n', model) - model),
                       try_read("/etc/machine-id").value_or(""));
}

std::string build_id() {
    std::string notes;
    const auto collect = [](dl_phdr_info* program, std::size_t, void* into) {
        for (const ElfW(Phdr) & segment : std::span(program->dlpi_phdr, program->dlpi_phnum)) {
            const std::uintptr_t address = program->dlpi_addr + segment.p_vaddr;
            if (segment.p_type == PT_NOTE)
                static_cast<std::string*>(into)->append(std::bit_cast<const char*>(address), segment.p_memsz);
        }
        return 1;  // the program comes first; its libraries are not wanted
    };
    dl_iterate_phdr(collect, &notes);
    return notes;  // among them the hash that the linker's --build-id writes
}

std::string file_identity(const std::string& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0) return "";
    return fmt::format("{} {} {}.{} {}.{}", path, status.st_size, status.st_mtim.tv_sec,
                       status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

void reset_inherited_state() {
    for (int stream = 0; stream <= 2; ++stream) {
        if (fcntl(stream, F_GETFD) < 0) check(::open("/dev/null", O_RDWR), "cannot open /dev/null");
    }
    std::signal(SIGCHLD, SIG_DFL);
    std::signal(SIGXFSZ, SIG_IGN);
    if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = std::max(files.rlim_cur, std::min<rlim_t>(files.rlim_max, 1 << 18));
        setrlimit(RLIMIT_NOFILE, &files);
    }
}

}  // namespace judge::os
