#include "judge/course/classroom/flags.hpp"

#include <algorithm>

namespace judge::classroom {
namespace {

std::string either(Strings paths) {
    const bool has_more = paths.size() > 3;
    paths.resize(std::min<std::size_t>(paths.size(), 3));
    return join(paths, " or ") + (has_more ? " or another" : "");
}

Strings paths_passed_over(const SelectedFiles& selected, bool wants_all) {
    Strings paths;
    for (const PassedOver& one : selected.passed_over) {
        if (one.is_likely || wants_all) paths.push_back(one.path);
    }
    return paths;
}

/// A row for one task outranks a row for all.
std::optional<DateTime> arrival_of(const StudentFiles& student_files, std::size_t task,
                                   const SelectedFiles& selected) {
    std::optional<DateTime> latest;
    const auto consider = [&](const std::optional<DateTime>& time) {
        if (time && (!latest || time->utc > latest->utc)) latest = time;
    };
    for (const auto wanted : {std::optional(task), std::optional<std::size_t>()}) {
        for (const Arrival& arrival : student_files.arrivals) {
            if (arrival.task == wanted) consider(arrival.time);
        }
        if (latest) return latest;
    }
    for (const SubmittedFile* own : selected.files) consider(own->arrived);
    return latest;
}

}  // namespace

void add_flags(StudentGrade& grade, const Strings& flags) {
    for (const std::string& flag : flags) {
        if (!flag.empty()) grade.flags.push_back(grade.tasks.back().problem + ": " + flag);
    }
}

void leave_unjudged(const SubmissionSet& submissions, const StudentFiles& student_files,
                    const SelectedFiles& selected, GradedStudent& graded) {
    TaskGrade& task = graded.grade.tasks.back();
    if (!selected.doubt.empty() || !student_files.doubts.empty()) {
        const std::string doubt = selected.doubt.empty()
                                      ? student_files.doubts[0] + " may be theirs, or another student's"
                                      : selected.doubt;
        for (const SubmittedFile* own : selected.files)
            graded.skipped_files.push_back({own->file->path, doubt});
        task.status = TaskGrade::Status::undecided;
        return add_flags(graded.grade, {doubt});
    }
    task.earned = 0;
    if (const Strings paths = paths_passed_over(selected, true); !paths.empty())
        add_flags(graded.grade, {"missing, unless it is " + either(paths)});
    if (student_files.files.empty() && !submissions.unclaimed.empty() && graded.grade.tasks.size() == 1)
        graded.grade.flags.push_back("their work could be " + either(submissions.unclaimed));
}

std::string doubt_about_time(const Assignment& assignment, const Lateness& lateness) {
    const bool expects_time = assignment.due && !assignment.times.empty();
    return expects_time && lateness.arrived.empty() && lateness.doubt.empty()
               ? "no time is known for it; no penalty was applied"
               : lateness.doubt;
}

std::string doubt_about_choice(const SelectedFiles& selected, double share) {
    if (share >= 1) return "";
    const Strings paths = paths_passed_over(selected, share <= 0);
    return paths.empty() ? selected.caution
                         : selected.files[0]->file->path + " was graded, and not " + either(paths);
}

Lateness lateness_of(const Policy& policy, const SubmissionSet& submissions, std::size_t student,
                     std::size_t task, const SelectedFiles& selected) {
    return policy.lateness(student, task, arrival_of(submissions.by_student[student], task, selected),
                           std::ranges::any_of(selected.files, &SubmittedFile::is_marked_late));
}

}  // namespace judge::classroom
