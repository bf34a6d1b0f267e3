#include "judge/apps/server/web/provider_sign_in.hpp"

#include "judge/apps/server/web/handlers.hpp"
#include "judge/common/base/digest.hpp"
#include "judge/common/base/printable.hpp"

namespace judge::server {
namespace {

Provider usable_provider(RequestContext& context, ProviderId id) {
    const auto provider = find_provider(context.sql, id);
    if (!provider || !provider->is_usable()) throw BadRequest(tr("That way of signing in is turned off."));
    if (provider->kind == Provider::Kind::lti) context.embedders = provider->addresses;
    return *provider;
}

SignInStep current_step(RequestContext& context) {
    context.embedders = {"*"};
    PendingSignIn pending = context.web.sign_ins.find(context.parameter);
    Provider provider = usable_provider(context, pending.provider);
    // Deep linking has to stay in the LMS's frame, where there may be no cookies. It starts no session, and
    // browsers show it in no other site's frame.
    const bool is_framed_choice = pending.launch && pending.launch->deep_linking &&
                                  context.request.header("sec-fetch-dest") == "iframe";
    const bool is_own_browser = is_same_secret(digest_of(context.cookie("browser")).hex(), pending.browser);
    if (!is_framed_choice && !is_own_browser)
        throw Forbidden(
            tr("This sign-in was not started in this browser, or the browser blocks this site's cookies. "
               "Start again."));
    return {context, std::move(pending), std::move(provider), is_own_browser};
}

/// The one that the person would join. Throws an HttpError if there is none, and they cannot make one.
CourseId launched_course(const SignInStep& step) {
    const auto course = find_lms_course(step.context.sql, step.pending.launch->course);
    if (!course) require_launched_by_teacher(step);
    return course ? course->course : CourseId{};
}

/// None if only the person can say which it is.
UserId link_without_asking(const SignInStep& step) {
    const std::optional<Launch>& launch = step.pending.launch;
    const CourseId course = launch ? launched_course(step) : CourseId{};
    if (launch && launch->role != Role::student) return {};
    return step.context.write([&](Sql& sql) {
        const RemotePerson& person = step.pending.person;
        if (linked_account(sql, step.provider.id, person.subject) != UserId{})
            return account_to_sign_in(sql, step.provider.id, person.subject);
        return launch ? link_or_add_student(sql, step.provider, person, course)
                      : link_by_school_id(sql, step.provider, person);
    });
}

bool has_session(const RequestContext& context) {
    return context.user && context.credential->kind == CredentialKind::session;
}

bool may_be_new(const SignInStep& step, Sql& sql) {
    const RemotePerson& person = step.pending.person;
    return step.pending.launch && linked_account(sql, step.provider.id, person.subject) == UserId{} &&
           !has_likely_account(sql, step.provider, person, launched_course(step));
}

Response linking_page(const SignInStep& step) {
    const RequestContext& context = step.context;
    const RemotePerson& person = step.pending.person;
    const HtmlView view(context, "linking.html", context.translate("Which account is yours?"));
    const std::string who = join(Strings{person.name, person.email}, " ");
    view.set("PATH", context.request.path)
        .set("WHO",
             context.translate("You come from {1} as {2}. This is asked only once.", step.provider.name,
                               trim(who).empty() ? person.subject : std::string(trim(who))))
        .set_optional("SESSION", step.is_own_browser && has_session(context)
                                     ? context.translate("I am {1}", context.user->login)
                                     : "")
        .set_optional("NO_ID",
                      !step.provider.id_claim.empty() && person.school_id.empty()
                          ? context.translate("{1} sent no {2}, so your account cannot be found by its ID.",
                                              step.provider.name, in_quotes(step.provider.id_claim))
                          : "")
        .show_if(may_be_new(step, context.sql), "MAY_BE_NEW")
        .add(step.is_own_browser ? "MAY_LINK" : "FRAMED");
    view.fill(view, "LOGIN", "login", "");
    return view.respond();
}

void link_as_answered(const SignInStep& step) {
    const RequestContext& context = step.context;
    const RemotePerson& person = step.pending.person;
    if (step.pending.launch) launched_course(step);
    if (context.field("account") == "new") {
        return context.write([&](Sql& sql) {
            if (!may_be_new(step, sql)) throw Forbidden(tr("You may not do this."));
            add_linked_account(sql, step.provider, person);
        });
    }
    if (!step.is_own_browser) throw Forbidden(tr("You may not do this."));
    const UserId user = context.field("account") == "session" && has_session(context)
                            ? context.user->id
                            : require_password(context, context.field("login"), context.raw("password"));
    context.write([&](Sql& sql) { link_identity(sql, step.provider, person.subject, user, true); });
}

}  // namespace

Response send_to_provider(const RequestContext& context, ProviderId provider,
                          const std::function<std::string(const std::string& state)>& address) {
    // Tabs share it.
    const std::string secret =
        context.cookie("browser").size() == 64 ? context.cookie("browser") : new_secret();
    Response response = done(context, address(SignIns::new_state({provider, digest_of(secret).hex()})));
    if (secret != context.cookie("browser"))
        response.headers.push_back(context.set_cookie("browser", secret));
    return response;
}

Provider answering_provider(RequestContext& context, Provider::Kind kind) {
    if (context.has("error"))
        throw BadRequest(
            tr("The site that you came from refused: {1}",
               printable_line(clip(context.raw("error") + " " + context.raw("error_description"), 300))));
    Provider provider = usable_provider(context, SignIns::read_state(context.raw("state")).provider);
    if (provider.kind != kind)
        throw BadRequest(tr("The answer has no state that this server made. Start again."));
    return provider;
}

Response admit(const RequestContext& context, const nlohmann::json& claims, PendingSignIn sign_in) {
    sign_in.browser = SignIns::read_state(context.raw("state")).browser;
    return done(context,
                "/continue/" + context.web.sign_ins.admit(context.raw("state"), text_at(claims, "nonce"),
                                                          std::move(sign_in)));
}

Response SignInStep::finish(UserId user, const std::string& location, const UserMessage& notice) const {
    // They may have joined their first course since this request began to read.
    if (!find_account(*context.app.data.reader(), user).value().is_active)
        throw Forbidden(tr("You are in no course."));
    Response response = start_session(context, user, location, notice);
    context.web.sign_ins.end(context.parameter);
    return response;
}

Response continue_sign_in(RequestContext& context) {
    const SignInStep step = current_step(context);
    const UserId user = account_to_sign_in(context.sql, step.provider.id, step.pending.person.subject);
    if (user == UserId{}) return link_without_asking(step) != UserId{} ? step.go_on() : linking_page(step);
    if (step.pending.launch) return continue_launch(step, user);
    const std::string next = path_on_site(percent_decoded(context.cookie("next")));
    return step.finish(user, next == "/" ? start_path_of(context.sql, user) : next);
}

Response answer_sign_in(RequestContext& context) {
    const SignInStep step = current_step(context);
    const UserId user = account_to_sign_in(context.sql, step.provider.id, step.pending.person.subject);
    if (user == UserId{}) link_as_answered(step);
    return user != UserId{} && step.pending.launch ? answer_launch(step, user) : step.go_on();
}

}  // namespace judge::server
