#include "judge/course/classroom/assignment.hpp"

#include <algorithm>
#include "judge/common/os/paths.hpp"
#include "judge/course/classroom/table.hpp"
#include "judge/engine/prepare/prepare.hpp"
#include "judge/engine/task_types/registry.hpp"
#include "judge/problem/formats/languages_yaml.hpp"
#include "judge/problem/model/points.hpp"

namespace judge::classroom {

const DateTime* StudentRules::latest_extension(std::optional<std::size_t> task) const {
    const DateTime* latest = nullptr;
    for (const Extension& one : extensions) {
        if ((!task || !one.task || one.task == task) &&
            (latest == nullptr || last_second(one.until) > last_second(*latest)))
            latest = &one.until;
    }
    return latest;
}

bool Assignment::gives_own_tests(std::size_t task) const {
    const auto type = task_types::type_of(tasks[task].problem).capabilities();
    return has_tests_per_student && !type.takes_outputs && !type.brings_own_tests;
}

double Assignment::max_score() const {
    double total = 0;
    for (const Task& task : tasks) total += task.points;
    return round_score(total);
}

std::optional<std::size_t> Assignment::find_task(std::string_view name) const {
    const std::string file(name);
    for (const std::string& spelling : {folded(name), folded(os::stem_of(file))}) {
        for (std::size_t index = 0; index < tasks.size(); ++index) {
            if (spelling == folded(tasks[index].problem.id) || spelling == folded(tasks[index].problem.title))
                return index;
        }
    }
    return std::nullopt;
}

Languages Assignment::languages() const {
    Languages all = formats::load_languages();
    for (const Task& task : tasks) {
        for (const Language& language : *task.problem.languages) {
            if (find_language(all, language.name) == nullptr) all.push_back(language);
        }
    }
    return all;
}

bool Assignment::has_unsettled_points() const {
    return std::ranges::any_of(
        tasks, [](const Task& task) { return !task.states_points && task.problem.tests.empty(); });
}

void Assignment::settle_points(toolchain::Toolchain& toolchain) {
    for (Task& task : tasks) {
        if (task.states_points || !task.problem.tests.empty()) continue;
        prepare::AuthorTools tools(toolchain, task.problem);
        task.points = judge::max_score(prepare::prepare(tools).problem);
        task.states_points = true;
    }
}

Strings Assignment::secret_paths() const {
    Strings paths{path};
    for (const Task& task : tasks) {
        for (std::string& secret : task.problem.secret_paths()) paths.push_back(std::move(secret));
    }
    if (!roster.empty()) paths.push_back(roster);
    return paths;
}

}  // namespace judge::classroom
