#include "judge/problem/model/verdict.hpp"

#include <array>
#include <utility>

#include "judge/common/base/text.hpp"

namespace judge {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 8> names{{
    {"AC", "accepted"},
    {"WA", "wrong answer"},
    {"TLE", "time limit exceeded"},
    {"MLE", "memory limit exceeded"},
    {"OLE", "output limit exceeded"},
    {"RE", "runtime error"},
    {"CE", "compile error"},
    {"JE", "judge error"},
}};

}  // namespace

std::string_view to_string(Verdict verdict) { return names.at(static_cast<std::size_t>(verdict)).first; }

std::string_view in_words(Verdict verdict) { return names.at(static_cast<std::size_t>(verdict)).second; }

std::optional<Verdict> parse_verdict(std::string_view text) {
    const std::string wanted = replace_all(lower_case(trim(text)), "_", " ");
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (wanted == lower_case(names[i].first) || wanted == names[i].second) return static_cast<Verdict>(i);
    }
    return wanted == "rte" ? std::optional(Verdict::RE) : std::nullopt;
}

}  // namespace judge
