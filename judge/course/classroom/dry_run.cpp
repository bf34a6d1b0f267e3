#include "judge/course/classroom/dry_run.hpp"

#include "judge/course/classroom/doubts.hpp"

namespace judge::classroom {
namespace {

/// Why the files would be a compile error, whatever they say. Leaves any doubt in `pick`.
std::string defect_of(Pick& pick, const Download& download, const Problem& problem,
                      const std::string& language) {
    if (pick.files.empty()) return "";
    try {
        return read_sources(pick, download, problem, language).defect;
    } catch (const Mistake& mistake) {
        if (!pick.others.empty()) {
            pick.others.clear();
            return defect_of(pick, download, problem, language);
        }
        pick.doubt = mistake.diagnostics()[0].message;
        return "";
    }
}

Strings paths_in(const Pick& pick) {
    Strings paths;
    for (const auto* files : {&pick.files, &pick.others}) {
        for (const OwnFile* own : *files) paths.push_back(own->file->path);
    }
    return paths;
}

}  // namespace

DryRun dry_run(const Assignment& assignment, const Download& download, const Intake& intake,
               const Policy& policy, const std::string& forced_language) {
    DryRun run{.layout = intake.layout, .leftovers = intake.leftovers, .warnings = intake.warnings};
    const Languages languages = assignment.languages();
    const std::size_t task_count = assignment.tasks.size();
    AlertTally tally(assignment);
    for (const Handin& handin : intake.handins) {
        Selection selection = select_files(handin, download, assignment, languages);
        Strings defects;
        for (std::size_t task = 0; task < task_count; ++task)
            defects.push_back(
                defect_of(selection.picks[task], download, assignment.tasks[task].problem, forced_language));
        count_libraries_as_graded(selection);
        GradedStudent graded{{.student = handin.student, .flags = handin.notes},
                             std::vector<std::optional<Work>>(task_count),
                             std::move(selection.leftovers)};
        std::vector<Strings> files(task_count);
        for (std::size_t task = 0; task < task_count; ++task) {
            const Pick& pick = selection.picks[task];
            TaskGrade& grade =
                graded.grade.tasks.emplace_back(TaskGrade{.problem = assignment.tasks[task].problem.id});
            if (pick.files.empty() || !pick.doubt.empty()) {
                leave_unjudged(intake, handin, pick, graded);
                continue;
            }
            files[task] = paths_in(pick);
            grade.status = TaskGrade::Status::graded;
            grade.file = files[task][0];
            grade.lateness = lateness_of(policy, intake, run.students.size(), task, pick);
            // The score is not known, so this asks about one that is neither full nor zero.
            add_flags(graded.grade, {defects[task], doubt_about_choice(pick, 0.5),
                                     doubt_about_time(assignment, grade.lateness)});
        }
        tally.add(graded);
        run.leftovers.insert(run.leftovers.end(), graded.leftovers.begin(), graded.leftovers.end());
        run.students.push_back({std::move(graded.grade), std::move(files), handin.remedies});
    }
    put_in_order(run.leftovers);
    run.alerts = tally.alerts(run.layout, run.leftovers);
    return run;
}

}  // namespace judge::classroom
