#include "judge/course/classroom/project_selection.hpp"

#include <fnmatch.h>

#include <algorithm>

#include "judge/common/os/paths.hpp"
#include "judge/course/classroom/file_names.hpp"
#include "judge/engine/task_types/project/project_files.hpp"
#include "judge/engine/task_types/registry.hpp"

namespace judge::classroom {
namespace {

bool is_build_file(const Candidate& one) {
    return task_types::is_makefile(os::name_of(one.name)) || os::name_of(one.name) == "CMakeLists.txt";
}

std::string folder_of(const Candidate& one) { return one.name.substr(0, one.name.rfind('/') + 1); }

/// The folders with a build file that lie in no other such folder.
Strings project_roots(const Candidates& files) {
    std::set<std::string> folders;
    for (const Candidate* one : files) {
        if (is_build_file(*one)) folders.insert(folder_of(*one));
    }
    Strings roots;
    for (const std::string& folder : folders) {
        if (roots.empty() || !folder.starts_with(roots.back())) roots.push_back(folder);
    }
    return roots;
}

}  // namespace

SelectedFiles select_project(std::vector<Candidate>& all, const Assignment& assignment, std::size_t task) {
    const Problem& problem = assignment.tasks[task].problem;
    const Strings required = task_types::type_of(problem).required_files(problem);
    const auto is_for_it = [&](const Candidate& one) {
        const auto names_it = [&](const std::string& name) {
            return !task_types::is_makefile(name) && !contains(name, "*") &&
                   fnmatch(os::name_of(name).c_str(), os::name_of(one.name).c_str(), FNM_CASEFOLD) == 0;
        };
        return assignment.tasks.size() == 1 || contains(one.tasks, task) ||
               (one.tasks.empty() && std::ranges::any_of(required, names_it));
    };
    Candidates named;
    for (Candidate& one : all) {
        const bool may_be_code = one.is_code() || one.is_unopened();
        if (one.is_output || one.is_in_clutter() || !may_be_code || !is_for_it(one)) continue;
        if (one.is_refused())
            return {.doubt = one.path() + " is not graded: " + one.skipped.reason.english()};
        named.push_back(&one);
    }
    if (named.empty()) return {};
    prefer(named, [&](const Candidate& one) { return contains(one.own->placed, task); });
    keep_latest_attempt(named);

    Candidates files;
    for (Candidate& one : all) {
        const bool is_free = one.tasks.empty() || contains(one.tasks, task) || assignment.tasks.size() == 1;
        if (is_free && !one.is_refused() && !one.is_in_clutter() &&
            one.own->attempt == named[0]->own->attempt)
            files.push_back(&one);
    }
    Strings roots = project_roots(files);
    std::erase_if(roots, [&](const std::string& root) {
        return std::ranges::none_of(named, [&](const Candidate* one) { return one->name.starts_with(root); });
    });
    if (roots.size() > 1) {
        for (Candidate* one : named)
            one->skipped.remedies.push_back(place_line(one->path(), "problem", problem.id));
        return {.doubt = "the project could be " + join(roots, " or ")};
    }
    // With no build file, it is the folder that holds all that is named for the task.
    std::string root = roots.empty() ? folder_of(*named[0]) : roots[0];
    for (const Candidate* one : roots.empty() ? named : Candidates())
        root.erase(std::ranges::mismatch(root, one->name).in1, root.end());
    root.erase(root.rfind('/') + 1);
    if (assignment.tasks.size() == 1 && roots.empty()) root.clear();
    SelectedFiles chosen;
    for (Candidate* one : files) {
        if (one->is_code() && !one->name.starts_with(root)) continue;
        if (!one->name.starts_with(root) && !is_for_it(*one)) continue;
        one->is_graded = true;
        chosen.files.push_back(one->own);
    }
    return chosen;
}

}  // namespace judge::classroom
