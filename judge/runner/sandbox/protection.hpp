#pragma once

#include <string>
#include <string_view>
#include <tuple>

#include "judge/common/base/text.hpp"

namespace judge::sandbox {

enum class Isolation { none, restricted, full };

/// What keeps a program from the host's files.
enum class FileIsolation { namespaces, landlock, user_id, nothing };

/// The protection in force on this host.
struct Protection {
    FileIsolation file_isolation = FileIsolation::nothing;
    bool cgroup_counts_cpu = false;
    bool cgroup_caps_memory = false;
    /// Why each stronger kind of file isolation is unavailable.
    Strings refusals;

    Isolation isolation() const;
    /// "cgroup", "cgroup-cpu", "cgroup-memory" or "sampling".
    std::string_view accounting() const;

    static auto members(auto& self) {
        return std::tie(self.file_isolation, self.cgroup_counts_cpu, self.cgroup_caps_memory, self.refusals);
    }
};

std::string_view to_string(Isolation isolation);
std::string_view to_string(FileIsolation file_isolation);

/// What to do on a host that refuses namespaces.
std::string namespace_remedy();

}  // namespace judge::sandbox
