#pragma once

#include <utility>
#include <vector>

#include "judge/kit/random.hpp"
#include "judge/problem/model/input_syntax.hpp"

// Part of draw version 1: stored tests depend on every draw made here.

namespace judge::input {

enum class TreeShape { path, star, caterpillar, binary, broom, deep, random };
inline constexpr std::size_t tree_shape_count = 7;

using EdgeList = std::vector<std::pair<std::int64_t, std::int64_t>>;

/// Edges between nodes numbered from 0, built on a tree of this shape where they can be.
/// Such a graph must exist: see `edge_conditions`.
EdgeList draw_graph(kit::Random& random, const Edges& kind, std::int64_t nodes, std::int64_t count,
                    TreeShape shape);

/// What the numbers of nodes and edges must satisfy for a graph of this kind to exist.
std::vector<Expression> edge_conditions(const Edges& kind);

}  // namespace judge::input
