#include "judge/problem/model/expression.hpp"

#include <algorithm>

namespace judge {
namespace {

/// Results stop here, far beyond 64 bits and far short of overflow.
constexpr Wide saturation = Wide{1} << 125;

Wide product(Wide a, Wide b) {
    Wide result = 0;
    if (__builtin_mul_overflow(a, b, &result)) return (a < 0) == (b < 0) ? saturation : -saturation;
    return std::clamp(result, -saturation, saturation);
}

Wide quotient(Wide a, Wide b) { return b == 0 ? 0 : a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0); }

std::int64_t narrowed(Wide value) {
    return static_cast<std::int64_t>(std::clamp<Wide>(value, INT64_MIN, INT64_MAX));
}

}  // namespace

std::int64_t power_of_ten(int exponent) {
    std::int64_t power = 1;
    while (exponent-- > 0) power *= 10;
    return power;
}

Expression::Expression(std::int64_t constant) : value_(constant), text_(std::to_string(constant)) {}

Expression Expression::combine(Operator op, Expression left, Expression right) {
    Expression combined;
    combined.operator_ = op;
    combined.decimals_ = std::max(left.decimals_, right.decimals_);
    combined.text_ = left.text_;
    combined.operands_.push_back(std::move(left));
    combined.operands_.push_back(std::move(right));
    return combined;
}

Wide Expression::evaluate(const Slots& slots, int precision) const {
    if (operands_.empty()) {
        return Wide{operator_ == Operator::name ? slots[value_] : value_} *
               power_of_ten(precision - decimals_);
    }
    const Wide unit = power_of_ten(precision);
    if (decimals_ == 0 && precision > 0) return product(evaluate(slots, 0), unit);
    const Wide a = operands_[0].evaluate(slots, precision);
    const Wide b = operands_[1].evaluate(slots, precision);
    const auto truth = [&](bool is_true) { return is_true ? unit : 0; };
    switch (operator_) {
        case Operator::add: return std::clamp(a + b, -saturation, saturation);
        case Operator::subtract: return std::clamp(a - b, -saturation, saturation);
        case Operator::multiply: return product(a, b) / unit;
        case Operator::divide: return quotient(product(a, unit), b);
        case Operator::remainder: return a - quotient(a, b) * b;
        case Operator::minimum: return std::min(a, b);
        case Operator::maximum: return std::max(a, b);
        case Operator::less: return truth(a < b);
        case Operator::at_most: return truth(a <= b);
        case Operator::equal: return truth(a == b);
        case Operator::unequal: return truth(a != b);
        case Operator::both: return truth(a != 0 && b != 0);
        case Operator::either: return truth(a != 0 || b != 0);
        default: break;
    }
    Wide power = unit;
    const Wide exponent = b / unit;
    for (Wide left = exponent > 200 ? 200 + exponent % 2 : exponent; left > 0; --left)
        power = product(power, a) / unit;
    return power;
}

Wide Expression::rounded(const Slots& slots, int decimals, int direction) const {
    if (decimals_ == 0) return product(evaluate(slots, 0), power_of_ten(decimals));
    return direction *
           quotient(direction * evaluate(slots, max_decimals), power_of_ten(max_decimals - decimals));
}

std::int64_t Expression::floor(const Slots& slots, int decimals) const {
    return narrowed(rounded(slots, decimals, 1));
}

std::int64_t Expression::ceiling(const Slots& slots, int decimals) const {
    return narrowed(rounded(slots, decimals, -1));
}

bool Expression::holds(const Slots& slots) const {
    return evaluate(slots, decimals_ == 0 ? 0 : max_decimals) != 0;
}

std::vector<std::size_t> Expression::slots_used() const {
    std::vector<std::size_t> used;
    if (operator_ == Operator::name) used.push_back(value_);
    for (const Expression& operand : operands_) {
        for (const std::size_t slot : operand.slots_used()) used.push_back(slot);
    }
    std::ranges::sort(used);
    used.erase(std::unique(used.begin(), used.end()), used.end());
    return used;
}

}  // namespace judge
