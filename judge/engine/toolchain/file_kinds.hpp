#pragma once

#include <string>
#include <string_view>

#include "judge/common/base/user_message.hpp"

namespace judge::toolchain {

/// What a file is, by its first bytes, if it is a kind that people hand in by mistake: "a PDF document".
/// Empty for anything else.
UserMessage wrong_file_kind(std::string_view bytes);

bool is_linux_executable(std::string_view bytes);

/// The name of the program on a `#!` line, looking past `env`. Empty if there is no such line.
std::string interpreter_of(std::string_view bytes);

}  // namespace judge::toolchain
