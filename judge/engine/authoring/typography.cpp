#include "judge/engine/authoring/typography.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "judge/common/base/encoding.hpp"

namespace judge::authoring {
namespace {

constexpr Bytes searched = 1_MiB;

struct LookAlike {
    /// Separated by spaces.
    std::string_view signs;
    std::string_view name;
    /// What a keyboard gives.
    std::string_view plain;
    /// Whether it keeps a program from reading numbers.
    bool spoils_input = false;
};

constexpr std::array<LookAlike, 10> look_alikes{
    {{"“ ” „ ″ ＂", "a curly quote", "'\"'"},
     {"‘ ’ ‚ ′ ＇", "a curly apostrophe or quote", "\"'\""},
     {"\u2212 \uff0d", "a typographic minus", "'-'", true},
     {"\u2013 \u2014 \u2015", "a dash in place of a minus", "'-'"},
     {"\u2010 \u2011 \u2012", "a typographic hyphen", "'-'"},
     {"…", "an ellipsis", "'...'"},
     {"０ １ ２ ３ ４ ５ ６ ７ ８ ９", "a full-width digit", "a plain digit", true},
     {"， ． ： ； ！ ？ （ ） ＝ ＋", "a full-width sign", "the plain sign"},
     {"\u00a0 \u2002 \u2003 \u2005 \u2009 \u202f \u3000", "a typographic space", "a plain space", true},
     {"\u00ad \u200b \u2060", "an invisible character", "nothing", true}}};

template <class Source>
bool is_written(const Source& source) {
    return std::holds_alternative<InlineText>(source) || std::holds_alternative<TextFile>(source);
}

/// Empty if the text has none of them.
std::string_view sign_in(std::string_view text, const LookAlike& kind) {
    for (const std::string_view sign : split(kind.signs, ' ')) {
        if (contains(text, sign)) return sign;
    }
    return "";
}

}  // namespace

Diagnostics review_typography(const evaluate::PreparedProblem& prepared) {
    const Problem& problem = prepared.problem;
    const auto is_right = [](const ListedSolution& listed) {
        return listed.expected == std::vector{Verdict::AC};
    };
    const bool has_solution = problem.reference || std::ranges::any_of(problem.solutions, is_right);
    Diagnostics warnings;
    std::vector<std::string_view> reported;
    for (std::size_t index = 0; index < prepared.data.size(); ++index) {
        const TestSpec& test = problem.tests[index];
        // A right solution is held to a written answer, which shows whether the test is meant as it is.
        if (is_written(test.answer) ? has_solution : !is_written(test.input)) continue;
        const std::string input = prepared.data[index].input.read(searched);
        const std::string answer = is_written(test.answer) ? prepared.data[index].answer.read(searched) : "";
        if (is_ascii(input) && is_ascii(answer)) continue;
        for (const LookAlike& kind : look_alikes) {
            if (contains(reported, kind.name)) continue;
            // A program may well pass on what its input holds.
            const std::string_view in_input = sign_in(input, kind);
            const std::string_view sign = in_input.empty() ? sign_in(answer, kind) : in_input;
            if (sign.empty() || (!in_input.empty() && !(kind.spoils_input && is_written(test.input))))
                continue;
            reported.push_back(kind.name);
            warnings.push_back(
                {test.location,
                 fmt::format("the {} of test {} has {}, '{}', as a word processor writes it",
                             in_input.empty() ? "answer" : "input", problem.label_of(test), kind.name, sign),
                 fmt::format("unless it is meant, type {} in its place, here and in any later test",
                             kind.plain),
                 Severity::warning});
        }
    }
    return warnings;
}

}  // namespace judge::authoring
