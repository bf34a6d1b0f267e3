#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "judge/kit/random.hpp"
#include "judge/problem/input/quantities.hpp"

// Part of draw version 2: stored tests depend on every draw made here.

namespace judge::input {

/// Proposes the values of one input so that they have structure and bear on each other: ties, neighbours,
/// multiples and sums among numbers, few different letters, a word that is part of another.
class RelatedValues {
public:
    /// Sizes stay within `scale` of their lower bounds. With none, they are large.
    RelatedValues(kit::Random& random, std::optional<std::int64_t> scale);

    /// Forgets the values so far, and takes another style.
    void start_case();
    /// In some inputs, each line is a case of its own.
    void start_line();

    /// A length or count, at most `max` unless its lower bound is more.
    std::int64_t size(Bounds bounds, std::int64_t max, bool counts_cases);
    /// For a string, `bounds` are of its length. With `is_trimmed`, it has no space at either end.
    Value value(const Domain& domain, Bounds bounds, bool is_trimmed);
    std::vector<std::int64_t> numbers(const Domain& domain, Bounds bounds, std::size_t count);
    /// For numbers that were drawn elsewhere.
    void remember(const Domain& domain, const std::vector<std::int64_t>& numbers);

private:
    using Sequence = std::vector<std::int64_t>;
    enum class Style { tiny, any_magnitude, formed, edges, uniform };

    void choose_style();
    std::int64_t number(const Domain& domain, Bounds bounds);
    std::int64_t unrelated(Bounds bounds);
    Wide related();
    Sequence shaped(std::size_t count, const std::function<std::int64_t()>& next);
    Sequence edited(Sequence earlier, const std::function<std::int64_t()>& next);
    std::int64_t letter(const std::u32string& alphabet);
    Sequence text(const std::u32string& alphabet, Bounds lengths);

    kit::Random& random_;
    std::optional<std::int64_t> scale_;
    bool has_line_cases_;
    Style style_ = Style::uniform;
    /// The chances in 8 that a number is negative if it may be, and that it comes from earlier ones.
    std::int64_t negative_ = 0;
    std::int64_t relatedness_ = 0;
    std::int64_t radius_ = 0;
    /// How many different letters strings use; 0 for any.
    std::size_t letter_count_ = 0;
    std::u32string letters_;
    std::optional<std::int64_t> last_size_;
    int decimals_ = 0;
    Sequence numbers_;
    std::vector<Quantity> quantities_;
    Sequence last_list_;
    std::vector<Sequence> texts_;
};

}  // namespace judge::input
