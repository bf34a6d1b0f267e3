#pragma once

#include "judge/common/base/user_message.hpp"

namespace judge::report {

/// The log and the notes on grades are stored and exported in English. This finds the message in such a line
/// again, so that a page can translate it. What it does not know stays as it is.
UserMessage recognize_phrase(const std::string& english);

}  // namespace judge::report
