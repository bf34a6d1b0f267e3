#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "judge/common/base/units.hpp"

namespace judge::os {

/// Where a cgroup hierarchy is mounted, and this process's folder in it.
struct CgroupLocation {
    std::string mount;
    std::string folder;
};

/// Finds the v1 hierarchy that has `controller`, or the v2 one when that is empty, from the text of
/// /proc/self/cgroup and /proc/self/mountinfo.
std::optional<CgroupLocation> find_cgroup(std::string_view controller, std::string_view memberships,
                                          std::string_view mounts);
std::optional<CgroupLocation> own_cgroup(std::string_view controller);

/// What this process may use.
struct Capacity {
    int cores = 1;
    Bytes memory;
};

/// Lowers `capacity` to the tightest CPU quota and memory limit of a cgroup and its ancestors.
Capacity within_cgroup(Capacity capacity, const CgroupLocation& cgroup);

/// Respects CPU affinity, container quotas and the memory that is free.
Capacity host_capacity();

/// Differs between machines and kernels: part of the key of every timed result.
std::string host_identity();

/// Differs between any two different builds of this program.
std::string build_id();

/// Changes whenever the file is replaced or edited. Empty if there is no such file.
std::string file_identity(const std::string& path);

/// Makes the state inherited from whoever started us harmless: closed standard streams, an ignored SIGCHLD,
/// a low limit on descriptors.
void reset_inherited_state();

}  // namespace judge::os
