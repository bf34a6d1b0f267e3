#include "judge/runner/sandbox/protection.hpp"

#include "judge/common/os/files.hpp"

namespace judge::sandbox {

Isolation Protection::isolation() const {
    if (file_isolation == FileIsolation::namespaces) return Isolation::full;
    return file_isolation == FileIsolation::nothing ? Isolation::none : Isolation::restricted;
}

std::string_view Protection::accounting() const {
    if (cgroup_counts_cpu) return cgroup_caps_memory ? "cgroup" : "cgroup-cpu";
    return cgroup_caps_memory ? "cgroup-memory" : "sampling";
}

std::string_view to_string(Isolation isolation) {
    if (isolation == Isolation::full) return "full";
    return isolation == Isolation::restricted ? "restricted" : "none";
}

std::string_view to_string(FileIsolation file_isolation) {
    switch (file_isolation) {
        case FileIsolation::namespaces: return "namespaces";
        case FileIsolation::landlock: return "Landlock";
        case FileIsolation::user_id: return "a separate user id";
        default: return "resource limits alone";
    }
}

std::string namespace_remedy() {
    const auto setting_is = [](const char* name, std::string_view value) {
        return trim(os::try_read(std::string("/proc/sys/") + name).value_or("")) == value;
    };
    if (setting_is("kernel/apparmor_restrict_unprivileged_userns", "1")) {
        return "AppArmor refuses user namespaces here: give judge a profile with 'userns,', or run "
               "'sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0'";
    }
    if (setting_is("kernel/unprivileged_userns_clone", "0")) {
        return "run 'sudo sysctl kernel.unprivileged_userns_clone=1'";
    }
    if (setting_is("user/max_user_namespaces", "0"))
        return "run 'sudo sysctl user.max_user_namespaces=15000'";
    return "allow user namespaces and mounts; in Docker, add '--security-opt seccomp=unconfined "
           "--security-opt apparmor=unconfined --security-opt systempaths=unconfined'";
}

}  // namespace judge::sandbox
