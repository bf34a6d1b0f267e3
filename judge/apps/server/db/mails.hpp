#pragma once

#include "judge/apps/server/db/users.hpp"

namespace judge::server {

/// One that is still to be sent.
struct Mail {
    /// The numbers are stored.
    enum class Kind { sign_in_link = 0, password_reset = 1, released_marks = 2, answered_appeal = 3 };

    Kind kind = Kind::sign_in_link;
    UserId user{};
    CourseId course{};
    AssignmentId assignment{};
    std::int64_t id = 0;
    int tries = 0;
};

/// False, and nothing is queued, if the person has no address. The same mail waits only once.
bool queue_mail(Sql& sql, const User& receiver, Mail::Kind kind, AssignmentId assignment = {});
std::optional<Mail> next_mail(Sql& sql, Instant at);
void finish_mail(Sql& sql, const Mail& mail);
/// It is tried again later, or after about a day, or if `is_final`, it is given up and that is logged.
void note_mail_failure(Sql& sql, const Mail& mail, const std::string& cause, bool is_final);

struct MailBacklog {
    std::int64_t waiting = 0;
    /// The latest, if any has failed.
    std::string error;
};
MailBacklog mail_backlog(Sql& sql, CourseId course);

}  // namespace judge::server
