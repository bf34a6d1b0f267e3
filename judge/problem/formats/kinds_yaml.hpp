#pragma once

#include "judge/problem/formats/reader.hpp"
#include "judge/problem/model/problem.hpp"

namespace judge::formats {

/// Reads what makes a problem of another kind than the standard one: `checker`, `interactor`, `passes`,
/// `output_only`, `files` and `include`. The problem's languages and function have been read.
void read_kind(Reader& reader, const Node& root, Problem& problem);

}  // namespace judge::formats
