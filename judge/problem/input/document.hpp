#pragma once

#include <string>
#include <vector>

#include "judge/problem/model/input_syntax.hpp"

namespace judge::input {

/// A number, a scaled real or a literal's index; or a string, with its length as the number.
struct Value {
    std::int64_t number = 0;
    std::u32string text;

    /// The order of `sorted`: strings by their characters, and all else by number.
    friend bool operator<(const Value& a, const Value& b) {
        return a.text != b.text ? a.text < b.text : a.number < b.number;
    }
    friend bool operator==(const Value&, const Value&) = default;
};

struct Row {
    std::vector<Value> values;
    /// Which of the shapes of a `lines` item it has.
    std::size_t shape = 0;
};

struct Part;
/// One part for each item of the syntax.
using Document = std::vector<Part>;

struct Part {
    std::vector<Row> rows;
    /// For `repeat`.
    std::vector<Document> cases;
};

/// The one way to write a document: single spaces, and a line break after every line.
std::string render(const InputSyntax& syntax, const Document& document);
std::string render_row(const Line& shape, const Row& row);
std::string render_number(std::int64_t number, int decimals);

/// The ends of a range, given the values so far.
struct Bounds {
    std::int64_t low = 0;
    std::int64_t high = 0;

    bool has(std::int64_t number) const { return low <= number && number <= high; }
};

inline Bounds bounds_of(const Range& range, const Slots& slots, int decimals = 0) {
    return {range.low.ceiling(slots, decimals), range.high.floor(slots, decimals)};
}
inline Bounds bounds_of(const Domain& domain, const Slots& slots) {
    return bounds_of(domain.range, slots, domain.decimals);
}

}  // namespace judge::input
