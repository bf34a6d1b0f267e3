#pragma once

#include <functional>

#include "judge/problem/formats/reader.hpp"
#include "judge/problem/model/problem.hpp"

namespace judge::formats {

/// Gives the input syntax, narrowed by a group's `where`.
using NarrowInput = std::function<std::shared_ptr<const InputSyntax>(const Node& where)>;

/// Reads `samples`, `tests`, `random`, `generate` and the tree of `groups` into a problem whose other keys
/// have been read. `hardened` are folders of further inputs by group; the first is the problem's own.
void read_groups(Reader& reader, const Node& root, const Strings& hardened, const NarrowInput& narrow,
                 Problem& problem);

}  // namespace judge::formats
