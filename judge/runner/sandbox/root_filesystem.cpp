#include "judge/runner/sandbox/root_filesystem.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mount.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <climits>

#include "judge/common/os/folders.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/runner/sandbox/box.hpp"

namespace judge::sandbox {
namespace {

void mount_or_throw(const char* source, const std::string& target, const char* type, unsigned long flags,
                    const char* options = nullptr) {
    if (mount(source, target.c_str(), type, flags, options) != 0)
        throw_system_error("cannot mount " + target);
}

/// A remount has to repeat the flags that the host locked.
void remount_read_only(const std::string& target) {
    struct statvfs system {};
    os::check(statvfs(target.c_str(), &system), "cannot examine " + target);
    const unsigned long locked = (system.f_flag & ST_NOEXEC) != 0 ? MS_NOEXEC : 0;
    mount_or_throw(nullptr, target, nullptr,
                   MS_REMOUNT | MS_BIND | MS_RDONLY | MS_NOSUID | MS_NODEV | locked);
}

void bind_read_only(const std::string& source, const std::string& target) {
    constexpr long mount_setattr_call = 442;
    constexpr int at_recursive = 0x8000;
    std::array<std::uint64_t, 4> attr{MS_RDONLY | MS_NOSUID | MS_NODEV};  // struct mount_attr
    mount_or_throw(source.c_str(), target, nullptr, MS_BIND | MS_REC);
    if (syscall(mount_setattr_call, AT_FDCWD, target.c_str(), at_recursive, &attr, sizeof attr) == 0) return;
    // Before Linux 5.12 only one mount at a time can be made read-only, so bring none along.
    umount2(target.c_str(), MNT_DETACH);
    mount_or_throw(source.c_str(), target, nullptr, MS_BIND);
    remount_read_only(target);
}

std::string scratch_in_root() { return fmt::format("{}/{}", box_in_root, scratch_name); }

void mount_scratch(const std::string& target, const Limits& limits, const Identity& owner) {
    std::string options =
        fmt::format("mode=700,size={},nr_inodes={}", limits.scratch.count, max_scratch_files);
    if (owner.is_separate) options += fmt::format(",uid={0},gid={0}", owner.id);
    mount_or_throw("scratch", target, "tmpfs", MS_NOSUID | MS_NODEV, options.c_str());
}

void make_link(const std::string& target, const std::string& path) {
    os::check(symlink(target.c_str(), path.c_str()), "cannot make the link " + path);
}

}  // namespace

void make_mounts_private() { mount_or_throw(nullptr, "/", nullptr, MS_REC | MS_PRIVATE); }

RootFilesystem::RootFilesystem(std::string mount_point, const Visibility& visibility, const std::string& box)
    : root_(std::move(mount_point)) {
    mount_or_throw("root", root_, "tmpfs", MS_NOSUID | MS_NODEV, "mode=755,size=4m");
    for (const std::string& path : visibility.shown) show(path, path);
    for (const std::string& path : visibility.masked) mask(path);
    show(box, std::string(box_in_root));
    add_devices();
    os::make_folders(root_ + "/proc");
    remount_read_only(root_);
}

RootFilesystem::~RootFilesystem() { umount2(root_.c_str(), MNT_DETACH); }

void RootFilesystem::show(const std::string& source, const std::string& inside) const {
    const std::string target = root_ + inside;
    os::make_folders(os::parent_of(target));
    std::array<char, PATH_MAX> link{};
    if (readlink(source.c_str(), link.data(), link.size() - 1) > 0) {
        make_link(link.data(), target);
        return;
    }
    if (os::is_folder(source)) {
        os::make_folders(target);
    } else {
        os::open(target, O_CREAT | O_WRONLY, 0444);
    }
    bind_read_only(source, target);
}

void RootFilesystem::mask(const std::string& inside) const {
    const std::string target = root_ + inside;
    if (os::is_folder(target)) {
        mount_or_throw("hidden", target, "tmpfs", MS_RDONLY, "mode=0,size=4k");
    } else {
        bind_read_only("/dev/null", target);  // a device on a nodev mount cannot be opened
    }
}

void RootFilesystem::add_devices() const {
    const std::string devices = root_ + "/dev/";
    os::make_folders(devices);
    for (const std::string name : shared_devices) {
        if (!os::exists("/dev/" + name)) continue;
        os::open(devices + name, O_CREAT | O_WRONLY, 0444);
        mount_or_throw(("/dev/" + name).c_str(), devices + name, nullptr, MS_BIND);
    }
    os::make_folders(devices + "shm");
    make_link("/proc/self/fd", devices + "fd");
    make_link("/proc/self/fd/0", devices + "stdin");
    make_link("/proc/self/fd/1", devices + "stdout");
    make_link("/proc/self/fd/2", devices + "stderr");
}

void RootFilesystem::renew_scratch(const Limits& limits, const Identity& owner) {
    const std::string scratch = scratch_in_root();
    os::check(umount2(scratch.c_str(), MNT_DETACH), "cannot remove the scratch folder");
    mount_scratch(scratch, limits, owner);
    os::check(chdir(scratch.c_str()), "cannot enter the scratch folder");
}

void RootFilesystem::enter(const Limits& limits, const Identity& owner) const {
    const std::string scratch = scratch_in_root();
    mount_scratch(root_ + scratch, limits, owner);
    // Processes share semaphores through /dev/shm, which is then the scratch folder by another name.
    if (limits.processes > 1) mount_or_throw((root_ + scratch).c_str(), root_ + "/dev/shm", nullptr, MS_BIND);

    const std::string proc = root_ + "/proc";
    constexpr unsigned long proc_flags = MS_RDONLY | MS_NOSUID | MS_NODEV | MS_NOEXEC;
    if (mount("proc", proc.c_str(), "proc", proc_flags, "hidepid=ptraceable,subset=pid") != 0) {
        mount_or_throw("proc", proc, "proc", proc_flags, "hidepid=2");  // before Linux 5.8
    }
    // Nothing leads out of the chroot: the program gets no capability and no descriptor of an outside folder.
    os::check(chroot(root_.c_str()), "cannot change the root");
    os::check(chdir(scratch.c_str()), "cannot enter the scratch folder");
}

}  // namespace judge::sandbox
