#include "judge/runner/sandbox/cgroup.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "judge/common/os/files.hpp"
#include "judge/common/os/folders.hpp"
#include "judge/common/os/host.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::sandbox {
namespace {

std::optional<OwnedFolder> make_below_own(std::string_view controller) {
    const auto own = os::own_cgroup(controller);
    // Moving a process between v2 cgroups takes write access to their common ancestor.
    if (!own || access((own->folder + "/cgroup.procs").c_str(), W_OK) != 0) return std::nullopt;
    return OwnedFolder::make(own->folder);
}

std::string make_child(const std::optional<OwnedFolder>& root, const std::string& name) {
    if (!root) return "";
    std::string path = root->path() + "/" + name;
    os::make_folders(path);
    return path;
}

std::uint64_t read_number(const std::string& path, std::string_view label = "") {
    return os::number_after(os::try_read(path).value_or(""), label).value_or(0);
}

std::uint64_t read_number(const os::Fd& file, std::string_view label = "") {
    return file ? os::number_after(file.read_at({}, Bytes{256}), label).value_or(0) : 0;
}

/// In v1, moving one thread through `tasks` avoids a lock that stalls for milliseconds.
os::Fd open_procs_file(const std::string& cgroup) {
    os::Fd tasks = os::try_open(cgroup + "/tasks", O_WRONLY);
    return tasks ? std::move(tasks) : os::open(cgroup + "/cgroup.procs", O_WRONLY);
}

}  // namespace

CgroupRoots CgroupRoots::make() {
    CgroupRoots roots{.cpu = make_below_own("cpuacct"), .memory = make_below_own("memory")};
    if (!roots.cpu) roots.cpu = make_below_own("");
    if (roots.cpu && !os::exists(roots.cpu->path() + "/cpuacct.usage") &&
        !os::exists(roots.cpu->path() + "/cpu.stat")) {
        roots.cpu.reset();
    }
    if (roots.memory && !os::exists(roots.memory->path() + "/memory.oom_control")) roots.memory.reset();
    return roots;
}

Cgroup::Cgroup(const CgroupRoots& roots, const std::string& name)
    : cpu_(make_child(roots.cpu, name)), memory_(make_child(roots.memory, name)) {
    if (!cpu_.empty()) cpu_procs_ = open_procs_file(cpu_);
    if (memory_.empty()) return;
    memory_procs_ = open_procs_file(memory_);
    kills_ = os::try_open(memory_ + "/memory.oom_control", O_RDONLY);
    times_full_ = os::try_open(memory_ + "/memory.failcnt", O_RDONLY);
    times_full_with_swap_ = os::try_open(memory_ + "/memory.memsw.failcnt", O_RDONLY);
}

std::vector<int> Cgroup::begin(const Limits& limits) {
    std::vector<int> files;
    cpu_at_start_.reset();
    if (!cpu_.empty() && limits.processes > 1) {
        cpu_at_start_ = total_cpu_time();
        files.push_back(cpu_procs_.get());
    }
    if (!memory_.empty()) {
        // The cgroup is also charged for scratch files and kernel memory, which the limit leaves out.
        cap_memory(limits.memory + limits.scratch + 32_MiB + Bytes{limits.memory.count / 64});
        events_at_start_ = memory_events();
        files.push_back(memory_procs_.get());
    }
    return files;
}

void Cgroup::cap_memory(Bytes cap) {
    if (cap == cap_) return;
    // The cap on memory and swap together must never be below the cap on memory. It may not exist.
    const std::string with_swap = memory_ + "/memory.memsw.limit_in_bytes";
    os::try_write(with_swap, "-1");
    if (!os::try_write(memory_ + "/memory.limit_in_bytes", std::to_string(cap.count))) {
        throw_system_error("cannot set a cgroup's memory limit");
    }
    os::try_write(with_swap, std::to_string(cap.count));
    cap_ = cap;
}

Duration Cgroup::total_cpu_time() const {
    return Duration(read_number(cpu_ + "/cpuacct.usage") / 1000 +
                    read_number(cpu_ + "/cpu.stat", "usage_usec"));
}

std::optional<Duration> Cgroup::cpu_time() const {
    return cpu_at_start_ ? std::optional(total_cpu_time() - *cpu_at_start_) : std::nullopt;
}

Cgroup::MemoryEvents Cgroup::memory_events() const {
    return {read_number(kills_, "oom_kill "), read_number(times_full_) + read_number(times_full_with_swap_)};
}

bool Cgroup::killed_for_memory() const {
    if (memory_.empty()) return false;
    const MemoryEvents now = memory_events();
    return now.kills > events_at_start_.kills && now.times_full > events_at_start_.times_full;
}

}  // namespace judge::sandbox
