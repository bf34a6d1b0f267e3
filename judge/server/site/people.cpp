#include <fmt/core.h>

#include <algorithm>

#include "judge/base/encoding.hpp"
#include "judge/base/printable.hpp"
#include "judge/report/grades_csv.hpp"
#include "judge/server/records/log.hpp"
#include "judge/server/site/handlers.hpp"

namespace judge::server {
namespace {

constexpr std::size_t most_listed = 500;

std::string new_link(const Visit& visit, Sql& sql, const User& person) {
    return visit.base_url() + "/link/" + issue(sql, CredentialKind::sign_in_link, person.id);
}

std::string summary_of(const User& person) {
    return to_string(person.role) + " " + report::describe(person.person()) +
           (person.sections.empty() ? "" : " of " + join(person.sections, ", ")) +
           (person.is_active ? "" : ", not active");
}

/// Only the fields that were sent change anything.
User read_person(const Visit& visit, User person) {
    if (visit.has("login")) person.login = visit.field("login");
    if (visit.has("name")) person.name = visit.field("name");
    if (visit.has("active")) person.is_active = visit.flag("active");
    if (visit.has("role")) {
        const std::array roles{Role::student, Role::assistant, Role::teacher};
        const auto* const role =
            std::ranges::find_if(roles, [&](Role one) { return to_string(one) == visit.field("role"); });
        if (role == roles.end())
            throw Refusal(Status::bad_request, "The role has to be student, assistant or teacher.");
        person.role = *role;
    }
    if (visit.has("sections")) {
        const std::string typed = visit.field("sections", 4000);
        person.sections.clear();
        for (const std::string_view section : split(typed, '\n')) {
            if (!trim(section).empty()) person.sections.emplace_back(trim(section));
        }
    }
    if (!person.is_staff() && person.sections.size() > 1)
        throw Refusal(Status::bad_request, "A student is in only one section.");
    return person;
}

void show_form(const Visit& visit, const Screen& screen, const User& person) {
    const report::Fields form =
        screen.fields().include("FORM", "person-form.html").set("CSRF", visit.form_token());
    form.set("PATH", person.id == UserId{} ? "/people" : path_of(person.id))
        .show_if(person.is_active, "ACTIVE");
    screen.fill(form, "LOGIN", "login", person.login);
    screen.fill(form, "NAME", "name", person.name);
    screen.fill(form, "SECTIONS", "sections", join(person.sections, "\n"));
    for (const Role role : {Role::student, Role::assistant, Role::teacher})
        form.add("ROLES")
            .set("ROLE", to_string(role))
            .show_if(to_string(role) == (visit.has("role") ? visit.raw("role") : to_string(person.role)),
                     "CHOSEN");
}

}  // namespace

Response people_page(Visit& visit) {
    const Screen screen(visit, "people.html", "People");
    const std::string sought = lower_case(visit.field("find"));
    std::size_t found = 0;
    for (const User& person : all_users(visit.sql)) {
        if (!visit.user->oversees(person) ||
            !contains(lower_case(person.login + " " + person.name + " " + person.section()), sought) ||
            ++found > most_listed)
            continue;
        screen.fields()
            .add("PEOPLE")
            .set("PATH", path_of(person.id))
            .set("LOGIN", person.login)
            .set("NAME", person.name)
            .set("ROLE", to_string(person.role))
            .set("SECTIONS", join(person.sections, ", "))
            .set("STATE", !person.is_active     ? "not active"
                          : person.has_password ? ""
                                                : "no password yet")
            .show_if(person.is_active, "ACTIVE");
    }
    screen.fields()
        .set("FIND", visit.field("find"))
        .set_optional("MORE", found > most_listed ? std::to_string(found - most_listed) : "");
    show_form(visit, screen, {});
    return screen.respond();
}

Response person_page(Visit& visit) {
    const Screen screen(visit, "person.html", report::describe(visit.subject->person()));
    show_form(visit, screen, *visit.subject);
    return screen.respond();
}

Response save_person(Visit& visit) {
    User person = read_person(visit, visit.subject.value_or(User()));
    visit.write([&](Sql& sql) {
        person.id = save_user(sql, person);
        if (!has_teacher(sql)) throw Refusal(Status::conflict, "The course needs at least one teacher.");
        if (!person.is_active) sql.run("DELETE FROM credentials WHERE user = ?", person.id);
        // An assistant may hold a link to a student, which must not come to open a member of staff.
        if (visit.subject && visit.subject->role < person.role) set_password(sql, person.id, "");
        log_change(sql, {visit.user->id,
                         {},
                         person.id,
                         (visit.subject ? "changed " + summary_of(*visit.subject) + " to " : "added ") +
                             summary_of(person)});
    });
    return done(visit, "/people", "Saved: " + summary_of(person) + ".", {{"id", person.id}});
}

Response upload_roster(Visit& visit) {
    Diagnostics warnings;
    RosterChanges changes;
    std::string notice;
    visit.with_file([&](const std::string& path) {
        const classroom::Roster roster = classroom::read_roster(path, warnings);
        visit.write([&](Sql& sql) {
            changes = import_roster(sql, roster);
            notice = fmt::format("The roster is imported: {} added, {} changed.",
                                 counted(changes.added, "student"), changes.changed);
            log_change(sql, {visit.user->id, {}, {}, notice});
        });
    });
    for (const Diagnostic& warning : warnings)
        notice += fmt::format(" Line {}: {}.", warning.location.line, warning.message);
    return done(visit, "/people", notice,
                {{"added", changes.added},
                 {"changed", changes.changed},
                 {"left_out", warnings.size()},
                 {"message", notice}});
}

Response make_link(Visit& visit) {
    std::string link;
    visit.write([&](Sql& sql) {
        link = new_link(visit, sql, *visit.subject);
        log_change(sql, {visit.user->id, {}, visit.subject->id, "made a sign-in link"});
    });
    return reveal(
        visit, "A sign-in link for " + report::describe(visit.subject->person()),
        "It works once, for 14 days. Whoever opens it sets the password, so hand it only to this person.",
        "link", link);
}

Response make_links(Visit& visit) {
    std::string csv = std::string(utf8_byte_order_mark) + "id,name,section,link\r\n";
    visit.write([&](Sql& sql) {
        std::size_t count = 0;
        for (const User& student : students_of(sql, *visit.user)) {
            if (student.has_password) continue;
            csv +=
                join({report::text_cell(student.login), report::text_cell(student.name),
                      report::text_cell(student.section()), report::text_cell(new_link(visit, sql, student))},
                     ",") +
                "\r\n";
            ++count;
        }
        if (count == 0) throw Refusal(Status::conflict, "No student is without a password.");
        log_change(sql, {visit.user->id, {}, {}, "made " + counted(count, "sign-in link")});
    });
    return download("sign-in-links.csv", "text/csv; charset=utf-8", std::move(csv));
}

}  // namespace judge::server
