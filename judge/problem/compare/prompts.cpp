#include "judge/problem/compare/prompts.hpp"

#include <set>

#include "judge/common/base/regex.hpp"

namespace judge::compare {
namespace {

/// Where a request with no mark at its end is taken to stop.
enum class Ending { with_line, before_numbers, before_other_than_words, after_noun };

constexpr std::size_t max_lead_in = 400;

const std::string verb = R"(\A\h*(?i:(?:please\h+)?(?:enter|input|type|give))\b)";
/// `(1-9)`, `from 1 to 9` and `between 1 and 9`.
const std::string range = R"(\h*\([^()]*\)|\h+(?:(?:from|between)\h+)?-?\d+(?:\h+(?:to|and)\h+|~)-?\d+\b)";
const std::string count = R"(\h+\d+(?=\h+(?:[a-z]+\h+)?(?:number|integer|value|score|word)s\b))";
const std::string words = "(?:" + range + "|" + count + R"(|,?\h+(?:[a-z]+(?:\d(?=\h))?|[A-Z](?=\h+\S)))*+)";

std::string_view start_of(std::string_view line, const Regex& pattern) {
    const auto match = pattern.find(line.substr(0, max_lead_in));
    return match ? match->front() : "";
}

/// Empty if the line starts with no request that ends in this way.
std::string_view unmarked_request(std::string_view line, Ending ending) {
    // The 1 of "Enter number 1" counts the prompts.
    static const Regex before_numbers(R"(\A\h*(?i:(?:please\h+)?enter)\b(?!\h+[a-z]{2,}\h+\d\d?\h*\z))" +
                                      words + R"(\h*+(?=(?:-?\d[\d.]*+\h*+)++\z))");
    static const Regex before_other_than_words(
        "(?:" + verb + words +
        R"((?:\.(?!\d))?|\A[^:?>]*?입력(?!\p{Hangul})|\A\h*[A-Za-z_]\w*\h*=(?!=))\h*+(?![:?>]))");
    static const Regex after_noun(
        verb + R"([^:?>]*?\b(?i:number|integer|value|word|string|text|sentence|line|name|letter|character|)" +
        R"(year|age|score|grade)s?\b(?:)" + range + R"()?\h*+(?![:?>]))");
    switch (ending) {
        case Ending::before_numbers: return start_of(line, before_numbers);
        case Ending::before_other_than_words: return start_of(line, before_other_than_words);
        case Ending::after_noun: return start_of(line, after_noun);
        default: return "";
    }
}

/// Empty if the line starts with none. The colon of 12:30 ends nothing.
std::string_view lead_in_of(std::string_view line, Ending ending) {
    static const Regex ended(
        R"(\A\h*(?:>+|\?+|(?=[^:?>]*[\p{L}])[^:?>]*?(?:(?<!\d):|:(?!\d)|\?|>>|：)[:?>]*)\h*)");
    static const Regex spoken(
        R"(\A\h*(?:(?:please\h+)?enter\b.*|.*입력\h*(?:하세요|하시오|하십시오|해\h*주세요|해\h*주십시오)[.!]*\h*))",
        true);
    if (line.empty()) return "";
    std::string_view lead_in = unmarked_request(line, ending);
    if (lead_in.empty()) lead_in = start_of(line, ended);
    return lead_in.empty() ? start_of(line, spoken) : lead_in;
}

bool asks_for_input(std::string_view lead_in) {
    static const Regex asking(
        R"(\A\h*(?:please|enter|input|type|give)\b|입력\h*(?:[:：]|하세요|하시오|하십시오|해)|[?>]\h*\z)",
        true);
    return asking.find(lead_in).has_value();
}

template <class IsPrompt>
std::string without_prompts(std::string_view text, Ending ending, const IsPrompt& is_prompt) {
    std::string kept;
    for (std::string_view line : split(text, '\n')) {
        const std::size_t line_start = kept.size();
        const bool was_blank = trim(line).empty();
        for (std::string_view lead_in = lead_in_of(line, ending); !lead_in.empty();
             lead_in = lead_in_of(line, ending)) {
            if (!is_prompt(lead_in)) kept += lead_in;
            line.remove_prefix(lead_in.size());
        }
        kept += line;
        if (was_blank || kept.size() > line_start) kept += '\n';
    }
    return kept;
}

std::string normalised(std::string_view text) { return replace_all(lower_case(text), " ", ""); }

}  // namespace

std::string answer_without_prompts(std::string_view answer) {
    const std::string shorter = without_prompts(answer, Ending::before_numbers, asks_for_input);
    // An answer that is nothing but a request, such as "Enter a positive number", is the answer.
    return trim(shorter).empty() ? std::string(answer) : shorter;
}

Strings readings_without_prompts(std::string_view output, std::string_view answer) {
    Strings readings;
    for (const Ending ending : {Ending::with_line, Ending::before_other_than_words, Ending::after_noun}) {
        std::set<std::string> labels;
        without_prompts(answer, ending,
                        [&](std::string_view lead_in) { return labels.insert(normalised(lead_in)).second; });
        std::string reading = without_prompts(
            output, ending, [&](std::string_view lead_in) { return !labels.contains(normalised(lead_in)); });
        if (!contains(readings, reading)) readings.push_back(std::move(reading));
    }
    return readings;
}

}  // namespace judge::compare
