#include "tests/bench/uniform.hpp"

#include <algorithm>

#include "judge/problem/input/graphs.hpp"
#include "judge/problem/input/parse.hpp"
#include "judge/problem/input/sequences.hpp"

namespace judge::bench {
namespace {

using namespace input;

/// Throws Invalid where the values so far leave no way on.
struct UniformDrawer {
    kit::Random& random;
    Slots slots;

    Document make(const std::vector<Item>& items) {
        Document document;
        for (const Item& item : items)
            document.push_back(std::visit([&](const auto& form) { return make(form); }, item.form));
        return document;
    }

    std::int64_t number(Bounds bounds) {
        if (bounds.low > bounds.high) throw Invalid(0, "an empty range");
        return random.between(bounds.low, bounds.high);
    }

    Value value(const Domain& domain) {
        Value made{number(bounds_of(domain, slots))};
        while (domain.is_string() && std::ssize(made.text) < made.number)
            made.text += domain.characters[random.index_below(domain.characters.size())];
        return made;
    }

    Row values(const Domain& domain, std::int64_t count) {
        Row row;
        while (std::ssize(row.values) < count) row.values.push_back(value(domain));
        return row;
    }

    Part make(const Line& line) {
        Row row;
        for (const Field& field : line.fields)
            slots[field.slot] = row.values.emplace_back(value(field.domain)).number;
        return {{row}};
    }

    Part make(const List& list) {
        Row row = values(list.of, slots[list.slot] = number(bounds_of(list.length, slots)));
        if (list.is_distinct && !list.of.is_string()) {
            const auto numbers =
                draw_distinct(random, row.values.size(), bounds_of(list.of, slots), Spread::uniform);
            for (std::size_t at = 0; at < numbers.size(); ++at) row.values[at].number = numbers[at];
        }
        if (list.order != Order::any)
            arrange(row.values, list.order == Order::rising ? Arrangement::rising : Arrangement::falling);
        return {{row}};
    }

    Part make(const Grid& grid) {
        Part part;
        slots[grid.slot] = grid.rows.low.floor(slots);
        while (std::ssize(part.rows) < slots[grid.slot])
            part.rows.push_back(values(grid.of, grid.columns.low.floor(slots)));
        return part;
    }

    Part make(const Lines& lines) {
        Part part;
        for (const std::int64_t count = number(bounds_of(lines.count, slots));
             std::ssize(part.rows) < count;) {
            const std::size_t shape = random.index_below(lines.shapes.size());
            Row row = make(lines.shapes[shape]).rows[0];
            row.shape = shape;
            if (std::ranges::all_of(lines.conditions[shape],
                                    [&](const Expression& one) { return one.holds(slots); }))
                part.rows.push_back(row);
        }
        return part;
    }

    Part make(const Edges& edges) {
        for (const Expression& condition : edge_conditions(edges)) make(Require{condition});
        Part part;
        for (const auto& [from, to] : draw_graph(random, edges, edges.nodes.floor(slots),
                                                 edges.edges.floor(slots), TreeShape::random)) {
            part.rows.push_back({{{from + edges.first_node}, {to + edges.first_node}}});
            if (edges.weight) part.rows.back().values.push_back(value(*edges.weight));
        }
        return part;
    }

    Part make(const Require& require) const {
        if (!require.condition.holds(slots)) throw Invalid(0, require.condition.text());
        return {};
    }

    Part make(const Repeat& repeat) {
        Part part;
        while (std::ssize(part.cases) < repeat.count.floor(slots)) part.cases.push_back(make(repeat.items));
        return part;
    }
};

}  // namespace

std::string draw_uniformly(const InputSyntax& syntax, kit::Random& random) {
    for (int tries = 0;; ++tries) {
        try {
            const std::string text =
                render(syntax, UniformDrawer{random, Slots(syntax.slot_count)}.make(syntax.items));
            return render(syntax, parse(syntax, text).document);
        } catch (const Invalid&) {
            if (tries == 10'000) throw;
        }
    }
}

}  // namespace judge::bench
