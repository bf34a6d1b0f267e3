#include "judge/runner/sandbox/jail.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>

#include "judge/common/os/folders.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::sandbox {
namespace {

/// With a user id as the only file isolation, a program can write wherever everybody can.
void remove_stray_files(uid_t owner) {
    for (const char* folder : {"/tmp", "/var/tmp", "/dev/shm", "/dev/mqueue", "/run/lock"}) {
        for (const std::string& name : os::names_in(folder)) {
            const std::string path = os::resolve(folder, name);
            struct stat status {};
            if (lstat(path.c_str(), &status) == 0 && status.st_uid == owner) os::remove_tree(path);
        }
    }
}

std::string make_jail_folder(const std::string& path) {
    os::make_folders(path + "/root");
    return path;
}

}  // namespace

Jail::Jail(const JailConfig& config, const std::string& name, const Identity& identity)
    : config_(config),
      folder_(make_jail_folder(config.work_folder + "/" + name)),
      identity_(identity),
      box_(folder_ + "/box", identity),
      cgroup_(config.cgroups, name) {}

std::string Jail::scratch_inside() const {
    if (!has_namespaces()) return box_.scratch();
    return std::string(box_in_root) + "/" + std::string(scratch_name);
}

os::Fd Jail::open_scratch() const {
    return has_namespaces() ? os::Fd() : os::open(box_.scratch(), O_RDONLY | O_DIRECTORY);
}

void Jail::prepare(const Command& command) {
    box_.show(command.folders);
    if (command.toolchain != toolchain_) change_toolchain(command.toolchain);
}

void Jail::change_toolchain(const Strings& toolchain) {
    if (has_namespaces()) {
        root_.reset();
        root_.emplace(folder_ + "/root", plan_visibility(toolchain, config_.hidden), box_.path());
    } else if (file_isolation() == FileIsolation::landlock) {
        readable_ = without_masks(plan_visibility(toolchain, config_.hidden));
        needs_dac_override_ = identity_.is_separate && !(is_world_accessible(folder_) &&
                                                         std::ranges::all_of(toolchain, is_world_accessible));
    }
    toolchain_ = toolchain;
}

std::optional<LandlockRules> Jail::enter(const Command& command) const {
    if (root_) {
        root_->enter(command.limits, identity_);
        return std::nullopt;
    }
    os::check(chdir(box_.scratch().c_str()), "cannot enter the scratch folder");
    if (file_isolation() != FileIsolation::landlock) return std::nullopt;

    using Access = LandlockRules::Access;
    LandlockRules rules;
    for (const std::string& path : readable_) rules.allow(path, Access::read);
    for (const std::string name : shared_devices) rules.allow("/dev/" + name, Access::use_device);
    rules.allow(box_.path(), Access::read);
    rules.allow(box_.scratch(), Access::change);
    rules.allow(command.input.get(), Access::read);  // for opening /dev/stdin
    return rules;
}

void Jail::clean() {
    if (!has_namespaces()) box_.renew_scratch();
    if (file_isolation() == FileIsolation::user_id) remove_stray_files(identity_.id);
}

}  // namespace judge::sandbox
