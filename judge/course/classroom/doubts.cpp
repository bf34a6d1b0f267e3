#include "judge/course/classroom/doubts.hpp"

#include <algorithm>

namespace judge::classroom {
namespace {

std::string either(Strings paths) {
    const bool has_more = paths.size() > 3;
    paths.resize(std::min<std::size_t>(paths.size(), 3));
    return join(paths, " or ") + (has_more ? " or another" : "");
}

Strings paths_passed_over(const Pick& pick, bool wants_all) {
    Strings paths;
    for (const PassedOver& one : pick.passed_over) {
        if (one.is_likely || wants_all) paths.push_back(one.path);
    }
    return paths;
}

/// A row for one task outranks a row for all.
std::optional<Moment> arrival_of(const Handin& handin, std::size_t task, const Pick& pick) {
    std::optional<Moment> latest;
    const auto consider = [&](const std::optional<Moment>& time) {
        if (time && (!latest || time->utc > latest->utc)) latest = time;
    };
    for (const auto wanted : {std::optional(task), std::optional<std::size_t>()}) {
        for (const Arrival& arrival : handin.arrivals) {
            if (arrival.task == wanted) consider(arrival.time);
        }
        if (latest) return latest;
    }
    for (const OwnFile* own : pick.files) consider(own->arrived);
    return latest;
}

}  // namespace

void add_flags(StudentGrade& grade, const Strings& flags) {
    for (const std::string& flag : flags) {
        if (!flag.empty()) grade.flags.push_back(grade.tasks.back().problem + ": " + flag);
    }
}

void leave_unjudged(const Intake& intake, const Handin& handin, const Pick& pick, GradedStudent& graded) {
    TaskGrade& task = graded.grade.tasks.back();
    if (!pick.doubt.empty() || !handin.doubts.empty()) {
        const std::string doubt =
            pick.doubt.empty() ? handin.doubts[0] + " may be theirs, or another student's" : pick.doubt;
        for (const OwnFile* own : pick.files) graded.leftovers.push_back({own->file->path, doubt});
        task.status = TaskGrade::Status::undecided;
        return add_flags(graded.grade, {doubt});
    }
    task.earned = 0;
    if (const Strings paths = paths_passed_over(pick, true); !paths.empty())
        add_flags(graded.grade, {"missing, unless it is " + either(paths)});
    if (handin.files.empty() && !intake.unclaimed.empty() && graded.grade.tasks.size() == 1)
        graded.grade.flags.push_back("their work could be " + either(intake.unclaimed));
}

std::string doubt_about_time(const Assignment& assignment, const Lateness& lateness) {
    const bool expects_time = assignment.due && !assignment.times.empty();
    return expects_time && lateness.arrived.empty() && lateness.doubt.empty()
               ? "no time is known for it; no penalty was applied"
               : lateness.doubt;
}

std::string doubt_about_choice(const Pick& pick, double share) {
    if (share >= 1) return "";
    const Strings paths = paths_passed_over(pick, share <= 0);
    return paths.empty() ? pick.caution : pick.files[0]->file->path + " was graded, and not " + either(paths);
}

Lateness lateness_of(const Policy& policy, const Intake& intake, std::size_t student, std::size_t task,
                     const Pick& pick) {
    return policy.lateness(student, task, arrival_of(intake.handins[student], task, pick),
                           std::ranges::any_of(pick.files, &OwnFile::is_marked_late));
}

}  // namespace judge::classroom
