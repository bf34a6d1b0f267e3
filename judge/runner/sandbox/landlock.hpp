#pragma once

#include <cstdint>
#include <string>

#include "judge/common/os/fd.hpp"

namespace judge::sandbox {

/// The version of the kernel's Landlock interface, or 0 with `errno` set.
int landlock_version();

/// From this version on, Landlock keeps signals inside the sandbox.
inline constexpr int landlock_scopes_signals = 6;

/// Denies every access to files, but for those allowed.
class LandlockRules {
public:
    enum class Access { read, use_device, change };

    LandlockRules();

    /// Covers all that is below a folder. Passes over what is missing, a link or a pipe.
    void allow(const std::string& path, Access access) const;
    void allow(int descriptor, Access access) const;

    /// Allows the caller its own folder in /proc, and confines it. Safe between clone and exec.
    bool enforce() const;

private:
    bool add_rule(int descriptor, std::uint64_t rights) const;

    std::uint64_t handled_;
    os::Fd ruleset_;
};

}  // namespace judge::sandbox
