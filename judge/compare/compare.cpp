#include "judge/compare/compare.hpp"

#include "judge/base/encoding.hpp"
#include "judge/compare/explain.hpp"

namespace judge::compare {
namespace {

using Mode = Comparison::Mode;

/// Output beyond this is not tried again in another encoding, which needs a copy of it.
constexpr std::size_t largest_to_convert = 32 << 20;

std::optional<Divergence> match(const Comparison& comparison, const Text& answer, const Text& output) {
    switch (comparison.mode) {
        case Mode::exact: return match_exactly(answer, output);
        case Mode::lines: return match_lines(answer, output);
        case Mode::json: return match_json(answer, output, comparison.tolerance);
        default: return match_tokens(answer, output, {comparison.tolerance});
    }
}

/// The text of output that is in CP949 and is not valid UTF-8.
std::optional<std::string> from_cp949(std::string_view bytes) {
    if (bytes.size() > largest_to_convert || is_ascii(bytes) || convert_to_utf8(bytes, Encoding::utf8))
        return std::nullopt;
    return convert_to_utf8(bytes, Encoding::cp949);
}

std::optional<Mismatch> compare_texts(const Comparison& comparison, const Text& answer, Text output) {
    if (comparison.mode != Mode::exact && output.bytes.starts_with(utf8_byte_order_mark)) {
        output.bytes.remove_prefix(utf8_byte_order_mark.size());
    }
    auto divergence = match(comparison, answer, output);
    if (!divergence) return std::nullopt;
    // Against an ASCII answer, stray bytes are more likely garbage than Hangul, and are better shown escaped.
    const auto converted =
        is_ascii(answer.bytes.substr(0, largest_to_convert)) ? std::nullopt : from_cp949(output.bytes);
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
