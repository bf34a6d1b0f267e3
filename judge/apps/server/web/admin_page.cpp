#include "judge/apps/server/db/course_transfer.hpp"
#include "judge/apps/server/db/identities.hpp"
#include "judge/apps/server/db/user_changes.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/apps/server/web/sign_in_links.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/os/unpack.hpp"

namespace judge::server {
namespace {

User named_account(const RequestContext& context, Sql& sql) {
    const auto account = find_account(sql, context.field("login"));
    if (!account) throw BadRequest(tr("Nobody has the ID {1}.", in_quotes(context.field("login"))));
    return *account;
}

Strings logins_where(const std::vector<User>& users, bool (*is_wanted)(const User&)) {
    Strings logins;
    for (const User& user : users) {
        if (is_wanted(user)) logins.push_back(user.login);
    }
    return logins;
}

}  // namespace

Response admin_page(RequestContext& context) {
    const Strings admins =
        logins_where(all_accounts(context.sql), [](const User& user) { return user.is_admin; });
    const auto teachers_of = [&](const Course& course) {
        return logins_where(all_users(context.sql, course.id),
                            [](const User& user) { return user.role == Role::teacher && user.is_active; });
    };
    if (context.is_api()) {
        report::Json document{{"admins", admins}};
        for (const Course& course : all_courses(context.sql))
            document["courses"].push_back({{"id", course.id},
                                           {"title", course.name().english()},
                                           {"archived", course.is_archived},
                                           {"teachers", teachers_of(course)}});
        return json_document(std::move(document));
    }
    const HtmlView view(context, "admin.html", context.translate("Administration"));
    for (const Course& course : all_courses(context.sql))
        view.add("COURSES")
            .set("ID", id_text(course.id))
            .set("NAME", context.translate(course.name()))
            .set("TEACHERS", join(teachers_of(course), ", "))
            .show_if(course.is_archived, "IS_ARCHIVED");
    view.set("ADMINS", join(admins, ", "));
    show_log(context, view, read_log(context.sql, INT64_MAX, {}, true));
    return view.respond();
}

Response appoint_teacher(RequestContext& context) {
    const UserChange change = context.write([&](Sql& sql) {
        const CourseId course{context.count("course")};
        if (!find_course(sql, course)) throw BadRequest(tr("There is no such course."));
        User teacher =
            find_user(sql, course, context.field("login"))
                .value_or(
                    User{.login = context.field("login"), .name = context.field("name"), .course = course});
        teacher.role = Role::teacher;
        teacher.is_active = true;
        return change_user(sql, {}, teacher, context.user->id);
    });
    context.warnings = change.warnings;
    return done(context, "/admin", tr("Saved: {1}.", context.field("login")), {{"id", change.id}});
}

Response change_account(RequestContext& context) {
    context.write([&](Sql& sql) {
        const User was = named_account(context, sql);
        User account = was;
        if (!context.field("name").empty()) account.name = context.field("name");
        if (!context.field("email").empty()) account.set_email(context.field("email"));
        save_account(sql, account);
        log_each(sql, {context.user->id, {}, account.id},
                 differences({{"name", was.name}, {"address", was.email()}},
                             {{"name", account.name}, {"address", account.email()}}));
        for (const Provider& provider : context.flag("unlink") ? all_providers(sql) : std::vector<Provider>())
            unlink_identity(sql, provider, account.id, context.user->id);
        if (!context.field("admin").empty())
            context.warnings = change_admin(sql, account, context.flag("admin"), context.user->id);
    });
    return done(context, "/admin", tr("Saved: {1}.", context.field("login")));
}

Response make_admins_link(RequestContext& context) {
    return show_new_link(context, named_account(context, context.sql));
}

Response make_admins_links(RequestContext& context) {
    return new_links_file(context, all_accounts(context.sql));
}

Response import_exported_course(RequestContext& context) {
    CourseId id{};
    context.with_file([&](const std::string& path) {
        id = import_course(context.app.data, os::unpack(path, 16_GiB)->path(), *context.user);
    });
    context.app.notify();
    return done(context, "/courses",
                tr("The course is imported. Those who are new to this server need sign-in links."),
                {{"id", id}});
}

}  // namespace judge::server
