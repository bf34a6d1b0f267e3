#include "judge/apps/server/web/auth.hpp"
#include "judge/apps/server/web/editor.hpp"
#include "judge/apps/server/web/exam_rules.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/common/base/regex.hpp"

namespace judge::server {
namespace {

/// Names the browser across sign-ins, for exams that allow one device.
std::string device_cookie(const RequestContext& context) {
    const std::string device = context.cookie("device");
    return device.size() == 64 && is_identifier("x" + device) ? device : new_secret();
}

void require_exam_rules_allow(RequestContext& context, UserId id, const std::optional<std::string>& device) {
    RequestContext theirs(context.web, context.request);
    theirs.sign_in_as(id);
    if (theirs.user) apply_exam_rules(theirs, device);
}

Credential link_in(Sql& sql, const std::string& secret) {
    const auto link = authenticate(sql, secret);
    const bool holds =
        link && (link->kind == CredentialKind::setup_link ? !has_admin(sql)
                                                          : link->kind == CredentialKind::sign_in_link &&
                                                                find_account(sql, link->user)->is_active);
    if (!holds)
        throw HttpError(Status::gone,
                        tr("This link has been used, has expired, or is no longer valid. Sign in with your "
                           "password, or ask for a new link."));
    return *link;
}

std::string next_path(const RequestContext& context) { return path_on_site(context.raw("next")); }

}  // namespace

Response start_session(RequestContext& context, UserId id, const std::string& location,
                       const UserMessage& notice) {
    const std::string device = device_cookie(context);
    const std::string label = digest_of(device).hex();
    require_exam_rules_allow(context, id, label);
    const std::string secret = context.write([&](Sql& sql) {
        if (context.credential && context.credential->kind == CredentialKind::session)
            revoke(sql, context.credential->id);
        return issue(sql, CredentialKind::session, id, label);
    });
    Response response = done(context, location, notice);
    response.headers.insert(response.headers.end(),
                            {context.set_cookie("session", secret),
                             context.set_cookie("device", device, std::chrono::days(365))});
    return response;
}

/// A guess is counted before it is checked, so that many at once gain nothing.
UserId require_password(const RequestContext& context, const std::string& login,
                        const std::string& password) {
    WebContext& web = context.web;
    const std::string account = lower_case(login);
    const std::string pair = account + " " + context.address;
    if (!web.failures_per_address.allows(context.address) || !web.failures_per_pair.allows(pair) ||
        !web.failures_per_account.allows(account))
        throw HttpError(Status::too_many, tr("Too many wrong passwords. Wait a minute and try again."));
    const auto user = find_account(context.sql, login);
    if (!is_password_of(context.sql, user ? user->id : UserId{}, password) || !user || !user->is_active)
        throw HttpError(Status::unauthorized, tr("The ID or the password is wrong."));
    web.failures_per_address.forgive(context.address);
    web.failures_per_pair.forgive(pair);
    web.failures_per_account.forgive(account);
    return user->id;
}

std::string path_on_site(const std::string& asked) {
    std::string path;
    for (const std::string_view segment : split(asked, '/'))
        path += segment.empty() ? "" : "/" + percent_encoded(segment);
    return path.empty() ? "/" : path;
}

Response sign_in_page(RequestContext& context) {
    const HtmlView view(context, "sign-in.html", context.translate("Sign in"));
    view.set("NEXT", context.request.path == "/sign-in" ? context.raw("next") : context.request.path);
    for (const Provider& provider : usable_providers(context.sql, Provider::Kind::oidc))
        view.add("PROVIDERS")
            .set("ID", id_text(provider.id))
            .set("OFFER", context.translate("Sign in with {1}", provider.name));
    if (context.request.method == "POST") keep_code(context, view);
    view.fill(view, "LOGIN", "login", "");
    return view.respond();
}

Response sign_in(RequestContext& context) {
    const UserId id = require_password(context, context.field("login"), context.raw("password"));
    Response response = start_session(
        context, id, next_path(context) == "/" ? start_path_of(context.sql, id) : next_path(context));
    // The browser then posts the code to the problem's page, which shows it and, with no token, sends
    // nothing. It posts the password too, so no other page may get this.
    static const Regex problem_page(R"(^/assignments/\d+/problems/[^/]+$)");
    if (context.has("source") && problem_page.find(next_path(context)))
        response.status = Status::temporary_redirect;
    return response;
}

Response sign_out(RequestContext& context) {
    if (context.credential && context.credential->kind == CredentialKind::session) {
        require_form_token(context);
        context.write([&](Sql& sql) { revoke(sql, context.credential->id); });
    }
    Response response = done(context, "/sign-in");
    response.headers.push_back(context.set_cookie("session", ""));
    return response;
}

/// Opening a link does not use it up: mail scanners open them too.
Response link_page(RequestContext& context) {
    const auto owner = find_account(context.sql, link_in(context.sql, context.parameter).user);
    const HtmlView view(
        context, "link.html",
        owner ? context.translate("Choose a password") : context.translate("Set up the course"));
    const TemplateContext fields = view.add(owner ? "KNOWN" : "SETUP");
    view.fill(fields, "LOGIN", "login", owner ? owner->login : "");
    view.fill(fields, "NAME", "name", owner ? owner->name : "");
    return view.respond();
}

Response use_link(RequestContext& context) {
    const Credential offered = link_in(context.sql, context.parameter);
    // Before the link is used up. Only a reset leaves the exam's device as it is.
    require_exam_rules_allow(
        context, offered.user,
        offered.label == reset_label ? std::optional(digest_of(device_cookie(context)).hex()) : std::nullopt);
    const std::string hash = hash_password(context.raw("password"));
    UserId id{};
    context.write([&](Sql& sql) {
        const Credential link = link_in(sql, context.parameter);
        revoke(sql, link.id);
        id = link.kind == CredentialKind::setup_link ? save_user(sql, {.login = context.field("login"),
                                                                       .name = context.field("name"),
                                                                       .role = Role::teacher})
                                                     : link.user;
        if (link.kind == CredentialKind::setup_link) set_admin(sql, id, true);
        set_password(sql, id, hash, link);
        if (link.label != reset_label && free_exam_devices(sql, id, link.course))
            log_change(sql, {id, {}, id, "used a sign-in link, which frees their exam device", link.course});
    });
    return start_session(context, id, start_path_of(context.sql, id));
}

Response change_password(RequestContext& context) {
    require_password(context, context.user->login, context.raw("current"));
    const std::string hash = hash_password(context.raw("password"));
    context.write([&](Sql& sql) { set_password(sql, context.user->id, hash); });
    return start_session(context, context.user->id, "/account",
                         tr("Your password is changed. Your other sessions and your tokens have ended."));
}

}  // namespace judge::server
