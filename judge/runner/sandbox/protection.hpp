#pragma once

#include <string>
#include <string_view>
#include <tuple>

#include "judge/common/base/text.hpp"

namespace judge::sandbox {

enum class Isolation { none, restricted, full };

/// What keeps a program from the host's files.
enum class Barrier { namespaces, landlock, user_id, nothing };

/// The protection in force on this host.
struct Protection {
    Barrier barrier = Barrier::nothing;
    bool cgroup_counts_cpu = false;
    bool cgroup_caps_memory = false;
    /// Why each stronger barrier could not be had.
    Strings refusals;

    Isolation isolation() const;
    /// "cgroup", "cgroup-cpu", "cgroup-memory" or "sampling".
    std::string_view accounting() const;

    static auto members(auto& self) {
        return std::tie(self.barrier, self.cgroup_counts_cpu, self.cgroup_caps_memory, self.refusals);
    }
};

std::string_view to_string(Isolation isolation);
std::string_view to_string(Barrier barrier);

/// What to do on a host that refuses namespaces.
std::string namespace_remedy();

}  // namespace judge::sandbox
