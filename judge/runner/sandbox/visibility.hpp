#pragma once

#include "judge/common/base/text.hpp"

namespace judge::sandbox {

/// The host's files that a command may read.
struct Visibility {
    /// Files, folders and links, none below another.
    Strings shown;
    /// Exceptions, each strictly below something shown and none below another.
    Strings masked;
};

/// The system's programs and libraries and `toolchain`, less whatever of `hidden` lies inside them.
/// A hidden folder that holds a toolchain, as a home folder does, does not hide that toolchain.
Visibility plan_visibility(const Strings& toolchain, const Strings& hidden);

/// The same files with no exceptions: each folder that holds something masked gives way to its other entries.
Strings without_masks(const Visibility& visibility);

/// Those of the paths that lie below no other.
Strings outermost(Strings paths);

/// Harmless devices that programs expect, as names below /dev.
inline constexpr const char* shared_devices[] = {"null", "zero", "full", "random", "urandom"};

}  // namespace judge::sandbox
