#include "judge/problem/input/edge_rules.hpp"

#include <algorithm>
#include <numeric>

namespace judge::input {
namespace {

using Ends = std::vector<std::pair<std::size_t, std::size_t>>;

/// Numbers the nodes that occur from 0, so that memory follows the edges and not the stated number of nodes.
Ends compact_ends(const std::vector<Row>& rows, std::size_t& distinct) {
    std::vector<std::int64_t> nodes;
    for (const Row& row : rows) nodes.insert(nodes.end(), {row.values[0].number, row.values[1].number});
    std::ranges::sort(nodes);
    nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
    distinct = nodes.size();
    const bool has_no_gaps =
        nodes.empty() || nodes.back() - nodes.front() + 1 == static_cast<std::int64_t>(distinct);
    const auto index_of = [&](const Value& node) -> std::size_t {
        return has_no_gaps ? node.number - nodes.front()
                           : std::ranges::lower_bound(nodes, node.number) - nodes.begin();
    };
    Ends ends;
    for (const Row& row : rows) ends.emplace_back(index_of(row.values[0]), index_of(row.values[1]));
    return ends;
}

std::optional<BrokenEdge> check_simple(const Ends& ends, bool is_directed) {
    std::vector<std::pair<Ends::value_type, std::size_t>> sorted;
    for (std::size_t row = 0; row < ends.size(); ++row) {
        auto [from, to] = ends[row];
        if (from == to) return BrokenEdge{row, "this edge joins a node to itself"};
        if (!is_directed && from > to) std::swap(from, to);
        sorted.push_back({{from, to}, row});
    }
    std::ranges::sort(sorted);
    for (std::size_t i = 1; i < sorted.size(); ++i) {
        if (sorted[i].first == sorted[i - 1].first)
            return BrokenEdge{sorted[i].second, "this edge repeats an earlier one"};
    }
    return std::nullopt;
}

bool has_directed_cycle(const Ends& ends, std::size_t nodes) {
    std::vector<std::vector<std::size_t>> targets(nodes);
    std::vector<std::size_t> incoming(nodes);
    for (const auto& [from, to] : ends) {
        targets[from].push_back(to);
        ++incoming[to];
    }
    std::vector<std::size_t> freed;
    for (std::size_t node = 0; node < nodes; ++node) {
        if (incoming[node] == 0) freed.push_back(node);
    }
    for (std::size_t next = 0; next < freed.size(); ++next) {
        for (const std::size_t target : targets[freed[next]]) {
            if (--incoming[target] == 0) freed.push_back(target);
        }
    }
    return freed.size() < nodes;
}

}  // namespace

std::optional<BrokenEdge> check_edges(const Edges& edges, std::int64_t nodes, const std::vector<Row>& rows) {
    std::size_t distinct = 0;
    const Ends ends = compact_ends(rows, distinct);
    const bool is_forest = edges.is_acyclic && !edges.is_directed;
    if (edges.is_simple && !is_forest) {
        if (auto broken = check_simple(ends, edges.is_directed)) return broken;
    }
    std::vector<std::size_t> parent(distinct);
    std::iota(parent.begin(), parent.end(), 0);
    const auto find = [&](std::size_t node) {
        while (parent[node] != node) node = parent[node] = parent[parent[node]];
        return node;
    };
    std::int64_t components = nodes;
    for (std::size_t row = 0; row < ends.size(); ++row) {
        const std::size_t from = find(ends[row].first);
        const std::size_t to = find(ends[row].second);
        if (from == to && is_forest) return BrokenEdge{row, "this edge closes a cycle"};
        components -= from == to ? 0 : 1;
        parent[from] = to;
    }
    if (edges.is_connected && components > 1) return BrokenEdge{0, "the graph is not connected"};
    if (edges.is_acyclic && edges.is_directed && has_directed_cycle(ends, distinct))
        return BrokenEdge{0, "the graph has a cycle"};
    return std::nullopt;
}

}  // namespace judge::input
