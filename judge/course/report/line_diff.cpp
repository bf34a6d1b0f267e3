#include "judge/course/report/line_diff.hpp"

#include <algorithm>
#include <dtl/dtl.hpp>

namespace judge::report {
namespace {

/// The time grows with the square of the differences.
constexpr std::size_t max_lines_to_align = 5000;

Strings lines_of(std::string_view text, bool ignores_spaces) {
    Strings lines;
    for (const std::string_view line : split(text, '\n')) {
        const auto words = split_words(line);
        lines.push_back(ignores_spaces ? join({words.begin(), words.end()}, " ") : std::string(line));
    }
    return lines;
}

}  // namespace

LineChanges diff_lines(const Strings& before, const Strings& after) {
    const auto [old_start, new_start] = std::ranges::mismatch(before, after);
    const auto [old_end, new_end] = std::mismatch(before.rbegin(), std::reverse_iterator(old_start),
                                                  after.rbegin(), std::reverse_iterator(new_start));
    const Strings old_lines(old_start, old_end.base());
    const Strings new_lines(new_start, new_end.base());
    std::size_t old_number = old_start - before.begin();
    std::size_t new_number = old_number;
    LineChanges changes;
    if (old_lines.size() + new_lines.size() > max_lines_to_align) {
        while (changes.removed.size() < old_lines.size()) changes.removed.insert(++old_number);
        while (changes.added.size() < new_lines.size()) changes.added.insert(++new_number);
        return changes;
    }
    dtl::Diff<std::string, Strings> diff(old_lines, new_lines);
    diff.compose();
    for (const auto& [line, edit] : diff.getSes().getSequence()) {
        old_number += edit.type != dtl::SES_ADD ? 1 : 0;
        new_number += edit.type != dtl::SES_DELETE ? 1 : 0;
        if (edit.type == dtl::SES_DELETE) changes.removed.insert(old_number);
        if (edit.type == dtl::SES_ADD) changes.added.insert(new_number);
    }
    return changes;
}

LineChanges diff_outputs(std::string_view answer, std::string_view output, std::size_t first_difference) {
    LineChanges changes = diff_lines(lines_of(answer, true), lines_of(output, true));
    if (changes.removed.empty() && changes.added.empty())
        changes = diff_lines(lines_of(answer, false), lines_of(output, false));
    for (std::set<std::size_t>* lines : {&changes.removed, &changes.added})
        lines->erase(lines->begin(), lines->lower_bound(first_difference));
    changes.added.insert(first_difference);
    return changes;
}

}  // namespace judge::report
