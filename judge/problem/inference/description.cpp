#include "judge/problem/inference/description.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "judge/common/base/unicode.hpp"
#include "judge/problem/inference/block_facts.hpp"

namespace judge::inference {
namespace {

constexpr std::size_t min_tests_to_trust = 12;

bool has_variables(const Block& block) {
    return block.row == Block::Row::fields && block.extent == Block::Extent::once && !holds_lists(block);
}

class DescriptionWriter {
public:
    DescriptionWriter(const Layout& layout, const std::vector<Sample>& samples)
        : layout_(layout),
          facts_(layout.blocks.size()),
          evidence_(samples.size() < min_tests_to_trust ? Evidence::few_tests : Evidence::many_tests) {
        for (const bool is_second_pass : {false, true}) {
            for (const Sample& sample : samples) read(sample, is_second_pass);
        }
        if (layout.first_of_case) sizes_.insert(layout.cases.variable);
        for (std::size_t index = 0; index < facts_.size(); ++index) {
            const Block& block = layout.blocks[index];
            if (block.extent == Block::Extent::counted) sizes_.insert(block.count.variable);
            if (block.row == Block::Row::list) sizes_.insert(block.length.variable);
            for (const Column& column : facts_[index].shapes[""]) {
                if (const auto length = column.is_integer() ? std::nullopt : column.exact_length())
                    sizes_.insert(*length);
            }
            if (const auto graph = graph_in(block, facts_[index])) sizes_.insert(graph->nodes);
        }
    }

    Description write() {
        for (std::size_t index = 0; index < facts_.size(); ++index) {
            if (index == layout_.first_of_case) {
                text_ += "  - repeat:\n      count: " + text_of(layout_.cases) + "\n      of:\n";
                indent_ = "        ";
                outer_names_ = names_.size();
            }
            write(layout_.blocks[index], facts_[index]);
        }
        Strings sums;
        for (std::size_t at = outer_names_; layout_.first_of_case && at < names_.size(); ++at) {
            if (names_[at].is_size && evidence_ == Evidence::many_tests)
                sums.push_back(fmt::format("{}: {}", names_[at].text, most_in_sum_[at]));
        }
        if (!sums.empty())
            text_ += "      sum: {" + join(sums, ", ") + "}  # a guess: the most in any test\n";
        return {text_, doubt_};
    }

private:
    struct GraphGuess {
        std::size_t nodes;
        int first;
        bool is_connected;
    };

    void read(const Sample& sample, bool is_second_pass) {
        std::map<std::size_t, Wide> sums;
        visit_blocks(layout_, sample, [&](std::size_t index, auto lines, const Variables& variables) {
            const Block& block = layout_.blocks[index];
            facts_[index].add(block, lines, variables, is_second_pass);
            if (block.row == Block::Row::list && !lines.empty())
                most_cells_[index] = std::max(most_cells_[index], Wide{std::ssize(lines)} * lines[0].width);
            std::size_t at = variables.size();
            for (const std::string_view word :
                 has_variables(block) ? split_words(lines[0].text) : std::vector<std::string_view>())
                sums[at++] += plain_integer(word).value_or(0);
        });
        for (const auto& [at, sum] : sums) most_in_sum_[at] = std::max(most_in_sum_[at], sum);
    }

    std::optional<GraphGuess> graph_in(const Block& block, BlockFacts& facts) const {
        const std::vector<Column>& columns = facts.shapes[""];
        if (!facts.graph.spanned || columns.size() < 2) return std::nullopt;
        const std::size_t known = facts.graph.spanned->size();
        for (const bool needs_connected : {true, false}) {
            for (std::size_t nodes = 0; nodes < known; ++nodes) {
                const bool is_connected = (*facts.graph.spanned)[nodes];
                // Pairs in order are more likely ranges.
                const bool is_plausible =
                    needs_connected
                        ? is_connected && (block.count.variable == nodes || !columns[1].is_at_least(known))
                        : facts.graph.is_simple && !columns[1].is_at_least(known) &&
                              block.count.variable != nodes;
                for (const int first : {1, 0}) {
                    if (is_plausible && columns[0].is_node_of(nodes, first) &&
                        columns[1].is_node_of(nodes, first))
                        return GraphGuess{nodes, first, is_connected};
                }
            }
        }
        return std::nullopt;
    }

    std::string text_of(const Count& count) const {
        return (count.times == 1 ? "" : fmt::format("{}*", count.times)) + names_[count.variable].text +
               (count.plus == 0 ? "" : fmt::format("{:+}", count.plus));
    }

    /// The first of `letters` that is free.
    std::string new_name(std::string_view letters) {
        for (int round = 1;; ++round) {
            for (const char letter : letters) {
                std::string name = letter + (round > 1 ? std::to_string(round) : "");
                if (!contains(names_, name, &Name::text) && !contains(text_names_, name)) return name;
            }
        }
    }

    std::string domain_of(const Column& column, Name& own) {
        if (!column.seen().empty()) seen_.push_back(own.text + " " + column.seen());
        if (const std::string rule = column.unstated_rule(); !rule.empty() && doubt_.empty())
            doubt_ = (own.text == "values" ? "a list's values " : "the values of " + own.text + " ") + rule;
        return column.domain(names_, evidence_, own);
    }

    std::string domain_of(const Column& column, const std::string& label, bool is_size = false) {
        Name own{label, is_size};
        return domain_of(column, own);
    }

    /// Their names stay in scope.
    Strings fields_of(const std::vector<Column>& columns, bool stands_alone, Strings& conditions) {
        Strings fields;
        const std::size_t first = names_.size();
        for (const Column& column : columns) {
            const bool is_size = stands_alone && sizes_.contains(names_.size());
            const bool counts_cases =
                is_size && layout_.first_of_case && layout_.cases.variable == names_.size();
            Name own{new_name(counts_cases           ? "t"
                              : is_size              ? "nmkq"
                              : !column.is_integer() ? "sw"
                              : stands_alone         ? "abcdef"
                                                     : "xzuv"),
                     is_size};
            own.is_field = true;
            own.is_signed = !is_size && std::ranges::any_of(columns, &Column::is_signed);
            fields.push_back(own.text + ": " + domain_of(column, own));
            std::ranges::move(column.conditions(names_, first, evidence_, own),
                              std::back_inserter(conditions));
            names_.push_back(std::move(own));
        }
        return fields;
    }

    void add_item(const std::string& kind, const Strings& keys) {
        if (!seen_.empty())
            text_ += indent_ +
                     "# The bounds are guesses. The tests have: " + join(std::exchange(seen_, {}), ", ") +
                     "\n";
        text_ += indent_ + "- " + kind + ": {" + join(keys, ", ") + "}\n";
    }

    void write(const Block& block, BlockFacts& facts) {
        if (block.row != Block::Row::operations && facts.shapes[""].empty())
            facts.shapes[""].resize(holds_lists(block) ? 1 : std::max<std::size_t>(block.width, 1));
        if (holds_lists(block)) return write_lists(block, facts);
        if (block.extent == Block::Extent::once) return write_line(block, facts.shapes[""]);
        if (const auto graph = graph_in(block, facts); graph && block.row == Block::Row::fields)
            return write_graph(block, facts, *graph);
        if (block.row == Block::Row::operations) facts.shapes.erase("");
        write_lines(block, facts);
    }

    void write_line(const Block& block, const std::vector<Column>& columns) {
        Strings conditions;
        add_item("line", fields_of(columns, true, conditions));
        if (!has_variables(block)) {
            text_names_.push_back(names_.back().text);
            names_.pop_back();
        }
        for (const std::string& condition : conditions)
            text_ += indent_ + "- require: " + condition + "  # a guess\n";
    }

    /// Chance, or a setter who allowed it, would have made two alike.
    bool is_distinct(const OrderFacts& order, long double variety) const {
        return order.is_distinct && order.pairs > 0 &&
               (order.pairs > 4 * variety || (evidence_ == Evidence::many_tests && order.pairs > 1000));
    }

    void write_lists(const Block& block, BlockFacts& facts) {
        const Column& column = facts.shapes[""][0];
        const std::string length = block.row == Block::Row::list     ? text_of(block.length)
                                   : block.row == Block::Row::fields ? std::to_string(block.width)
                                   : facts.length.seen() == "0..0"   ? "0"
                                                                   : domain_of(facts.length, "length", true);
        const std::string rows = block.extent == Block::Extent::counted ? text_of(block.count)
                                 : block.extent == Block::Extent::once  ? ""
                                                                        : count_of_lines(facts.length, block);
        const std::string values = "of: " + domain_of(column, "values");
        if (block.extent != Block::Extent::once && block.row != Block::Row::counted_list) {
            const auto cells = most_cells_.find(&block - layout_.blocks.data());
            if (cells != most_cells_.end() && evidence_ == Evidence::many_tests &&
                names_[block.count.variable].high * names_[block.length.variable].high > 4 * cells->second)
                text_ += fmt::format("{}- require: ({}) * ({}) <= {}  # a guess\n", indent_, rows, length,
                                     cells->second);
            return add_item("grid", {"rows: " + rows, "columns: " + length, values});
        }
        Strings keys{"length: " + length, values};
        const OrderFacts& order = facts.order;
        if (block.row == Block::Row::counted_list) keys.emplace_back("counted: true");
        if ((order.rises || order.falls) && order.log_orders > std::log(200))
            keys.emplace_back(order.rises ? "sorted: true" : "sorted: descending");
        if (is_distinct(order, column.variety())) keys.emplace_back("distinct: true");
        if (evidence_ == Evidence::many_tests && column.is_integer() && !column.is_signed() &&
            column.largest() >= 1000 && order.longest >= 100 && order.largest_sum <= 2 * column.largest())
            doubt_ = "the sum of a list seems to have a bound";
        if (facts.last_words.size() == 1 && order.pairs > 3 &&
            contains(split_words("0 -1"), *facts.last_words.begin()))
            doubt_ = "every list ends with " + *facts.last_words.begin();
        if (block.extent == Block::Extent::once) return add_item("list", keys);
        add_item("repeat", {"count: " + rows, "of: [list: {" + join(keys, ", ") + "}]"});
    }

    void write_graph(const Block& block, BlockFacts& facts, const GraphGuess& graph) {
        const bool is_tree =
            graph.is_connected && block.count.variable == graph.nodes && block.count.plus == -1;
        Strings keys{"nodes: " + names_[graph.nodes].text};
        if (!is_tree) keys.push_back("edges: " + text_of(block.count));
        if (!is_tree && facts.graph.is_simple) keys.emplace_back("simple: true");
        if (!is_tree && graph.is_connected) keys.emplace_back("connected: true");
        if (graph.first == 0) keys.emplace_back("first: 0");
        if (block.width == 3) keys.push_back("weight: " + domain_of(facts.shapes[""][2], "weight"));
        text_ += indent_ + "# A guess: every test has such a " + (is_tree ? "tree.\n" : "graph.\n");
        add_item(is_tree ? "tree" : "graph", keys);
    }

    void write_lines(const Block& block, BlockFacts& facts) {
        Strings keys{"count: " + (block.extent == Block::Extent::counted
                                      ? text_of(block.count)
                                      : count_of_lines(facts.length, block))};
        if (block.extent == Block::Extent::until_sentinel)
            keys.push_back("until: " + json_string(block.sentinel));
        if (block.extent == Block::Extent::until_end && contains(keys[0], ".."))
            keys.emplace_back("until: eof");
        const std::size_t outer = names_.size();
        Strings shapes;
        for (const auto& [word, columns] : facts.shapes) {
            Strings conditions;
            Strings fields = fields_of(columns, false, conditions);
            if (!word.empty()) fields.insert(fields.begin(), "op: [" + json_string(word) + "]");
            if (!conditions.empty()) fields.push_back("require: " + join(conditions, " and "));
            shapes.push_back("{" + join(fields, ", ") + "}");
            names_.resize(outer);
        }
        keys.push_back("of: " +
                       (block.row == Block::Row::operations ? "[" + join(shapes, ", ") + "]" : shapes[0]));
        long double variety = 1;
        for (const Column& column : facts.shapes.begin()->second) variety *= column.variety();
        if (block.row != Block::Row::operations && is_distinct(facts.order, variety))
            keys.emplace_back("distinct: true");
        add_item("lines", keys);
    }

    /// With no count and no sentinel, a number of lines that never varies is the rule.
    std::string count_of_lines(const Column& length, const Block& block) {
        const std::string seen = length.seen();
        if (block.extent == Block::Extent::until_end && length.variety() == 1)
            return seen.substr(0, seen.find('.'));
        Name own{"count", true};
        seen_.push_back("count " + seen);
        return length.domain({}, evidence_, own);
    }

    const Layout& layout_;
    std::vector<BlockFacts> facts_;
    const Evidence evidence_;
    /// These three are by variable, by variable and by block.
    std::set<std::size_t> sizes_;
    std::map<std::size_t, Wide> most_in_sum_;
    std::map<std::size_t, Wide> most_cells_;
    /// One for each variable so far.
    std::vector<Name> names_;
    /// Of the lines of text, which have no variable.
    Strings text_names_;
    std::size_t outer_names_ = 0;
    /// For the comment on the item that is being written.
    Strings seen_;
    std::string indent_ = "  ";
    std::string text_;
    std::string doubt_;
};

}  // namespace

Description describe(const Layout& layout, const std::vector<Sample>& samples) {
    return DescriptionWriter(layout, samples).write();
}

}  // namespace judge::inference
