#include "judge/runner/sandbox/box.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <set>

#include "judge/common/os/files.hpp"
#include "judge/common/os/folders.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::sandbox {
namespace {

os::Fd open_plain_file(const os::TreeEntry& entry) {
    // open() with O_CREAT and no mode can leave a file that even its owner may not read.
    if ((entry.status.st_mode & S_IRUSR) == 0) fchmodat(entry.folder.get(), entry.name.c_str(), 0400, 0);
    return os::Fd(os::check(
        openat(entry.folder.get(), entry.name.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC),
        "cannot read " + entry.relative_path));
}

void copy_file(const os::TreeEntry& entry, const std::string& target, unsigned mode = 0555) {
    os::copy_bytes(open_plain_file(entry), os::open(target, O_CREAT | O_EXCL | O_WRONLY, mode));
}

LeftFile::Kind kind_of(mode_t mode) {
    using enum LeftFile::Kind;
    return S_ISREG(mode) ? plain : S_ISDIR(mode) ? folder : S_ISLNK(mode) ? link : pipe;
}

void link_tree(const std::string& from, const std::string& to) {
    os::make_folders(to);
    os::walk(os::open(from, O_RDONLY | O_DIRECTORY), [&](const os::TreeEntry& entry) {
        const std::string target = to + "/" + entry.relative_path;
        if (S_ISDIR(entry.status.st_mode)) {
            os::make_folders(target);
        } else if (linkat(entry.folder.get(), entry.name.c_str(), AT_FDCWD, target.c_str(), 0) != 0) {
            copy_file(entry, target);
        }
        return true;
    });
}

}  // namespace

Box::Box(std::string path, const Identity& user) : path_(std::move(path)), user_(user) {
    os::make_folders(path_, 0750);
    if (user_.is_separate) os::check(chown(path_.c_str(), geteuid(), user_.id), "cannot hand over a folder");
    renew_scratch();
}

void Box::show(const std::vector<Folder>& folders) {
    if (folders == shown_) return;
    for (const Folder& folder : shown_) {
        if (!contains(folders, folder) && !os::remove_tree(path_ + "/" + folder.name))
            throw_system_error("cannot remove the last program's files");
    }
    for (const Folder& folder : folders) {
        if (!contains(shown_, folder)) link_tree(folder.path, path_ + "/" + folder.name);
    }
    shown_ = folders;
}

void Box::renew_scratch() {
    const std::string folder = scratch();
    if (!os::remove_tree(folder)) throw_system_error("cannot empty the scratch folder");
    os::make_folders(folder, 0700);
    if (user_.is_separate) os::check(chown(folder.c_str(), user_.id, user_.id), "cannot hand over a folder");
}

std::optional<Bytes> measure_scratch(const os::Fd& scratch) {
    Bytes total;
    std::size_t entries = 0;
    const bool complete = os::walk(scratch, [&](const os::TreeEntry& entry) {
        if (S_ISREG(entry.status.st_mode)) {
            total.count += entry.status.st_blocks * 512 / std::max<nlink_t>(entry.status.st_nlink, 1);
        }
        return ++entries <= max_scratch_files;
    });
    return complete ? std::optional(total) : std::nullopt;
}

std::optional<std::vector<LeftFile>> take_wanted_files(const os::Fd& scratch, const Strings& paths,
                                                       const os::Fd& keep, Bytes max) {
    std::set<std::string> wanted;
    for (std::string path : paths) {
        while (wanted.insert(path).second && contains(path, "/")) path.erase(path.rfind('/'));
    }
    std::vector<LeftFile> files;
    Bytes total;
    os::walk(scratch, [&](const os::TreeEntry& entry) {
        if (!wanted.contains(entry.relative_path)) return true;
        const Bytes size{static_cast<std::uint64_t>(entry.status.st_size)};
        files.push_back({entry.relative_path, kind_of(entry.status.st_mode), size});
        if (!keep || !S_ISREG(entry.status.st_mode) || !contains(paths, entry.relative_path)) return true;
        files.back().kept_at = std::exchange(total, total + size);
        if (total <= max) os::copy_bytes(open_plain_file(entry), keep);
        return total <= max;
    });
    return total <= max ? std::optional(std::move(files)) : std::nullopt;
}

bool copy_plain_files(const os::Fd& scratch, const os::Fd& destination, Bytes max) {
    Bytes total;
    return os::walk(scratch, [&](const os::TreeEntry& entry) {
        const std::string target = destination.path() + "/" + entry.relative_path;
        if (S_ISDIR(entry.status.st_mode)) os::make_folders(target);
        if (!S_ISREG(entry.status.st_mode)) return true;
        total.count += entry.status.st_size;
        if (total <= max) copy_file(entry, target);
        return total <= max;
    });
}

void copy_given_files(const os::Fd& folder) {
    os::walk(folder, [](const os::TreeEntry& entry) {
        if (S_ISDIR(entry.status.st_mode)) {
            os::make_folders(entry.relative_path, 0700);
        } else {
            copy_file(entry, entry.relative_path, 0700);
        }
        return true;
    });
}

void write_given_file(const SmallFile& file) {
    if (contains(file.name, "/")) os::make_folders(os::parent_of(file.name), 0700);
    os::open(file.name, O_CREAT | O_EXCL | O_WRONLY, 0700).write(file.bytes);
}

}  // namespace judge::sandbox
