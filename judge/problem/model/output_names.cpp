#include "judge/problem/model/output_names.hpp"

#include <algorithm>

#include "judge/common/base/regex.hpp"

namespace judge {
namespace {

/// From the last to the first, with numbers by their value, and without the words that only say "output".
Strings words_backwards(std::string_view path) {
    static const Regex word(R"((?|0*(\d+)|([a-z]+|[^\x00-\x7F]+)))");
    static const auto fillers = split_words("out output outputs ans answer answers sol txt dat 출력 정답");
    const std::string lowered = lower_case(path);
    Strings words;
    for (const std::string_view found : word.captures(lowered)) {
        if (!contains(fillers, found)) words.emplace(words.begin(), found);
    }
    return words;
}

}  // namespace

std::vector<std::size_t> tests_named_by(const Problem& problem, std::string_view path) {
    const Strings words = words_backwards(path);
    std::vector<std::size_t> best;
    std::pair<std::size_t, bool> best_fit;
    for (std::size_t index = 0; index < problem.tests.size(); ++index) {
        const TestSpec& test = problem.tests[index];
        const Strings label = words_backwards(problem.label_of(test));
        const std::size_t shared = std::ranges::mismatch(words, label).in1 - words.begin();
        if (shared == 0 || shared < words_backwards(test.name).size()) continue;
        // `input3.txt` is the test itself, handed back.
        if (shared < words.size() && contains(split_words("in input inputs 입력"), words[shared])) continue;
        const std::pair fit(shared, !problem.groups[test.group].is_samples);
        if (fit > best_fit) best.clear();
        if (fit >= best_fit) best.push_back(index);
        best_fit = std::max(best_fit, fit);
    }
    return best;
}

}  // namespace judge
