#include <stdexcept>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/text.hpp"
#include "judge/common/base/units.hpp"
#include "judge/problem/model/expression.hpp"

namespace judge {

/// Recursive descent, from `or`, which binds loosest, to `^`.
class ExpressionParser {
public:
    ExpressionParser(std::string_view text, const std::vector<NamedSlot>& names)
        : rest_(text), names_(names) {}

    Expression whole() {
        if (rest_.size() > 300) throw std::invalid_argument("it is longer than 300 characters");
        Expression parsed = disjunction();
        if (!trim(rest_).empty()) throw std::invalid_argument("unexpected " + in_quotes(trim(rest_)));
        return parsed;
    }

private:
    using Operator = Expression::Operator;
    using Level = Expression (ExpressionParser::*)();
    static constexpr auto combine = Expression::combine;

    struct Infix {
        std::string_view token;
        Operator op;
        bool is_reversed = false;
    };

    bool accept(std::string_view token) {
        rest_ = trim(rest_);
        const bool runs_on =
            is_letter(token[0]) && rest_.size() > token.size() && is_word_character(rest_[token.size()]);
        if (!rest_.starts_with(token) || runs_on) return false;
        rest_.remove_prefix(token.size());
        return true;
    }

    void expect(std::string_view token) {
        if (!accept(token)) throw std::invalid_argument("a " + in_quotes(token) + " is missing");
    }

    /// Null if none of them comes next.
    const Infix* accept_any(std::initializer_list<Infix> operators) {
        for (const Infix& infix : operators) {
            if (accept(infix.token)) return &infix;
        }
        return nullptr;
    }

    Expression chain(Level operand, std::initializer_list<Infix> operators) {
        Expression left = (this->*operand)();
        while (const Infix* next = accept_any(operators))
            left = combine(next->op, std::move(left), (this->*operand)());
        return left;
    }

    Expression disjunction() {
        return chain(&ExpressionParser::conjunction, {{"or", Operator::either}, {"||", Operator::either}});
    }
    Expression conjunction() {
        return chain(&ExpressionParser::negation, {{"and", Operator::both}, {"&&", Operator::both}});
    }
    Expression negation() { return accept("not") ? combine(Operator::equal, negation(), 0) : comparison(); }

    /// `a < b <= c` means both comparisons, as in mathematics.
    Expression comparison() {
        static const std::initializer_list<Infix> relations{
            {"<=", Operator::at_most},      {"≤", Operator::at_most}, {">=", Operator::at_most, true},
            {"≥", Operator::at_most, true}, {"<", Operator::less},    {">", Operator::less, true},
            {"==", Operator::equal},        {"=", Operator::equal},   {"!=", Operator::unequal}};
        Expression left = sum();
        std::optional<Expression> all;
        while (const Infix* next = accept_any(relations)) {
            Expression right = sum();
            Expression link =
                next->is_reversed ? combine(next->op, right, left) : combine(next->op, left, right);
            all = all ? combine(Operator::both, std::move(*all), std::move(link)) : std::move(link);
            left = std::move(right);
        }
        return all ? std::move(*all) : std::move(left);
    }

    Expression sum() {
        return chain(&ExpressionParser::term, {{"+", Operator::add}, {"-", Operator::subtract}});
    }
    Expression term() {
        return chain(&ExpressionParser::factor, {{"*", Operator::multiply},
                                                 {"×", Operator::multiply},
                                                 {"/", Operator::divide},
                                                 {"%", Operator::remainder}});
    }

    Expression factor() {
        if (accept("-9223372036854775808")) return INT64_MIN;
        if (accept("-")) return combine(Operator::subtract, 0, factor());
        if (accept("+")) return factor();
        Expression base = atom();
        return accept("^") || accept("**") ? combine(Operator::power, std::move(base), factor()) : base;
    }

    Expression atom() {
        if (accept("(")) {
            Expression inner = disjunction();
            expect(")");
            return inner;
        }
        if (!rest_.empty() && is_digit(rest_[0])) return number();
        const std::string word = take_word();
        if (!accept("(")) return named(word, false);
        Expression result = word == "len" ? named(take_word(), true) : disjunction();
        if (word == "min" || word == "max") {
            expect(",");
            result = combine(word == "min" ? Operator::minimum : Operator::maximum, result, disjunction());
        } else if (word == "abs") {
            result = combine(Operator::maximum, result, combine(Operator::subtract, 0, result));
            if (size_of(result) > 2000) throw std::invalid_argument("it is nested too deeply");
        } else if (word != "len") {
            throw std::invalid_argument("there is no function " + in_quotes(word) +
                                        "; use min, max, abs or len");
        }
        expect(")");
        return result;
    }

    static std::size_t size_of(const Expression& expression) {
        std::size_t size = 1;
        for (const Expression& operand : expression.operands_) size += size_of(operand);
        return size;
    }

    std::string take_word() {
        rest_ = trim(rest_);
        std::string word;
        for (; !rest_.empty() && is_word_character(rest_[0]); rest_.remove_prefix(1)) word += rest_[0];
        if (word.empty()) {
            throw std::invalid_argument(rest_.empty() ? "a number or name is missing"
                                                      : "unexpected " + in_quotes(rest_));
        }
        return word;
    }

    Expression number() {
        const std::string digits(rest_.substr(0, rest_.find_first_not_of("0123456789_.eE")));
        rest_.remove_prefix(digits.size());
        const std::size_t point = digits.find('.');
        const bool is_real = point != digits.npos && digits.find_first_of("eE") == digits.npos;
        const int decimals = is_real ? static_cast<int>(digits.size() - point - 1) : 0;
        const auto value = parse_integer(is_real ? digits + "e" + std::to_string(decimals) : digits);
        if (!value || decimals > max_decimals) {
            throw std::invalid_argument(in_quotes(digits) +
                                        " is not a number of up to 64 bits and 9 decimals");
        }
        Expression constant(*value);
        constant.decimals_ = decimals;
        return constant;
    }

    Expression named(const std::string& word, bool is_length) const {
        Strings known;
        for (const NamedSlot& name : names_) {
            known.push_back(name.name);
            if (name.name != word) continue;
            if (name.is_length != is_length) {
                throw std::invalid_argument(is_length
                                                ? word + " is a number, and has no length"
                                                : word + " is not a number; its length is len(" + word + ")");
            }
            Expression reference(static_cast<std::int64_t>(name.slot));
            reference.operator_ = Operator::name;
            reference.decimals_ = name.decimals;
            return reference;
        }
        throw std::invalid_argument(in_quotes(word) + " is not an earlier name" +
                                    (known.empty() ? "" : "; " + suggest(word, known)));
    }

    std::string_view rest_;
    const std::vector<NamedSlot>& names_;
};

Expression Expression::parse(std::string_view text, const std::vector<NamedSlot>& names) {
    Expression parsed = ExpressionParser(text, names).whole();
    parsed.text_ = trim(text);
    return parsed;
}

}  // namespace judge
