#pragma once

#include "judge/kit/random.hpp"
#include "judge/problem/input/value_features.hpp"

// Part of draw version 2: stored tests depend on every draw and feature here.
// A grid of a few symbols is often a map or a board, with paths, regions and full lines. Cells are row after
// row.

namespace judge::input {

/// One symbol is ground, with walls at random or with a winding way from the first cell to the last. A square
/// may have full lines instead.
std::vector<std::int64_t> draw_map(kit::Random& random, Bounds symbols, std::int64_t rows,
                                   std::int64_t columns);

void note_map(const Place& place, Numbers cells, std::int64_t columns);

}  // namespace judge::input
