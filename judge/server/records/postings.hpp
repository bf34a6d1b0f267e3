#pragma once

#include "judge/server/records/outline.hpp"
#include "judge/server/records/settings.hpp"
#include "judge/server/records/users.hpp"

namespace judge::server {

/// More time for one student.
struct Allowance {
    /// The last second. It moves the due and closing times only where it is later.
    std::optional<Instant> until;
    /// Added to the due and closing times.
    std::chrono::minutes extra{};
    std::string reason;
};

/// A student's own times. `due` and `closes` are the last seconds that are in time.
struct Terms {
    std::optional<Instant> opens;
    std::optional<Instant> due;
    std::optional<Instant> closes;

    bool has_opened(Instant at) const { return !opens || at >= *opens; }
    bool has_closed(Instant at) const { return closes && at > *closes; }
    bool is_open(Instant at) const { return has_opened(at) && !has_closed(at); }
};

/// An assignment as it stands on the server.
struct Posting {
    AssignmentId id{};
    /// None, and the outline is empty, until a version has been verified.
    RevisionId revision{};
    std::shared_ptr<const Outline> outline;
    Settings settings;
    std::map<UserId, Allowance> allowances;

    bool is_ready() const { return revision != RevisionId{}; }
    /// With no task, the latest times of any.
    Terms terms_for(const User& student, std::optional<std::size_t> task = std::nullopt) const;
    /// A teacher sees all. Anybody else sees it once it is published, and has opened for a section of theirs.
    bool is_shown_to(const User& user, Instant at) const;
    bool withholds_results_from(const User& user, Instant at) const;
    /// Released tests stay hidden for as long as a closing time lets anybody submit.
    report::Audience audience_of(const User& user, Instant at) const;
};

/// Reads postings, and keeps their outlines, which are large and never change. Any thread may use it.
class Postings {
public:
    std::optional<Posting> find(Sql& sql, AssignmentId id);
    /// Newest first.
    std::vector<Posting> all(Sql& sql);
    std::vector<Posting> exams(Sql& sql);
    std::shared_ptr<const Outline> outline_of(Sql& sql, RevisionId revision);

private:
    std::vector<Posting> read(Sql& sql, const std::vector<Row>& ids);

    std::mutex mutex_;
    std::map<RevisionId, std::shared_ptr<const Outline>> outlines_;
};

/// Checks the settings, and logs how they differ from the posting's.
void change_settings(Sql& sql, const Posting& posting, const Settings& settings, UserId author);

/// Replaces the student's allowance. One that gives nothing removes it.
void grant(Sql& sql, AssignmentId assignment, UserId student, const Allowance& allowance, UserId author);

}  // namespace judge::server
