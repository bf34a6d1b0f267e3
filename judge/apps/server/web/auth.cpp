#include "judge/apps/server/web/auth.hpp"

#include <algorithm>

#include "judge/apps/server/web/exam_rules.hpp"
#include "judge/common/base/bundled.hpp"
#include "judge/common/base/printable.hpp"

namespace judge::server {
namespace {

std::optional<Credential> presented(const RequestContext& context) {
    const std::string header = context.request.header("authorization");
    const bool is_bearer = lower_case(header).starts_with("bearer ");
    auto credential = authenticate(
        context.sql, is_bearer ? std::string(trim(header.substr(7))) : context.cookie("session"));
    const bool fits = credential && (is_bearer ? credential->kind >= CredentialKind::api_token
                                               : credential->kind == CredentialKind::session);
    return fits ? credential : std::nullopt;
}

bool has_bearer_token(const RequestContext& context) {
    return context.credential && context.credential->kind != CredentialKind::session;
}

void enter_assignment(RequestContext& context, AssignmentId id) {
    auto assignment = context.assignments().find(context.sql, id);
    if (assignment && !context.course) enter_course(context, assignment->course);
    if (assignment && assignment->is_trial() && context.can(Permission::manage_assignments)) {
        context.user->role = Role::student;
        context.user->sections.clear();
        context.user->is_trying = true;
    }
    context.disclosure = assignment ? disclosure_to(*context.user, *assignment, context.at) : Disclosure();
    if (!context.disclosure.assignment) throw_not_found();
    bind_device(context, *assignment);
    context.assignment = std::move(assignment);
}

void enter_submission(RequestContext& context, SubmissionId id) {
    auto submission = find_submission(context.sql, id);
    if (!submission) throw_not_found();
    auto owner = visible_holder(context, *submission);
    if (!owner || submission->kind == JobKind::replay) throw_not_found();
    if (context.hides(*submission)) throw HttpError(Status::not_found, context.why_hidden);
    enter_assignment(context, submission->assignment);
    resolve(context, "task", submission->task);
    context.submission = std::move(submission);
    context.subject = std::move(owner);
}

}  // namespace

void require_permission(const RequestContext& context, Requirement requirement) {
    if (const auto* needed = std::get_if<Permission>(&requirement);
        needed != nullptr && (!context.can(*needed) || (*needed == Permission::administer &&
                                                        context.credential->course != CourseId{})))
        throw Forbidden(tr("You may not do this."));
}

void authorize(RequestContext& context, Requirement requirement, std::optional<CourseId> course) {
    const Access access =
        std::holds_alternative<Access>(requirement) ? std::get<Access>(requirement) : Access::member;
    context.credential = presented(context);
    if (context.credential) context.sign_in_as(context.credential->user, context.credential->course);
    if (access == Access::anyone || access == Access::any_site) return;

    if (access == Access::worker || access == Access::metrics) {
        const CredentialKind wanted =
            access == Access::worker ? CredentialKind::worker_token : CredentialKind::metrics_token;
        if (!context.credential || context.credential->kind != wanted)
            throw HttpError(
                Status::unauthorized,
                std::string("This needs a ") + (access == Access::worker ? "worker" : "metrics") +
                    " token, made on the command line or by somebody who is still an administrator.");
        if (const std::string theirs = context.request.header("judge-version");
            access == Access::worker && theirs != judge_version())
            throw Forbidden("The server runs judge " + std::string(judge_version()) +
                            ", and a worker has to run the same.");
        return;
    }
    if (!context.user) throw HttpError(Status::unauthorized, tr("You are not signed in."));
    course ? enter_course(context, *course) : apply_exam_rules(context, device_of(context));
    require_permission(context, requirement);
    context.is_authorized = true;
}

void enter_course(RequestContext& context, CourseId course) {
    const auto member = std::ranges::find(context.memberships, course, &User::course);
    if (member == context.memberships.end()) throw_not_found();
    context.user = *member;
    context.course = find_course(context.sql, course);
    apply_exam_rules(context, device_of(context));
    if (context.course->is_archived && context.changes_course) throw_archived();
}

std::optional<CourseId> course_named_by(Sql& sql, std::string_view name, const std::string& text) {
    const std::int64_t number = parse_integer(text).value_or(0);
    if (name == "course") return CourseId{number};
    if (name == "assignment") return course_of(sql, AssignmentId{number});
    if (name != "submission") return std::nullopt;
    const auto submission = find_submission(sql, SubmissionId{number});
    return submission ? course_of(sql, submission->assignment) : CourseId{};
}

void require_own_origin(const RequestContext& context) {
    if (has_bearer_token(context)) return;
    const std::string origin = context.request.header("origin");
    const std::string host = context.request.header("host");
    const std::string fetch_site = context.request.header("sec-fetch-site");
    const Strings own_origins{"", context.base_url(), "http://" + host, "https://" + host};
    const bool is_ours = fetch_site.empty() ? contains(own_origins, origin)
                                            : fetch_site == "same-origin" || fetch_site == "none";
    if (!is_ours) throw Forbidden(tr("This form came from another site, so nothing was done."));
}

void require_form_token(const RequestContext& context) {
    if (has_bearer_token(context) || is_same_secret(context.raw("csrf"), context.form_token())) return;
    // Signing in passes on the code that was waiting.
    throw Forbidden(
        context.has("password") && context.has("source")
            ? tr("You are signed in again. Your code is below, and has not been sent yet.")
            : tr("This form was out of date, or came from another site, so nothing was done. Try again."));
}

void resolve(RequestContext& context, std::string_view name, const std::string& text) {
    const std::int64_t number = parse_integer(text).value_or(0);
    if (name == "assignment") {
        enter_assignment(context, AssignmentId{number});
    } else if (name == "submission") {
        enter_submission(context, SubmissionId{number});
    } else if (name == "task") {
        context.task = context.assignment->manifest->find_task(text);
        if (!context.task) throw_not_found();
    } else if (name == "user") {
        auto subject = find_user(context.sql, context.course->id, UserId{number});
        if (!subject || !context.user->oversees(*subject)) throw_not_found();
        context.subject = std::move(subject);
    } else if (name != "course") {
        context.parameter = text;
    }
}

}  // namespace judge::server
