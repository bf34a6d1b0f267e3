#include "judge/course/classroom/file_names.hpp"

#include <fnmatch.h>

#include <algorithm>

#include "judge/common/base/regex.hpp"
#include "judge/course/classroom/table.hpp"
#include "judge/problem/model/output_names.hpp"

namespace judge::classroom {
namespace {

using Test = bool (*)(const Assignment&, std::size_t task, const std::string& step);

/// Students put their id or name in front, so a pattern may start after any separator.
bool fits_pattern(const Assignment& assignment, std::size_t task, const std::string& step) {
    for (const std::string& pattern : assignment.tasks[task].files) {
        for (std::size_t from = 0; from < step.size();
             from = std::min(step.find_first_of("_ -/", from), step.size()) + 1) {
            for (const std::string& name : {step.substr(from), bare_name(step.substr(from))}) {
                if (fnmatch(pattern.c_str(), name.c_str(), FNM_CASEFOLD) == 0) return true;
            }
        }
    }
    return false;
}

Strings words_of(const std::string& name) {
    static const Regex word(R"(([A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|[^\x00-\x7F]+))");
    Strings words;
    for (const std::string_view found : word.captures(name)) words.push_back(lower_case(found));
    return words;
}

/// The length of the task's id or title if the name holds it as whole words, and otherwise 0.
std::size_t whole_name_in(const Task& task, const std::string& step) {
    const Strings words = words_of(bare_name(step));
    for (std::size_t first = 0; first < words.size(); ++first) {
        std::string run;
        for (std::size_t last = first; last < words.size(); ++last) {
            run += words[last];
            if (run == folded(task.problem.id) || run == folded(task.problem.title)) return run.size();
        }
    }
    return 0;
}

/// Beside `sum`, the file `sum-of-digits.c` is for `sum-of-digits`.
bool has_whole_name(const Assignment& assignment, std::size_t task, const std::string& step) {
    const Task& own = assignment.tasks[task];
    const auto is_more_exact = [&](const Task& other) {
        return whole_name_in(other, step) > whole_name_in(own, step) &&
               contains(folded(other.problem.id), folded(own.problem.id));
    };
    return own.files.empty() && whole_name_in(own, step) > 0 &&
           std::ranges::none_of(assignment.tasks, is_more_exact);
}

bool has_distinctive_word(const Assignment& assignment, std::size_t task, const std::string& step) {
    const Strings words = words_of(bare_name(step));
    for (const std::string& word : words_of(assignment.tasks[task].problem.id)) {
        const auto has_it = [&](const Task& other) { return contains(words_of(other.problem.id), word); };
        const bool is_distinctive = word.size() >= 4 && std::ranges::count_if(assignment.tasks, has_it) == 1;
        if (is_distinctive && assignment.tasks[task].files.empty() && contains(words, word)) return true;
    }
    return false;
}

/// Not `hw3.c`, whose number is the assignment's.
bool has_position(const Assignment& assignment, std::size_t task, const std::string& step) {
    static const Regex position(
        R"((?:\A|(?:\A|[-_ ])(?:p|q|prob|problem|question|task|ex|exercise|문제)[-_ ]?|[a-z가-힣]\d{1,2}[-_])0?(\d\d?)번?\z)",
        true);
    const std::string name = bare_name(step);
    const auto match = position.find(name);
    return assignment.tasks[task].files.empty() && match && match->at(1) == std::to_string(task + 1);
}

}  // namespace

std::string bare_name(const std::string& step) {
    static const Regex extension(
        R"((?:\.(?:tar|cpp|c|py|java|js)(?=\.(?:gz|xz|bz2|zst|txt)\z))?\.[a-z7][a-z0-9+]{0,4}\z)", true);
    const auto match = extension.find(step);
    return step.substr(0, step.size() - (match ? match->front().size() : 0));
}

std::string without_copy_number(const std::string& name) {
    static const Regex number(
        R"((?:-\d\d?|-[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}| ?\(\d\d?\))(?=(?:\.[A-Za-z7][\w+]*)+\z))");
    const auto match = number.find(name);
    return match ? std::string(name).erase(match->front().data() - name.data(), match->front().size()) : name;
}

std::string output_name(const Problem& problem, const std::string& name) {
    const std::string without = without_copy_number(name);
    const auto ends_in_number = [](const TestSpec& test) {
        return without_copy_number(test.name + ".out") != test.name + ".out";
    };
    if (std::ranges::any_of(problem.tests, ends_in_number)) return name;
    return tests_named_by(problem, without).empty() ? name : without;
}

std::string attempt_in(const std::string& path) {
    static const Regex attempt(R"((?:\A|/)(?:attempt|submission|try|시도)[-_ ]?(\d+)(?:\.zip)?/)", true);
    const auto match = attempt.find(path);
    return match ? std::string(match->at(1)) : "";
}

std::vector<std::size_t> tasks_named_by(const Assignment& assignment, const std::string& path) {
    Strings steps;
    for (const std::string_view step : split(path, '/')) {
        if (std::string plain = without_copy_number(std::string(step)); plain != step)
            steps.push_back(std::move(plain));
        steps.emplace_back(step);
    }
    if (steps.empty()) return {};
    std::ranges::reverse(steps);
    for (const Test test : {fits_pattern, has_whole_name, has_distinctive_word, has_position}) {
        for (std::size_t step = 0; step <= steps.size(); ++step) {
            if (step == steps.size() && test != fits_pattern) break;  // only a pattern can span folders
            std::vector<std::size_t> found;
            for (std::size_t task = 0; task < assignment.tasks.size(); ++task) {
                if (test(assignment, task, step < steps.size() ? steps[step] : path)) found.push_back(task);
            }
            if (!found.empty()) return found;
        }
    }
    return {};
}

}  // namespace judge::classroom
