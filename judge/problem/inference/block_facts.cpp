#include "judge/problem/inference/block_facts.hpp"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <cmath>

namespace judge::inference {
namespace {

constexpr std::int64_t max_graph_node = 10'000'000;

}  // namespace

bool holds_lists(const Block& block) {
    return block.row == Block::Row::fields ? block.width > max_fields : block.row <= Block::Row::free_list;
}

void OrderFacts::add(std::span<const std::string_view> words) {
    std::vector<std::pair<std::int64_t, std::string_view>> keys;
    for (const std::string_view word : words) keys.emplace_back(plain_integer(word).value_or(0), word);
    const bool are_integers =
        std::ranges::all_of(words, [](std::string_view word) { return plain_integer(word).has_value(); });
    Wide sum = 0;
    for (const auto& key : keys) sum += key.first;
    largest_sum = std::max(largest_sum, sum);
    longest = std::max(longest, words.size());
    rises &= are_integers && std::ranges::is_sorted(keys);
    falls &= are_integers && std::ranges::is_sorted(keys, std::greater());
    if (!rises && !falls && !is_distinct) return;
    std::ranges::sort(keys);
    const auto different = std::unique(keys.begin(), keys.end()) - keys.begin();
    is_distinct &= different == std::ssize(words);
    log_orders += std::lgamma(static_cast<double>(different) + 1);
    pairs += static_cast<double>(words.size()) * static_cast<double>(std::ssize(words) - 1) / 2;
}

void GraphFacts::add(std::span<const Sample::Line> lines, const Variables& variables) {
    std::vector<std::pair<std::int64_t, std::int64_t>> edges;
    std::int64_t last_node = 0;
    for (const Sample::Line& line :
         is_simple || spanned != std::vector<bool>(variables.size()) ? lines : lines.first(0)) {
        const std::vector<std::string_view> words = split_words(line.text);
        edges.emplace_back(
            std::minmax(plain_integer(words[0]).value_or(-1), plain_integer(words[1]).value_or(-1)));
        last_node = std::max(last_node, edges.back().second);
        if (edges.back().first >= 0 &&
            last_node <= std::min(max_graph_node, 1000 * std::ssize(lines) + 1'000'000))
            continue;
        *this = {false, std::vector<bool>(variables.size())};
        return;
    }
    std::ranges::sort(edges);
    is_simple &= std::ranges::adjacent_find(edges) == edges.end() &&
                 std::ranges::none_of(edges, [](const auto& edge) { return edge.first == edge.second; });
    std::int64_t joins = 0;
    // A connected graph has no node beyond these.
    if (last_node <= std::ssize(edges) + 1) {
        boost::disjoint_sets_with_storage<> components(last_node + 1);
        for (const auto& [from, to] : edges) {
            joins += components.find_set(from) != components.find_set(to) ? 1 : 0;
            components.union_set(from, to);
        }
    }
    if (!spanned) spanned.emplace(variables.size(), true);
    for (std::size_t at = 0; at < variables.size(); ++at)
        (*spanned)[at] = (*spanned)[at] && variables[at] == joins + 1;
}

void BlockFacts::add(const Block& block, std::span<const Sample::Line> lines, const Variables& variables,
                     bool is_second_pass) {
    using enum Block::Row;
    if (block.extent > Block::Extent::counted)
        length.add_length(std::ssize(lines), variables, is_second_pass);
    if (block.row == fields && block.extent == Block::Extent::counted && block.width >= 2 &&
        block.width <= 3 && !is_second_pass)
        graph.add(lines, variables);
    if (!holds_lists(block) && block.extent != Block::Extent::once && !is_second_pass && order.is_distinct) {
        std::vector<std::string_view> texts;
        for (const Sample::Line& line : lines) texts.push_back(line.text);
        order.add(texts);
    }
    Variables in_scope;
    for (const Sample::Line& line : lines) {
        const std::vector<std::string_view> all =
            block.row == text ? std::vector{line.text} : split_words(line.text);
        const auto words =
            std::span(all).subspan(block.row == counted_list || block.row == operations ? 1 : 0);
        std::vector<Column>& columns = shapes[std::string(block.row == operations ? all[0] : "")];
        columns.resize(std::max(columns.size(), holds_lists(block) ? 1 : words.size()));
        if (block.row == text) columns[0].mark_as_text();
        if (block.row == counted_list || block.row == free_list)
            length.add_length(std::ssize(words), variables, is_second_pass);
        if (holds_lists(block) && !is_second_pass) order.add(words);
        if (block.row == free_list && last_words.size() < 2)
            last_words.emplace(words.empty() ? "" : words.back());
        in_scope = variables;
        for (std::size_t at = 0; at < words.size(); ++at) {
            columns[holds_lists(block) ? 0 : at].add(words[at], in_scope, is_second_pass);
            if (!holds_lists(block)) in_scope.push_back(plain_integer(words[at]).value_or(no_number));
        }
    }
}

}  // namespace judge::inference
