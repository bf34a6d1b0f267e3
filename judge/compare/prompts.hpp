#pragma once

#include <string>

namespace judge::compare {

/// Takes the prompts out of both texts.
///
/// A lead-in is wording that starts a line and ends with `:`, `?` or `>>`, or a line that asks for input in
/// so many words. In the answer, only those that ask for input are prompts; the rest are labels, such as
/// `Sum:`. In the output, every lead-in is a prompt unless the answer has it as a label.
void remove_prompts(std::string& answer, std::string& output, bool may_change_answer);

}  // namespace judge::compare
