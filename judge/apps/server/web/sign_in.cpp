#include "judge/apps/server/db/log.hpp"
#include "judge/apps/server/web/editor.hpp"
#include "judge/apps/server/web/gate.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/common/base/pattern.hpp"

namespace judge::server {
namespace {

/// Names the browser across sign-ins, for exams that allow one device.
std::string device_cookie(const Visit& visit) {
    return visit.cookie("device").size() == 64 && is_identifier("x" + visit.cookie("device"))
               ? visit.cookie("device")
               : new_secret();
}

void require_exam_rules_allow(Visit& visit, UserId id, const std::optional<std::string>& device) {
    Visit theirs(visit.site, visit.request);
    theirs.user = find_user(visit.sql, id);
    if (theirs.user) apply_exam_rules(theirs, device);
}

Response start_session(Visit& visit, UserId id, const std::string& location, const std::string& notice = "") {
    const std::string device = device_cookie(visit);
    const std::string label = digest_of(device).hex();
    require_exam_rules_allow(visit, id, label);
    std::string secret;
    visit.write([&](Sql& sql) {
        if (visit.credential && visit.credential->kind == CredentialKind::session)
            revoke(sql, visit.credential->id);
        secret = issue(sql, CredentialKind::session, id, label);
    });
    Response response = done(visit, location, notice);
    response.headers.insert(
        response.headers.end(),
        {visit.set_cookie("session", secret), visit.set_cookie("device", device, std::chrono::days(365))});
    return response;
}

/// A guess is counted before it is checked, so that many at once gain nothing.
UserId require_password(const Visit& visit, const std::string& login, const std::string& password) {
    Site& site = visit.site;
    const std::string account = lower_case(login);
    const std::string place = account + " " + visit.address;
    if (!site.guesses_from_one_address.allows(visit.address) || !site.guesses_from_one_place.allows(place) ||
        !site.guesses_at_one_account.allows(account))
        throw Refusal(Status::too_many, "Too many wrong passwords. Wait a minute and try again.");
    const auto user = find_user(visit.sql, login);
    if (!is_password_of(visit.sql, user ? user->id : UserId{}, password) || !user || !user->is_active)
        throw Refusal(Status::unauthorized, "The ID or the password is wrong.");
    site.guesses_from_one_address.forgive(visit.address);
    site.guesses_from_one_place.forgive(place);
    site.guesses_at_one_account.forgive(account);
    return user->id;
}

Credential link_in(Sql& sql, const std::string& secret) {
    const auto link = recognise(sql, secret);
    const bool holds =
        link && (link->kind == CredentialKind::setup_link
                     ? !has_teacher(sql)
                     : link->kind == CredentialKind::sign_in_link && find_user(sql, link->user)->is_active);
    if (!holds)
        throw Refusal(Status::gone,
                      "This link has been used, has expired, or is no longer valid. Sign in with your "
                      "password, or ask for a new link.");
    return *link;
}

/// Only a path of this site.
std::string next_path(const Visit& visit) {
    std::string path;
    const std::string asked = visit.raw("next");
    for (const std::string_view step : split(asked, '/'))
        path += step.empty() ? "" : "/" + percent_encoded(step);
    return path.empty() ? "/" : path;
}

}  // namespace

Response sign_in_page(Visit& visit) {
    const Screen screen(visit, "sign-in.html", visit.say("Sign in"));
    screen.fields().set("NEXT", visit.request.path == "/sign-in" ? visit.raw("next") : visit.request.path);
    if (visit.request.method == "POST") keep_code(visit, screen.fields());
    screen.fill(screen.fields(), "LOGIN", "login", "");
    return screen.respond();
}

Response sign_in(Visit& visit) {
    Response response = start_session(
        visit, require_password(visit, visit.field("login"), visit.raw("password")), next_path(visit));
    // The browser then posts the code to the problem's page, which shows it and, with no token, sends
    // nothing. It posts the password too, so no other page may get this.
    static const Pattern problem_page(R"(^/assignments/\d+/problems/[^/]+$)");
    if (visit.has("source") && problem_page.find(next_path(visit)))
        response.status = Status::temporary_redirect;
    return response;
}

Response sign_out(Visit& visit) {
    if (visit.credential && visit.credential->kind == CredentialKind::session) {
        require_form_token(visit);
        visit.write([&](Sql& sql) { revoke(sql, visit.credential->id); });
    }
    Response response = done(visit, "/sign-in");
    response.headers.push_back(visit.set_cookie("session", ""));
    return response;
}

/// Opening a link does not use it up: mail scanners open them too.
Response link_page(Visit& visit) {
    const auto owner = find_user(visit.sql, link_in(visit.sql, visit.step).user);
    const Screen screen(visit, "link.html", owner ? visit.say("Choose a password") : "Set up the course");
    const report::Fields fields = screen.fields().add(owner ? "KNOWN" : "SETUP");
    screen.fill(fields, "LOGIN", "login", owner ? owner->login : "");
    screen.fill(fields, "NAME", "name", owner ? owner->name : "");
    return screen.respond();
}

Response use_link(Visit& visit) {
    require_exam_rules_allow(visit, link_in(visit.sql, visit.step).user, std::nullopt);
    const std::string hash = hash_password(visit.raw("password"));
    UserId id{};
    visit.write([&](Sql& sql) {
        const Credential link = link_in(sql, visit.step);
        revoke(sql, link.id);
        id = link.kind == CredentialKind::setup_link
                 ? save_user(
                       sql,
                       {.login = visit.field("login"), .name = visit.field("name"), .role = Role::teacher})
                 : link.user;
        set_password(sql, id, hash, link);
        if (sql.run("DELETE FROM exam_devices WHERE user = ?", id) > 0)
            log_change(sql, {id, {}, id, "used a sign-in link, which frees their exam device"});
    });
    return start_session(visit, id, "/");
}

Response change_password(Visit& visit) {
    require_password(visit, visit.user->login, visit.raw("current"));
    const std::string hash = hash_password(visit.raw("password"));
    visit.write([&](Sql& sql) { set_password(sql, visit.user->id, hash); });
    return start_session(visit, visit.user->id, "/account",
                         "Your password is changed. Your other sessions and your tokens have ended.");
}

}  // namespace judge::server
