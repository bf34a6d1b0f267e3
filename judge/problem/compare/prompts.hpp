#pragma once

#include "judge/common/base/text.hpp"

// A lead-in is wording that starts a line and ends with `:`, `?` or `>>`, or that asks for input in so many
// words. In the answer, only those that ask for input are prompts; the rest are labels, such as `Sum:`. In
// the output, every lead-in is a prompt unless the answer has it as a label.

namespace judge::compare {

std::string answer_without_prompts(std::string_view answer);

/// A request such as `Enter a number ` has no mark at its end, and what is printed next follows on its line.
/// So there may be a few ways to take it out. None of them looks at the answer to see where it ends.
Strings readings_without_prompts(std::string_view output, std::string_view answer);

}  // namespace judge::compare
