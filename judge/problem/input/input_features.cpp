#include "judge/problem/input/input_features.hpp"
#include "judge/problem/input/maps.hpp"
#include "judge/problem/input/quantities.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace judge::input {
namespace {

/// Of a long list or block of lines, only so many values are looked at one by one.
constexpr std::size_t max_inspected = 10;

std::vector<std::int64_t> numbers_in(const std::vector<Value>& values) {
    std::vector<std::int64_t> numbers;
    numbers.reserve(values.size());
    for (const Value& value : values) numbers.push_back(value.number);
    return numbers;
}

/// The values of one input, case or line, whose relations are noted when it ends.
struct Scope {
    struct Sequence {
        std::size_t slot;
        std::vector<std::int64_t> values;
        bool is_text;
    };
    std::vector<Quantity> numbers;
    std::vector<std::int64_t> sizes;
    std::vector<Sequence> sequences;
};

class FeatureFinder {
public:
    FeatureFinder(const std::vector<SlotConstraints>& constraints, std::vector<Feature>& found)
        : constraints_(constraints), slots_(constraints.size()), root_(found) {}

    void visit(const std::vector<Item>& items, const Document& document, const Place& place) {
        Scope scope;
        for (std::size_t i = 0; i < items.size(); ++i)
            std::visit([&](const auto& form) { visit(form, document[i], place.at(i), scope); },
                       items[i].form);
        relate(place, scope, {});
    }

    const Place& root() const { return root_; }

private:
    void relate(const Place& place, const Scope& scope, const Scope& outer) const {
        std::vector<std::int64_t> values;
        const int share = static_cast<int>(scope.numbers.size() + 2 * scope.sequences.size());
        for (const Quantity& number : scope.numbers) {
            note_number(root_.at(number.slot, share), number.value, number.bounds, number.decimals);
            values.push_back(number.value);
        }
        note_relations(place.at(1000), values);
        note_quantities(place, scope.numbers);
        if (scope.sizes.size() > 1) {
            const std::int64_t a = scope.sizes[0];
            const std::int64_t b = scope.sizes[1];
            place.note(16, "sizes", {a < b, b < a, a <= 1, b <= 1});
        }
        for (const Scope* owner : {&outer, &scope}) {
            for (const Scope::Sequence& sequence : last_few(owner->sequences)) {
                for (const Quantity& number : last_few(scope.numbers)) {
                    const Place both =
                        root_.at(sequence.slot).at(number.slot, static_cast<int>(values.size()));
                    both.note(4, "against the length",
                              {(number.value < std::ssize(sequence.values)),
                               (number.value > std::ssize(sequence.values))});
                    if (!sequence.is_text) note_number_and_list(both, number.value, sequence.values);
                }
                for (const Scope::Sequence& other : last_few(scope.sequences)) {
                    if (other.slot > sequence.slot && other.is_text == sequence.is_text)
                        note_two_sequences(root_.at(sequence.slot).at(other.slot), sequence.values,
                                           other.values, other.is_text);
                }
            }
        }
    }

    template <class Element>
    static std::span<const Element> last_few(const std::vector<Element>& elements) {
        return std::span(elements).last(std::min<std::size_t>(elements.size(), 4));
    }

    void add_row(const Line& line, const Row& row, Scope& scope) {
        for (std::size_t i = 0; i < line.fields.size(); ++i) {
            const Field& field = line.fields[i];
            const Value& value = row.values[i];
            const Bounds bounds = bounds_of(field.domain, slots_);
            const Place place = root_.at(field.slot);
            slots_[field.slot] = value.number;
            if (field.domain.is_string()) {
                note_length(place, value.number, bounds);
                scope.sequences.push_back({field.slot, {value.text.begin(), value.text.end()}, true});
                note_text(place, scope.sequences.back().values);
            } else if (constraints_[field.slot].is_size || constraints_[field.slot].bounds_values) {
                note_length(place, value.number, bounds);
                if (!constraints_[field.slot].counts_cases) scope.sizes.push_back(value.number);
            } else if (field.domain.kind == Domain::Kind::integer ||
                       field.domain.kind == Domain::Kind::real) {
                if (bounds.low < bounds.high)
                    scope.numbers.push_back({field.slot, value.number, bounds, field.domain.decimals});
            } else {
                place.note(16, "literal", {value.number});
            }
        }
    }

    /// A list, a grid row after row, or a column. Returns its numbers, or the ranks of its strings.
    std::vector<std::int64_t> note_values(const Place& place, const Domain& domain,
                                          const std::vector<Value>& values) const {
        std::vector<std::int64_t> numbers = numbers_in(values);
        if (domain.is_string()) {
            std::map<std::u32string, std::int64_t> ranks;
            for (const Value& value : values) ranks[value.text];
            std::int64_t next = 0;
            for (auto& rank : ranks) rank.second = ++next;
            note_list(place.at(1, 2), numbers);
            for (std::size_t i = 0; i < values.size(); ++i) numbers[i] = ranks[values[i].text];
        }
        note_list(place, numbers);
        return numbers;
    }

    void note_each(const Place& place, const Domain& domain, const std::vector<Value>& values) const {
        if (values.empty()) return;
        const Bounds bounds = bounds_of(domain, slots_);
        for (const Value& value : std::span(values).first(std::min(values.size(), max_inspected))) {
            if (domain.is_string()) {
                note_text(place, std::vector<std::int64_t>(value.text.begin(), value.text.end()));
            } else {
                note_number(place, value.number, bounds, domain.decimals);
            }
        }
    }

    void visit(const Line& line, const Part& part, const Place&, Scope& scope) {
        add_row(line, part.rows[0], scope);
    }

    void visit(const List& list, const Part& part, const Place& place, Scope& scope) {
        const std::vector<Value>& values = part.rows[0].values;
        if (!list.length.is_exact) note_length(place, std::ssize(values), bounds_of(list.length, slots_));
        note_each(place.at(2, 8), list.of, values);
        std::vector<std::int64_t> numbers = note_values(place, list.of, values);
        if (!list.of.is_string()) scope.sequences.push_back({list.slot, std::move(numbers), false});
        slots_[list.slot] = std::ssize(values);
    }

    void visit(const Grid& grid, const Part& part, const Place& place, Scope& scope) {
        const std::int64_t rows = slots_[grid.slot] = std::ssize(part.rows);
        if (rows == 0 || part.rows[0].values.empty()) return;
        const std::int64_t columns = std::ssize(part.rows[0].values);
        place.note(16, "shape", {rows < columns, columns < rows, rows == 1, columns == 1});
        std::vector<Value> cells;
        for (const Row& row : part.rows) cells.insert(cells.end(), row.values.begin(), row.values.end());
        std::vector<std::int64_t> numbers = note_values(place, grid.of, cells);
        if (grid.of.is_string()) return;
        if (const Bounds bounds = bounds_of(grid.of, slots_); Wide{bounds.high} - bounds.low < 4) {
            const auto lowest = std::ranges::count(numbers, bounds.low);
            note_map(place, numbers, columns);
            place.note(16, "density",
                       {lowest * 6 / std::ssize(numbers), rows > 2 && columns > 2,
                        numbers.front() == bounds.low && numbers.back() == bounds.low});
        }
        scope.sequences.push_back({grid.slot, std::move(numbers), false});
    }

    /// Which operations follow each other, and which follow each other on one key.
    static void note_operations(const Place& place, const std::vector<Row>& rows) {
        std::vector<std::int64_t> before{-1, -1};
        std::map<Value, std::vector<std::int64_t>> by_key;
        for (const Row& row : rows) {
            const auto shape = static_cast<std::int64_t>(row.shape);
            place.note(4, "after", {shape, before.back()});
            place.note(1, "after two", {shape, before.back(), before[before.size() - 2]});
            before.push_back(shape);
            if (row.values.size() < 2) continue;
            auto& past = by_key.try_emplace(row.values[1], 3, -1).first->second;
            place.note(2, "on one key", {shape, past[1], past[2]});
            place.note(1, "on one key, after three", {shape, past[0], past[1], past[2]});
            past = {past[1], past[2], shape};
        }
    }

    void visit(const Lines& lines, const Part& part, const Place& place, Scope& scope) {
        if (!lines.count.is_exact) note_length(place, std::ssize(part.rows), bounds_of(lines.count, slots_));
        for (const Row& row : std::span(part.rows).first(std::min(part.rows.size(), max_inspected))) {
            Scope own;
            add_row(lines.shapes[row.shape], row, own);
            relate(place.at(row.shape, 2), own, scope);
        }
        if (lines.shapes.size() > 1) return note_operations(place, part.rows);
        const std::vector<Field>& fields = lines.shapes[0].fields;
        for (std::size_t column = 0; column < fields.size(); ++column) {
            std::vector<Value> values;
            for (const Row& row : part.rows) values.push_back(row.values[column]);
            auto numbers = note_values(place.at(100 + column, static_cast<int>(fields.size())),
                                       fields[column].domain, values);
            if (fields.size() == 1 && !fields[0].domain.is_string())
                scope.sequences.push_back({fields[0].slot, std::move(numbers), false});
        }
    }

    void visit(const Edges& edges, const Part& part, const Place& place, Scope&) const {
        const std::int64_t nodes = edges.nodes.floor(slots_);
        if (nodes < 1) return;
        std::vector<std::int64_t> component(nodes);
        std::vector<std::int64_t> degrees(nodes);
        std::iota(component.begin(), component.end(), 0);
        std::int64_t components = nodes;
        std::vector<Value> weights;
        for (const Row& row : part.rows) {
            const std::int64_t from = row.values[0].number - edges.first_node;
            const std::int64_t to = row.values[1].number - edges.first_node;
            const std::int64_t joined = component[from];
            const std::int64_t kept = component[to];
            place.note(6, "edge",
                       {(from < to), from == to, joined == kept, degrees[from] > 0, degrees[to] > 0});
            ++degrees[from];
            ++degrees[to];
            components -= joined == kept ? 0 : 1;
            std::ranges::replace(component, joined, kept);
            if (edges.weight) weights.push_back(row.values[2]);
        }
        const std::int64_t cycles = std::ssize(part.rows) - nodes + components;
        place.note(16, "components and cycles",
                   {std::min<std::int64_t>(components, 3), std::min<std::int64_t>(cycles, 3), nodes > 4});
        place.note(6, "first and last node",
                   {std::min<std::int64_t>(degrees.front(), 2), std::min<std::int64_t>(degrees.back(), 2),
                    component.front() == component.back()});
        place.note(6, "highest degree", {std::min<std::int64_t>(std::ranges::max(degrees), 4), nodes > 4});
        if (edges.weight) note_values(place.at(0, 2), *edges.weight, weights);
    }

    void visit(const Require&, const Part&, const Place&, Scope&) const {}

    void visit(const Repeat& repeat, const Part& part, const Place& place, Scope&) {
        for (const Document& one : part.cases) visit(repeat.items, one, place);
    }

    const std::vector<SlotConstraints>& constraints_;
    Slots slots_;
    Place root_;
};

}  // namespace

std::vector<Feature> features_of(const InputSyntax& syntax, const std::vector<SlotConstraints>& constraints,
                                 const Document& document) {
    std::vector<Feature> found;
    FeatureFinder finder(constraints, found);
    finder.visit(syntax.items, document, finder.root().at(constraints.size()));
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

}  // namespace judge::input
