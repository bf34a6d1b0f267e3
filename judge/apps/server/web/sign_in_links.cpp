#include "judge/apps/server/web/sign_in_links.hpp"

#include <algorithm>

#include "judge/apps/server/db/mails.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/common/base/encoding.hpp"
#include "judge/course/report/grades_csv.hpp"

namespace judge::server {
namespace {

std::string new_link(const RequestContext& context, Sql& sql, const User& person) {
    return context.base_url() + "/link/" +
           issue(sql, CredentialKind::sign_in_link, person.id, "", context.user->id, person.course);
}

}  // namespace

Response show_new_link(RequestContext& context, const User& person) {
    const std::string link = context.write([&](Sql& sql) {
        if (!context.controls_account_of(sql, person))
            throw Forbidden(
                tr("{1} is in another course too, or is an administrator. Their link has to come by mail, or "
                   "from an administrator.",
                   person.login));
        log_change(sql, {context.user->id, {}, person.id, "made a sign-in link", person.course});
        return new_link(context, sql, person);
    });
    return show_secret(
        context, tr("A sign-in link for {1}", report::describe(person.person())),
        tr("It works once, for 14 days. Whoever opens it sets the password, so hand it only to this person."),
        "link", link);
}

Response new_links_file(RequestContext& context, std::vector<User> people) {
    std::erase_if(people, [](const User& person) { return person.has_password || !person.is_active; });
    if (people.empty()) throw Conflict(tr("No student is without a password."));
    const bool has_emails = std::ranges::any_of(people, [](const User& one) { return !one.email().empty(); });
    std::string csv =
        std::string(utf8_byte_order_mark) + "id,name,section,link" + (has_emails ? ",email" : "") + "\r\n";
    context.write([&](Sql& sql) {
        std::size_t count = 0;
        for (const User& person : people) {
            const bool controls = context.controls_account_of(sql, person);
            count += controls ? 1 : 0;
            Strings cells{person.login, person.name, person.section(),
                          controls ? new_link(context, sql, person)
                                   : context.translate("in another course too: ask an administrator")};
            if (has_emails) cells.push_back(person.email());
            std::ranges::transform(cells, cells.begin(), report::text_cell);
            csv += join(cells, ",") + "\r\n";
        }
        log_change(sql,
                   {context.user->id, {}, {}, "made " + counted(count, "sign-in link"), people[0].course});
    });
    return download("sign-in-links.csv", "text/csv; charset=utf-8", std::move(csv));
}

Response make_link(RequestContext& context) { return show_new_link(context, *context.subject); }

Response make_links(RequestContext& context) {
    return new_links_file(context, students_of(context.sql, *context.user));
}

Response mail_links(RequestContext& context) {
    if (!context.app.smtp) throw Conflict(tr("This server sends no mail."));
    std::vector<User> people =
        context.subject ? std::vector{*context.subject} : students_of(context.sql, *context.user);
    if (!context.subject) std::erase_if(people, [](const User& person) { return person.has_password; });
    Strings unreached;
    context.write([&](Sql& sql) {
        for (const User& person : people) {
            if (queue_mail(sql, person, Mail::Kind::sign_in_link)) {
                log_change(sql, {context.user->id, {}, person.id, "mailed a sign-in link", person.course});
            } else {
                unreached.push_back(person.login);
            }
        }
    });
    if (!unreached.empty())
        context.warnings.push_back(tr("These have no mail address: {1}", join(unreached, ", ")));
    const std::size_t count = people.size() - unreached.size();
    return done(context, context.course_path() + "/people", tr("Links on their way: {1}", count),
                {{"queued", count}});
}

Response forgotten_password_page(RequestContext& context) {
    const HtmlView view(context, "forgotten.html", context.translate("Forgot your password?"));
    return view.respond();
}

/// The answer does not tell whether there is such an account.
Response request_password_reset(RequestContext& context) {
    if (!context.app.smtp) throw Conflict(tr("This server sends no mail."));
    if (!context.web.failures_per_address.allows(context.address) ||
        !context.web.resets.allows(lower_case(context.field("login"))))
        throw HttpError(Status::too_many,
                        tr("A link has been asked for already. Look in your mail, or try again later."));
    context.write([&](Sql& sql) {
        if (const auto account = find_account(sql, context.field("login")))
            queue_mail(sql, *account, Mail::Kind::password_reset);
    });
    return done(context, "/sign-in", tr("If that ID has a mail address, a link is on its way."));
}

}  // namespace judge::server
