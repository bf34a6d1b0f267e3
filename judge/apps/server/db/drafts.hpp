#pragma once

#include "judge/apps/server/db/course_assignments.hpp"

namespace judge::server {

/// Code that a student has typed. Nobody else can read it, and it is never graded.
struct Draft {
    std::string language;
    std::vector<SourceFile> files;
    Instant saved;
    /// Another version, typed later, during an exam that hid this one.
    std::vector<SourceFile> from_exam;

    /// Changes whenever the files do.
    std::string revision() const;
};

/// One student's drafts of one problem.
struct DraftPlace {
    AssignmentId assignment{};
    UserId user{};
    std::string task;
    /// During an exam that hides earlier work, when it opened.
    std::optional<Instant> hides_before;
};

/// One for each language, the newest first.
std::vector<Draft> drafts_at(Sql& sql, const DraftPlace& place);

/// `base` is the revision that the student started from, and empty for none. Throws a Conflict if the draft
/// has changed since, as it does on another device.
void save_draft(Sql& sql, const DraftPlace& place, const Draft& draft, const std::string& base);

}  // namespace judge::server
