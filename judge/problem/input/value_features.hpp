#pragma once

#include <initializer_list>
#include <span>
#include <vector>

#include "judge/problem/input/document.hpp"

// Part of draw version 2: stored tests depend on every feature and weight here, and on their order.

namespace judge::input {

/// Something that is true of an input and that a set of tests should cover, such as "the largest value of
/// the list comes last".
struct Feature {
    std::uint64_t id = 0;
    int weight = 0;

    friend auto operator<=>(const Feature&, const Feature&) = default;
};

/// A place in an input, or several taken together, at which features are noted.
class Place {
public:
    /// Weights are in sixteenths of `share`.
    explicit Place(std::vector<Feature>& found, std::uint64_t id = 0, int share = 16)
        : found_(&found), id_(id), share_(share) {}

    /// A place within this one, whose features count for 1 in `divisor`.
    Place at(std::uint64_t part, int divisor = 1) const;
    /// Each different `detail` under one `name` is a feature of its own.
    void note(int weight, std::string_view name, std::initializer_list<std::int64_t> detail = {}) const;

private:
    std::vector<Feature>* found_;
    std::uint64_t id_;
    int share_;
};

using Numbers = std::span<const std::int64_t>;

void note_number(const Place& place, std::int64_t number, Bounds bounds, int decimals);
/// Order, ties, signs and arithmetic among a few numbers that stand alone.
void note_relations(const Place& place, Numbers numbers);
void note_length(const Place& place, std::int64_t length, Bounds bounds);
/// What lists and strings share: runs, repeats, mirroring.
void note_repeats(const Place& place, Numbers values);
void note_list(const Place& place, Numbers values);
void note_text(const Place& place, Numbers characters);
/// How a number, such as a key to search for, stands to a list.
void note_number_and_list(const Place& place, std::int64_t number, Numbers values);
void note_two_sequences(const Place& place, Numbers first, Numbers second, bool are_text);

}  // namespace judge::input
