#include "judge/problem/input/constraints.hpp"

#include "judge/problem/input/graphs.hpp"

namespace judge::input {
namespace {

using Operator = Expression::Operator;
constexpr auto combine = Expression::combine;

class Collector {
public:
    explicit Collector(std::size_t slot_count) : slots(slot_count) {}

    std::vector<SlotConstraints> slots;

    void add(const std::vector<Item>& items) {
        for (const Item& item : items) std::visit([&](const auto& form) { add(form); }, item.form);
    }

private:
    void add(const Line& line) {
        for (const Field& field : line.fields) {
            condition(combine(Operator::at_most, field.domain.range.low, field.domain.range.high));
            if (field.domain.is_string()) cost(field.domain.range.low);
        }
    }

    void add(const List& list) {
        cost(list.length.low);
        size(list.length.high);
        values(list.of);
        if (!list.is_distinct || list.of.is_string()) return;
        const Expression width = combine(Operator::subtract, list.of.range.high, list.of.range.low);
        const Expression steps = combine(Operator::multiply, width, power_of_ten(list.of.decimals));
        condition(combine(Operator::at_most, list.length.low, combine(Operator::add, steps, 1)));
    }

    void add(const Grid& grid) {
        cost(combine(Operator::multiply, grid.rows.low, grid.columns.low));
        values(grid.of);
    }

    void add(const Lines& lines) {
        cost(lines.count.low);
        for (std::size_t shape = 0; shape < lines.shapes.size(); ++shape) {
            const std::vector<Field>& fields = lines.shapes[shape].fields;
            for (const Field& field : fields) values(field.domain, fields.front().slot);
            for (const Expression& stated : lines.conditions[shape]) {
                // One that uses none of the line's own values must not rule out an input with no such lines.
                const auto used = stated.slots_used();
                if (!used.empty() && used.back() >= fields.front().slot) condition(stated);
            }
        }
    }

    void add(const Edges& edges) {
        cost(edges.nodes);
        cost(edges.edges);
        const auto nodes = edges.nodes.slots_used();
        if (edges.edges.operation() == Operator::name &&
            (nodes.empty() || nodes.back() < edges.edges.slots_used()[0]))
            slots[edges.edges.slots_used()[0]].edges_among = edges.nodes;
        for (const Expression& implied : edge_conditions(edges)) condition(implied);
    }

    void add(const Require& require) { condition(require.condition); }

    void add(const Repeat& repeat) {
        cost(repeat.count);
        for (const std::size_t slot : repeat.count.slots_used()) slots[slot].counts_cases = true;
        add(repeat.items);
    }

    void condition(const Expression& expression) {
        if (const auto used = expression.slots_used(); !used.empty())
            slots[used.back()].conditions.push_back(expression);
    }

    void values(const Domain& domain, std::size_t first_own_slot = SIZE_MAX) {
        for (const std::size_t slot : domain.range.high.slots_used())
            slots[slot].bounds_values |= slot < first_own_slot;
    }

    void size(const Expression& expression) {
        for (const std::size_t slot : expression.slots_used()) slots[slot].is_size = true;
    }

    void cost(const Expression& expression) {
        size(expression);
        if (const auto used = expression.slots_used(); !used.empty())
            slots[used.back()].costs.push_back(expression);
    }
};

}  // namespace

std::vector<SlotConstraints> constraints_of(const InputSyntax& syntax) {
    Collector collector(syntax.slot_count);
    collector.add(syntax.items);
    return std::move(collector.slots);
}

}  // namespace judge::input
