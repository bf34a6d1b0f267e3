#include "judge/problem/input/min_input_size.hpp"

#include <algorithm>

namespace judge::input {
namespace {

std::int64_t bounded(Wide count) {
    return static_cast<std::int64_t>(std::clamp<Wide>(count, 0, 1'000'000'000'000'000'000));
}

class MinInputSize {
public:
    explicit MinInputSize(std::size_t slot_count) : lowest_(slot_count, unknown) {}

    std::int64_t of(const std::vector<Item>& items) {
        Wide sum = 0;
        for (const Item& item : items)
            sum += std::visit([&](const auto& form) { return of(form); }, item.form);
        return bounded(sum);
    }

private:
    /// For what may be negative, as well.
    static constexpr std::int64_t unknown = -1;

    std::int64_t lowest(const Expression& expression) const {
        using enum Expression::Operator;
        if (expression.slots_used().empty()) return std::max(unknown, expression.floor({}));
        if (expression.decimals() > 0) return unknown;
        if (expression.operation() == name) return lowest_[expression.value()];
        const std::vector<Expression>& operands = expression.operands();
        const Wide left = lowest(operands.front());
        const Wide right = lowest(operands.back());
        if (left < 0 || right < 0) return unknown;
        if (expression.operation() == add) return bounded(left + right);
        if (expression.operation() == multiply) return bounded(left * right);
        const bool takes_constant =
            expression.operation() == subtract && operands.back().slots_used().empty();
        return takes_constant && left >= right ? bounded(left - right) : unknown;
    }

    std::int64_t count(const Expression& expression) const { return bounded(lowest(expression)); }

    /// A string counts by its characters.
    std::int64_t of(const Domain& domain) const {
        return domain.is_string() ? std::max<std::int64_t>(1, count(domain.range.low)) : 1;
    }

    std::int64_t of(const Line& line) {
        Wide sum = 0;
        for (const Field& field : line.fields) {
            sum += of(field.domain);
            lowest_[field.slot] = field.domain.decimals == 0 ? lowest(field.domain.range.low) : unknown;
        }
        return bounded(sum);
    }

    std::int64_t of(const List& list) {
        lowest_[list.slot] = count(list.length.low);
        return bounded(Wide{lowest_[list.slot]} * of(list.of));
    }

    std::int64_t of(const Grid& grid) const {
        return bounded(Wide{count(grid.rows.low)} * count(grid.columns.low));
    }

    std::int64_t of(const Lines& lines) {
        std::int64_t shortest = lines.shapes.empty() ? 0 : INT64_MAX;
        for (const Line& shape : lines.shapes) shortest = std::min(shortest, of(shape));
        return bounded(Wide{count(lines.count.low)} * shortest);
    }

    std::int64_t of(const Edges& edges) const { return count(edges.edges); }
    static std::int64_t of(const Require& /*unused*/) { return 0; }

    std::int64_t of(const Repeat& repeat) {
        const std::int64_t cases = count(repeat.count);
        return bounded(Wide{cases} * std::max<std::int64_t>(1, of(repeat.items)));
    }

    /// By slot.
    Slots lowest_;
};

}  // namespace

std::int64_t min_input_size(const InputSyntax& syntax) {
    return MinInputSize(syntax.slot_count).of(syntax.items);
}

}  // namespace judge::input
