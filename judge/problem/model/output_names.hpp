#pragma once

#include "judge/problem/model/problem.hpp"

namespace judge {

/// In an output-only problem, the tests that a file of this name could be the output of: the best fits.
/// `tests/03` is `03.out`, `output3.txt` or `99990001_3.ans`, in any folder.
std::vector<std::size_t> tests_named_by(const Problem& problem, std::string_view path);

}  // namespace judge
