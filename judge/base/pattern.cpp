#include "judge/base/pattern.hpp"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <algorithm>
#include <array>

namespace judge {
namespace {

PCRE2_SPTR units_of(std::string_view text) {
    return reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data());
}

const pcre2_code* code_of(const std::shared_ptr<void>& code) {
    return static_cast<const pcre2_code*>(code.get());
}

}  // namespace

Pattern::Pattern(std::string_view expression, bool ignores_case) {
    int error = 0;
    PCRE2_SIZE position = 0;
    const std::uint32_t options =
        PCRE2_MATCH_INVALID_UTF | PCRE2_MULTILINE | (ignores_case ? PCRE2_CASELESS : 0);
    pcre2_code* code =
        pcre2_compile(units_of(expression), expression.size(), options, &error, &position, nullptr);
    if (code == nullptr) {
        std::array<PCRE2_UCHAR, 256> words{};
        pcre2_get_error_message(error, words.data(), words.size());
        throw std::invalid_argument(reinterpret_cast<const char*>(words.data()) +
                                    (" at character " + std::to_string(position)));
    }
    code_ = std::shared_ptr<pcre2_code>(code, pcre2_code_free);
}

std::optional<Pattern::Match> Pattern::find(std::string_view text, std::size_t offset) const {
    const std::unique_ptr<pcre2_match_data, void (*)(pcre2_match_data*)> data(
        pcre2_match_data_create_from_pattern(code_of(code_), nullptr), pcre2_match_data_free);
    const std::unique_ptr<pcre2_match_context, void (*)(pcre2_match_context*)> context(
        pcre2_match_context_create(nullptr), pcre2_match_context_free);
    pcre2_set_heap_limit(context.get(), 65536);  // KiB
    const int outcome =
        pcre2_match(code_of(code_), units_of(text), text.size(), offset, 0, data.get(), context.get());
    if (outcome == PCRE2_ERROR_NOMATCH) return std::nullopt;
    if (outcome < 0) throw PatternTooSlow();
    const PCRE2_SIZE* ends = pcre2_get_ovector_pointer(data.get());
    Match match(pcre2_get_ovector_count(data.get()));
    for (std::size_t i = 0; i < static_cast<std::size_t>(outcome); ++i) {
        if (ends[2 * i] != PCRE2_UNSET) match[i] = text.substr(ends[2 * i], ends[2 * i + 1] - ends[2 * i]);
    }
    return match;
}

std::vector<std::string_view> Pattern::captures(std::string_view text) const {
    std::vector<std::string_view> found;
    for (std::size_t offset = 0; offset < text.size();) {
        const auto match = find(text, offset);
        if (!match) break;
        found.push_back(match->at(1));
        offset = match->front().data() - text.data() + std::max<std::size_t>(match->front().size(), 1);
    }
    return found;
}

std::optional<std::size_t> Pattern::group_named(const std::string& name) const {
    const int number = pcre2_substring_number_from_name(code_of(code_), units_of(name));
    return number < 0 ? std::nullopt : std::optional<std::size_t>(number);
}

}  // namespace judge
