#include "judge/problem/compare/compare.hpp"

#include "judge/common/base/encoding.hpp"
#include "judge/problem/compare/explain.hpp"
#include "judge/problem/compare/icpc.hpp"
#include "judge/problem/compare/lenient.hpp"
#include "judge/problem/compare/prompts.hpp"

namespace judge::compare {
namespace {

using Mode = Comparison::Mode;

/// Output beyond this is not tried again in another encoding, which needs a copy of it.
constexpr std::size_t max_size_to_convert = 32 << 20;
/// The lenient comparisons work on copies, so they bound what a program may print around the answer.
constexpr std::size_t max_extra_wording = 4 << 20;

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
