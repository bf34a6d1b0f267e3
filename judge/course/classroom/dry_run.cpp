#include "judge/course/classroom/dry_run.hpp"

#include "judge/course/classroom/flags.hpp"

namespace judge::classroom {
namespace {

/// Why the files would be a compile error, whatever they say. Leaves any doubt in `selected`.
std::string defect_of(SelectedFiles& selected, const Download& download, const Problem& problem,
                      const std::string& language) {
    if (selected.files.empty()) return "";
    try {
        return read_sources(selected, download, problem, language).defect;
    } catch (const UserError& user_error) {
        if (!selected.others.empty()) {
            selected.others.clear();
            return defect_of(selected, download, problem, language);
        }
        selected.doubt = user_error.diagnostics()[0].message;
        return "";
    }
}

Strings paths_in(const SelectedFiles& selected) {
    Strings paths;
    for (const auto* files : {&selected.files, &selected.others}) {
        for (const SubmittedFile* own : *files) paths.push_back(own->file->path);
    }
    return paths;
}

}  // namespace

DryRun dry_run(const Assignment& assignment, const Download& download, const SubmissionSet& submissions,
               const Policy& policy, const std::string& forced_language) {
    DryRun run{.layout = submissions.layout,
               .skipped_files = submissions.skipped_files,
               .warnings = submissions.warnings};
    const Languages languages = assignment.languages();
    const std::size_t task_count = assignment.tasks.size();
    AlertCounter alert_counter(assignment);
    for (const StudentFiles& student_files : submissions.by_student) {
        Selection selection = select_files(student_files, download, assignment, languages);
        Strings defects;
        for (std::size_t task = 0; task < task_count; ++task)
            defects.push_back(defect_of(selection.by_task[task], download, assignment.tasks[task].problem,
                                        forced_language));
        count_libraries_as_graded(selection);
        GradedStudent graded{{.student = student_files.student, .flags = student_files.notes},
                             std::vector<std::optional<JudgedSubmission>>(task_count),
                             std::move(selection.skipped_files)};
        std::vector<Strings> files(task_count);
        for (std::size_t task = 0; task < task_count; ++task) {
            const SelectedFiles& selected = selection.by_task[task];
            TaskGrade& grade =
                graded.grade.tasks.emplace_back(TaskGrade{.problem = assignment.tasks[task].problem.id});
            if (selected.files.empty() || !selected.doubt.empty()) {
                leave_unjudged(submissions, student_files, selected, graded);
                continue;
            }
            files[task] = paths_in(selected);
            grade.status = TaskGrade::Status::graded;
            grade.file = files[task][0];
            grade.lateness = lateness_of(policy, submissions, run.students.size(), task, selected);
            // The score is not known, so this asks about one that is neither full nor zero.
            add_flags(graded.grade, {defects[task], doubt_about_choice(selected, 0.5),
                                     doubt_about_time(assignment, grade.lateness)});
        }
        alert_counter.add(graded);
        run.skipped_files.insert(run.skipped_files.end(), graded.skipped_files.begin(),
                                 graded.skipped_files.end());
        run.students.push_back({std::move(graded.grade), std::move(files), student_files.remedies});
    }
    put_in_order(run.skipped_files);
    run.alerts = alert_counter.alerts(run.layout, run.skipped_files);
    return run;
}

}  // namespace judge::classroom
