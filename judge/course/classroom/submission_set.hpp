#pragma once

#include "judge/course/classroom/path_info.hpp"

namespace judge::classroom {

struct SubmittedFile {
    const DownloadedFile* file = nullptr;
    /// The path within the student's own work.
    std::string inner;
    std::string attempt;
    std::optional<DateTime> arrived;
    bool is_marked_late = false;
    /// The tasks that the teacher said it is for.
    std::vector<std::size_t> placed;
    bool may_be_renamed = false;
};

/// A time from the teacher's CSV, for one task or for all.
struct Arrival {
    DateTime time;
    std::optional<std::size_t> task;
};

/// One student, and what they handed in.
struct StudentFiles {
    Person student;
    std::vector<SubmittedFile> files;
    std::vector<Arrival> arrivals;
    /// Work that may be theirs, but may be another's.
    Strings doubts;
    /// What the teacher should check about who they are.
    Strings notes;
    /// Lines for the assignment's `place` that would settle the notes.
    Strings remedies;
    /// Set by `bind_rules`.
    StudentRules rules;
};

/// A file that is not graded.
struct SkippedFile {
    enum class Cause { other, no_owner, not_on_roster, doubtful_owner, no_problem, not_source };

    std::string path;
    UserMessage reason;
    /// Otherwise it is plainly nothing to grade: clutter, a receipt, an earlier attempt.
    bool is_unmatched = true;
    Cause cause = Cause::other;
    /// Lines for the assignment's `place`, any one of which would settle it.
    Strings remedies;
    /// For the teacher alone.
    std::string advice;

    std::string reason_for_teacher() const {
        return reason.english() + (advice.empty() ? "" : "; " + advice);
    }
};

SkippedFile as_clutter(const DownloadedFile& file);
/// By path, and each once: the members of a group all list the same files.
void sort_skipped_files(std::vector<SkippedFile>& skipped_files);

struct SubmissionSet {
    /// "Canvas", "Moodle", "Blackboard", "Gradescope" or "plain".
    std::string layout;
    /// With a roster, everybody on it, in its order.
    std::vector<StudentFiles> by_student;
    std::vector<SkippedFile> skipped_files;
    Diagnostics warnings;
    /// The first few submissions that could be those of any student who has none.
    Strings unclaimed;

    /// The students, in the same order, to look up.
    Roster as_roster() const;
};

/// Works out whose each file is. What is in doubt goes to nobody. Throws a UserError on a faulty roster or
/// CSV of times.
SubmissionSet match_submissions(const Download& download, const Assignment& assignment,
                                const Languages& languages);

/// Gives each student their times from the assignment's CSV, whose rows name a student, a time and perhaps a
/// problem or file. Throws a UserError that lists every row that cannot be read.
void read_times(const Assignment& assignment, SubmissionSet& submissions);

/// Gives each student their extensions and adjustments. One that is for nobody is a warning.
void bind_rules(const Assignment& assignment, SubmissionSet& submissions);

/// For a hosted grader: the whole download is one student's.
SubmissionSet single_submission(const Download& download, Person student,
                                const std::optional<DateTime>& arrived);

}  // namespace judge::classroom
