#pragma once

#include "judge/engine/toolchain/sources.hpp"

namespace judge::toolchain {

/// The language's advice that fits the submission's own files and the compiler's words; each is one line.
UserMessage advice_on_build(const Sources& sources, std::string_view messages);

/// Its advice for a program that failed with this on standard error. It quotes nothing, and may be empty.
UserMessage advice_on_crash(const Language& language, std::string_view errors);

inline UserMessage printed_not_returned() {
    return tr("the answer was printed, not returned; the function has to return it");
}

}  // namespace judge::toolchain
