#pragma once

#include <optional>
#include <string>

#include "judge/runner/sandbox/box.hpp"
#include "judge/runner/sandbox/cgroup.hpp"
#include "judge/runner/sandbox/landlock.hpp"
#include "judge/runner/sandbox/protection.hpp"
#include "judge/runner/sandbox/root_view.hpp"

namespace judge::sandbox {

/// What the spawner settles for a helper.
struct Site {
    Barrier barrier;
    std::string work_folder;
    Strings hidden;
    const CgroupRoots& cgroups;
};

/// The place where one command at a time runs: an identity, a box, cgroups and a view of the host.
/// A helper has one for each command of a run, and reuses them from run to run.
class Cell {
public:
    Cell(const Site& site, const std::string& name, const Identity& identity);

    Barrier barrier() const { return site_.barrier; }
    const Identity& identity() const { return identity_; }
    Cgroup& cgroup() { return cgroup_; }
    /// The scratch folder, as the program names it.
    std::string scratch_inside() const;
    /// Empty with namespaces, where only the keeper can reach it.
    os::Fd open_scratch() const;
    /// Whether the program can reach its toolchain only by passing through a folder that is closed to it.
    bool needs_passage() const { return needs_passage_; }

    /// In the helper, before the command.
    void prepare(const Command& command);
    /// In the keeper: moves into the scratch folder. Returns the rules for the program to enforce, if any.
    std::optional<LandlockRules> enter(const Command& command) const;
    /// In a keeper that has namespaces: replaces the scratch folder with a new one.
    void enter_again(const Command& command) const { RootView::renew_scratch(command.limits, identity_); }
    /// In the helper, once the command's processes have gone.
    void clean();

private:
    void change_toolchain(const Strings& toolchain);

    const Site& site_;
    std::string folder_;
    Identity identity_;
    Box box_;
    Cgroup cgroup_;
    std::optional<Strings> toolchain_;
    std::optional<RootView> root_;
    Strings readable_;
    bool needs_passage_ = false;
};

}  // namespace judge::sandbox
