#pragma once

#include <string>

#include "judge/runner/sandbox/command.hpp"
#include "judge/runner/sandbox/identity.hpp"
#include "judge/runner/sandbox/visibility.hpp"

namespace judge::sandbox {

/// Where a command's own folders appear at `full` isolation.
inline constexpr std::string_view box_in_root = "/box";

/// A read-only root in the supervisor's mount namespace, which commands share until the toolchain changes.
class RootFilesystem : boost::noncopyable {
public:
    /// Mounts on the existing folder `mount_point`, and shows the host folder `box` at `box_in_root`.
    RootFilesystem(std::string mount_point, const Visibility& visibility, const std::string& box);
    ~RootFilesystem();

    /// For pid 1 of new pid and mount namespaces: adds /proc and an empty scratch folder, and moves in.
    void enter(const Limits& limits, const Identity& owner) const;
    /// After `enter`.
    static void renew_scratch(const Limits& limits, const Identity& owner);

private:
    void show(const std::string& source, const std::string& inside) const;
    void mask(const std::string& inside) const;
    void add_devices() const;

    std::string root_;
};

/// Keeps this mount namespace's changes from reaching the host's, and the host's from reaching it.
void make_mounts_private();

}  // namespace judge::sandbox
