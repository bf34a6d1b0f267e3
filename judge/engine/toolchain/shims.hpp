#pragma once

#include "judge/engine/toolchain/layout.hpp"

namespace judge::toolchain {

/// Small files that do what a project's settings, or Windows, did on the author's machine.
struct Shims {
    /// To be put among the sources.
    std::vector<SourceFile> files;
    /// Why it cannot be built, as when two headers fit one name equally well.
    UserMessage defect;
};

/// For C and C++, a header wherever the compiler would look for one in vain: beside the file that quotes its
/// name, or for angle brackets in `.headers`, which the commands search after the system's folders.
/// For JavaScript that uses `import`, the `package.json` without which older Node.js refuses it.
Shims shims_for(const Layout& layout, const Language& language);

}  // namespace judge::toolchain
