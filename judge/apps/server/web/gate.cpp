#include "judge/apps/server/web/gate.hpp"

#include <algorithm>

#include "judge/apps/server/http/address.hpp"
#include "judge/common/base/bundled.hpp"
#include "judge/common/base/printable.hpp"

namespace judge::server {
namespace {

std::optional<Credential> presented(const Visit& visit) {
    const std::string header = visit.request.header("authorization");
    const bool is_bearer = lower_case(header).starts_with("bearer ");
    auto credential =
        recognise(visit.sql, is_bearer ? std::string(trim(header.substr(7))) : visit.cookie("session"));
    const bool fits = credential && (is_bearer ? credential->kind >= CredentialKind::api_token
                                               : credential->kind == CredentialKind::session);
    return fits ? credential : std::nullopt;
}

bool has_bearer_token(const Visit& visit) {
    return visit.credential && visit.credential->kind != CredentialKind::session;
}

bool is_sitting(const Visit& visit, const Posting& exam) {
    return !visit.user->is_staff() && disclosure_to(*visit.user, exam, visit.at).assignment &&
           exam.terms_for(*visit.user).is_open(visit.at);
}

std::string device_of(const Visit& visit) {
    return visit.credential->kind == CredentialKind::session ? visit.credential->label : "";
}

std::string bound_device(Sql& sql, const Visit& visit, const Posting& exam) {
    return sql
        .value("SELECT device FROM exam_devices WHERE assignment = ? AND user = ?", exam.id, visit.user->id)
        .text();
}

/// The start of a sentence about one of its rules.
std::string until_it_ends(const Visit& visit, const Posting& exam) {
    const classroom::Moment closes = exam.settings.window_of(visit.user->section()).closes.value();
    return "Until " +
           time_text(exam.terms_for(*visit.user).closes.value(),
                     classroom::zone_of(closes, exam.settings.time_zone)) +
           ", the exam " + in_quotes(exam.outline->title);
}

[[noreturn]] void refuse_device(const Visit& visit, const Posting& exam, const std::string& device) {
    throw Refusal(Status::forbidden,
                  until_it_ends(visit, exam) + " allows only one device" +
                      (device.empty() ? ", and no API token. Use your browser."
                                      : ". Use the browser in which you opened it, or ask your teacher for a "
                                        "new sign-in link."));
}

/// The first device to open the exam is the one.
void bind_device(const Visit& visit, const Posting& exam) {
    std::string bound = bound_device(visit.sql, visit, exam);
    if (bound.empty() && !device_of(visit).empty()) {
        visit.write([&](Sql& sql) {
            sql.run("INSERT OR IGNORE INTO exam_devices VALUES (?, ?, ?)", exam.id, visit.user->id,
                    device_of(visit));
            bound = bound_device(sql, visit, exam);
        });
    }
    if (bound.empty() || bound != device_of(visit)) refuse_device(visit, exam, device_of(visit));
}

void enter_assignment(Visit& visit, AssignmentId id) {
    auto posting = visit.postings().find(visit.sql, id);
    visit.may = posting ? disclosure_to(*visit.user, *posting, visit.at) : Disclosure();
    if (!visit.may.assignment) refuse_as_missing();
    if (posting->settings.exam.has_one_device && is_sitting(visit, *posting)) bind_device(visit, *posting);
    visit.posting = std::move(posting);
}

void enter_submission(Visit& visit, SubmissionId id) {
    auto submission = find_submission(visit.sql, id);
    if (!submission) refuse_as_missing();
    User owner = find_user(visit.sql, submission->user).value();
    if (owner.id != visit.user->id && !visit.user->oversees(owner)) refuse_as_missing();
    if (visit.hides(*submission)) throw Refusal(Status::not_found, visit.why_hidden);
    enter_assignment(visit, submission->assignment);
    resolve(visit, "task", submission->task);
    visit.submission = std::move(submission);
    visit.subject = std::move(owner);
}

}  // namespace

void admit(Visit& visit, Access access) {
    visit.credential = presented(visit);
    if (visit.credential) visit.user = find_user(visit.sql, visit.credential->user);
    if (visit.user && !visit.user->is_active) visit.user.reset();
    if (access == Access::anyone) return;

    if (access == Access::worker || access == Access::metrics) {
        const CredentialKind wanted =
            access == Access::worker ? CredentialKind::worker_token : CredentialKind::metrics_token;
        if (!visit.credential || visit.credential->kind != wanted)
            throw Refusal(Status::unauthorized,
                          std::string("This needs a ") + (access == Access::worker ? "worker" : "metrics") +
                              " token, made on the command line or by somebody who is still a teacher.");
        if (const std::string theirs = visit.request.header("judge-version");
            access == Access::worker && theirs != judge_version())
            throw Refusal(Status::forbidden, "The server runs judge " + std::string(judge_version()) +
                                                 ", and a worker has to run the same.");
        return;
    }
    if (!visit.user) throw Refusal(Status::unauthorized, "You are not signed in.");
    if ((access == Access::staff && !visit.user->is_staff()) ||
        (access == Access::teacher && !visit.user->is_teacher()))
        throw Refusal(Status::forbidden, "You may not do this.");
    apply_exam_rules(visit, device_of(visit));
    visit.is_admitted = true;
}

void require_own_origin(const Visit& visit) {
    if (has_bearer_token(visit)) return;
    const std::string origin = visit.request.header("origin");
    const std::string host = visit.request.header("host");
    const std::string fetch_site = visit.request.header("sec-fetch-site");
    const bool is_ours =
        fetch_site.empty()
            ? origin.empty() ||
                  contains(Strings{visit.base_url(), "http://" + host, "https://" + host}, origin)
            : fetch_site == "same-origin" || fetch_site == "none";
    if (!is_ours) throw Refusal(Status::forbidden, "This form came from another site, so nothing was done.");
}

void require_form_token(const Visit& visit) {
    if (has_bearer_token(visit) || is_same_secret(visit.raw("csrf"), visit.form_token())) return;
    // Signing in passes on the code that was waiting.
    throw Refusal(
        Status::forbidden,
        visit.has("password") && visit.has("source")
            ? "You are signed in again. Your code is below, and has not been sent yet."
            : "This form was out of date, or came from another site, so nothing was done. Try again.");
}

void apply_exam_rules(Visit& visit, const std::optional<std::string>& device) {
    if (visit.user->is_staff()) return;
    for (const Posting& exam : visit.postings().exams(visit.sql)) {
        if (!is_sitting(visit, exam)) continue;
        const ExamRules& rules = exam.settings.exam;
        const auto holds_address = [&](const std::string& range) {
            return is_in_range(visit.address, range);
        };
        if (!rules.addresses.empty() && std::ranges::none_of(rules.addresses, holds_address))
            throw Refusal(Status::forbidden, until_it_ends(visit, exam) +
                                                 " lets you in only from the exam room. Your address is " +
                                                 visit.address +
                                                 ". Use the exam room's network, or ask your teacher.");
        if (const std::string bound =
                rules.has_one_device && device ? bound_device(visit.sql, visit, exam) : "";
            !bound.empty() && bound != device)
            refuse_device(visit, exam, *device);
        if (!rules.hides_earlier_work) continue;
        visit.hides_before = std::max(visit.hides_before, exam.terms_for(*visit.user).opens);
        visit.why_hidden =
            until_it_ends(visit, exam) + " hides your earlier work. You can open it again after that.";
    }
}

void resolve(Visit& visit, std::string_view name, const std::string& text) {
    const std::int64_t number = parse_integer(text).value_or(0);
    if (name == "assignment") {
        enter_assignment(visit, AssignmentId{number});
    } else if (name == "submission") {
        enter_submission(visit, SubmissionId{number});
    } else if (name == "task") {
        visit.task = visit.posting->outline->find_task(text);
        if (!visit.task) refuse_as_missing();
    } else if (name == "user") {
        auto subject = find_user(visit.sql, UserId{number});
        if (!subject || !visit.user->oversees(*subject)) refuse_as_missing();
        visit.subject = std::move(subject);
    } else {
        visit.step = text;
    }
}

}  // namespace judge::server
