#include "judge/course/classroom/dry_run.hpp"

#include <algorithm>
#include <utility>

#include "judge/course/classroom/student_record.hpp"

namespace judge::classroom {
namespace {

/// Only the sources, whose defect says why they would not compile. Leaves any doubt in `selected`.
std::optional<JudgedSubmission> read_unjudged(SelectedFiles& selected, const Download& download,
                                              const Problem& problem, const std::string& language) {
    if (selected.files.empty() || !selected.doubt.empty()) return std::nullopt;
    try {
        return JudgedSubmission{read_sources(selected, download, problem, language)};
    } catch (const UserError& error) {
        if (selected.others.empty()) selected.doubt = error.diagnostics()[0].message;
        selected.others.clear();
        return read_unjudged(selected, download, problem, language);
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
               const std::string& forced_language) {
    DryRun run{.layout = submissions.layout,
               .skipped_files = submissions.skipped_files,
               .warnings = submissions.warnings};
    const Languages languages = assignment.languages();
    const std::size_t task_count = assignment.tasks.size();
    AlertCounter alert_counter(assignment);
    for (const StudentFiles& submission : submissions.by_student) {
        Selection selection = select_files(submission, download, assignment, languages);
        GradedStudent graded;
        for (std::size_t task = 0; task < task_count; ++task)
            graded.judged.push_back(read_unjudged(selection.by_task[task], download,
                                                  assignment.tasks[task].problem, forced_language));
        grade_student(assignment, submissions, run.students.size(), selection, graded, nullptr, true);

        std::vector<Strings> files(task_count);
        for (std::size_t task = 0; task < task_count; ++task) {
            if (!std::exchange(graded.judged[task], std::nullopt)) continue;
            files[task] = paths_in(selection.by_task[task]);
            graded.grade.tasks[task].status = TaskGrade::Status::graded;
        }
        alert_counter.add(graded);
        std::ranges::move(graded.skipped_files, std::back_inserter(run.skipped_files));
        run.students.push_back({std::move(graded.grade), std::move(files), submission.remedies});
    }
    sort_skipped_files(run.skipped_files);
    run.alerts = alert_counter.alerts(run.layout, run.skipped_files);
    return run;
}

}  // namespace judge::classroom
