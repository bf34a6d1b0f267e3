#pragma once

#include "judge/problem/formats/reader.hpp"
#include "judge/problem/formats/task_type_reader.hpp"
#include "judge/problem/model/problem.hpp"

namespace judge::formats {

/// Reads `samples`, `tests`, `random`, `generate` and the tree of `groups` into a problem whose other keys
/// have been read. `hardened` are folders of further inputs by group; the first is the problem's own.
void read_groups(Reader& reader, const Node& root, const Strings& hardened, const TaskTypeReader& type,
                 Problem& problem);

}  // namespace judge::formats
