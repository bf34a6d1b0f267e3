#include "judge/problem/compare/compare.hpp"

#include <fmt/core.h>

#include "judge/common/base/encoding.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/problem/compare/lenient.hpp"
#include "judge/problem/compare/matchers.hpp"
#include "judge/problem/compare/prompts.hpp"

namespace judge::compare {
namespace {

using Mode = Comparison::Mode;

/// Output beyond this is not tried again in another encoding, which needs a copy of it.
constexpr std::size_t max_size_to_convert = 32 << 20;
/// The lenient comparisons work on copies, so they bound what a program may print around the answer.
constexpr std::size_t max_extra_wording = 4 << 20;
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
    if (trim(output.bytes).empty() && !trim(answer.bytes).empty()) return tr("the output is empty");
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

/// Puts a divergence into words, and looks for its likely cause.
Mismatch explain(const Comparison& comparison, const Text& answer, const Text& output, Divergence at) {
    const bool by_token =
        comparison.mode == Mode::tokens || (comparison.mode == Mode::icpc && !comparison.is_space_sensitive);
    const bool is_exact = comparison.mode == Mode::exact || comparison.is_space_sensitive;
    const Excerpt expected = excerpt_at(answer.bytes, at.in_answer, is_exact);
    const Excerpt found = excerpt_at(output.bytes, at.in_output, is_exact);
    const bool answer_has_ended = at.in_answer == answer.bytes.size() && (by_token || expected.text.empty());
    const bool output_has_ended = at.in_output == output.bytes.size() && (by_token || found.text.empty());
    const std::size_t line =
        output_has_ended ? line_number(answer, at.in_answer) : line_number(output, at.in_output);

    const auto shown = [&](const Text& text, std::size_t offset, const Excerpt& around) {
        return in_quotes(by_token ? token_at(text.bytes, offset) : around.text, 80);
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

std::optional<Divergence> match(const Comparison& comparison, const Text& answer, const Text& output) {
    switch (comparison.mode) {
        case Mode::exact: return match_exactly(answer, output);
        case Mode::lines: return match_lines(answer, output);
        case Mode::icpc: return match_as_icpc(comparison, answer, output);
        case Mode::json: return match_json(answer, output, comparison.tolerance);
        default: return match_tokens(answer, output, comparison.tolerance);
    }
}

/// The output's text, if it is best read as CP949.
std::optional<std::string> from_cp949(std::string_view bytes) {
    if (bytes.size() > max_size_to_convert || is_ascii(bytes)) return std::nullopt;
    const bool is_utf8 =
        likely_encodings(bytes).front() != Encoding::cp949 && convert_to_utf8(bytes, Encoding::utf8);
    return is_utf8 ? std::nullopt : convert_to_utf8(bytes, Encoding::cp949);
}

std::optional<Mismatch> match_wording(const Comparison& comparison, std::string wanted, std::string found) {
    if (comparison.mode == Mode::regex) return match_pattern(wanted, found, comparison.ignores_case);
    if (comparison.mode == Mode::numbers) return match_numbers(wanted, found, comparison.tolerance);
    if (comparison.ignores_case) {
        wanted = lower_case(wanted);
        found = lower_case(found);
    }
    if (comparison.mode == Mode::contains) return match_phrases(wanted, found);
    const auto divergence = match(comparison, {wanted}, {found});
    return divergence ? std::optional(explain(comparison, {wanted}, {found}, *divergence)) : std::nullopt;
}

std::optional<Mismatch> compare_wording(const Comparison& comparison, std::string_view answer,
                                        std::string_view output) {
    if (output.size() > 4 * answer.size() + max_extra_wording) {
        const UserMessage hint = tr("the output is far longer than the answer");
        return Mismatch{hint.english(), hint};
    }
    const std::string found = replace_all(from_cp949(output).value_or(std::string(output)), "\r\n", "\n");
    if (!comparison.ignores_prompts) return match_wording(comparison, std::string(answer), found);
    if (comparison.mode != Mode::regex && trim(found) == trim(answer) && comparison.mode != Mode::exact)
        return std::nullopt;
    const std::string wanted =
        comparison.mode == Mode::regex ? std::string(answer) : answer_without_prompts(answer);
    std::optional<Mismatch> first;
    for (std::string& reading : readings_without_prompts(found, wanted)) {
        auto mismatch = match_wording(comparison, wanted, std::move(reading));
        if (!mismatch) return std::nullopt;
        if (!first) first = std::move(mismatch);
    }
    if (first->hint != tr("the output is empty") || trim(found).empty()) return first;
    const UserMessage hint =
        tr("all of the output was taken for a prompt; end a prompt with ':' or a line break");
    return Mismatch{replace_all(first->message, first->hint.english(), hint.english()), hint,
                    first->difference};
}

std::optional<Mismatch> compare_texts(const Comparison& comparison, const Text& answer, Text output) {
    if (comparison.mode != Mode::exact && !answer.bytes.starts_with(utf8_byte_order_mark) &&
        output.bytes.starts_with(utf8_byte_order_mark)) {
        output.bytes.remove_prefix(utf8_byte_order_mark.size());
    }
    if (comparison.is_lenient()) return compare_wording(comparison, answer.bytes, output.bytes);
    auto divergence = match(comparison, answer, output);
    if (!divergence) return std::nullopt;
    // Against an ASCII answer, stray bytes are more likely garbage than Hangul, and are better shown escaped.
    const auto converted =
        is_ascii(answer.bytes.substr(0, max_size_to_convert)) ? std::nullopt : from_cp949(output.bytes);
    if (converted) {
        output = {*converted};
        divergence = match(comparison, answer, output);
    }
    return divergence ? std::optional(explain(comparison, answer, output, *divergence)) : std::nullopt;
}

}  // namespace

std::optional<Mismatch> compare(const Comparison& comparison, std::string_view answer,
                                std::string_view output) {
    return compare_texts(comparison, {answer}, {output});
}

std::optional<Mismatch> compare_files(const Comparison& comparison, const os::Fd& answer,
                                      const os::Fd& output) {
    const os::MappedFile wanted(answer);
    const os::MappedFile found(output);
    return compare_texts(comparison, {wanted.bytes(), &wanted}, {found.bytes(), &found});
}

}  // namespace judge::compare
