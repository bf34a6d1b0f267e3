#pragma once

#include "judge/engine/toolchain/layout.hpp"
#include "judge/engine/toolchain/tool.hpp"

namespace judge::toolchain {

struct Placeholders {
    const Language& language;
    const Tool& tool;
    const Layout& layout;
    const std::optional<Signature>& function;
    /// What `{retry}` stands for.
    Strings extra_flags;

    /// Fills in one of a language's commands. `folder` is where that command sees the sources.
    Strings fill(const Strings& command, const std::string& folder) const;
};

}  // namespace judge::toolchain
