#include "judge/runner/sandbox/cell.hpp"

#include <unistd.h>

#include <algorithm>

#include <fcntl.h>
#include "judge/common/os/folders.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::sandbox {
namespace {

/// With a user id as the only barrier, a program can write wherever everybody can.
void remove_litter(uid_t owner) {
    for (const char* folder : {"/tmp", "/var/tmp", "/dev/shm", "/dev/mqueue", "/run/lock"}) {
        for (const std::string& name : os::names_in(folder)) {
            const std::string path = os::resolve(folder, name);
            struct stat status {};
            if (lstat(path.c_str(), &status) == 0 && status.st_uid == owner) os::remove_tree(path);
        }
    }
}

std::string make_cell_folder(const std::string& path) {
    os::make_folders(path + "/root");
    return path;
}

}  // namespace

Cell::Cell(const Site& site, const std::string& name, const Identity& identity)
    : site_(site),
      folder_(make_cell_folder(site.work_folder + "/" + name)),
      identity_(identity),
      box_(folder_ + "/box", identity),
      cgroup_(site.cgroups, name) {}

std::string Cell::scratch_inside() const {
    if (barrier() != Barrier::namespaces) return box_.scratch();
    return std::string(box_in_root) + "/" + std::string(scratch_name);
}

os::Fd Cell::open_scratch() const {
    return barrier() == Barrier::namespaces ? os::Fd() : os::open(box_.scratch(), O_RDONLY | O_DIRECTORY);
}

void Cell::prepare(const Command& command) {
    box_.show(command.folders);
    if (command.toolchain != toolchain_) change_toolchain(command.toolchain);
}

void Cell::change_toolchain(const Strings& toolchain) {
    if (barrier() == Barrier::namespaces) {
        root_.reset();
        root_.emplace(folder_ + "/root", plan_visibility(toolchain, site_.hidden), box_.path());
    } else if (barrier() == Barrier::landlock) {
        readable_ = without_masks(plan_visibility(toolchain, site_.hidden));
        needs_passage_ = identity_.is_separate && !(strangers_can_reach(folder_) &&
                                                    std::ranges::all_of(toolchain, strangers_can_reach));
    }
    toolchain_ = toolchain;
}

std::optional<LandlockRules> Cell::enter(const Command& command) const {
    if (root_) {
        root_->enter(command.limits, identity_);
        return std::nullopt;
    }
    os::check(chdir(box_.scratch().c_str()), "cannot enter the scratch folder");
    if (barrier() != Barrier::landlock) return std::nullopt;

    using Access = LandlockRules::Access;
    LandlockRules rules;
    for (const std::string& path : readable_) rules.allow(path, Access::read);
    for (const std::string name : shared_devices) rules.allow("/dev/" + name, Access::use_device);
    rules.allow(box_.path(), Access::read);
    rules.allow(box_.scratch(), Access::change);
    rules.allow(command.input.get(), Access::read);  // for opening /dev/stdin
    return rules;
}

void Cell::clean() {
    if (barrier() != Barrier::namespaces) box_.renew_scratch();
    if (barrier() == Barrier::user_id) remove_litter(identity_.id);
}

}  // namespace judge::sandbox
