#include "judge/apps/server/web/auth.hpp"

#include <algorithm>

#include "judge/apps/server/http/address.hpp"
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

bool is_taking_exam(const RequestContext& context, const CourseAssignment& exam) {
    return !context.can(Permission::be_exempt) && disclosure_to(*context.user, exam, context.at).assignment &&
           exam.deadlines_for(*context.user).is_open(context.at);
}

std::string device_of(const RequestContext& context) {
    return context.credential->kind == CredentialKind::session ? context.credential->label : "";
}

/// When it ends for this student.
std::string end_of_exam(const RequestContext& context, const CourseAssignment& exam) {
    const DateTime closes = exam.settings.window_of(context.user->section()).closes.value();
    return time_text(exam.deadlines_for(*context.user).closes.value(),
                     classroom::zone_of(closes, exam.settings.time_zone));
}

[[noreturn]] void refuse_device(const RequestContext& context, const CourseAssignment& exam,
                                const std::string& device) {
    const std::string end = end_of_exam(context, exam);
    const std::string title = in_quotes(exam.manifest->title);
    if (device.empty())
        throw Forbidden(
            tr("Until {1}, the exam {2} allows only one device, and no API token. Use your browser.", end,
               title));
    throw Forbidden(
        tr("Until {1}, the exam {2} allows only one device. Use the browser in which you opened it, or "
           "ask your teacher for a new sign-in link.",
           end, title));
}

/// The first device to open the exam is the one.
void bind_device(const RequestContext& context, const CourseAssignment& exam) {
    std::string bound = exam_device(context.sql, exam.id, context.user->id);
    if (bound.empty() && !device_of(context).empty()) {
        context.write([&](Sql& sql) {
            bind_exam_device(sql, exam.id, context.user->id, device_of(context));
            bound = exam_device(sql, exam.id, context.user->id);
        });
    }
    if (bound.empty() || bound != device_of(context)) refuse_device(context, exam, device_of(context));
}

void enter_assignment(RequestContext& context, AssignmentId id) {
    auto assignment = context.assignments().find(context.sql, id);
    if (assignment && assignment->is_trial() && context.can(Permission::manage_assignments)) {
        context.user->role = Role::student;
        context.user->sections.clear();
        context.user->is_trying = true;
    }
    context.disclosure = assignment ? disclosure_to(*context.user, *assignment, context.at) : Disclosure();
    if (!context.disclosure.assignment) throw_not_found();
    if (assignment->settings.exam.has_one_device && is_taking_exam(context, *assignment))
        bind_device(context, *assignment);
    context.assignment = std::move(assignment);
}

void enter_submission(RequestContext& context, SubmissionId id) {
    auto submission = find_submission(context.sql, id);
    if (!submission) throw_not_found();
    User owner = find_user(context.sql, submission->user).value();
    if (owner.id != context.user->id && !context.user->oversees(owner)) throw_not_found();
    if (context.hides(*submission)) throw HttpError(Status::not_found, context.why_hidden);
    enter_assignment(context, submission->assignment);
    resolve(context, "task", submission->task);
    context.submission = std::move(submission);
    context.subject = std::move(owner);
}

}  // namespace

void require_permission(const RequestContext& context, Requirement requirement) {
    if (const auto* needed = std::get_if<Permission>(&requirement);
        needed != nullptr && !context.can(*needed))
        throw Forbidden(tr("You may not do this."));
}

void authorize(RequestContext& context, Requirement requirement) {
    const Access access =
        std::holds_alternative<Access>(requirement) ? std::get<Access>(requirement) : Access::member;
    context.credential = presented(context);
    if (context.credential) context.user = find_user(context.sql, context.credential->user);
    if (context.user && !context.user->is_active) context.user.reset();
    if (access == Access::anyone) return;

    if (access == Access::worker || access == Access::metrics) {
        const CredentialKind wanted =
            access == Access::worker ? CredentialKind::worker_token : CredentialKind::metrics_token;
        if (!context.credential || context.credential->kind != wanted)
            throw HttpError(Status::unauthorized,
                            std::string("This needs a ") + (access == Access::worker ? "worker" : "metrics") +
                                " token, made on the command line or by somebody who is still a teacher.");
        if (const std::string theirs = context.request.header("judge-version");
            access == Access::worker && theirs != judge_version())
            throw Forbidden("The server runs judge " + std::string(judge_version()) +
                            ", and a worker has to run the same.");
        return;
    }
    if (!context.user) throw HttpError(Status::unauthorized, tr("You are not signed in."));
    require_permission(context, requirement);
    apply_exam_rules(context, device_of(context));
    context.is_authorized = true;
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

void apply_exam_rules(RequestContext& context, const std::optional<std::string>& device) {
    if (context.can(Permission::be_exempt)) return;
    for (const CourseAssignment& exam : context.assignments().exams(context.sql)) {
        if (!is_taking_exam(context, exam)) continue;
        const ExamRules& rules = exam.settings.exam;
        const auto holds_address = [&](const std::string& range) {
            return is_in_range(context.address, range);
        };
        if (!rules.addresses.empty() && std::ranges::none_of(rules.addresses, holds_address))
            throw Forbidden(
                tr("Until {1}, the exam {2} lets you in only from the exam room. Your address is "
                   "{3}. Use the exam room's network, or ask your teacher.",
                   end_of_exam(context, exam), in_quotes(exam.manifest->title), context.address));
        if (const std::string bound =
                rules.has_one_device && device ? exam_device(context.sql, exam.id, context.user->id) : "";
            !bound.empty() && bound != device)
            refuse_device(context, exam, *device);
        if (!rules.hides_earlier_work) continue;
        context.hides_before = std::max(context.hides_before, exam.deadlines_for(*context.user).opens);
        context.why_hidden =
            tr("Until {1}, the exam {2} hides your earlier work. You can open it again after that.",
               end_of_exam(context, exam), in_quotes(exam.manifest->title));
    }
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
        auto subject = find_user(context.sql, UserId{number});
        if (!subject || !context.user->oversees(*subject)) throw_not_found();
        context.subject = std::move(subject);
    } else {
        context.parameter = text;
    }
}

}  // namespace judge::server
