#include "judge/problem/input/scanner.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/unicode.hpp"

namespace judge::input {
namespace {

constexpr bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r'; }

/// A number as a program would print it: no plus sign, no leading zero, no minus on zero.
std::optional<std::int64_t> read_scaled(std::string_view token, int decimals) {
    const bool is_negative = token.starts_with('-');
    const std::size_t point = std::min(token.find('.'), token.size());
    const std::string_view whole = token.substr(0, point).substr(is_negative ? 1 : 0);
    const std::string_view fraction = token.substr(std::min(point + 1, token.size()));
    if (whole.empty() || whole.size() > 19 || (whole.size() > 1 && whole[0] == '0')) return std::nullopt;
    if (fraction.size() > static_cast<std::size_t>(decimals) || (point < token.size() && fraction.empty()))
        return std::nullopt;
    Wide value = 0;
    for (const std::string_view digits : {whole, fraction}) {
        for (const char digit : digits) {
            if (!is_digit(digit)) return std::nullopt;
            value = value * 10 + (digit - '0');
        }
    }
    value = (is_negative ? -value : value) * power_of_ten(decimals - static_cast<int>(fraction.size()));
    if (value < INT64_MIN || value > INT64_MAX || (is_negative && value == 0)) return std::nullopt;
    return static_cast<std::int64_t>(value);
}

}  // namespace

std::string describe(Bounds bounds, int decimals) {
    const std::string low = render_number(bounds.low, decimals);
    return bounds.low == bounds.high ? low : low + ".." + render_number(bounds.high, decimals);
}

void Scanner::reject_at(std::size_t offset, const std::string& rule) const { throw Invalid(offset, rule); }

std::string_view Scanner::line() const {
    return trim_end(text_.substr(offset_, text_.find('\n', offset_) - offset_));
}

bool Scanner::at_line_end() const {
    std::size_t next = offset_;
    while (next < text_.size() && is_blank(text_[next])) ++next;
    return next == text_.size() || text_[next] == '\n';
}

bool Scanner::at_file_end() const { return text_.find_first_not_of(" \t\r\n", offset_) == text_.npos; }

void Scanner::skip_blanks() {
    for (; offset_ < text_.size() && is_blank(text_[offset_]); ++offset_) was_untidy_ = true;
}

void Scanner::end_line() {
    if (!at_line_end()) reject("the line should end here, but goes on with " + in_quotes(trim(line()), 20));
    skip_blanks();
    if (offset_ == text_.size()) {
        was_untidy_ = true;
    } else {
        ++offset_;
    }
}

void Scanner::space(std::string_view name) {
    if (at_line_end()) reject(fmt::format("the line ends before {}", name));
    if (text_[offset_] != ' ') reject(fmt::format("one space should come before {}", name));
    ++offset_;
}

bool Scanner::accept(char symbol) {
    skip_blanks();
    if (offset_ == text_.size() || text_[offset_] != symbol) return false;
    ++offset_;
    skip_blanks();
    return true;
}

void Scanner::expect(char symbol) {
    if (!accept(symbol)) reject(fmt::format("a '{}' should come here", symbol));
}

std::string_view Scanner::token(std::string_view name) {
    if (at_line_end()) reject(fmt::format("the {} ends before {}", at_file_end() ? "input" : "line", name));
    const std::size_t start = offset_;
    const auto is_end = [&](char c) { return is_space(c) || (is_json_ && (c == ',' || c == ']')); };
    while (offset_ < text_.size() && !is_end(text_[offset_])) ++offset_;
    if (offset_ == start)
        reject(fmt::format("there is an extra {} before {}", is_json_ ? "symbol" : "space", name));
    return text_.substr(start, offset_ - start);
}

std::int64_t Scanner::number(const Domain& domain, std::string_view name) {
    const std::size_t start = offset_;
    const std::string_view found = token(name);
    if (const auto scaled = read_scaled(found, domain.decimals)) return *scaled;
    const std::string wanted = domain.decimals == 0
                                   ? "a plain integer"
                                   : "a number with at most " + counted(domain.decimals, "decimal");
    reject_at(start, fmt::format("{} should be {}, but is {}", name, wanted, in_quotes(found, 30)));
}

std::int64_t Scanner::literal(const Domain& domain, std::string_view found, std::size_t start,
                              std::string_view name) const {
    const auto at = std::ranges::find(domain.literals, found);
    if (at != domain.literals.end()) return at - domain.literals.begin();
    reject_at(start, fmt::format("{} should be one of {}, but is {}", name,
                                 clip(join(domain.literals, " "), 80), in_quotes(found, 30)));
}

std::u32string Scanner::string(const Domain& domain, std::string_view name) {
    const std::size_t start = offset_;
    std::optional<std::u32string> found;
    if (is_json_) {
        std::string_view rest = text_.substr(offset_);
        found = take_json_string(rest);
        offset_ = text_.size() - rest.size();
    } else if (domain.kind == Domain::Kind::text || at_line_end()) {
        found = to_characters(line());
        offset_ += line().size();
    } else {
        found = to_characters(token(name));
    }
    if (!found)
        reject_at(start, fmt::format("{} should be {}", name, is_json_ ? "a JSON string" : "UTF-8 text"));
    return std::move(*found);
}

Value Scanner::character(const Domain& domain, std::string_view name) {
    const std::size_t start = offset_++;
    while (offset_ < text_.size() && continues_character(text_[offset_])) ++offset_;
    return {literal(domain, text_.substr(start, offset_ - start), start, name)};
}

Value Scanner::value(const Domain& domain, Bounds bounds, std::string_view name) {
    const std::size_t start = offset_;
    Value found;
    if (domain.is_string()) {
        found.text = string(domain, name);
        found.number = static_cast<std::int64_t>(found.text.size());
        for (const char32_t c : found.text) {
            if (std::ranges::binary_search(domain.characters, c)) continue;
            reject_at(start,
                      fmt::format("{} may not hold the character {}", name, in_quotes(to_utf8({&c, 1}))));
        }
    } else if (domain.literals.empty()) {
        found.number = number(domain, name);
    } else {
        const bool is_quoted = is_json_ && domain.kind == Domain::Kind::literal;
        found.number = literal(domain, is_quoted ? to_utf8(string(domain, name)) : std::string(token(name)),
                               start, name);
    }
    if (!bounds.has(found.number)) {
        reject_at(
            start,
            fmt::format("{}{} is {}, but should be {}", domain.is_string() ? "the length of " : "", name,
                        render_number(found.number, domain.decimals), describe(bounds, domain.decimals)));
    }
    return found;
}

}  // namespace judge::input
