#include "judge/compare/prompts.hpp"

#include <set>

#include "judge/base/pattern.hpp"
#include "judge/base/text.hpp"

namespace judge::compare {
namespace {

/// Empty if the line starts with none. The colon of 12:30 ends nothing.
std::string_view lead_in_of(std::string_view line) {
    static const Pattern ended(
        R"(\A\h*(?:>+|\?+|(?=[^:?>]*[\p{L}])[^:?>]*?(?:(?<!\d):|:(?!\d)|\?|>>|：)[:?>]*)\h*)");
    static const Pattern spoken(
        R"(\A\h*(?:(?:please\h+)?enter\b.*|.*입력\h*(?:하세요|하시오|하십시오|해\h*주세요|해\h*주십시오)[.!]*\h*))",
        true);
    for (const Pattern* pattern : {&ended, &spoken}) {
        if (const auto match = pattern->find(line.substr(0, 400))) return match->front();
    }
    return "";
}

bool asks_for_input(std::string_view lead_in) {
    static const Pattern asking(
        R"(\A\h*(?:please|enter|input|type|give)\b|입력\h*(?:[:：]|하세요|하시오|하십시오|해)|[?>]\h*\z)",
        true);
    return asking.find(lead_in).has_value();
}

template <class IsPrompt>
std::string without_prompts(std::string_view text, const IsPrompt& is_prompt) {
    std::string kept;
    for (std::string_view line : split(text, '\n')) {
        const std::size_t line_start = kept.size();
        const bool was_blank = trim(line).empty();
        for (std::string_view lead_in = lead_in_of(line); !lead_in.empty(); lead_in = lead_in_of(line)) {
            if (!is_prompt(lead_in)) kept += lead_in;
            line.remove_prefix(lead_in.size());
        }
        kept += line;
        if (was_blank || kept.size() > line_start) kept += '\n';
    }
    return kept;
}

std::string squeezed(std::string_view text) { return replace_all(lower_case(text), " ", ""); }

}  // namespace

void remove_prompts(std::string& answer, std::string& output, bool may_change_answer) {
    // An answer that is nothing but a request, such as "Enter a positive number", is the answer.
    if (std::string shorter = without_prompts(answer, asks_for_input);
        may_change_answer && !trim(shorter).empty())
        answer = std::move(shorter);
    std::set<std::string> labels;
    without_prompts(answer,
                    [&](std::string_view lead_in) { return labels.insert(squeezed(lead_in)).second; });
    output = without_prompts(output,
                             [&](std::string_view lead_in) { return !labels.contains(squeezed(lead_in)); });
}

}  // namespace judge::compare
