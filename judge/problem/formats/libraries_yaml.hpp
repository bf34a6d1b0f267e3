#pragma once

#include "judge/problem/formats/reader.hpp"
#include "judge/problem/model/problem.hpp"

namespace judge::formats {

/// Gives the problem's languages their `libraries`, and Java any jar of `include`. Its reference, included
/// files and choice of languages have been read.
void read_libraries(Reader& reader, const Node* node, Problem& problem);

}  // namespace judge::formats
