#pragma once

#include <vector>

namespace judge::sandbox {

/// Closes every other descriptor. For a fresh process, whose inherited owners of them never run again.
void close_all_but(std::vector<int> kept);

}  // namespace judge::sandbox
