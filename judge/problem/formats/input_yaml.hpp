#pragma once

#include <memory>

#include "judge/problem/formats/reader.hpp"
#include "judge/problem/model/input_syntax.hpp"

namespace judge::formats {

/// Reads an `input:` block, narrowed by a group's `where`, which may be null.
std::shared_ptr<InputSyntax> read_input(Reader& reader, const Node& block, const Node* where);

}  // namespace judge::formats
