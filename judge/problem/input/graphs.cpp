#include "judge/problem/input/graphs.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <tuple>

namespace judge::input {
namespace {

using kit::Lean;

/// Each edge runs from a node's parent, which has a lower number, to the node.
EdgeList draw_tree(kit::Random& random, std::int64_t nodes, TreeShape shape) {
    const std::int64_t spine =
        random.between(std::max<std::int64_t>(1, nodes / 3), std::max<std::int64_t>(1, nodes * 2 / 3));
    const auto parent_of = [&](std::int64_t node) -> std::int64_t {
        switch (shape) {
            case TreeShape::path: return node - 1;
            case TreeShape::star: return 0;
            case TreeShape::caterpillar: return node < spine ? node - 1 : random.between(0, spine - 1);
            case TreeShape::binary: return (node - 1) / 2;
            case TreeShape::broom: return std::min(node, spine) - 1;
            case TreeShape::deep: return random.between(std::max<std::int64_t>(0, node - 4), node - 1);
            default: return random.between(0, node - 1);
        }
    };
    EdgeList edges;
    for (std::int64_t node = 1; node < nodes; ++node) edges.emplace_back(parent_of(node), node);
    return edges;
}

void add_further_edges(kit::Random& random, const Edges& kind, std::int64_t nodes, std::size_t count,
                       EdgeList& edges) {
    const bool runs_upward = kind.is_acyclic || !kind.is_directed;
    std::set<EdgeList::value_type> used;
    if (kind.is_simple) used.insert(edges.begin(), edges.end());
    // Too dense to find free pairs by chance.
    if (kind.is_simple && Wide{nodes} * (nodes - 1) < Wide{count} * 6) {
        EdgeList free;
        for (std::int64_t from = 0; from < nodes; ++from) {
            for (std::int64_t to = runs_upward ? from + 1 : 0; to < nodes; ++to) {
                if (from != to && !used.contains({from, to})) free.emplace_back(from, to);
            }
        }
        random.shuffle(free);
        edges.insert(edges.end(), free.begin(),
                     free.begin() + static_cast<std::ptrdiff_t>(count - edges.size()));
        return;
    }
    const Lean lean = random.chance(1, 3) ? Lean::small : Lean::uniform;
    while (edges.size() < count) {
        std::int64_t from = random.between(0, nodes - 1, lean);
        std::int64_t to = random.between(0, nodes - 1);
        if (!kind.is_simple && random.chance(1, 12)) to = from;
        if (!kind.is_simple && !edges.empty() && random.chance(1, 12))
            std::tie(from, to) = edges[random.index_below(edges.size())];
        if (runs_upward && from > to) std::swap(from, to);
        if (from == to && (kind.is_simple || kind.is_acyclic)) continue;
        if (!kind.is_simple || used.emplace(from, to).second) edges.emplace_back(from, to);
    }
}

void relabel(kit::Random& random, std::int64_t nodes, EdgeList& edges) {
    std::vector<std::int64_t> labels(nodes);
    std::iota(labels.begin(), labels.end(), 0);
    const std::size_t manner = random.index_below(4);
    if (manner == 1) std::ranges::reverse(labels);
    if (manner >= 2) random.shuffle(labels);
    for (auto& [from, to] : edges) std::tie(from, to) = std::pair(labels[from], labels[to]);
}

}  // namespace

EdgeList draw_graph(kit::Random& random, const Edges& kind, std::int64_t nodes, std::int64_t count,
                    TreeShape shape) {
    const bool is_forest = kind.is_acyclic && !kind.is_directed;
    EdgeList edges;
    if (kind.is_connected || is_forest || random.chance(1, 2)) {
        edges = draw_tree(random, nodes, shape);
        if (std::ssize(edges) > count) {
            if (random.chance(1, 2)) random.shuffle(edges);
            edges.resize(count);
        }
    }
    if (std::ssize(edges) < count) add_further_edges(random, kind, nodes, count, edges);
    relabel(random, nodes, edges);
    if (random.chance(3, 4)) {
        random.shuffle(edges);
        for (auto& [from, to] : edges) {
            if (!kind.is_directed && random.chance(1, 2)) std::swap(from, to);
        }
    }
    return edges;
}

std::vector<Expression> edge_conditions(const Edges& kind) {
    using enum Expression::Operator;
    const auto make = Expression::combine;
    const Expression tree_size = make(subtract, kind.nodes, 1);
    std::vector<Expression> conditions{make(at_most, 0, kind.edges), make(at_most, 0, kind.nodes)};
    conditions.push_back(
        make(either, make(equal, kind.edges, 0), make(at_most, kind.is_acyclic ? 2 : 1, kind.nodes)));
    if (kind.is_connected) conditions.push_back(make(at_most, tree_size, kind.edges));
    if (kind.is_acyclic && !kind.is_directed)
        conditions.push_back(make(at_most, kind.edges, make(maximum, tree_size, 0)));
    if (kind.is_simple) {
        const int ways = kind.is_directed && !kind.is_acyclic ? 1 : 2;
        conditions.push_back(
            make(at_most, make(multiply, kind.edges, ways), make(multiply, kind.nodes, tree_size)));
    }
    return conditions;
}

}  // namespace judge::input
