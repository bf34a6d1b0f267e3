#pragma once

#include "judge/apps/server/db/manifest.hpp"
#include "judge/apps/server/db/rubrics.hpp"
#include "judge/apps/server/db/settings.hpp"
#include "judge/apps/server/db/users.hpp"

namespace judge::server {

/// More time for one student.
struct TimeExtension {
    /// The last second. It moves the due and closing times only where it is later.
    std::optional<Instant> until;
    /// Added to the due and closing times.
    std::chrono::minutes extra{};
    std::string reason;
};

/// A student's own times. `due` and `closes` are the last seconds that are in time.
struct StudentDeadlines {
    std::optional<Instant> opens;
    std::optional<Instant> due;
    std::optional<Instant> closes;

    bool has_opened(Instant at) const { return !opens || at >= *opens; }
    bool has_closed(Instant at) const { return closes && at > *closes; }
    bool is_open(Instant at) const { return has_opened(at) && !has_closed(at); }
};

/// An assignment as it stands on the server.
struct CourseAssignment {
    AssignmentId id{};
    /// None, and the manifest is empty, until a version has been verified.
    RevisionId revision{};
    std::shared_ptr<const Manifest> manifest;
    Settings settings;
    std::map<UserId, TimeExtension> extensions;
    /// Whether every student is in a section with a closing time of its own, and the same for due times.
    bool closes_by_section = false;
    bool is_due_by_section = false;

    /// If it is the trial of another's working copy.
    AssignmentId trial_of{};

    CourseId course = first_course;
    /// The course's budget.
    int late_days = 0;
    /// By task.
    std::map<std::string, Rubric> rubrics;
    /// Reads those of its course once, for all that were read together.
    std::function<const std::vector<CourseAssignment>&(Sql&)> in_its_course;

    /// Null unless the task has points for one.
    const Rubric* rubric_of(const std::string& task) const;
    /// With the rubric's.
    double points_of(const TaskManifest& task) const {
        return task.points + (rubric_of(task.id) != nullptr ? rubric_of(task.id)->points : 0);
    }
    bool is_trial() const { return trial_of != AssignmentId{}; }
    bool is_ready() const { return revision != RevisionId{}; }
    /// With no task, the latest times of any.
    StudentDeadlines deadlines_for(const User& student, std::optional<std::size_t> task = std::nullopt) const;
    TimeExtension extension_of(UserId student) const;
    /// From the assignment's own file.
    classroom::StudentRules rules_for(const User& student) const;
    /// The last second at which anybody may submit. Where nothing closes at all, it is the last at which
    /// anybody is in time, and with no due time either it is the distant past.
    Instant end() const;
};

/// Reads assignments, and keeps their manifests, which are large and never change. Any thread may use it.
class CourseAssignments {
public:
    std::optional<CourseAssignment> find(Sql& sql, AssignmentId id);
    /// For a trial, the assignment that it is a trial of.
    std::optional<CourseAssignment> original_of(Sql& sql, AssignmentId id);
    /// Newest first, and without trials.
    std::vector<CourseAssignment> all(Sql& sql, CourseId course);
    /// None if the course is archived.
    std::vector<CourseAssignment> exams(Sql& sql, CourseId course);
    std::shared_ptr<const Manifest> manifest_of(Sql& sql, RevisionId revision);

private:
    std::vector<CourseAssignment> read(Sql& sql, const std::vector<Row>& ids);

    std::mutex mutex_;
    std::map<RevisionId, std::shared_ptr<const Manifest>> manifests_;
};

}  // namespace judge::server
