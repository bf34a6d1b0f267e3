#pragma once

#include <optional>
#include <string>

#include "judge/runner/sandbox/box.hpp"
#include "judge/runner/sandbox/cgroup.hpp"
#include "judge/runner/sandbox/landlock.hpp"
#include "judge/runner/sandbox/protection.hpp"
#include "judge/runner/sandbox/root_filesystem.hpp"

namespace judge::sandbox {

/// What the spawner passes to a supervisor.
struct JailConfig {
    FileIsolation file_isolation;
    std::string work_folder;
    Strings hidden;
    const CgroupRoots& cgroups;
};

/// The place where one command at a time runs: an identity, a box, cgroups and a view of the host.
/// A supervisor has one for each command of a run, and reuses them from run to run.
class Jail {
public:
    Jail(const JailConfig& config, const std::string& name, const Identity& identity);

    FileIsolation file_isolation() const { return config_.file_isolation; }
    bool has_namespaces() const { return file_isolation() == FileIsolation::namespaces; }
    const Identity& identity() const { return identity_; }
    Cgroup& cgroup() { return cgroup_; }
    /// The scratch folder, as the program names it.
    std::string scratch_inside() const;
    /// Empty with namespaces, where only the init process can reach it.
    os::Fd open_scratch() const;
    /// Whether the program can reach its toolchain only by passing through a folder that is closed to it.
    bool needs_dac_override() const { return needs_dac_override_; }

    /// In the supervisor, before the command.
    void prepare(const Command& command);
    /// In the init process: moves into the scratch folder. Returns any rules for the program to enforce.
    std::optional<LandlockRules> enter(const Command& command) const;
    /// In an init process that has namespaces: replaces the scratch folder with a new one.
    void enter_again(const Command& command) const {
        RootFilesystem::renew_scratch(command.limits, identity_);
    }
    /// In the supervisor, once the command's processes have gone.
    void clean();

private:
    void change_toolchain(const Strings& toolchain);

    const JailConfig& config_;
    std::string folder_;
    Identity identity_;
    Box box_;
    Cgroup cgroup_;
    std::optional<Strings> toolchain_;
    std::optional<RootFilesystem> root_;
    Strings readable_;
    bool needs_dac_override_ = false;
};

}  // namespace judge::sandbox
