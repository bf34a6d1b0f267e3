#pragma once

#include "judge/problem/formats/reader.hpp"
#include "judge/problem/model/problem.hpp"

namespace judge::formats {

std::optional<OutputValidator> read_output_validator(Reader& reader, const Node* node,
                                                     const std::string& path_key);

/// Reads what task types share: `checker`, `passes`, `files` and `include`. The languages have been read.
void read_options(Reader& reader, const Node& root, Problem& problem);
/// Once the task type has read its keys too.
void check_options(Reader& reader, const Node& root, const Problem& problem);

}  // namespace judge::formats
