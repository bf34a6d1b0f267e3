#pragma once

#include <map>
#include <string>
#include <string_view>

namespace judge::fuzz {

/// Takes any bytes. It throws, or crashes, only if the judge is at fault.
using Target = void (*)(std::string_view);

/// By the name of each one's folder in `corpus`.
const std::map<std::string, Target>& targets();

}  // namespace judge::fuzz
