#include <algorithm>

#include "judge/apps/server/db/mails.hpp"
#include "judge/apps/server/db/roster_import.hpp"
#include "judge/apps/server/db/sections.hpp"
#include "judge/apps/server/db/user_changes.hpp"
#include "judge/apps/server/web/form_values.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/apps/server/web/preview.hpp"

namespace judge::server {
namespace {

constexpr std::size_t max_listed = 500;
constexpr std::array roles{Role::student, Role::assistant, Role::teacher};

UserMessage summary_of(const User& person) {
    UserMessage summary = tr("{1} {2}", in_words(person.role), report::describe(person.person()));
    if (!person.sections.empty()) summary = tr("{1} of section {2}", summary, join(person.sections, ", "));
    return person.is_active ? summary : tr("{1}, not active", summary);
}

User read_person(const RequestContext& context, Sql& sql, User person) {
    const Edit edit(context, person_values(person));
    edit.require_no_conflict();
    if (edit.changes("login")) person.login = context.field("login");
    if (edit.changes("name")) person.name = context.field("name");
    if (edit.changes("email")) person.set_email(context.field("email"));
    if (edit.changes("active")) person.is_active = context.flag("active");
    if (edit.changes("role")) {
        const auto* const role =
            std::ranges::find_if(roles, [&](Role one) { return to_string(one) == context.field("role"); });
        if (role == roles.end()) throw BadRequest("The role has to be student, assistant or teacher.");
        person.role = *role;
    }
    if (edit.changes("sections"))
        person.sections = SectionNames(sql, person.course).listed_in(context.field("sections", 4000));
    if (person.is_student() && person.sections.size() > 1)
        throw BadRequest(tr("A student is in only one section."));
    return person;
}

void show_form(const RequestContext& context, const HtmlView& view, const User& person) {
    const Edit edit(context, person_values(person));
    const TemplateContext form = view.include("FORM", "person-form.html");
    form.set("CSRF", context.form_token())
        .set("PATH",
             person.id == UserId{} ? context.course_path() + "/people" : path_of(person.course, person.id))
        .set("EMAIL", edit.shown("email"))
        .set_optional("REVISION", person.id == UserId{} ? "" : edit.revision())
        .set("LOGIN", edit.shown("login"))
        .set("NAME", edit.shown("name"))
        .set("SECTIONS", edit.shown("sections"))
        .show_if(edit.shown("active") == "1", "ACTIVE");
    for (const Role role : roles)
        form.add("ROLES")
            .set("ROLE", to_string(role))
            .set("ROLE_NAME", context.translate(in_words(role)))
            .show_if(to_string(role) == edit.shown("role"), "CHOSEN");
}

/// Everybody as one field, so that a preview of a roster is confirmed only while it still holds.
FormValues roster_values(Sql& sql, CourseId course) {
    std::string revisions;
    for (const User& person : all_users(sql, course)) revisions += revision_of(person_values(person));
    return {{"the list of people", revisions}};
}

}  // namespace

Response people_page(RequestContext& context) {
    const HtmlView view(context, "people.html", context.translate("People"));
    const std::string query = lower_case(context.field("find"));
    std::size_t found = 0;
    for (const User& person : all_users(context.sql, context.course->id)) {
        if (!context.user->oversees(person) ||
            !contains(lower_case(person.login + " " + person.name + " " + person.section()), query) ||
            ++found > max_listed)
            continue;
        view.add("PEOPLE")
            .set("PATH", path_of(person.course, person.id))
            .set("LOGIN", person.login)
            .set("NAME", person.name)
            .set("ROLE", context.translate(in_words(person.role)))
            .set("SECTIONS", join(person.sections, ", "))
            .set("STATE", !person.is_active     ? context.translate("not active")
                          : person.has_password ? ""
                                                : context.translate("no password yet"))
            .show_if(context.can(Permission::manage_people), "LINKED")
            .show_if(context.app.smtp && !person.email().empty(), "MAILABLE")
            .show_if(person.is_active, "ACTIVE");
    }
    view.set("FIND", context.field("find"))
        .set_optional("MORE",
                      found > max_listed
                          ? context.translate("There are {1} more. Search to find them.", found - max_listed)
                          : "");
    if (const MailBacklog backlog = mail_backlog(context.sql, context.course->id); !backlog.error.empty())
        view.set_optional("MAIL_TROUBLE", context.translate("Mails that wait: {1}. The mail server said: {2}",
                                                            backlog.waiting, backlog.error));
    show_form(context, view, {});
    return view.respond();
}

Response person_page(RequestContext& context) {
    const HtmlView view(context, "person.html", report::describe(context.subject->person()));
    show_form(context, view, *context.subject);
    return view.respond();
}

Response save_person(RequestContext& context) {
    User person;
    auto preview = write_or_preview(context, [&](Sql& sql) {
        person = read_person(context, sql,
                             context.subject ? find_user(sql, context.course->id, context.subject->id).value()
                                             : User{.course = context.course->id});
        const UserChange change =
            change_user(sql, context.assignments().all(sql, person.course), person, context.user->id);
        person.id = change.id;
        std::ranges::copy(change.warnings, std::back_inserter(context.warnings));
        return change.alters_account;
    });
    return preview ? std::move(*preview)
                   : done(context, context.course_path() + "/people", tr("Saved: {1}.", summary_of(person)),
                          {{"id", person.id}});
}

Response upload_roster(RequestContext& context) {
    Diagnostics warnings;
    std::optional<classroom::Roster> roster;
    context.with_file([&](const std::string& path) { roster = classroom::read_roster(path, warnings); });
    std::size_t skipped_rows = 0;
    for (const Diagnostic& warning : warnings) {
        const bool is_of_a_row = warning.location.line > 0;
        skipped_rows += is_of_a_row ? 1 : 0;
        context.warnings.push_back(is_of_a_row
                                       ? tr("Line {1}: {2}.", warning.location.line, warning.message)
                                       : tr("In the roster, {1}; {2}.", warning.message, warning.remedy));
    }
    RosterChanges changes;
    const auto import = [&](Sql& sql) {
        const Edit edit(context, roster_values(sql, context.course->id));
        changes =
            import_roster(sql, context.assignments().all(sql, context.course->id), *roster, *context.user);
        const bool has_effect = changes.added + changes.changed > 0;  // not after a double click
        if (has_effect) edit.require_all_fresh();
        std::ranges::copy(changes.warnings, std::back_inserter(context.warnings));
        return has_effect;
    };
    if (auto preview =
            write_or_preview(context, import, revision_of(roster_values(context.sql, context.course->id))))
        return std::move(*preview);
    const UserMessage notice =
        tr("The roster is imported: {1} added, {2} changed.",
           changes.added == 1 ? tr("1 student") : tr("{1} students", changes.added), changes.changed);
    return done(
        context, context.course_path() + "/people", notice,
        {{"added", changes.added},
         {"changed", changes.changed},
         {"left_out", skipped_rows + changes.left_out},
         {"message", std::string(trim(notice.english() + " " + join(context.warnings_in_english(), " ")))}});
}

}  // namespace judge::server
