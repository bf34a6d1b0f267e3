#include "judge/common/os/folders.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>

#include "judge/common/os/confinement.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::os {
namespace {

constexpr int max_depth = 64;

Fd open_subfolder(int folder, const std::string& name) {
    return Fd(openat(folder, name.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
}

bool walk_from(const Fd& folder, const std::string& prefix, int depth,
               const std::function<bool(const TreeEntry&)>& visit) {
    for (const std::string& name : names_in(folder)) {
        struct stat status {};
        if (fstatat(folder.get(), name.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0) continue;
        const std::string relative_path = prefix + name;
        if (!visit({folder, name, relative_path, status})) return false;
        if (!S_ISDIR(status.st_mode)) continue;
        const Fd inner = open_subfolder(folder.get(), name);
        if (!inner && errno != EACCES) continue;  // it was removed or replaced meanwhile
        if (!inner || depth == max_depth || !walk_from(inner, relative_path + "/", depth + 1, visit))
            return false;
    }
    return true;
}

/// Removes a file, link or empty folder. What is left is a folder, and is made accessible.
bool remove_entry(int folder, const std::string& name) {
    if (unlinkat(folder, name.c_str(), 0) == 0 || errno == ENOENT) return true;
    if (unlinkat(folder, name.c_str(), AT_REMOVEDIR) == 0) return true;
    const Fd inner(openat(folder, name.c_str(), O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
    if (inner) chmod(inner.path().c_str(), 0700);
    return false;
}

bool is_junk(std::string_view name) {
    return name.starts_with('.') || name == "__MACOSX" || name == "Thumbs.db" || name == "desktop.ini";
}

}  // namespace

void make_folders(const std::string& path, unsigned mode) {
    int result = mkdir(path.c_str(), mode);
    if (result != 0 && errno == ENOENT && parent_of(path) != path) {
        make_folders(parent_of(path), mode);
        result = mkdir(path.c_str(), mode);
    }
    if (result == 0) {
        chmod(path.c_str(), mode);
    } else if (const int cause = errno; !is_folder(path)) {
        throw HostError("cannot make the folder " + path + ": " + describe_errno(cause));
    }
}

void make_output_folder(const std::string& path) {
    if (!path.empty() && !exists(parent_of(path))) make_output_folder(parent_of(path));
    if ((mkdir(path.c_str(), 0777) == 0 || errno == EEXIST) && access((path + "/.").c_str(), W_OK) == 0)
        return;
    if (errno == ENOSPC || errno == EDQUOT) throw_system_error("cannot make the folder " + path);
    throw UserError({path}, "cannot write in this folder: " + describe_errno(errno),
                    "choose another with --out");
}

Strings names_in(const Fd& folder) {
    const int own = openat(folder.get(), ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    DIR* listing = own < 0 ? nullptr : fdopendir(own);
    Strings names;
    if (listing == nullptr) return names;
    while (const dirent* entry = readdir(listing)) {
        const std::string_view name = entry->d_name;
        if (name != "." && name != "..") names.emplace_back(name);
    }
    closedir(listing);
    return names;
}

Strings names_in(const std::string& folder) { return names_in(try_open(folder, O_PATH | O_DIRECTORY)); }

Strings user_files_below(const std::string& folder, std::size_t max, bool (*is_skipped)(std::string_view),
                         bool (*is_skipped_folder)(const std::string&)) {
    require_reachable(folder);
    Strings files;
    std::size_t seen = 0;
    const std::function<void(const std::string&)> collect = [&](const std::string& prefix) {
        const Fd inner = try_open(folder + "/" + prefix, O_RDONLY | O_DIRECTORY);
        if (!inner) {
            throw UserError({resolve(folder, prefix)}, "cannot read this folder: " + describe_errno(errno),
                            "check its permissions, and that no link leads back into it");
        }
        for (const std::string& name : names_in(inner)) {
            if (is_junk(name) || (is_skipped != nullptr && is_skipped(name))) continue;
            if (++seen > max) {
                throw UserError({folder}, "this folder holds more than " + counted(max, "file"),
                                "check that it is the right folder");
            }
            const std::string path = resolve(folder, prefix + name);
            if (!is_folder(path)) {
                files.push_back(prefix + name);
            } else if (is_skipped_folder == nullptr || !is_skipped_folder(path)) {
                collect(prefix + name + "/");
            }
        }
    };
    collect("");
    std::ranges::sort(files, natural_less);
    return files;
}

bool walk(const Fd& folder, const std::function<bool(const TreeEntry&)>& visit) {
    return walk_from(folder, "", 0, visit);
}

bool remove_tree(const std::string& path) {
    if (remove_entry(AT_FDCWD, path)) return true;
    const Fd top = open_subfolder(AT_FDCWD, path);
    // Each round lifts the second level's folders to the top, so depth costs neither stack nor descriptors.
    std::size_t lifted = 0;
    for (bool progress = true; progress;) {
        progress = false;
        for (const std::string& name : names_in(top)) {
            if (remove_entry(top.get(), name)) continue;
            const Fd inner = open_subfolder(top.get(), name);
            for (const std::string& child : names_in(inner)) {
                const std::string spare = ".lifted-" + std::to_string(lifted++);
                progress |= remove_entry(inner.get(), child) ||
                            renameat(inner.get(), child.c_str(), top.get(), spare.c_str()) == 0 ||
                            errno == ENOTEMPTY || errno == ENOTDIR;
            }
        }
    }
    return rmdir(path.c_str()) == 0;
}

TemporaryFolder::TemporaryFolder(const std::string& prefix) : path_(prefix + "XXXXXX") {
    if (mkdtemp(path_.data()) == nullptr) throw_system_error("cannot make a folder in " + parent_of(path_));
}

}  // namespace judge::os
