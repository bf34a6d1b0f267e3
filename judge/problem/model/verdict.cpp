#include "judge/problem/model/verdict.hpp"

#include <array>

#include "judge/common/base/text.hpp"

namespace judge {

std::string_view to_string(Verdict verdict) {
    static constexpr std::array names{"AC", "WA", "TLE", "MLE", "OLE", "RE", "CE", "JE"};
    return names.at(static_cast<std::size_t>(verdict));
}

UserMessage in_words(Verdict verdict) {
    static const std::array words{tr("accepted"),
                                  tr("wrong answer"),
                                  tr("time limit exceeded"),
                                  tr("memory limit exceeded"),
                                  tr("output limit exceeded"),
                                  tr("runtime error"),
                                  tr("compile error"),
                                  tr("judge error")};
    return words.at(static_cast<std::size_t>(verdict));
}

std::optional<Verdict> parse_verdict(std::string_view text) {
    const std::string wanted = replace_all(lower_case(trim(text)), "_", " ");
    for (int index = 0; index <= static_cast<int>(Verdict::JE); ++index) {
        const auto verdict = static_cast<Verdict>(index);
        if (wanted == lower_case(to_string(verdict)) || wanted == in_words(verdict).id) return verdict;
    }
    return wanted == "rte" ? std::optional(Verdict::RE) : std::nullopt;
}

}  // namespace judge
