#pragma once

#include "judge/engine/toolchain/sources.hpp"
#include "judge/problem/model/signature.hpp"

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
    UserMessage defect;
    /// What to make a warm start from, in place of the language's own choice.
    std::string warm_start;
};

/// Adds the problem's own files to a submission. They win where names collide. A lone file becomes
/// `solution`, unless they know it by the name that it has.
Sources with_included(Sources sources, const std::vector<SourceFile>& included);

/// A lone file gets a fixed name, so that neither its own (`random.py`, `-x.c`) nor renaming it can matter.
Layout lay_out(const Sources& sources, const std::optional<Signature>& function);

/// Whether a program could start from this source: it defines `main`, or the problem's function.
/// In an interpreted language, any source can start a whole program.
bool can_start(std::string_view source, const Language& language, const std::optional<Signature>& function);

}  // namespace judge::toolchain
