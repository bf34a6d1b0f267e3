#include "judge/engine/toolchain/advice.hpp"

#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"

namespace judge::toolchain {
namespace {

constexpr std::size_t max_source_read = 256 << 10;

/// The first group, which may be empty, if there is a match. An empty pattern matches anything.
std::optional<std::string> group_in(const std::string& pattern, std::string_view text) {
    if (pattern.empty()) return "";
    if (text.empty()) return std::nullopt;
    try {
        const auto match = Regex(pattern).find(text);
        if (!match) return std::nullopt;
        return match->size() > 1 ? printable_line(clip(match->at(1), 80)) : "";
    } catch (const RegexTooSlow&) {
        return std::nullopt;
    }
}

}  // namespace

UserMessage advice_on_build(const Sources& sources, std::string_view messages) {
    std::string text;
    for (const SourceFile& file : sources.files) {
        if (contains(sources.included, file.name) || text.size() >= max_source_read) continue;
        text.append(clip(file.bytes, max_source_read)) += '\n';
    }
    UserMessage lines;
    for (const Advice& advice : sources.language->advice) {
        const auto said = advice.errors.empty() ? group_in(advice.compiler, messages) : std::nullopt;
        const auto written = said ? group_in(advice.source, text) : std::nullopt;
        if (written) lines.add_line({advice.say, {said->empty() ? *written : *said}});
    }
    return lines;
}

UserMessage advice_on_crash(const Language& language, std::string_view errors) {
    for (const Advice& advice : language.advice) {
        if (!advice.errors.empty() && group_in(advice.errors, errors)) return UserMessage(advice.say, {});
    }
    return {};
}

}  // namespace judge::toolchain
