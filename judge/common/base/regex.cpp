#include "judge/common/base/regex.hpp"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <mutex>

namespace judge {
namespace {

using Code = std::unique_ptr<pcre2_code, void (*)(pcre2_code*)>;

PCRE2_SPTR code_units(std::string_view text) {
    return reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data());
}

Code compile(std::string_view expression, std::uint32_t options) {
    int error = 0;
    PCRE2_SIZE position = 0;
    Code code(pcre2_compile(code_units(expression), expression.size(), options, &error, &position, nullptr),
              pcre2_code_free);
    if (code) return code;
    std::array<PCRE2_UCHAR, 256> message{};
    pcre2_get_error_message(error, message.data(), message.size());
    throw std::invalid_argument(reinterpret_cast<const char*>(message.data()) +
                                (" at character " + std::to_string(position)));
}

/// Valid UTF-8 in which everything keeps its offset.
std::string with_invalid_bytes_replaced(std::string_view text) {
    std::string valid(text);
    for (std::size_t at = 0; at < valid.size();) {
        utf8proc_int32_t code = 0;
        const auto length = utf8proc_iterate(code_units(text) + at, std::ssize(text.substr(at)), &code);
        if (length < 0) valid[at] = '\x1A';
        at += length < 0 ? 1 : length;
    }
    return valid;
}

/// What matching needs beside the pattern. It serves any number of searches.
class Matcher {
public:
    explicit Matcher(const Code& code) : code_(code.get()) {
        pcre2_set_heap_limit(context_.get(), 65536);  // KiB
    }

    /// For a pattern compiled with callouts. Passing over a byte is one step.
    void limit_steps(std::size_t max) {
        steps_left_ = max;
        pcre2_set_callout(context_.get(), count_steps, this);
    }

    bool search(std::string_view text, std::size_t offset, std::uint32_t options = 0) {
        groups_ =
            pcre2_match(code_, code_units(text), text.size(), offset, options, data_.get(), context_.get());
        if (groups_ < 0 && groups_ != PCRE2_ERROR_NOMATCH) throw RegexTooSlow();
        return groups_ >= 0;
    }

    /// The last match, as views into `text`.
    Regex::Match match_in(std::string_view text) const {
        const PCRE2_SIZE* ends = pcre2_get_ovector_pointer(data_.get());
        Regex::Match match(pcre2_get_ovector_count(data_.get()));
        for (std::size_t i = 0; i < static_cast<std::size_t>(groups_); ++i) {
            if (ends[2 * i] != PCRE2_UNSET)
                match[i] = text.substr(ends[2 * i], ends[2 * i + 1] - ends[2 * i]);
        }
        return match;
    }

private:
    static int count_steps(pcre2_callout_block* block, void* self) {
        Matcher& matcher = *static_cast<Matcher*>(self);
        const auto [low, high] = std::minmax(matcher.position_, block->current_position);
        const std::size_t steps = 8 + high - low;
        if (steps > matcher.steps_left_) return PCRE2_ERROR_CALLOUT;
        matcher.steps_left_ -= steps;
        matcher.position_ = block->current_position;
        return 0;
    }

    const pcre2_code* code_;
    std::unique_ptr<pcre2_match_data, void (*)(pcre2_match_data*)> data_{
        pcre2_match_data_create_from_pattern(code_, nullptr), pcre2_match_data_free};
    std::unique_ptr<pcre2_match_context, void (*)(pcre2_match_context*)> context_{
        pcre2_match_context_create(nullptr), pcre2_match_context_free};
    int groups_ = 0;
    std::size_t steps_left_ = 0;
    std::size_t position_ = 0;
};

}  // namespace

struct Regex::Codes {
    Codes(std::string_view source, std::uint32_t flags) : expression(source), options(flags) {}

    std::string expression;
    std::uint32_t options;
    /// Each search with this one checks all the rest of the text, so many searches take quadratic time.
    Code for_any_bytes = compile(expression, options | PCRE2_MATCH_INVALID_UTF);
    Code for_valid_text{nullptr, pcre2_code_free};
    std::once_flag compiled_once;
};

Regex::Regex(std::string_view expression, bool ignores_case)
    : codes_(std::make_shared<Codes>(expression,
                                     PCRE2_UTF | PCRE2_MULTILINE | (ignores_case ? PCRE2_CASELESS : 0))) {}

std::optional<Regex::Match> Regex::find(std::string_view text, std::size_t offset) const {
    Matcher matcher(codes_->for_any_bytes);
    return matcher.search(text, offset) ? std::optional(matcher.match_in(text)) : std::nullopt;
}

bool Regex::occurs_in(std::string_view text) const {
    // The library's own limit starts afresh at each place where a match could begin.
    Code counted(nullptr, pcre2_code_free);
    try {
        counted = compile(codes_->expression, codes_->options | PCRE2_MATCH_INVALID_UTF | PCRE2_AUTO_CALLOUT);
    } catch (const std::invalid_argument&) {
        return find(text).has_value();  // too long a pattern to take callouts
    }
    Matcher matcher(counted);
    matcher.limit_steps(200'000'000 + 256 * text.size());
    return matcher.search(text, 0);
}

std::vector<std::string_view> Regex::captures(std::string_view text) const {
    std::call_once(codes_->compiled_once,
                   [&] { codes_->for_valid_text = compile(codes_->expression, codes_->options); });
    const std::string valid = with_invalid_bytes_replaced(text);
    Matcher matcher(codes_->for_valid_text);
    std::vector<std::string_view> found;
    for (std::size_t offset = 0; offset < text.size() && matcher.search(valid, offset, PCRE2_NO_UTF_CHECK);) {
        const Match match = matcher.match_in(text);
        found.push_back(match.at(1));
        offset = match.front().data() - text.data() + std::max<std::size_t>(match.front().size(), 1);
        while (offset < valid.size() && (valid[offset] & 0xC0) == 0x80) ++offset;
    }
    return found;
}

std::optional<std::size_t> Regex::group_named(const std::string& name) const {
    const int number = pcre2_substring_number_from_name(codes_->for_any_bytes.get(), code_units(name));
    return number < 0 ? std::nullopt : std::optional<std::size_t>(number);
}

}  // namespace judge
