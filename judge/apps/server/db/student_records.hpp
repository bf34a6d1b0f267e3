#pragma once

#include "judge/apps/server/db/submissions.hpp"
#include "judge/course/classroom/gradebook.hpp"

namespace judge::server {

struct Override : classroom::Override {
    UserId author{};
    std::string author_name;
};

/// All that is stored of one student's work on one assignment.
struct StudentRecords {
    /// Their own and their teams', oldest first.
    std::vector<Submission> attempts;
    /// By task.
    std::map<std::string, Override> overrides;
    Marks marks;
    /// To the total.
    std::optional<classroom::AppliedAdjustment> adjustment;
};

StudentRecords records_of(Sql& sql, const CourseAssignment& assignment, UserId student);
/// The same for everybody at once, which is quicker.
std::map<UserId, StudentRecords> class_records_of(Sql& sql, const CourseAssignment& assignment);

}  // namespace judge::server
