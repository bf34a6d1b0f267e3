#pragma once

#include "judge/common/base/user_message.hpp"
#include "judge/problem/model/signature.hpp"

namespace judge::task_types {

/// Empty if `input` has one JSON value of the right type on a line for each parameter.
/// Otherwise a driver would fail on it, and the failure would look like the program's.
UserMessage check_arguments(const Signature& function, std::string_view input);

}  // namespace judge::task_types
