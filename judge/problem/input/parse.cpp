#include "judge/problem/input/parse.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/units.hpp"
#include "judge/problem/input/edge_rules.hpp"

namespace judge::input {
namespace {

class Parser {
public:
    Parser(const InputSyntax& syntax, std::string_view text, BoundsCoverage* coverage)
        : syntax_(syntax),
          text_size_(text.size()),
          scanner_(text, syntax.is_json),
          slots_(syntax.slot_count),
          coverage_(coverage) {}

    Parsed whole() {
        Document document = syntax_.is_calls ? read_calls() : read(syntax_.items);
        if (!scanner_.at_file_end()) scanner_.reject("the input should end here, but goes on");
        return {std::move(document),
                !syntax_.is_calls && (scanner_.was_untidy() || scanner_.offset() < text_size_)};
    }

private:
    Document read(const std::vector<Item>& items) {
        Document document;
        for (const Item& item : items)
            document.push_back(std::visit([&](const auto& form) { return read(form); }, item.form));
        return document;
    }

    Document read_calls() {
        Document document;
        for (const Item& item : syntax_.items) {
            is_in_constructor_ = !std::holds_alternative<Lines>(item.form);
            if (!std::holds_alternative<Require>(item.form))
                scanner_.expect(document.empty() ? '[' : is_in_constructor_ ? ',' : ']');
            end_line();
            document.push_back(std::visit([&](const auto& form) { return read(form); }, item.form));
        }
        return document;
    }

    /// A constructor's arguments share a line.
    void end_line() {
        if (!is_in_constructor_) scanner_.end_line();
    }

    Part read(const Line& line) {
        last_line_ = scanner_.offset();
        return {{read_row(line)}};
    }

    Part read(const List& list) {
        last_line_ = scanner_.offset();
        Part part;
        Range length;
        if (list.is_counted) {
            const Bounds bounds = bounds_of(list.length, slots_);
            const std::int64_t stated = scanner_.value({}, bounds, "the length of " + list.name).number;
            note_bounds("the length of ", list.name, list.length, bounds, stated);
            length = {stated, stated, true};
            if (stated > 0) scanner_.space("a value of " + list.name);
        }
        Row& row = part.rows.emplace_back(
            read_values(list.of, list.is_counted ? length : list.length, list.name, false));
        end_line();
        slots_[list.slot] = std::ssize(row.values);
        check_order(list, row.values);
        return part;
    }

    Part read(const Grid& grid) {
        const Bounds wanted = bounds_of(grid.rows, slots_);
        Part part;
        const auto read_next = [&] {
            const std::size_t start = scanner_.offset();
            part.rows.push_back(read_values(grid.of, grid.columns, grid.name, grid.is_packed));
            if (part.rows.back().values.size() != part.rows[0].values.size()) {
                scanner_.reject_at(start, "the rows of " + grid.name + " should all be of one length");
            }
        };
        if (syntax_.is_json) {
            read_json_list(read_next);
            end_line();
        }
        while (!syntax_.is_json && std::ssize(part.rows) < wanted.low) {
            require_more(part.rows.size(), wanted.low, "row");
            read_next();
            scanner_.end_line();
        }
        check_count(scanner_.offset(), part.rows.size(), grid.rows, grid.name, "row");
        slots_[grid.slot] = std::ssize(part.rows);
        return part;
    }

    Part read(const Lines& lines) {
        const Bounds wanted = bounds_of(lines.count, slots_);
        Part part;
        std::unordered_set<std::string_view> seen;
        while (true) {
            if (lines.end == Lines::End::by_count && std::ssize(part.rows) >= wanted.low) break;
            if (lines.end == Lines::End::by_end_of_file && scanner_.at_file_end()) break;
            if (lines.end == Lines::End::by_sentinel && scanner_.line() == lines.sentinel) {
                scanner_.rewind(scanner_.offset() + lines.sentinel.size());
                scanner_.end_line();
                break;
            }
            if (lines.end == Lines::End::by_sentinel && scanner_.at_file_end()) {
                scanner_.reject("the input ends before the line " + in_quotes(lines.sentinel));
            }
            require_more(part.rows.size(), wanted.low, "line");
            if (lines.is_distinct && !seen.insert(scanner_.line()).second)
                scanner_.reject("the lines should be distinct, but this one has come before");
            part.rows.push_back(read_any_shape(lines));
        }
        // The calls that the reference refuses are left out, so there may be fewer than were drawn.
        if (syntax_.is_calls && std::ssize(part.rows) < wanted.low) return part;
        check_count(scanner_.offset(), part.rows.size(), lines.count, "the block", "line");
        return part;
    }

    Part read(const Edges& edges) {
        const std::int64_t nodes = edges.nodes.floor(slots_);
        const std::int64_t count = edges.edges.floor(slots_);
        const Bounds valid{edges.first_node, nodes - 1 + edges.first_node};
        const Domain node;
        std::vector<std::size_t> starts;
        Part part;
        while (std::ssize(part.rows) < count) {
            require_more(part.rows.size(), count, "edge");
            starts.push_back(scanner_.offset());
            std::vector<Value>& values = part.rows.emplace_back().values;
            values.reserve(edges.weight ? 3 : 2);
            values.push_back(scanner_.value(node, valid, "a node"));
            scanner_.space("the second node");
            values.push_back(scanner_.value(node, valid, "a node"));
            if (edges.weight) {
                scanner_.space("the weight");
                values.push_back(read_value(*edges.weight, bounds_of(*edges.weight, slots_), "the weight"));
            }
            scanner_.end_line();
        }
        starts.push_back(scanner_.offset());
        if (const auto broken = check_edges(edges, nodes, part.rows))
            scanner_.reject_at(starts[broken->row], broken->rule);
        return part;
    }

    Part read(const Require& require) {
        check_condition(require.condition, last_line_);
        return {};
    }

    Part read(const Repeat& repeat) {
        const std::int64_t count = repeat.count.floor(slots_);
        std::vector<Wide> totals(repeat.sums.size());
        Part part;
        while (std::ssize(part.cases) < count) {
            require_more(part.cases.size(), count, "case");
            const std::size_t start = scanner_.offset();
            part.cases.push_back(read(repeat.items));
            for (std::size_t i = 0; i < totals.size(); ++i) {
                const Repeat::Sum& sum = repeat.sums[i];
                if ((totals[i] += slots_[sum.slot]) <= sum.max.floor(slots_)) continue;
                scanner_.reject_at(start, fmt::format("with this case, the sum of {} passes {}", sum.name,
                                                      sum.max.floor(slots_)));
            }
            if (scanner_.offset() == start) scanner_.reject("a case should not be empty");
        }
        return part;
    }

    Value read_value(const Domain& domain, Bounds bounds, std::string_view name) {
        Value value = scanner_.value(domain, bounds, name);
        if (domain.literals.empty())
            note_bounds(domain.is_string() ? "the length of " : "", name, domain.range, bounds, value.number);
        return value;
    }

    Row read_row(const Line& line) {
        Row row;
        row.values.reserve(line.fields.size());
        const bool is_call = syntax_.is_calls && !is_in_constructor_;
        for (const Field& field : line.fields) {
            if (is_call) scanner_.expect(row.values.empty() ? '[' : ',');
            if (!is_call && !row.values.empty()) scanner_.space(field.name);
            row.values.push_back(read_value(field.domain, bounds_of(field.domain, slots_), field.name));
            slots_[field.slot] = row.values.back().number;
        }
        if (is_call) scanner_.expect(']');
        end_line();
        return row;
    }

    /// Of the shapes that do not fit, reports the one that fitted furthest.
    Row read_any_shape(const Lines& lines) {
        const std::size_t start = scanner_.offset();
        std::optional<Invalid> furthest;
        for (std::size_t shape = 0; shape < lines.shapes.size(); ++shape) {
            scanner_.rewind(start);
            if (lines.shapes.size() > 1 && !might_fit(lines.shapes[shape])) continue;
            try {
                Row row = read_row(lines.shapes[shape]);
                for (const Expression& condition : lines.conditions[shape]) check_condition(condition, start);
                row.shape = shape;
                return row;
            } catch (const Invalid& invalid) {
                if (!furthest || invalid.offset > furthest->offset) furthest = invalid;
            }
        }
        if (furthest) throw Invalid(*furthest);
        scanner_.reject_at(start,
                           "this line has none of the allowed shapes: " + in_quotes(scanner_.line(), 30));
    }

    /// Spares an exception for each shape that starts with another keyword.
    bool might_fit(const Line& shape) const {
        const Domain& first = shape.fields[0].domain;
        if (syntax_.is_calls) return contains(scanner_.line(), '"' + first.literals[0] + '"');
        const std::string_view word = scanner_.line().substr(0, scanner_.line().find(' '));
        if (first.kind != Domain::Kind::integer)
            return first.literals.empty() || contains(first.literals, word);
        const auto number = parse_integer(word);
        return number && (!first.range.is_exact || bounds_of(first, slots_).has(*number));
    }

    template <class ReadOne>
    void read_json_list(const ReadOne& read_one) {
        scanner_.expect('[');
        if (scanner_.accept(']')) return;
        do read_one();
        while (scanner_.accept(','));
        scanner_.expect(']');
    }

    Row read_values(const Domain& domain, const Range& length, const std::string& name, bool is_packed) {
        const std::size_t start = scanner_.offset();
        const Bounds bounds = bounds_of(domain, slots_);
        const std::string element = "a value of " + name;
        Row row;
        const auto read_next = [&] {
            row.values.push_back(is_packed ? scanner_.character(domain, element)
                                           : read_value(domain, bounds, element));
        };
        if (syntax_.is_json) read_json_list(read_next);
        while (!syntax_.is_json && !scanner_.at_line_end()) {
            if (!is_packed && !row.values.empty()) scanner_.space(element);
            read_next();
        }
        check_count(start, row.values.size(), length, name, "value");
        return row;
    }

    void require_more(std::size_t so_far, std::int64_t wanted, std::string_view noun) const {
        if (scanner_.offset() < text_size_) return;
        scanner_.reject(
            fmt::format("the input ends after {}, but should have {}", counted(so_far, noun), wanted));
    }

    void check_count(std::size_t offset, std::size_t count, const Range& range, const std::string& name,
                     std::string_view noun) {
        const Bounds wanted = bounds_of(range, slots_);
        const auto found = static_cast<std::int64_t>(count);
        if (!wanted.has(found)) {
            scanner_.reject_at(offset, fmt::format("{} has {} here, but should have {}", name,
                                                   counted(count, noun), describe(wanted)));
        }
        if (coverage_ != nullptr)
            note_bounds(fmt::format("the number of {}s in ", noun), name, range, wanted, found);
    }

    void check_condition(const Expression& condition, std::size_t offset) const {
        if (!condition.holds(slots_))
            scanner_.reject_at(offset, "the condition " + in_quotes(condition.text()) + " does not hold");
    }

    void check_order(const List& list, const std::vector<Value>& values) const {
        for (std::size_t i = 1; i < values.size() && list.order != Order::any; ++i) {
            if (list.order == Order::rising ? values[i] < values[i - 1] : values[i - 1] < values[i]) {
                scanner_.reject_at(
                    last_line_,
                    fmt::format("{} should be sorted, but value {} is out of order", list.name, i + 1));
            }
        }
        if (!list.is_distinct) return;
        std::vector<std::pair<std::uint64_t, std::size_t>> keys;
        for (std::size_t i = 0; i < values.size(); ++i) {
            keys.emplace_back(
                list.of.is_string() ? std::hash<std::u32string>()(values[i].text) : values[i].number, i);
        }
        std::ranges::sort(keys);
        for (std::size_t i = 1; i < keys.size(); ++i) {
            if (values[keys[i].second] != values[keys[i - 1].second]) continue;
            scanner_.reject_at(last_line_,
                               fmt::format("{} should be distinct, but values {} and {} are equal", list.name,
                                           keys[i - 1].second + 1, keys[i].second + 1));
        }
    }

    void note_bounds(std::string_view prefix, std::string_view name, const Range& range, Bounds bounds,
                     std::int64_t number) {
        if (coverage_ == nullptr || range.is_exact) return;
        BoundsReached*& reached = reached_by_range_[&range];
        if (reached == nullptr) {
            const BoundsReached none{range.low.text(), range.high.text()};
            reached = &coverage_->try_emplace(fmt::format("{}{}", prefix, name), none).first->second;
        }
        reached->low |= number == bounds.low;
        reached->high |= number == bounds.high;
    }

    const InputSyntax& syntax_;
    std::size_t text_size_;
    Scanner scanner_;
    Slots slots_;
    BoundsCoverage* coverage_;
    std::map<const Range*, BoundsReached*> reached_by_range_;
    std::size_t last_line_ = 0;
    bool is_in_constructor_ = false;
};

}  // namespace

Parsed parse(const InputSyntax& syntax, std::string_view text, BoundsCoverage* coverage) {
    try {
        return Parser(syntax, text, coverage).whole();
    } catch (const Invalid& invalid) {
        const std::string_view before = text.substr(0, invalid.offset);
        const std::string_view in_line = before.substr(before.rfind('\n') + 1);
        const auto column = std::ssize(in_line) - std::ranges::count_if(in_line, continues_character) + 1;
        throw Invalid(invalid.offset,
                      fmt::format("line {}, column {}: {}", std::ranges::count(before, '\n') + 1, column,
                                  invalid.what()));
    }
}

}  // namespace judge::input
