#include "judge/apps/server/web/html_view.hpp"

#include <algorithm>

#include "judge/apps/server/db/appeals.hpp"
#include "judge/apps/server/db/score_outbox.hpp"
#include "judge/apps/server/db/teams.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/problem/model/points.hpp"
#include "judge/problem/statement/title.hpp"

namespace judge::server {
namespace {

/// Cookies that carry messages across a redirect, with their placeholders in the frame.
const std::array message_cookies{std::pair("notice", "NOTICE"), std::pair("warning", "WARNING")};

void show_unread_comments(const RequestContext& context, const TemplateContext& frame) {
    for (const Submission& submission : submissions_with_unread_comments(context.sql, context.user->id)) {
        const CourseAssignment assignment =
            context.assignments().find(context.sql, submission.assignment).value();
        const auto task = assignment.manifest->find_task(submission.task);
        const auto comments = disclosed_comments(context.sql, submission.id,
                                                 disclosure_to(*context.user, assignment, context.at));
        if (!task || std::ranges::all_of(comments, &Comment::is_read) || context.hides(submission) ||
            (context.submission && context.submission->id == submission.id))
            continue;
        frame.add("UNREAD")
            .set("PATH", path_of(submission.id))
            .set("PROBLEM", title_of(assignment.manifest->tasks[*task], context.language))
            .set("NUMBER", id_text(submission.id));
    }
}

void show_answered_appeals(const RequestContext& context, const TemplateContext& frame) {
    for (const Appeal& appeal : appeals_by(context.sql, context.user->course, context.user->id)) {
        const std::string path = path_of(appeal.assignment, appeal.task);
        if (appeal.answered && !appeal.is_read && context.request.path != percent_decoded(path))
            frame.add("ANSWERED").set("PATH", path);
    }
}

void show_invitations(const RequestContext& context, const TemplateContext& frame) {
    if (!context.assignment || context.request.path.ends_with("/team") ||
        !can_form_team(*context.assignment, *context.user, context.at))
        return;
    const auto is_received = [&](const Invitation& one) { return one.receiver.id == context.user->id; };
    if (std::ranges::any_of(invitations_of(context.sql, *context.assignment, context.user->id), is_received))
        frame.add("INVITED").set("PATH", path_of(context.assignment->id) + "/team");
}

void show_course_links(const RequestContext& context, const TemplateContext& frame) {
    frame.show_if(context.memberships.size() != 1 || can_add_course(context), "HAS_COURSES");
    if (!context.course && context.memberships.size() != 1) return;
    const Course course =
        context.course ? *context.course : find_course(context.sql, context.user->course).value();
    frame.add("IN_COURSE")
        .set("HOME",
             course.id == first_course && !course.is_archived ? "/" : "/courses/" + id_text(course.id))
        .set_optional("COURSE_NAME", course.title.empty() && context.memberships.size() == 1
                                         ? ""
                                         : context.translate(course.name()));
    frame.show_if(course.is_archived, "ARCHIVED");
    if (!context.can(Permission::manage_course) || !find_lms_course(context.sql, course.id)) return;
    frame.add("HAS_LMS");
    // Only on its own pages, as an assignment may be kept out of the LMS on purpose.
    frame.show_if(context.assignment && lacks_grade_column(context.sql, *context.assignment),
                  "NO_GRADE_COLUMN");
    if (const auto failing = count_failing_scores(context.sql, course.id); failing > 0)
        frame.set_optional("UNDELIVERED",
                           context.translate("Grades that the LMS has not taken: {1}", failing));
}

void show_tabs(const RequestContext& context, const TemplateContext& frame) {
    const TemplateContext bar = frame.add("TABS")
                                    .set("NAME", title_of(*context.assignment->manifest, context.language))
                                    .set("ASSIGNMENT", path_of(context.assignment->id));
    const auto add = [&](bool is_offered, const UserMessage& label, const std::string& tail) {
        const std::string path = path_of(context.assignment->id) + tail;
        if (!is_offered) return;
        bar.add("TAB")
            .set("LABEL", context.translate(label))
            .set("PATH", path)
            .show_if(context.request.path == path ||
                         (tail == "/marking" && contains(context.request.path, "/marking/")),
                     "CURRENT");
    };
    const bool has_grades = context.can(Permission::review_work) && context.assignment->is_ready();
    add(has_grades, tr("Problems"), "");
    add(has_grades, tr("Grades"), "/grid");
    add(has_grades, tr("Insights"), "/insights");
    add(has_grades, tr("Marking"), "/marking");
    add(has_grades && context.can(Permission::manage_assignments), tr("Teams"), "/teams");
    add(context.user->is_student() &&
            (context.assignment->settings.team_size > 1 ||
             team_id_of(context.sql, context.assignment->id, context.user->id) != TeamId{}),
        tr("Your team"), "/team");
    add(has_grades, tr("Similar"), "/similar");
    add(has_grades && context.can(Permission::manage_assignments), tr("Stronger tests"), "/harden");
    add(context.can(Permission::manage_assignments), tr("Edit"), "/edit");
    add(context.can(Permission::manage_assignments), tr("Settings"), "/settings");
}

void show_role(const RequestContext& context, const TemplateContext& fields) {
    fields.set("CSRF", context.form_token())
        .set("COURSE", context.user ? context.course_path() : "")
        .show_if(context.app.smtp.has_value(), "HAS_MAIL")
        .show_if(context.can(Permission::manage_course), "MANAGES_COURSE")
        .show_if(context.can(Permission::administer), "ADMINISTERS")
        .show_if(context.can(Permission::mark_work), "MARKS_WORK")
        .show_if(context.can(Permission::grant_access), "GRANTS_ACCESS")
        .show_if(context.can(Permission::manage_assignments), "MANAGES_ASSIGNMENTS")
        .show_if(context.can(Permission::manage_people), "MANAGES_PEOPLE")
        .show_if(context.can(Permission::manage_tokens), "MANAGES_TOKENS")
        .show_if(context.can(Permission::read_log), "READS_LOG");
}

}  // namespace

HtmlView::HtmlView(const RequestContext& context, const std::string& template_name, const std::string& title)
    : HtmlView(context, report::Page("frame.html", context.language), template_name) {
    frame_.set("LANGUAGE", context.language).set("TITLE", title);
    frame_.set_optional("ERROR", context.translate(context.error));
    for (const auto& [cookie, placeholder] : message_cookies)
        frame_.set_optional(placeholder, percent_decoded(context.cookie(cookie)));
    // No other page can be shown in an LMS's frame, so one that may be there links to none.
    const bool shows_user = context.user && context.embedders.empty();
    if (shows_user) show_course_links(context, frame_);
    if (context.is_authorized && context.user->is_student()) {
        show_unread_comments(context, frame_);
        show_answered_appeals(context, frame_);
        show_invitations(context, frame_);
    }
    frame_.show_if(context.embedders.empty(), "HAS_NAVIGATION");
    frame_.set("OTHER_LANGUAGE", context.language == "ko" ? "en" : "ko")
        .set("OTHER_NAME", context.language == "ko" ? "English" : "한국어");
    if (shows_user)
        frame_.set_optional("USER", context.user->name.empty() ? context.user->login : context.user->name);
    if (context.embedders.empty()) show_role(context, frame_);
    show_role(context, *this);
    set("TITLE", title).set("ONCE", new_secret());
    if (!context.assignment) return;
    show_tabs(context, frame_);
    if (context.assignment->is_trial())
        frame_.set_optional("TRIAL_OF", path_of(context.assignment->trial_of));
    set("ASSIGNMENT", path_of(context.assignment->id));
}

void HtmlView::fill(const TemplateContext& fields, const std::string& name, const std::string& field,
                    const std::string& value) const {
    fields.set(name, !context_.error.empty() && context_.has(field)
                         ? replace_all(context_.raw(field), "\r\n", "\n")
                         : value);
}

Response HtmlView::respond(Status status) const {
    Response response{status, "text/html; charset=utf-8", frame_.render()};
    for (const auto& [cookie, placeholder] : message_cookies) {
        if (!context_.cookie(cookie).empty()) response.headers.push_back(context_.set_cookie(cookie, ""));
    }
    return response;
}

std::string title_of(const TaskManifest& task, const std::string& language) {
    for (const StatementText& one : task.statements) {
        if (language == "ko" && one.language == language)
            return statement::korean_title(task.summary.title, one.format, one.text);
    }
    return task.summary.title;
}

std::string title_of(const Manifest& manifest, const std::string& language) {
    const bool is_its_problems =
        manifest.tasks.size() == 1 && manifest.tasks[0].summary.title == manifest.title;
    return is_its_problems ? title_of(manifest.tasks[0], language) : manifest.title;
}

void show_total(const TemplateContext& fields, const StudentGrade& grade) {
    fields.set("SCORE", report::score_text(grade.score)).set("MAX", format_score(grade.max_score));
}

void show_grade(const RequestContext& context, const TemplateContext& fields, const TaskGrade& grade) {
    const bool is_undecided = grade.status == TaskGrade::Status::undecided;
    const UserMessage pending = context.disclosure.results ? tr("being judged") : tr("received");
    fields.set("MAX", format_score(grade.max_score))
        .set("KIND", report::style_of(grade))
        .set("SCORE", report::score_text(grade.score))
        .set("STATUS", is_undecided ? context.translate(pending) : context.translate.status_text(grade))
        .show_if(is_undecided && context.disclosure.results, "PENDING");
}

void show_deadlines(const RequestContext& context, const TemplateContext& page,
                    const StudentDeadlines& deadlines) {
    const TemplateContext fields = page.include("DEADLINES", "deadlines.html");
    if (!deadlines.has_opened(context.at)) fields.set_optional("OPENS", iso_text(*deadlines.opens));
    if (deadlines.due) fields.set_optional("DUE", iso_text(*deadlines.due));
    if (deadlines.closes && deadlines.closes != deadlines.due)
        fields.set_optional("CLOSES", iso_text(*deadlines.closes));
    fields.show_if(deadlines.has_closed(context.at), "CLOSED");
}

Response done(const RequestContext& context, const std::string& location, const UserMessage& notice,
              const JsonFields& values) {
    if (context.is_api()) return json_response(values);
    Response response{.status = Status::see_other, .headers = {{"Location", location}}};
    const auto carry = [&](const char* cookie, const std::string& text, std::size_t max) {
        const std::string start = std::string(clip(text, max)) + (text.size() > max ? "…" : "");
        if (!text.empty())
            response.headers.push_back(context.set_cookie(cookie, percent_encoded(start), 60s));
    };
    std::string warnings;
    for (const UserMessage& warning : context.warnings)
        warnings += (warnings.empty() ? "" : "\n") + context.translate(warning);
    carry("notice", context.translate(notice), 300);
    carry("warning", warnings, 700);
    return response;
}

Response show_secret(const RequestContext& context, const UserMessage& title, const UserMessage& advice,
                     const std::string& key, const std::string& secret) {
    if (context.is_api()) return json_response({{key, secret}});
    const HtmlView view(context, "secret.html", context.translate(title));
    view.set("ADVICE", context.translate(advice)).set("SECRET", secret);
    return view.respond();
}

std::string type_to_show(const std::string& name) {
    static const std::map<std::string, std::string> types{
        {".pdf", "application/pdf"}, {".svg", "image/svg+xml"}, {".jpg", "image/jpeg"},
        {".jpeg", "image/jpeg"},     {".png", "image/png"},     {".gif", "image/gif"},
        {".webp", "image/webp"}};
    const auto found = types.find(os::extension_of(name));
    return found != types.end() ? found->second : "application/octet-stream";
}

Response download(const std::string& name, const std::string& type, std::string bytes, os::Fd file) {
    return {Status::ok,
            type,
            std::move(bytes),
            {{"Content-Disposition", "attachment; filename*=UTF-8''" + percent_encoded(name)}},
            std::move(file)};
}

}  // namespace judge::server
