#pragma once

#include <optional>
#include <string>

#include "judge/model/signature.hpp"
#include "judge/toolchain/sources.hpp"

namespace judge::toolchain {

/// Sources under the names that the compiler will see.
struct Layout {
    std::vector<SourceFile> files;
    /// The files to name on the compiler's command line.
    Strings compiled;
    /// The file, and for Java the class, where the program starts or the function is defined.
    std::string entry;
    std::string main_class;
    /// Why it cannot be built. It becomes a compile error.
    std::string defect;
};

/// A lone file gets a fixed name, so that neither its own (`random.py`, `-x.c`) nor renaming it can matter.
Layout lay_out(const Sources& sources, const std::optional<Signature>& function);

}  // namespace judge::toolchain
