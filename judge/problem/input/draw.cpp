#include "judge/problem/input/draw.hpp"

#include <algorithm>
#include <set>
#include <unordered_set>

#include "judge/problem/input/call_mix.hpp"
#include "judge/problem/input/chooser.hpp"
#include "judge/problem/input/graphs.hpp"
#include "judge/problem/input/maps.hpp"
#include "judge/problem/input/min_input_size.hpp"
#include "judge/problem/input/related_values.hpp"

// Stored tests depend on every draw made here. A better way of drawing is a new `draw:` version.

namespace judge::input {
namespace {

using kit::Lean;

/// The most values of all attempts together.
constexpr std::int64_t max_effort = 10 * max_drawn_values;
/// A case takes the memory of about this many values.
constexpr std::int64_t weight_of_case = 4;
constexpr std::int64_t effort_of_attempt = 12;

DrawProfile profile_of(int ordinal) {
    constexpr Lean lowest = Lean::lowest;
    constexpr Lean highest = Lean::highest;
    switch (ordinal) {
        case 1: return {lowest, lowest, Spread::lowest, Arrangement::as_drawn};
        case 2: return {highest, lowest, Spread::highest, Arrangement::as_drawn};
        case 3: return {highest, lowest, Spread::uniform, Arrangement::as_drawn};
        case 4: return {highest, highest, Spread::edges, Arrangement::as_drawn};
        case 5: return {highest, lowest, Spread::lowest, Arrangement::as_drawn};
        case 6: return {lowest, highest, Spread::highest, Arrangement::as_drawn};
        case 7: return {highest, lowest, Spread::one_sided, Arrangement::rising};
        case 8: return {highest, lowest, Spread::uniform, Arrangement::falling};
        case low_high_ordinal:
        case high_low_ordinal: return {highest, lowest, Spread::highest, Arrangement::as_drawn};
        case scattered_ordinal: return {highest, lowest, Spread::scattered, Arrangement::as_drawn};
        default: return {};
    }
}

/// One attempt at a document. Throws DeadEnd.
class Drawer {
public:
    Drawer(const InputSyntax& syntax, const std::vector<SlotConstraints>& constraints, kit::Random& random,
           const DrawProfile& profile, int ordinal, std::int64_t& effort)
        : syntax_(syntax),
          constraints_(constraints),
          random_(random),
          profile_(profile),
          ordinal_(ordinal),
          effort_(effort),
          chooser_(random, profile, constraints),
          shares_(syntax.slot_count) {
        chooser_.budget = max_drawn_values;
    }

    /// Past this weight cases are dropped, so that an attempt that ends as too large takes little memory.
    std::int64_t room = max_drawn_values + max_drawn_values / 4;
    bool has_dropped_cases = false;
    /// Proposes the values and sizes, if the request is for related ones.
    std::optional<RelatedValues> related;

    Document make(const std::vector<Item>& items) {
        Document document;
        for (const Item& item : items)
            document.push_back(std::visit([&](const auto& form) { return make(form); }, item.form));
        return document;
    }

private:
    /// What is left of a bound on a sum, for this case and those after it.
    struct Share {
        std::int64_t left = 0;
        std::int64_t cases = 0;
    };

    Part make(const Line& line) {
        Row row;
        for (const Field& field : line.fields) {
            const Bounds bounds = within_share(
                field.slot, chooser_.bounds(field.domain.range, field.domain.decimals, field.name));
            if (related) {
                row.values.push_back(
                    make_related(field, field.domain.is_string() ? within_budget(bounds) : bounds));
                continue;
            }
            const bool is_size = constraints_[field.slot].is_size || field.domain.is_string();
            const std::int64_t max = field.domain.is_string() ? chooser_.budget : bounds.high;
            const std::int64_t wanted =
                is_size ? chooser_.size(bounds, max, constraints_[field.slot].counts_cases)
                        : chooser_.scalar(bounds);
            const std::optional<Expression>& nodes = constraints_[field.slot].edges_among;
            row.values.push_back(make_field(
                field, bounds,
                nodes && is_opposed() ? std::clamp(nodes->floor(chooser_.slots) - 1, bounds.low, bounds.high)
                                      : wanted));
        }
        return {{std::move(row)}};
    }

    Part make(const List& list) {
        Bounds lengths =
            within_share(list.slot, chooser_.bounds(list.length, 0, "the length of " + list.name));
        if (list.is_distinct && !list.of.is_string()) {
            const Bounds values = bounds_of(list.of, chooser_.slots);
            lengths.high =
                static_cast<std::int64_t>(std::min<Wide>(lengths.high, Wide{values.high} - values.low + 1));
            if (lengths.high < lengths.low)
                throw DeadEnd{list.name + " has too few values to choose from to be distinct"};
        }
        const std::int64_t length =
            chooser_.assign(list.slot, lengths, size(lengths, chooser_.budget), 0, list.name);
        std::vector<Value> values = make_values(list.of, length, list.is_distinct, list.name);
        const Arrangement arrangement = related                ? Arrangement::as_drawn
                                        : profile_.arrangement ? *profile_.arrangement
                                                               : any_arrangement(random_);
        arrange(values, list.order == Order::any      ? arrangement
                        : list.order == Order::rising ? Arrangement::rising
                                                      : Arrangement::falling);
        Part part;
        part.rows.push_back({std::move(values)});
        return part;
    }

    Part make(const Grid& grid) {
        const Bounds heights = chooser_.bounds(grid.rows, 0, "the rows of " + grid.name);
        const std::int64_t rows =
            chooser_.assign(grid.slot, heights, size(heights, chooser_.budget), 0, grid.name);
        const std::int64_t columns = size(chooser_.bounds(grid.columns, 0, "the columns of " + grid.name),
                                          chooser_.budget / std::max<std::int64_t>(rows, 1));
        spend(rows);
        const std::vector<Value> cells = make_cells(grid, rows, columns);
        Part part;
        for (std::int64_t row = 0; row < rows; ++row) {
            part.rows.push_back({{cells.begin() + row * columns, cells.begin() + (row + 1) * columns}});
        }
        return part;
    }

    std::vector<Value> make_cells(const Grid& grid, std::int64_t rows, std::int64_t columns) {
        const Bounds symbols = bounds_of(grid.of, chooser_.slots);
        const Wide span = Wide{symbols.high} - symbols.low;
        if (!related || grid.of.is_string() || span < 1 || span > 3 || rows == 0 || columns == 0 ||
            random_.chance(1, 2))
            return make_values(grid.of, Wide{rows} * columns, false, grid.name);
        spend(Wide{rows} * columns);
        std::vector<Value> cells;
        for (const std::int64_t symbol : draw_map(random_, symbols, rows, columns)) cells.push_back({symbol});
        return cells;
    }

    Part make(const Lines& lines) {
        const std::int64_t count =
            size(chooser_.bounds(lines.count, 0, "the count of lines"), chooser_.budget);
        spend(count);
        std::optional<CallMix> calls;
        if (syntax_.is_calls || (related && lines.shapes.size() > 1)) calls.emplace(random_, lines, count);
        NumberSource shapes(random_,
                            profile_.sizes || random_.chance(2, 3) ? Spread::uniform : Spread::palette);
        std::vector<std::vector<NumberSource>> columns;
        for (const Line& shape : lines.shapes) {
            columns.emplace_back();
            for (std::size_t i = 0; i < shape.fields.size(); ++i)
                columns.back().emplace_back(
                    random_, is_opposed() && static_cast<int>(i % 2) == low_high_ordinal - ordinal_
                                 ? Spread::lowest
                                 : spread());
        }
        Part part;
        const std::size_t widest =
            std::ranges::max_element(lines.shapes, {}, [](const Line& one) { return one.fields.size(); }) -
            lines.shapes.begin();
        std::unordered_set<std::string> seen;
        for (int failures = 0; std::ssize(part.rows) < count;) {
            if (related) related->start_line();
            if (related && failures % 4 == 3) related->start_case();
            // A large test first fills whatever the operations work on.
            const bool fills =
                related && calls && !profile_.scale && failures == 0 && std::ssize(part.rows) < count * 2 / 3;
            const std::size_t shape = fills   ? widest
                                      : calls ? calls->next_method()
                                              : shapes.next({0, std::ssize(lines.shapes) - 1});
            auto row = make_row(lines, shape, columns[shape], count);
            if (row && calls) calls->repeat_arguments(*row, chooser_.slots);
            if (row && !ends_block(lines, *row) &&
                (!lines.is_distinct || seen.insert(render_row(lines.shapes[shape], *row)).second)) {
                part.rows.push_back(std::move(*row));
                failures = 0;
                continue;
            }
            // The last line of a permutation takes about as many tries as there are lines.
            if (++failures > 200 + (lines.is_distinct ? 10 * count : 0))
                throw DeadEnd{"no line meets its conditions"};
            if (lines.is_distinct) spend(1);
            // A spread that keeps to a few values would keep failing.
            std::vector<NumberSource> wider(
                lines.shapes[shape].fields.size(),
                NumberSource(random_, lines.is_distinct ? Spread::uniform : Spread::edges));
            columns[shape].swap(wider);
        }
        return part;
    }

    bool ends_block(const Lines& lines, const Row& row) const {
        if (lines.end == Lines::End::by_count || syntax_.is_calls) return false;
        return render_row(lines.shapes[row.shape], row) ==
               (lines.end == Lines::End::by_sentinel ? lines.sentinel : "");
    }

    std::optional<Row> make_row(const Lines& lines, std::size_t shape, std::vector<NumberSource>& columns,
                                std::int64_t count) {
        Row row{.shape = shape};
        try {
            for (const Field& field : lines.shapes[shape].fields) {
                Bounds bounds = chooser_.bounds(field.domain.range, field.domain.decimals, field.name);
                if (field.domain.is_string()) bounds = short_enough(bounds, count);
                row.values.push_back(
                    related ? make_related(field, bounds)
                            : make_field(field, bounds, columns[row.values.size()].next(bounds)));
            }
        } catch (const DeadEnd&) {
            spend(100);
            return std::nullopt;
        }
        const auto holds = [&](const Expression& condition) { return condition.holds(chooser_.slots); };
        if (!std::ranges::all_of(lines.conditions[shape], holds)) return std::nullopt;
        return row;
    }

    Part make(const Edges& edges) {
        for (const Expression& condition : edge_conditions(edges)) {
            if (!condition.holds(chooser_.slots))
                throw DeadEnd{"no such graph has these numbers of nodes and edges"};
        }
        const std::int64_t nodes = edges.nodes.floor(chooser_.slots);
        const std::int64_t count = edges.edges.floor(chooser_.slots);
        spend(std::max(nodes, count));
        const std::size_t shape = is_opposed()     ? static_cast<std::size_t>(TreeShape::path)
                                  : profile_.sizes ? (ordinal_ + tree_shape_count - 2) % tree_shape_count
                                                   : random_.index_below(tree_shape_count);
        const EdgeList ends = draw_graph(random_, edges, nodes, count, static_cast<TreeShape>(shape));
        const std::vector<Value> weights =
            edges.weight ? make_values(*edges.weight, count, false, "the weight") : std::vector<Value>();
        Part part;
        for (const auto& [from, to] : ends) {
            Row row{{{from + edges.first_node}, {to + edges.first_node}}};
            if (edges.weight) row.values.push_back(weights[part.rows.size()]);
            part.rows.push_back(std::move(row));
        }
        return part;
    }

    Part make(const Require& require) {
        if (!require.condition.holds(chooser_.slots))
            throw DeadEnd{"'" + require.condition.text() + "' does not hold"};
        return {};
    }

    Part make(const Repeat& repeat) {
        const std::int64_t count = repeat.count.floor(chooser_.slots);
        spend(count);
        const std::int64_t whole = chooser_.budget;
        chooser_.budget = std::max<std::int64_t>(1, whole / std::max<std::int64_t>(count, 1));
        for (const Repeat::Sum& sum : repeat.sums)
            shares_[sum.slot] = Share{sum.max.floor(chooser_.slots), count};
        Part part;
        for (std::int64_t made = 0; made < count; ++made) {
            if (related) related->start_case();
            Document one = make(repeat.items);
            room -= weight_of_case;
            has_dropped_cases |= room < 0;
            if (!has_dropped_cases) part.cases.push_back(std::move(one));
            for (const Repeat::Sum& sum : repeat.sums) {
                shares_[sum.slot]->left -= chooser_.slots[sum.slot];
                --shares_[sum.slot]->cases;
            }
        }
        chooser_.budget = whole;
        return part;
    }

    /// Leaves each later case at least the lower bound, and mostly an equal part.
    Bounds within_share(std::size_t slot, Bounds bounds) {
        const std::optional<Share>& share = shares_[slot];
        if (!share) return bounds;
        const Wide all = share->left - Wide{bounds.low} * (share->cases - 1);
        const Wide max = !profile_.sizes && random_.chance(1, share->cases)
                             ? all
                             : std::min<Wide>(all, share->left / share->cases);
        if (all < bounds.low) throw DeadEnd{"the bound on the sum leaves no room for so many cases"};
        return {bounds.low, static_cast<std::int64_t>(std::clamp<Wide>(max, bounds.low, bounds.high))};
    }

    /// The lengths that each of `count` strings can afford.
    Bounds short_enough(Bounds lengths, std::int64_t count) const {
        std::int64_t max = chooser_.budget / count;
        if (profile_.scale) max = std::min(max, lengths.low + *profile_.scale);
        return {lengths.low, std::clamp(max, lengths.low, lengths.high)};
    }

    Bounds within_budget(Bounds lengths) const {
        return {lengths.low, std::clamp(chooser_.budget, lengths.low, lengths.high)};
    }

    std::int64_t size(Bounds bounds, std::int64_t max) {
        return related ? related->size(bounds, max, false) : chooser_.size(bounds, max);
    }

    Value make_related(const Field& field, Bounds bounds) {
        const SlotConstraints& slot = constraints_[field.slot];
        const bool is_size = field.domain.kind == Domain::Kind::integer &&
                             (slot.is_size || (slot.bounds_values && random_.chance(2, 3)));
        if (is_size) return make_field(field, bounds, related->size(bounds, bounds.high, slot.counts_cases));
        Value value = related->value(field.domain, bounds, !syntax_.is_json);
        spend(1 + std::ssize(value.text));
        const std::int64_t kept =
            chooser_.assign(field.slot, bounds, value.number, field.domain.decimals, field.name);
        return kept == value.number ? value : value_of(field.domain, kept);
    }

    Value make_field(const Field& field, Bounds bounds, std::int64_t wanted) {
        const Domain& domain = field.domain;
        return value_of(domain, chooser_.assign(field.slot, bounds, wanted, domain.decimals, field.name));
    }

    Value value_of(const Domain& domain, std::int64_t number) {
        if (!domain.is_string()) return {number};
        spend(number);
        return {number, draw_string(random_, number, domain.characters, spread(), !syntax_.is_json)};
    }

    std::vector<Value> make_values(const Domain& domain, Wide wanted, bool is_distinct,
                                   const std::string& name) {
        const std::int64_t count = spend(wanted);
        if (count == 0) return {};
        const Bounds bounds = chooser_.bounds(domain.range, domain.decimals, name);
        if (domain.is_string()) return make_strings(domain, short_enough(bounds, count), count, is_distinct);
        std::vector<std::int64_t> numbers;
        if (related && !is_distinct) {
            numbers = related->numbers(domain, bounds, count);
        } else {
            const Spread chosen = spread();
            numbers = (is_distinct ? draw_distinct : draw_numbers)(random_, count, bounds, chosen);
            if (related) related->remember(domain, numbers);
        }
        std::vector<Value> values;
        values.reserve(count);
        for (const std::int64_t number : numbers) values.push_back({number});
        return values;
    }

    std::vector<Value> make_strings(const Domain& domain, Bounds lengths, std::int64_t count,
                                    bool is_distinct) {
        NumberSource length_source(random_, spread());
        const bool repeats_often = !is_distinct && random_.chance(1, 2);
        std::vector<Value> values;
        std::set<std::u32string> used;
        for (std::int64_t clashes = 0; std::ssize(values) < count;) {
            if (repeats_often && !values.empty() && random_.chance(1, 2)) {
                values.push_back(Value(values[random_.index_below(values.size())]));
                continue;
            }
            Value value = related ? related->value(domain, lengths, !syntax_.is_json)
                                  : value_of(domain, length_source.next(lengths));
            if (related) spend(value.number);
            while (is_distinct && !used.insert(value.text).second) {
                if (++clashes > 20 * count + 1000)
                    throw DeadEnd{"there are too few words for the list to be distinct"};
                value.number = spend(random_.between(lengths.low, lengths.high));
                value.text =
                    draw_string(random_, value.number, domain.characters, Spread::uniform, !syntax_.is_json);
            }
            values.push_back(std::move(value));
        }
        return values;
    }

    bool is_opposed() const { return profile_.sizes && ordinal_ <= low_high_ordinal; }

    Spread spread() { return profile_.spread ? *profile_.spread : any_spread(random_); }

    /// Counts work across attempts, so that an impossible description fails soon.
    std::int64_t spend(Wide values) {
        if (values < 0) throw DeadEnd{"a count is negative"};
        if (values > Wide{4} * max_drawn_values)
            throw DeadEnd{"the input would have more than 16 million values"};
        effort_ += static_cast<std::int64_t>(values);
        room -= static_cast<std::int64_t>(values);
        if (effort_ > max_effort) throw DeadEnd{"the input would have too many values"};
        return static_cast<std::int64_t>(values);
    }

    const InputSyntax& syntax_;
    const std::vector<SlotConstraints>& constraints_;
    kit::Random& random_;
    const DrawProfile& profile_;
    int ordinal_;
    std::int64_t& effort_;
    Chooser chooser_;
    std::vector<std::optional<Share>> shares_;
};

}  // namespace

bool has_only_scalars(const InputSyntax& syntax) {
    return std::ranges::all_of(syntax.items, [](const Item& item) {
        const auto* line = std::get_if<Line>(&item.form);
        const auto is_string = [](const Field& field) { return field.domain.is_string(); };
        return line != nullptr ? std::ranges::none_of(line->fields, is_string)
                               : std::holds_alternative<Require>(item.form);
    });
}

InputDrawer::InputDrawer(const InputSyntax& syntax)
    : syntax_(syntax),
      constraints_(constraints_of(syntax)),
      is_too_large_(min_input_size(syntax) > max_effort) {}

Document InputDrawer::draw(const DrawRequest& request, std::int64_t& total_effort) const {
    total_effort += effort_of_attempt;
    if (is_too_large_)
        throw UserError(syntax_.location,
                        "every input that fits this description has more than 40 million values",
                        "lower the counts, or make the tests with a generator");
    kit::Random random(request.seed);
    // Most extremes differ only in their sizes and orders, and would repeat each other where there are none.
    const int ordinal = request.ordinal > 3 && has_only_scalars(syntax_) ? 0 : request.ordinal;
    std::string reason;
    std::int64_t effort = 0;
    for (int attempt = 0; attempt < 2000 && effort <= max_effort; ++attempt) {
        // Give up the aims one by one: the values, the sizes, and at last staying small.
        DrawProfile profile = profile_of(attempt < 6 ? ordinal : 0);
        if (attempt >= 2) profile.spread.reset();
        if (attempt < 200) profile.scale = request.scale;
        if (effort > 2 * max_drawn_values && !profile.scale) profile.scale = 100;
        const auto make = [&](kit::Random& source, std::int64_t& spent, bool keeps_all) {
            Drawer drawer(syntax_, constraints_, source, profile, request.ordinal, spent);
            if (request.is_related && attempt < 20) drawer.related.emplace(source, profile.scale);
            if (keeps_all) drawer.room = INT64_MAX;
            Document document = drawer.make(syntax_.items);
            return drawer.has_dropped_cases ? std::nullopt : std::optional(std::move(document));
        };
        std::int64_t effort_before = effort;
        try {
            kit::Random same_random = random;
            std::optional<Document> document = make(random, effort, false);
            total_effort += effort - effort_before;
            // It fits after all, so it is drawn again and kept.
            if (!document) document = make(same_random, effort_before, true);
            return std::move(*document);
        } catch (const DeadEnd& dead_end) {
            total_effort += effort_of_attempt + effort - effort_before;
            if (reason.empty()) reason = dead_end.reason;
        }
    }
    throw UserError(
        syntax_.location, "no input that fits this description could be drawn: " + reason,
        "loosen the ranges or conditions; if inputs exist but are rare, make them with a generator");
}

Document draw(const InputSyntax& syntax, const DrawRequest& request) {
    std::int64_t effort = 0;
    return InputDrawer(syntax).draw(request, effort);
}

}  // namespace judge::input
