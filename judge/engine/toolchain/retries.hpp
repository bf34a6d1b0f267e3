#pragma once

#include <functional>

#include "judge/engine/toolchain/compiler.hpp"

namespace judge::toolchain {

/// What a build needs beyond the language's own flags.
struct ExtraFlags {
    Strings compile;
    Strings run;
    bool uses_cp949 = false;
};

struct Attempt {
    ExtraFlags extra;
    Compiled compiled;
};

/// Compiles with `extra`, and again with more for as long as one of the language's retries answers what the
/// compiler said. Returns the attempt that got furthest. Text may be stored in CP949 only if `allows_cp949`.
/// Under `-Werror` or `-pedantic-errors` there is only one attempt.
Attempt compile_with_retries(const Language& language, const ExtraFlags& extra, bool allows_cp949,
                             const std::function<Compiled(const Strings& flags)>& compile_with);

}  // namespace judge::toolchain
