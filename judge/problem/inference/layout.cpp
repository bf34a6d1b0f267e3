#include "judge/problem/inference/layout.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <map>

namespace judge::inference {
namespace {

using Row = Block::Row;
using Extent = Block::Extent;
using SampleLines = std::span<const Sample::Line>;

constexpr std::size_t max_blocks = 14;
constexpr std::size_t max_counting_variables = 10;
constexpr std::size_t max_operations = 12;
/// In lines looked at.
constexpr std::int64_t max_search_effort = 100'000'000;

std::string_view first_word(std::string_view line) {
    line = trim(line);
    return line.substr(0, line.find_first_of(" \t"));
}

/// How far one sample has been read.
struct Cursor {
    SampleLines left;
    Variables variables;
};

/// The number of words in the lines that start with each word.
using OperationWidths = std::map<std::string_view, std::uint32_t>;

bool are_operations(SampleLines lines, OperationWidths& widths) {
    return std::ranges::all_of(lines, [&](const Sample::Line& line) {
        return line.width > 0 && line.width <= max_fields &&
               widths.try_emplace(first_word(line.text), line.width).first->second == line.width &&
               widths.size() <= max_operations;
    });
}

bool fit(const Block& block, SampleLines lines, const Variables& variables) {
    if (lines.empty()) return true;
    const auto is_numeric = [](const Sample::Line& line) { return line.is_numeric && line.width > 0; };
    switch (block.row) {
        case Row::fields: return lines[0].width == block.width && lines[0].run >= lines.size();
        case Row::list: return lines[0].width == block.length.in(variables) && lines[0].run >= lines.size();
        case Row::counted_list:
            return std::ranges::all_of(lines, [](const Sample::Line& line) {
                return plain_integer(first_word(line.text)) == std::int64_t{line.width} - 1;
            });
        case Row::free_list: return lines[0].is_numeric;
        case Row::operations: {
            OperationWidths widths;
            return are_operations(lines, widths);
        }
        default: return lines.size() < 3 || std::ranges::count_if(lines, is_numeric) * 2 < std::ssize(lines);
    }
}

/// The lines that the block has here, if it fits.
std::optional<SampleLines> lines_of(const Block& block, const Cursor& cursor) {
    static const Sample::Line blank{.run = 1};
    SampleLines lines = cursor.left;
    if (block.extent == Extent::once) lines = lines.empty() ? SampleLines(&blank, 1) : lines.first(1);
    if (block.extent == Extent::counted) {
        const std::int64_t count = block.count.in(cursor.variables);
        if (count < 0 || count > std::ssize(lines)) return std::nullopt;
        lines = lines.first(count);
    }
    if (block.extent == Extent::until_sentinel) {
        if (lines.empty() || trim(lines.back().text) != block.sentinel) return std::nullopt;
        lines = lines.first(lines.size() - 1);
    }
    return fit(block, lines, cursor.variables) ? std::optional(lines) : std::nullopt;
}

void pass_over(const Block& block, SampleLines lines, Cursor& cursor) {
    const std::size_t count = lines.size() + (block.extent == Extent::until_sentinel ? 1 : 0);
    cursor.left = cursor.left.subspan(std::min(count, cursor.left.size()));
    if (block.row != Row::fields || block.extent != Extent::once || block.width > max_fields) return;
    for (const std::string_view word : split_words(lines[0].text))
        cursor.variables.push_back(plain_integer(word).value_or(no_number));
}

/// Whether the layout fits the whole sample.
bool read_whole(const Layout& layout, const Sample& sample, const BlockVisitor& visit, std::int64_t& effort) {
    Cursor cursor{sample.lines};
    const auto read_blocks = [&](std::size_t from, std::size_t to) {
        for (std::size_t index = from; index < to; ++index) {
            const auto lines = lines_of(layout.blocks[index], cursor);
            effort += 10;
            if (!lines) return false;
            if (visit) visit(index, *lines, cursor.variables);
            pass_over(layout.blocks[index], *lines, cursor);
        }
        return true;
    };
    const std::size_t first = layout.first_of_case.value_or(layout.blocks.size());
    if (!read_blocks(0, first)) return false;
    const std::size_t outer = cursor.variables.size();
    for (std::int64_t left = layout.first_of_case ? layout.cases.in(cursor.variables) : 0; left > 0; --left) {
        cursor.variables.resize(outer);
        if (cursor.left.empty() || !read_blocks(first, layout.blocks.size())) return false;
    }
    return cursor.left.empty();
}

/// What a count explains is cheap, and what would fit nearly anything is dear.
int cost_of(const Block& block) {
    const auto of_count = [](const Count& count) { return count.times == 1 && count.plus == 0 ? 0 : 2; };
    const int width = static_cast<int>(std::min(block.width, block.extent == Extent::once ? max_fields : 3));
    const std::array of_row{3 + width, 3 + of_count(block.length), 4, 12, 8, 13};
    const std::array of_extent{0, of_count(block.count), 6, 14};
    return of_row.at(static_cast<std::size_t>(block.row)) +
           of_extent.at(static_cast<std::size_t>(block.extent));
}

/// Depth first, over all samples at once. Within a case it follows only the first of each sample, and then
/// tries the rest.
class LayoutSearch {
public:
    explicit LayoutSearch(const std::vector<Sample>& samples) : samples_(samples) {}

    std::optional<Layout> run() {
        std::vector<Cursor> cursors;
        cursors.reserve(samples_.size());
        for (const Sample& sample : samples_) cursors.push_back({sample.lines});
        std::ranges::sort(cursors, {}, [](const Cursor& cursor) { return cursor.left.size(); });
        extend(cursors, 0);
        return best_;
    }

private:
    void extend(const std::vector<Cursor>& cursors, int cost) {
        if (cost >= best_cost_ || effort_ > max_search_effort) return;
        const bool is_at_end =
            std::ranges::all_of(cursors, [](const Cursor& one) { return one.left.empty(); });
        const auto fits_whole = [&](const Sample& sample) {
            return read_whole(layout_, sample, nullptr, effort_);
        };
        if (layout_.blocks.size() > layout_.first_of_case.value_or(0) &&
            (layout_.first_of_case ? std::ranges::all_of(samples_, fits_whole) : is_at_end)) {
            best_ = layout_;
            best_cost_ = cost;
            return;
        }
        if (layout_.blocks.size() == max_blocks || (is_at_end && !layout_.blocks.empty())) return;
        const std::vector<Count> counts = counts_in(cursors);
        for (const Block& block : candidates(cursors, counts)) {
            const auto after = cost + cost_of(block) < best_cost_ ? advanced(cursors, block) : std::nullopt;
            if (!after) continue;
            layout_.blocks.push_back(block);
            extend(*after, cost + cost_of(block));
            layout_.blocks.pop_back();
        }
        for (const Count& count : layout_.first_of_case ? std::vector<Count>() : counts)
            start_cases(cursors, count, cost);
    }

    void start_cases(std::vector<Cursor> cursors, const Count& count, int cost) {
        const auto is_too_many = [&](const Cursor& one) {
            return count.in(one.variables) > std::ssize(one.left);
        };
        if (count.times != 1 || count.plus != 0 || std::ranges::any_of(cursors, is_too_many)) return;
        std::erase_if(cursors, [&](const Cursor& one) { return count.in(one.variables) == 0; });
        layout_.first_of_case = layout_.blocks.size();
        layout_.cases = count;
        extend(cursors, cost + 4);
        layout_.first_of_case.reset();
    }

    /// One that is never above 1 would fit by chance. First cases are often that small, though.
    std::vector<Count> counts_in(const std::vector<Cursor>& cursors) const {
        std::vector<Count> counts;
        const std::size_t known = cursors.empty() ? 0 : cursors[0].variables.size();
        for (const auto& [times, plus] : {std::pair(1, 0), {1, -1}, {1, 1}, {2, 0}}) {
            for (std::size_t variable = known - std::min(known, max_counting_variables); variable < known;
                 ++variable) {
                const Count count{variable, times, plus};
                const auto [low, high] = std::ranges::minmax_element(
                    cursors, {}, [&](const Cursor& one) { return count.in(one.variables); });
                if (count.in(low->variables) >= 0 &&
                    count.in(high->variables) >= (layout_.first_of_case ? 1 : 2))
                    counts.push_back(count);
            }
        }
        return counts;
    }

    std::vector<Block> candidates(const std::vector<Cursor>& cursors,
                                  const std::vector<Count>& counts) const {
        std::vector<std::size_t> widths;
        bool has_words = false;
        bool has_list = false;
        for (const Cursor& cursor : cursors) {
            if (cursor.left.empty()) continue;
            const Sample::Line& next = cursor.left[0];
            if (next.width > 0 && widths.size() < 4 && !contains(widths, next.width))
                widths.push_back(next.width);
            has_words |= !next.is_numeric;
            has_list |= next.width > 2;
        }
        std::vector<Block> blocks;
        const auto add_rows = [&](Block block) {
            const auto add = [&](Row row) { blocks.emplace_back(block).row = row; };
            const bool is_once = block.extent == Extent::once;
            const bool is_sized = is_once || block.extent == Extent::counted;
            for (const Count& length : is_sized ? counts : std::vector<Count>()) {
                add(Row::list);
                blocks.back().length = length;
            }
            for (const std::size_t width : widths) {
                if (width > max_fields && block.extent == Extent::until_sentinel) continue;
                add(Row::fields);
                blocks.back().width = width;
            }
            if (is_sized && (has_list || !is_once)) add(Row::counted_list);
            if (!is_once) add(Row::operations);
            if (is_once && !layout_.first_of_case) add(Row::free_list);
            if (has_words) add(Row::text);
        };
        add_rows({});
        for (const Count& count : counts) add_rows({.extent = Extent::counted, .count = count});
        if (layout_.first_of_case || cursors[0].left.empty()) return blocks;
        const std::string last(trim(cursors[0].left.back().text));
        const bool is_usual_end = cursors[0].left.back().is_numeric
                                      ? last.find_first_not_of("0 ") == last.npos || last.starts_with("-1") ||
                                            last.starts_with("-9")
                                      : cursors.size() > 1;
        if (is_usual_end) add_rows({.extent = Extent::until_sentinel, .sentinel = last});
        add_rows({.extent = Extent::until_end});
        return blocks;
    }

    std::optional<std::vector<Cursor>> advanced(const std::vector<Cursor>& cursors, const Block& block) {
        std::vector<Cursor> after;
        std::size_t most = 0;
        std::size_t total = 0;
        OperationWidths widths;
        for (const Cursor& cursor : cursors) {
            const auto lines = lines_of(block, cursor);
            effort_ += 10;
            if (!lines || (block.row == Row::operations && !are_operations(*lines, widths)))
                return std::nullopt;
            // Only a count can say that a line is left out.
            if (cursor.left.empty() && block.extent == Extent::once && block.row != Row::list &&
                !layout_.blocks.empty())
                return std::nullopt;
            total += lines->size();
            effort_ += block.row > Row::list ? std::ssize(*lines) * 10 : 10;
            most = std::max(most, cursor.left.empty() ? 0 : lines->size());
            pass_over(block, *lines, after.emplace_back(cursor));
        }
        // Words that hardly repeat name no operations.
        if (total < 2 * widths.size()) return std::nullopt;
        const bool is_open_ended = block.extent > Extent::counted;
        return most >= (is_open_ended            ? 2U
                        : layout_.blocks.empty() ? 0U
                                                 : 1U)
                   ? std::optional(std::move(after))
                   : std::nullopt;
    }

    const std::vector<Sample>& samples_;
    Layout layout_;
    std::optional<Layout> best_;
    int best_cost_ = 90;
    std::int64_t effort_ = 0;
};

}  // namespace

std::optional<std::int64_t> plain_integer(std::string_view word) {
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    const bool is_padded = word.starts_with("-0") || (word.size() > 1 && word[0] == '0');
    return error == std::errc() && end == word.data() + word.size() && !is_padded ? std::optional(number)
                                                                                  : std::nullopt;
}

Sample::Sample(std::string_view text) {
    for (const std::string_view line : split(trim_end(text), '\n')) {
        Line& own = lines.emplace_back(Line{trim_end(line)});
        for (std::size_t at = 0; at < line.size(); ++at) {
            const char c = line[at];
            const bool starts_word = !is_space(c) && (at == 0 || is_space(line[at - 1]));
            const bool precedes_digit = at + 1 < line.size() && is_digit(line[at + 1]);
            own.width += starts_word ? 1 : 0;
            own.is_numeric &=
                is_space(c) || is_digit(c) || (precedes_digit && (c == '.' || (c == '-' && starts_word)));
        }
    }
    for (std::size_t at = lines.size(); at-- > 0;)
        lines[at].run =
            at + 1 < lines.size() && lines[at + 1].width == lines[at].width ? lines[at + 1].run + 1 : 1;
}

std::int64_t Count::in(const Variables& variables) const {
    const std::int64_t value = variables[variable];
    return value < 0 || value > INT32_MAX ? -1 : value * times + plus;
}

std::optional<Layout> find_layout(const std::vector<Sample>& samples) {
    return samples.empty() ? std::nullopt : LayoutSearch(samples).run();
}

void visit_blocks(const Layout& layout, const Sample& sample, const BlockVisitor& visit) {
    std::int64_t effort = 0;
    read_whole(layout, sample, visit, effort);
}

}  // namespace judge::inference
