#include "judge/apps/server/web/screen.hpp"

#include "judge/apps/server/web/api.hpp"
#include "judge/apps/server/web/titles.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/course/report/task_view.hpp"
#include "judge/problem/model/points.hpp"

namespace judge::server {
namespace {

/// Cookies that carry words across a redirect, with their places in the frame.
const std::array message_cookies{std::pair("notice", "NOTICE"), std::pair("warning", "WARNING")};

void show_unread_comments(const Visit& visit, const report::Fields& frame) {
    for (const Submission& submission : submissions_with_unread_comments(visit.sql, visit.user->id)) {
        const Posting posting = visit.postings().find(visit.sql, submission.assignment).value();
        const auto task = posting.outline->find_task(submission.task);
        if (!task || !disclosure_to(*visit.user, posting, visit.at).results || visit.hides(submission) ||
            (visit.submission && visit.submission->id == submission.id))
            continue;
        frame.add("UNREAD")
            .set("PATH", path_of(submission.id))
            .set("PROBLEM", title_of(posting.outline->tasks[*task], visit.language))
            .set("NUMBER", id_text(submission.id));
    }
}

void show_tabs(const Visit& visit, const report::Fields& frame) {
    const report::Fields bar = frame.add("TABS")
                                   .set("NAME", title_of(*visit.posting->outline, visit.language))
                                   .set("ASSIGNMENT", path_of(visit.posting->id));
    const auto add = [&](bool is_offered, const std::string& label, const std::string& tail) {
        const std::string path = path_of(visit.posting->id) + tail;
        if (is_offered)
            bar.add("TAB")
                .set("LABEL", label)
                .set("PATH", path)
                .show_if(visit.request.path == path, "CURRENT");
    };
    const bool has_grades = visit.user->is_staff() && visit.posting->is_ready();
    add(has_grades, "Problems", "");
    add(has_grades, "Grades", "/grid");
    add(has_grades, "Similar", "/similar");
    add(visit.user->is_teacher(), "Settings", "/settings");
}

void show_role(const Visit& visit, const report::Fields& fields) {
    fields.set("CSRF", visit.form_token())
        .show_if(visit.user && visit.user->is_staff(), "STAFF")
        .show_if(visit.user && visit.user->is_teacher(), "TEACHER");
}

}  // namespace

Screen::Screen(const Visit& visit, const std::string& template_name, const std::string& title)
    : visit_(visit),
      page_("frame.html", visit.language),
      content_(page_.fields().include("CONTENT", template_name)) {
    const report::Fields frame = page_.fields();
    frame.set("LANGUAGE", visit.language).set("TITLE", title).set_optional("ERROR", visit.say(visit.error));
    for (const auto& [cookie, place] : message_cookies)
        frame.set_optional(place, visit.say(percent_decoded(visit.cookie(cookie))));
    if (visit.is_admitted && !visit.user->is_staff()) show_unread_comments(visit, frame);
    frame.set("OTHER_LANGUAGE", visit.language == "ko" ? "en" : "ko")
        .set("OTHER_NAME", visit.language == "ko" ? "English" : "한국어");
    if (visit.user)
        frame.set_optional("USER", visit.user->name.empty() ? visit.user->login : visit.user->name);
    show_role(visit, frame);
    show_role(visit, content_);
    content_.set("TITLE", title).set("ONCE", new_secret());
    if (!visit.posting) return;
    show_tabs(visit, frame);
    content_.set("ASSIGNMENT", path_of(visit.posting->id));
}

void Screen::fill(const report::Fields& fields, const std::string& name, const std::string& field,
                  const std::string& value) const {
    fields.set(name, !visit_.error.empty() && visit_.has(field) ? replace_all(visit_.raw(field), "\r\n", "\n")
                                                                : value);
}

Response Screen::respond(Status status) const {
    Response response{status, "text/html; charset=utf-8", page_.render()};
    for (const auto& [cookie, place] : message_cookies) {
        if (!visit_.cookie(cookie).empty()) response.headers.push_back(visit_.set_cookie(cookie, ""));
    }
    return response;
}

void show_grade(const Visit& visit, const report::Fields& fields, const classroom::TaskGrade& grade) {
    const bool is_undecided = grade.status == classroom::TaskGrade::Status::undecided;
    fields.set("MAX", format_score(grade.max_score))
        .set("KIND", report::style_of(grade))
        .set("SCORE", report::score_text(grade.score))
        .set("STANDING", !is_undecided ? visit.say.standing(grade)
                                       : visit.say(visit.may.results ? "being judged" : "received"))
        .show_if(is_undecided && visit.may.results, "PENDING");
}

void show_terms(const Visit& visit, const report::Fields& page, const Terms& terms) {
    const report::Fields fields = page.include("TERMS", "terms.html");
    if (!terms.has_opened(visit.at)) fields.set_optional("OPENS", iso_text(*terms.opens));
    if (terms.due) fields.set_optional("DUE", iso_text(*terms.due));
    if (terms.closes && terms.closes != terms.due) fields.set_optional("CLOSES", iso_text(*terms.closes));
    fields.show_if(terms.has_closed(visit.at), "CLOSED");
}

Response done(const Visit& visit, const std::string& location, const std::string& notice,
              const Facts& facts) {
    if (visit.is_api()) return facts_json(facts);
    Response response{.status = Status::see_other, .headers = {{"Location", location}}};
    const auto carry = [&](const char* cookie, const std::string& text, std::size_t most) {
        const std::string start = std::string(clip(text, most)) + (text.size() > most ? "…" : "");
        if (!text.empty()) response.headers.push_back(visit.set_cookie(cookie, percent_encoded(start), 60s));
    };
    carry("notice", notice, 300);
    carry("warning", join(visit.warnings, "\n"), 700);
    return response;
}

Response reveal(const Visit& visit, const std::string& title, const std::string& advice,
                const std::string& key, const std::string& secret) {
    if (visit.is_api()) return facts_json({{key, secret}});
    const Screen screen(visit, "secret.html", visit.say(title));
    screen.fields().set("ADVICE", visit.say(advice)).set("SECRET", secret);
    return screen.respond();
}

Response download(const std::string& name, const std::string& type, std::string bytes, os::Fd file) {
    return {Status::ok,
            type,
            std::move(bytes),
            {{"Content-Disposition", "attachment; filename*=UTF-8''" + percent_encoded(name)}},
            std::move(file)};
}

}  // namespace judge::server
