#pragma once

#include <optional>
#include <string>

#include "judge/problem/input/document.hpp"

namespace judge::input {

struct BrokenEdge {
    std::size_t row = 0;
    std::string rule;
};

/// Checks that rows whose ends are all valid nodes make the kind of graph that `edges` describes.
std::optional<BrokenEdge> check_edges(const Edges& edges, std::int64_t nodes, const std::vector<Row>& rows);

}  // namespace judge::input
