#include "judge/apps/server/db/mails.hpp"

#include <algorithm>

#include "judge/apps/server/db/log.hpp"

namespace judge::server {

bool queue_mail(Sql& sql, const User& receiver, Mail::Kind kind, AssignmentId assignment) {
    if (receiver.email().empty() || !receiver.is_active) return false;
    sql.run("DELETE FROM mails WHERE user = ? AND kind = ? AND assignment IS nullif(?, 0)", receiver.id, kind,
            assignment);
    sql.run(
        "INSERT INTO mails (kind, user, course, assignment, due) VALUES (?, ?, nullif(?, 0), nullif(?, 0), "
        "?)",
        kind, receiver.id, receiver.course, assignment, now());
    return true;
}

std::optional<Mail> next_mail(Sql& sql, Instant at) {
    // Somebody is waiting for a reset.
    const auto row = sql.first(
        "SELECT kind, user, course, assignment, id, tries FROM mails WHERE due <= ? ORDER BY kind != ?, id "
        "LIMIT 1",
        at, Mail::Kind::password_reset);
    if (!row) return std::nullopt;
    return Mail{(*row)[0].whole<Mail::Kind>(),   (*row)[1].whole<UserId>(), (*row)[2].whole<CourseId>(),
                (*row)[3].whole<AssignmentId>(), (*row)[4].whole(),         (*row)[5].whole<int>()};
}

void finish_mail(Sql& sql, const Mail& mail) { sql.run("DELETE FROM mails WHERE id = ?", mail.id); }

void note_mail_failure(Sql& sql, const Mail& mail, const std::string& cause, bool is_final) {
    constexpr int max_mail_tries = 35;
    if (is_final || mail.tries + 1 >= max_mail_tries) {
        log_change(sql, {{}, mail.assignment, mail.user, "a mail was not delivered: " + cause, mail.course});
        return finish_mail(sql, mail);
    }
    const auto pause = std::min<std::chrono::seconds>(std::chrono::seconds(2 << std::min(mail.tries, 12)),
                                                      std::chrono::hours(1));
    sql.run("UPDATE mails SET tries = tries + 1, due = ?, trouble = ? WHERE id = ?", now() + pause, cause,
            mail.id);
}

MailBacklog mail_backlog(Sql& sql, CourseId course) {
    return {
        sql.integer("SELECT count(*) FROM mails WHERE course = ?", course),
        sql.value("SELECT trouble FROM mails WHERE course = ? AND trouble != '' ORDER BY due DESC", course)
            .text()};
}

}  // namespace judge::server
