#pragma once

#include <optional>
#include <string>

#include "judge/common/os/fd.hpp"

namespace judge::sandbox {

/// A uniquely named folder, or cgroup, that lasts as long as its spawner.
/// It is locked while in use, so that one left by a killed spawner is recognised and removed by the next.
class OwnedFolder {
public:
    /// Empty if no folder can be made in `parent`.
    static std::optional<OwnedFolder> make(const std::string& parent);
    OwnedFolder(OwnedFolder&&) noexcept = default;
    OwnedFolder& operator=(OwnedFolder&&) noexcept = default;
    ~OwnedFolder();

    const std::string& path() const { return path_; }

private:
    OwnedFolder(std::string path, os::Fd lock) : path_(std::move(path)), lock_(std::move(lock)) {}

    std::string path_;
    os::Fd lock_;
};

}  // namespace judge::sandbox
