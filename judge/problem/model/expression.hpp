#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace judge {

/// The named values of an input, by slot. A real is scaled by its decimals; a word or list is its length.
using Slots = std::vector<std::int64_t>;

/// Wide enough for the product of any two values.
__extension__ typedef __int128 Wide;

/// A name that an expression may use.
struct NamedSlot {
    std::string name;
    std::size_t slot = 0;
    int decimals = 0;
    bool is_length = false;  // written len(name)
};

inline constexpr int max_decimals = 9;

/// Arithmetic, comparison and logic on earlier names. It is exact: where reals take part, it works in units
/// of 1e-9. Division between integers rounds down, and division by zero gives zero.
class Expression {
public:
    enum class Operator {
        constant,
        name,
        add,
        subtract,
        multiply,
        divide,
        remainder,
        power,
        minimum,
        maximum,
        less,
        at_most,
        equal,
        unequal,
        both,
        either
    };

    Expression(std::int64_t constant = 0);
    /// Throws std::invalid_argument, saying what is wrong.
    static Expression parse(std::string_view text, const std::vector<NamedSlot>& names);
    static Expression combine(Operator op, Expression left, Expression right);

    /// The value in units of 10^-decimals, rounded down or up, and clamped to 64 bits.
    std::int64_t floor(const Slots& slots, int decimals = 0) const;
    std::int64_t ceiling(const Slots& slots, int decimals = 0) const;
    bool holds(const Slots& slots) const;

    const std::string& text() const { return text_; }
    /// The most decimals of any number or name in it.
    int decimals() const { return decimals_; }
    /// In rising order, which is the order in which the input gives them values.
    std::vector<std::size_t> slots_used() const;
    Operator operation() const { return operator_; }
    /// A constant scaled by its decimals, or the slot of a name.
    std::int64_t value() const { return value_; }
    const std::vector<Expression>& operands() const { return operands_; }

private:
    friend class ExpressionParser;
    Wide evaluate(const Slots& slots, int precision) const;
    Wide rounded(const Slots& slots, int decimals, int direction) const;

    Operator operator_ = Operator::constant;
    std::int64_t value_ = 0;  // a constant scaled by its decimals, or a slot
    int decimals_ = 0;
    std::vector<Expression> operands_;
    std::string text_;
};

std::int64_t power_of_ten(int exponent);

}  // namespace judge
