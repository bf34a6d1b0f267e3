#pragma once

#include <map>

#include "judge/problem/inference/column.hpp"

namespace judge::inference {

/// What held of a list wherever it stood.
struct OrderFacts {
    bool rises = true;
    bool falls = true;
    bool is_distinct = true;
    /// Of the lists with no order, the logarithm of the odds against their all being sorted.
    double log_orders = 0;
    /// Of values within one list.
    double pairs = 0;
    std::size_t longest = 0;
    Wide largest_sum = 0;

    void add(std::span<const std::string_view> words);
};

/// What held of a block's first two columns, taken for the edges of a graph.
struct GraphFacts {
    bool is_simple = true;
    /// The variables that were the number of nodes in its one component, every time.
    std::optional<std::vector<bool>> spanned;

    void add(std::span<const Sample::Line> lines, const Variables& variables);
};

/// What the samples show of one block.
struct BlockFacts {
    /// By the first word, for operations. Otherwise there is one, under no name. A list has one column.
    std::map<std::string, std::vector<Column>, std::less<>> shapes;
    /// The number of lines or words, where no variable gives it.
    Column length;
    /// Of its lists, or else of its lines.
    OrderFacts order;
    GraphFacts graph;
    /// The last word of every list, if that is always the same.
    std::set<std::string> last_words;

    void add(const Block& block, std::span<const Sample::Line> lines, const Variables& variables,
             bool is_second_pass);
};

/// Whether each of its lines is one list of like values.
bool holds_lists(const Block& block);

}  // namespace judge::inference
