#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "judge/problem/input/document.hpp"

namespace judge::input {

/// An input breaks its description. `what()` is the rule; `parse` puts the line and column before it.
class Invalid : public std::runtime_error {
public:
    Invalid(std::size_t offset_in_text, const std::string& message)
        : std::runtime_error(message), offset(offset_in_text) {}

    std::size_t offset;
};

/// Reads the values of an input one at a time. Every method throws Invalid on what it does not expect.
class Scanner {
public:
    Scanner(std::string_view text, bool is_json) : text_(text), is_json_(is_json) {}

    std::size_t offset() const { return offset_; }
    void rewind(std::size_t offset) { offset_ = offset; }
    /// The rest of the line, without blanks at its end.
    std::string_view line() const;
    bool at_line_end() const;
    bool at_file_end() const;

    /// `name` is for messages.
    Value value(const Domain& domain, Bounds bounds, std::string_view name);
    /// One character of a packed grid.
    Value character(const Domain& domain, std::string_view name);
    /// The single space before another value on the line.
    void space(std::string_view name);
    /// JSON punctuation, with any blanks around it.
    bool accept(char symbol);
    void expect(char symbol);
    void end_line();

    [[noreturn]] void reject(const std::string& rule) const { reject_at(offset_, rule); }
    [[noreturn]] void reject_at(std::size_t offset, const std::string& rule) const;

    /// Whether blanks at the ends of lines, or a missing last line break, were passed over.
    bool was_untidy() const { return was_untidy_; }

private:
    std::string_view token(std::string_view name);
    std::u32string string(const Domain& domain, std::string_view name);
    std::int64_t number(const Domain& domain, std::string_view name);
    std::int64_t literal(const Domain& domain, std::string_view found, std::size_t start,
                         std::string_view name) const;
    void skip_blanks();

    std::string_view text_;
    bool is_json_;
    std::size_t offset_ = 0;
    bool was_untidy_ = false;
};

std::string describe(Bounds bounds, int decimals = 0);

}  // namespace judge::input
