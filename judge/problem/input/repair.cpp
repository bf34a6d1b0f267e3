#include "judge/problem/input/repair.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "judge/problem/input/constraints.hpp"
#include "judge/problem/input/sequences.hpp"

namespace judge::input {
namespace {

/// A repeated number becomes the lowest that is free.
void make_distinct(std::vector<Value>& values, std::int64_t low) {
    std::set<std::int64_t> used;
    for (Value& value : values) {
        while (!used.insert(value.number).second && low < INT64_MAX) value.number = low++;
    }
}

class Repairer {
public:
    Repairer(const InputSyntax& syntax, const Drop& drop)
        : constraints_(constraints_of(syntax)),
          drop_(drop),
          slots_(syntax.slot_count),
          owners_(syntax.slot_count) {}

    ShrinkTargets targets;
    /// How many elements may still be added.
    std::int64_t room = 0;

    void visit(const std::vector<Item>& items, Document& document) {
        for (std::size_t i = 0; i < items.size(); ++i)
            std::visit([&](const auto& form) { visit(form, document[i]); }, items[i].form);
    }

private:
    bool is_dropping(const Expression& expression) const {
        return drop_.size != nullptr && owners_[drop_.slot] == drop_.size &&
               contains(expression.slots_used(), drop_.slot);
    }

    template <class Elements>
    void fit(Elements& elements, const Expression& max) const {
        const auto wanted = static_cast<std::size_t>(std::max<std::int64_t>(0, max.floor(slots_)));
        if (elements.size() <= wanted) return;
        const auto first = elements.begin() + static_cast<std::ptrdiff_t>(
                                                  is_dropping(max) ? std::min(drop_.first, wanted) : wanted);
        elements.erase(first, first + static_cast<std::ptrdiff_t>(elements.size() - wanted));
    }

    /// With copies of the last element, or else of `first`.
    template <class Elements>
    void grow(Elements& elements, const Expression& min, const typename Elements::value_type& first,
              std::int64_t weight = 1) {
        for (const std::int64_t wanted = room > 0 ? min.ceiling(slots_) : 0;
             room > 0 && std::ssize(elements) < wanted; room -= weight)
            elements.push_back(elements.empty() ? first : typename Elements::value_type(elements.back()));
    }

    void visit_values(const Domain& domain, Value* begin, Value* end,
                      std::optional<std::size_t> sizes = std::nullopt) {
        const Bounds bounds = bounds_of(domain, slots_);
        const bool renumbers = drop_.renumbers && !domain.is_string() && is_dropping(domain.range.high);
        for (Value* value = begin; value != end; ++value) {
            if (domain.is_string()) fit(value->text, domain.range.high);
            if (domain.is_string()) grow(value->text, domain.range.low, domain.characters.back());
            const std::int64_t first = renumbers ? bounds.low + static_cast<std::int64_t>(drop_.first) : 0;
            if (renumbers && value->number > first)
                value->number = std::max(first, value->number - drop_.count);
            value->number = domain.is_string() ? std::ssize(value->text)
                                               : std::max(bounds.low, std::min(bounds.high, value->number));
            targets.numbers.push_back({value, bounds, &domain, sizes});
        }
    }

    void visit_row(const Line& line, Row& row) {
        for (std::size_t i = 0; i < line.fields.size(); ++i) {
            const Field& field = line.fields[i];
            const bool is_size =
                constraints_[field.slot].is_size && field.domain.kind == Domain::Kind::integer;
            visit_values(field.domain, &row.values[i], &row.values[i] + 1,
                         is_size ? std::optional(field.slot) : std::nullopt);
            slots_[field.slot] = row.values[i].number;
            owners_[field.slot] = &row.values[i];
        }
    }

    void visit(const Line& line, Part& part) { visit_row(line, part.rows[0]); }

    void visit(const List& list, Part& part) {
        std::vector<Value>& values = part.rows[0].values;
        fit(values, list.length.high);
        const std::size_t had = values.size();
        grow(values, list.length.low, {});
        if (list.is_distinct && had < values.size()) make_distinct(values, bounds_of(list.of, slots_).low);
        if (list.order != Order::any)
            arrange(values, list.order == Order::rising ? Arrangement::rising : Arrangement::falling);
        if (!list.length.is_exact) targets.sequences.push_back({&values});
        visit_values(list.of, values.data(), values.data() + values.size());
        slots_[list.slot] = std::ssize(values);
    }

    void visit(const Grid& grid, Part& part) {
        fit(part.rows, grid.rows.high);
        grow(part.rows, grid.rows.low, {}, part.rows.empty() ? 1 : 1 + std::ssize(part.rows[0].values));
        if (!grid.rows.is_exact) targets.sequences.push_back({nullptr, &part.rows});
        if (!grid.columns.is_exact) targets.sequences.push_back({nullptr, &part.rows, true});
        for (Row& row : part.rows) {
            fit(row.values, grid.columns.high);
            grow(row.values, grid.columns.low, {});
            visit_values(grid.of, row.values.data(), row.values.data() + row.values.size());
        }
        slots_[grid.slot] = std::ssize(part.rows);
    }

    void visit(const Lines& lines, Part& part) {
        fit(part.rows, lines.count.high);
        if (room > 0) grow(part.rows, lines.count.low, {std::vector<Value>(lines.shapes[0].fields.size())});
        if (!lines.count.is_exact) targets.sequences.push_back({nullptr, &part.rows});
        for (Row& row : part.rows) visit_row(lines.shapes[row.shape], row);
    }

    /// A dropped node merges into a neighbour, if it has one, which keeps a tree a tree.
    void drop_nodes(const Edges& edges, std::vector<Row>& rows) const {
        const std::int64_t first =
            edges.first_node + std::min(static_cast<std::int64_t>(drop_.first), edges.nodes.floor(slots_));
        const auto is_dropped = [&](std::int64_t node) {
            return node >= first && node < first + drop_.count;
        };
        std::map<std::int64_t, std::int64_t> merged_into;
        const auto survivor = [&](std::int64_t node) {
            std::int64_t last = node;
            while (merged_into.contains(last)) last = merged_into[last];
            while (node != last) node = std::exchange(merged_into[node], last);
            return last;
        };
        std::erase_if(rows, [&](const Row& row) {
            const std::int64_t from = survivor(row.values[0].number);
            const std::int64_t to = survivor(row.values[1].number);
            if (from != to && (is_dropped(from) || is_dropped(to)))
                merged_into[is_dropped(to) ? to : from] = is_dropped(to) ? from : to;
            return is_dropped(from) || is_dropped(to);
        });
        for (Row& row : rows) {
            for (Value* end : {row.values.data(), &row.values[1]}) {
                end->number = survivor(end->number);
                if (end->number >= first) end->number -= drop_.count;
            }
        }
    }

    void visit(const Edges& edges, Part& part) {
        if (is_dropping(edges.nodes)) drop_nodes(edges, part.rows);
        fit(part.rows, edges.edges);
        // Each new edge goes on with a path, which keeps a tree a tree.
        for (; room > 0 && std::ssize(part.rows) < edges.edges.floor(slots_); --room) {
            const std::int64_t node = edges.first_node + std::ssize(part.rows);
            part.rows.push_back({{{node}, {node + 1}}});
            if (edges.weight) part.rows.back().values.emplace_back();
        }
        // Edges that went with their nodes lower the stated number of edges.
        const auto counters = edges.edges.slots_used();
        const std::int64_t lost = edges.edges.floor(slots_) - std::ssize(part.rows);
        if (lost > 0 && !edges.is_tree && counters.size() == 1 && owners_[counters[0]] != nullptr)
            slots_[counters[0]] = owners_[counters[0]]->number -= lost;
        static const Domain node;
        for (Row& row : part.rows) {
            for (Value* end : {row.values.data(), &row.values[1]})
                targets.numbers.push_back(
                    {end, {edges.first_node, edges.nodes.floor(slots_) - 1 + edges.first_node}, &node});
            if (edges.weight) visit_values(*edges.weight, &row.values[2], &row.values[2] + 1);
        }
    }

    void visit(const Require&, Part&) {}

    void visit(const Repeat& repeat, Part& part) {
        fit(part.cases, repeat.count);
        if (!part.cases.empty()) grow(part.cases, repeat.count, {}, 100);
        for (Document& inner : part.cases) visit(repeat.items, inner);
    }

    const std::vector<SlotConstraints> constraints_;
    const Drop& drop_;
    Slots slots_;
    std::vector<Value*> owners_;
};

}  // namespace

ShrinkTargets repair(const InputSyntax& syntax, Document& document, const Drop& drop) {
    Repairer repairer(syntax, drop);
    repairer.visit(syntax.items, document);
    return std::move(repairer.targets);
}

void repair_and_grow(const InputSyntax& syntax, Document& document) {
    const Drop none;
    Repairer repairer(syntax, none);
    repairer.room = 20'000;
    repairer.visit(syntax.items, document);
}

}  // namespace judge::input
