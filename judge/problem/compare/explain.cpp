#include "judge/problem/compare/explain.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/common/base/printable.hpp"

namespace judge::compare {
namespace {

using Mode = Comparison::Mode;

/// Hints look at no more than this, so that explaining a huge output costs little.
constexpr std::size_t max_size_for_hints = 4 << 20;

std::size_t line_number(const Text& text, std::size_t offset) {
    std::size_t line = 1;
    for (Cursor cursor(text); cursor.offset() < offset;) {
        const std::string_view piece =
            cursor.rest().substr(0, std::min<std::size_t>(offset - cursor.offset(), 1 << 20));
        line += std::ranges::count(piece, '\n');
        cursor.advance(piece.size());
    }
    return line;
}

struct Excerpt {
    std::string text;
    std::size_t column;
};

/// The part of the line around `offset`.
Excerpt excerpt_at(std::string_view bytes, std::size_t offset, bool keeps_line_break) {
    std::size_t start = offset;
    while (start > 0 && offset - start < 30 && bytes[start - 1] != '\n') --start;
    for (int step = 0; step < 3 && start > 0 && start < bytes.size() && continues_character(bytes[start]);
         ++step)
        --start;
    std::string_view shown = clip(bytes.substr(start), offset - start + 40);
    const std::size_t line_break = shown.find('\n');
    const bool is_cut = line_break == shown.npos && start + shown.size() < bytes.size();
    if (line_break != shown.npos) shown = shown.substr(0, line_break + (keeps_line_break ? 1 : 0));
    const std::string before = start > 0 && bytes[start - 1] != '\n' ? "..." : "";
    return {before + std::string(shown) + (is_cut ? "..." : ""), before.size() + offset - start};
}

std::string_view token_at(std::string_view bytes, std::size_t offset) {
    const std::string_view rest = bytes.substr(offset, 200);
    return rest.substr(0, rest.find_first_of(" \t\n\v\f\r"));
}

/// Whether the answer is there, after or among words that ask for input or label the result.
bool has_prompt(std::string_view answer, std::string_view output) {
    const auto is_wording = [](std::string_view text) {
        return std::ranges::any_of(text, [](char c) {
            return is_letter(c) || c == ':' || c == '?' || c == '>' || static_cast<signed char>(c) < 0;
        });
    };
    const std::vector<std::string_view> wanted = split_words(answer);
    std::size_t matched = 0;
    bool has_wording = false;
    for (const std::string_view token : split_words(output)) {
        if (matched == wanted.size()) return has_wording;
        const bool ends_with_it = token.ends_with(wanted[matched]);
        const std::string_view before =
            ends_with_it ? token.substr(0, token.size() - wanted[matched].size()) : token;
        if (ends_with_it && (before.empty() || contains(":?>=", before.substr(before.size() - 1)))) ++matched;
        has_wording |= is_wording(before);
    }
    return !wanted.empty() && matched == wanted.size() && has_wording;
}

UserMessage likely_cause(const Comparison& comparison, const Text& answer, const Text& output) {
    if (answer.bytes.size() + output.bytes.size() > max_size_for_hints || comparison.mode == Mode::json)
        return {};
    if (trim(output.bytes).empty())
        return trim(answer.bytes).empty() ? tr("the output differs only in white space")
                                          : tr("the output is empty");
    if (match_without_space(answer, output)) return tr("the output differs only in white space");
    const std::string lowered_answer = lower_case(answer.bytes);
    const std::string lowered_output = lower_case(output.bytes);
    if (lowered_answer != answer.bytes || lowered_output != output.bytes) {
        if (!match_tokens({lowered_answer}, {lowered_output}, comparison.tolerance))
            return tr("the output differs only in letter case");
        if (match_without_space({lowered_answer}, {lowered_output}))
            return tr("the output differs only in letter case and white space");
    }
    if (has_prompt(answer.bytes, output.bytes))
        return tr("the answer is there, but a prompt or label comes before it; print only the answer");
    return {};
}

}  // namespace

Mismatch explain(const Comparison& comparison, const Text& answer, const Text& output, Divergence at) {
    const bool by_token =
        comparison.mode == Mode::tokens || (comparison.mode == Mode::icpc && !comparison.minds_spaces);
    const bool is_exact = comparison.mode == Mode::exact || comparison.minds_spaces;
    const Excerpt expected = excerpt_at(answer.bytes, at.in_answer, is_exact);
    const Excerpt found = excerpt_at(output.bytes, at.in_output, is_exact);
    const bool answer_has_ended = at.in_answer == answer.bytes.size() && (by_token || expected.text.empty());
    const bool output_has_ended = at.in_output == output.bytes.size() && (by_token || found.text.empty());
    const std::size_t line =
        output_has_ended ? line_number(answer, at.in_answer) : line_number(output, at.in_output);

    const auto shown = [&](const Text& text, std::size_t offset, const Excerpt& around) {
        const std::string_view token = token_at(text.bytes, offset);
        return in_quotes(by_token ? token : around.text, 80);
    };
    Mismatch mismatch{
        .hint = likely_cause(comparison, answer, output),
        .difference = Difference{line, expected.text, expected.column, found.text, found.column}};
    mismatch.message =
        fmt::format("line {}: expected {}, found {}", line,
                    answer_has_ended ? "the end of the output" : shown(answer, at.in_answer, expected),
                    output_has_ended ? "the end of the output" : shown(output, at.in_output, found));
    if (comparison.mode == Mode::json) {
        mismatch.message =
            fmt::format("expected {}, but {}", shown(answer, at.in_answer, expected),
                        output.bytes.empty() ? "the function did not return"
                                             : "it returned " + shown(output, at.in_output, found));
    }
    if (!mismatch.hint.empty()) mismatch.message += " (" + mismatch.hint.english() + ")";
    return mismatch;
}

}  // namespace judge::compare
