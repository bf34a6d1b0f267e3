#include "judge/apps/server/db/courses.hpp"
#include "judge/apps/server/db/credentials.hpp"
#include "judge/apps/server/db/mails.hpp"
#include "judge/apps/server/jobs/app_context.hpp"

namespace judge::server {
namespace {

struct Letter {
    UserMessage subject;
    UserMessage text;
    std::string path;
};

/// A notice holds no score: mail is not private enough.
Letter letter_for(AppContext& app, Sql& sql, const Mail& mail, const User& receiver) {
    const auto link = [&](const std::string& label) {
        return "/link/" + issue(sql, CredentialKind::sign_in_link, mail.user, label, {}, mail.course);
    };
    if (mail.kind == Mail::Kind::password_reset)
        return {tr("Choose a new password"),
                tr("Somebody asked to reset the password of {1}. If that was not you, do nothing. The link "
                   "works once, for an hour.",
                   receiver.login),
                link(reset_label)};
    const auto course = find_course(sql, mail.course);
    if (mail.kind == Mail::Kind::sign_in_link)
        return {tr("Your sign-in link for {1}", course.value().name()),
                tr("Your ID is {1}. Choose a password with this link. It works once, for 14 days.",
                   receiver.login),
                link("by mail")};
    const std::string title = app.assignments.find(sql, mail.assignment).value().manifest->title;
    const std::string path = "/assignments/" + id_text(mail.assignment);
    if (mail.kind == Mail::Kind::released_marks)
        return {tr("Marks are out for {1}", title),
                tr("You can now see your marks for {1} in {2}.", title, course.value().name()), path};
    return {tr("Your appeal about {1} is answered", title),
            tr("You can now read the answer to your appeal about {1} in {2}.", title, course.value().name()),
            path};
}

}  // namespace

void send_mails(AppContext& app, const std::string& site_url) {
    app.repeat("sending mail", 2s, [&] {
        const auto mail = next_mail(*app.data.reader(), now());
        if (!mail) return false;
        const User receiver = find_account(*app.data.reader(), mail->user).value();
        const Letter letter = app.data.write([&](Sql& sql) { return letter_for(app, sql, *mail, receiver); });
        try {
            // Nothing says which language they read.
            send_mail(
                *app.smtp, receiver.email(), letter.subject.in("en") + " / " + letter.subject.in("ko"),
                letter.text.in("en") + "\n" + letter.text.in("ko") + "\n\n" + site_url + letter.path + "\n");
            app.data.write([&](Sql& sql) { finish_mail(sql, *mail); });
        } catch (const MailError& error) {
            if (mail->tries == 0) log_for_operator(std::string("sending mail: ") + error.what());
            app.data.write([&](Sql& sql) { note_mail_failure(sql, *mail, error.what(), error.is_final); });
        }
        return true;
    });
}

}  // namespace judge::server
