#include "judge/course/classroom/student_record.hpp"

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
std::optional<DateTime> arrival_of(const StudentFiles& submission, std::size_t task,
                                   const SelectedFiles& selected) {
    std::optional<DateTime> latest;
    const auto consider = [&](const std::optional<DateTime>& time) {
        if (time && (!latest || time->utc > latest->utc)) latest = time;
    };
    for (const auto wanted : {std::optional(task), std::optional<std::size_t>()}) {
        for (const Arrival& arrival : submission.arrivals) {
            if (arrival.task == wanted) consider(arrival.time);
        }
        if (latest) return latest;
    }
    for (const SubmittedFile* own : selected.files) consider(own->arrived);
    return latest;
}

/// Why a program that earned this share of the points may not be the one that the student meant.
std::string doubt_about_choice(const SelectedFiles& selected, double share) {
    if (share >= 1) return "";
    const Strings paths = paths_passed_over(selected, share <= 0);
    return paths.empty() ? selected.caution
                         : selected.files[0]->file->path + " was graded, and not " + either(paths);
}

void add_result(Attempt& attempt, const Result& result) {
    attempt.verdict = result.verdict;
    attempt.score = result.score;
    attempt.max_score = result.max_score;
    attempt.error = result.message.english();
    const auto test = std::ranges::find_if(result.tests, &TestResult::needs_review);
    if (test != result.tests.end()) attempt.flags.push_back("on " + test->label() + ", " + test->message);
}

/// A missing task is flagged if there is a file that could be it.
TaskRecord unjudged(const StudentFiles& own, const SelectedFiles& selected, GradedStudent& graded) {
    if (selected.doubt.empty() && own.doubts.empty()) {
        const Strings paths = paths_passed_over(selected, true);
        return {.flags = {paths.empty() ? "" : "missing, unless it is " + either(paths)}};
    }
    const std::string doubt =
        selected.doubt.empty() ? own.doubts[0] + " may be theirs, or another student's" : selected.doubt;
    for (const SubmittedFile* one : selected.files) graded.skipped_files.push_back({one->file->path, doubt});
    return {.is_undecided = true, .flags = {doubt}};
}

/// Takes the libraries of each task that still has its `others` off the lists of what was not graded.
void count_libraries_as_graded(Selection& selection) {
    std::set<std::string> built;
    for (const SelectedFiles& selected : selection.by_task) {
        if (!selected.others.empty()) built.insert(selected.libraries.begin(), selected.libraries.end());
    }
    const auto is_built = [&](const auto& file) { return built.contains(file.path); };
    std::erase_if(selection.skipped_files, is_built);
    for (SelectedFiles& selected : selection.by_task) {
        // One with no `main` may still be an unfinished answer to a task that has nothing else.
        if (!selected.files.empty()) std::erase_if(selected.passed_over, is_built);
    }
}

}  // namespace

void grade_student(const Assignment& assignment, const SubmissionSet& submissions, std::size_t student,
                   Selection& selection, GradedStudent& graded, const EarlierGrade* floor, bool is_dry_run) {
    count_libraries_as_graded(selection);
    graded.skipped_files = std::move(selection.skipped_files);
    const StudentFiles& own = submissions.by_student[student];
    StudentRecord record{own.student, own.rules, own.notes};
    if (own.files.empty() && own.doubts.empty() && !submissions.unclaimed.empty())
        record.flags.push_back("their work could be " + either(submissions.unclaimed));
    for (std::size_t task = 0; task < assignment.tasks.size(); ++task) {
        const SelectedFiles& selected = selection.by_task[task];
        const std::optional<JudgedSubmission>& judged = graded.judged[task];
        if (!judged) {
            record.tasks.push_back(unjudged(own, selected, graded));
            continue;
        }
        Attempt attempt{.name = selected.files[0]->file->path,
                        .arrived = arrival_of(own, task, selected),
                        .due = assignment.due,
                        .is_marked_late = std::ranges::any_of(selected.files, &SubmittedFile::is_marked_late),
                        .flags = {judged->sources.defect.english()}};
        if (!is_dry_run) add_result(attempt, judged->result);
        const double share = attempt.max_score > 0 ? attempt.score.value_or(0) / attempt.max_score : 0;
        // A dry run knows no score, so it asks about one that is neither full nor zero.
        if (is_dry_run || (attempt.score && assignment.tasks[task].points > 0))
            attempt.flags.push_back(doubt_about_choice(selected, is_dry_run ? 0.5 : share));
        record.tasks.push_back({{std::move(attempt)}});
    }
    graded.grade = gradebook_of(assignment).grade(record, floor);
}

}  // namespace judge::classroom
