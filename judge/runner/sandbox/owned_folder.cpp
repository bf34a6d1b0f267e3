#include "judge/runner/sandbox/owned_folder.hpp"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/file.h>
#include <sys/statfs.h>
#include <unistd.h>

#include <cstdlib>

#include "judge/common/os/folders.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::sandbox {
namespace {

constexpr std::string_view name_pattern = "judge-sandbox-XXXXXX";

/// Empty unless the folder is ours, still there, and locked by nobody else.
os::Fd lock_if_free(const std::string& path) {
    os::Fd folder = os::try_open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
    struct stat status {};
    const bool is_free = folder && fstat(folder.get(), &status) == 0 && status.st_uid == geteuid() &&
                         flock(folder.get(), LOCK_EX | LOCK_NB) == 0 && os::exists(path);
    return is_free ? std::move(folder) : os::Fd();
}

/// Removes a tree of files, or of cgroups, whose files cannot be removed and go with their folder.
void remove_folder_or_cgroup(const std::string& path) {
    struct statfs system {};
    if (statfs(path.c_str(), &system) != 0) return;
    if (system.f_type != CGROUP_SUPER_MAGIC && system.f_type != CGROUP2_SUPER_MAGIC) {
        os::remove_tree(path);
        return;
    }
    for (const std::string& child : os::expand(path, "*/")) remove_folder_or_cgroup(child);
    rmdir(path.c_str());
}

}  // namespace

std::optional<OwnedFolder> OwnedFolder::make(const std::string& parent) {
    for (const std::string& path : os::expand(parent, replace_all(name_pattern, "X", "?"))) {
        if (const os::Fd abandoned = lock_if_free(path)) remove_folder_or_cgroup(path);
    }
    // Another spawner can take the new folder for an abandoned one in the moment before it is locked.
    for (int attempt = 0; attempt < 5; ++attempt) {
        std::string path = parent + "/" + std::string(name_pattern);
        if (mkdtemp(path.data()) == nullptr) break;
        if (os::Fd lock = lock_if_free(path)) return OwnedFolder(path, std::move(lock));
        rmdir(path.c_str());
    }
    return std::nullopt;
}

OwnedFolder::~OwnedFolder() {
    if (lock_) remove_folder_or_cgroup(path_);
}

}  // namespace judge::sandbox
