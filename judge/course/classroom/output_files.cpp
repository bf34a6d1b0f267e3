#include "judge/course/classroom/output_files.hpp"

#include <algorithm>

#include "judge/common/os/paths.hpp"
#include "judge/course/classroom/file_names.hpp"
#include "judge/course/classroom/placement.hpp"
#include "judge/engine/task_types/registry.hpp"
#include "judge/problem/model/output_names.hpp"

namespace judge::classroom {

std::string output_name(const Problem& problem, const std::string& name) {
    const std::string without = without_copy_number(name);
    const auto ends_in_number = [](const TestSpec& test) {
        return without_copy_number(test.name + ".out") != test.name + ".out";
    };
    return std::ranges::any_of(problem.tests, ends_in_number) || tests_named_by(problem, without).empty()
               ? name
               : without;
}

SelectedFiles select_outputs(std::vector<Candidate>& all, const Assignment& assignment, std::size_t task) {
    const Problem& problem = assignment.tasks[task].problem;
    const bool has_rival = std::ranges::count_if(assignment.tasks, [](const Task& one) {
                               return task_types::takes_outputs(one.problem);
                           }) > 1;
    const bool has_one_test = std::ranges::count(problem.tests, false, &TestSpec::is_visible) == 1;
    Candidates found;
    for (Candidate& candidate : all) {
        // The number in an output's own name is a test's, not a problem's.
        std::string unnumbered = os::name_of(candidate.own->inner);
        std::erase_if(unnumbered, is_digit);
        const auto named =
            !candidate.own->placed.empty()
                ? candidate.tasks
                : tasks_named_by(assignment, os::parent_of(candidate.own->inner) + "/" + unnumbered);
        const bool is_named = contains(named, task);
        const bool fits = !tests_named_by(problem, output_name(problem, candidate.own->inner)).empty() ||
                          (has_one_test && (is_named || assignment.tasks.size() == 1));
        if (candidate.language != nullptr && is_named && !candidate.is_in_clutter())
            candidate.skipped_file = {candidate.path(), tr("{1} takes outputs, not a program", problem.id)};
        if (candidate.is_code()) continue;
        if (candidate.is_refused() && (fits || candidate.is_unopened()))
            return {.doubt = candidate.path() + " is not graded: " + candidate.skipped_file.reason.english()};
        if (fits && has_rival && named.size() != 1) {
            candidate.skipped_file.remedies.push_back(place_line(candidate.path(), "problem", problem.id));
            return {.doubt = candidate.path() +
                             " could be for several problems; it needs a folder named after one"};
        }
        if (fits && (!has_rival || is_named)) found.push_back(&candidate);
    }
    keep_latest_attempt(found);
    SelectedFiles chosen;
    for (Candidate* output : found) {
        output->is_graded = output->is_output = true;
        chosen.files.push_back(output->own);
    }
    return chosen;
}

}  // namespace judge::classroom
