#pragma once

#include "judge/common/base/text.hpp"

namespace judge::doctor {

/// The argument that makes the `judge` program act as a probe, so that the doctor needs no compiler.
inline constexpr std::string_view probe_argument = "--doctor-probe";

/// What a probe prints when what it tried did not work.
inline constexpr std::string_view probe_refused = "refused";

/// Tries one bounded action, `arguments[0]`, on a target that the doctor made, `arguments[1]`.
int probe_main(const Strings& arguments);

}  // namespace judge::doctor
