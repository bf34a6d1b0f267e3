#pragma once

#include "judge/apps/server/db/courses.hpp"
#include "judge/apps/server/db/disclosure.hpp"

namespace judge::server {

/// One assignment in one student's term.
struct TermEntry {
    enum class State {
        counted,
        dropped,
        upcoming,  // its due time is ahead and it has no attempt, or its results are withheld
        weightless,
    };

    State state = State::counted;
    std::optional<double> score;
    double max_score = 0;
    int late_days = 0;
    bool is_missing = false;
    Strings flags;
};

std::string to_string(TermEntry::State state);

struct TermGrade {
    User student;
    /// One for each of the term's assignments.
    std::vector<TermEntry> entries;
    /// In percent. Absent if nothing counts yet, or if a score that would count is not settled.
    std::optional<double> total;
    int late_days_used = 0;
};

struct Term {
    /// Those that are published and that the viewer may see, oldest first.
    std::vector<CourseAssignment> assignments;
    std::vector<Category> categories;
    std::vector<TermGrade> grades;
    /// The titles of those that are left out although the students have attempts.
    Strings unpublished;
};

/// Of the viewer's course, with only what is disclosed to them.
Term term_of(Sql& sql, CourseAssignments& assignments, const User& viewer, const std::vector<User>& students,
             Instant at);

/// Settles which entries are dropped, and the total. `grade` has an entry for each of the assignments.
void add_up_term(TermGrade& grade, const std::vector<CourseAssignment>& assignments,
                 const std::vector<Category>& categories);

}  // namespace judge::server
