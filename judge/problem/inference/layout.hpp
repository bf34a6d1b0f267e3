#pragma once

#include <functional>
#include <optional>
#include <span>

#include "judge/common/base/text.hpp"

// The layout of a set of inputs: which lines there are, and which numbers say how many.

namespace judge::inference {

/// One test's input, by line. The text has to outlive it.
struct Sample {
    explicit Sample(std::string_view text);

    struct Line {
        std::string_view text;
        /// Its number of words.
        std::uint32_t width = 0;
        /// How many lines from here on have that width.
        std::uint32_t run = 0;
        bool is_numeric = true;
    };
    /// Less the blank ones at the end.
    std::vector<Line> lines;
};

/// The words of the lines that stand alone, in their order, as far as they have been read. One that is no
/// integer is `no_number`.
using Variables = std::vector<std::int64_t>;
inline constexpr std::int64_t no_number = INT64_MIN;

/// A variable's value, times one constant and plus another.
struct Count {
    std::size_t variable = 0;
    int times = 1;
    int plus = 0;

    /// Negative if it counts nothing.
    std::int64_t in(const Variables& variables) const;
};

/// A line with more words than this is a list, and has no variables.
inline constexpr std::size_t max_fields = 8;

/// A line, or a block of lines of one kind.
struct Block {
    enum class Row {
        fields,        // `width` words
        list,          // `length` words
        counted_list,  // a number, and so many words
        free_list,     // any number of numbers
        operations,    // the first word decides how many follow
        text,
    };
    enum class Extent { once, counted, until_sentinel, until_end };

    Row row = Row::fields;
    Extent extent = Extent::once;
    std::size_t width = 0;
    Count length;
    Count count;
    std::string sentinel;
};

struct Layout {
    std::vector<Block> blocks;
    /// The blocks from this one on make a case, of which there are `cases`.
    std::optional<std::size_t> first_of_case;
    Count cases;
};

/// The simplest that fits every sample. Empty if a limited search finds none.
std::optional<Layout> find_layout(const std::vector<Sample>& samples);

/// Is given the index of a block, the lines that it has at one place, and the variables before it.
using BlockVisitor = std::function<void(std::size_t, std::span<const Sample::Line>, const Variables&)>;
/// For a sample that the layout fits.
void visit_blocks(const Layout& layout, const Sample& sample, const BlockVisitor& visit);

/// As a program would print it: with no plus sign and no leading zero.
std::optional<std::int64_t> plain_integer(std::string_view word);

}  // namespace judge::inference
