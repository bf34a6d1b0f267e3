#include "judge/server/site/screen.hpp"

#include <microhttpd.h>

#include "judge/base/printable.hpp"
#include "judge/model/points.hpp"
#include "judge/report/task_view.hpp"
#include "judge/server/site/api.hpp"

namespace judge::server {
namespace {

/// The cookie is this server's own, but a browser's owner can edit it.
std::string notice_in(const Visit& visit) {
    std::string text = visit.cookie("notice");
    text.resize(MHD_http_unescape(text.data()));
    return text;
}

void show_tabs(const Visit& visit, const report::Fields& frame) {
    const report::Fields bar = frame.add("TABS")
                                   .set("NAME", visit.posting->outline->title)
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
    frame.set("LANGUAGE", visit.language)
        .set("TITLE", title)
        .set_optional("ERROR", visit.say(visit.error))
        .set_optional("NOTICE", visit.say(notice_in(visit)));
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
    if (!visit_.cookie("notice").empty()) response.headers.push_back(visit_.set_cookie("notice", ""));
    if (visit_.has("lang"))
        response.headers.push_back(visit_.set_cookie("lang", visit_.language, std::chrono::days(365)));
    return response;
}

void show_grade(const Visit& visit, const report::Fields& fields, const classroom::TaskGrade& grade) {
    const bool is_pending = grade.status == classroom::TaskGrade::Status::undecided;
    fields.set("MAX", format_score(grade.max_score));
    if (visit.withholds_results()) {
        fields.set("KIND", "missing")
            .set("SCORE", "?")
            .set("STANDING", visit.say(grade.status == classroom::TaskGrade::Status::missing ? "not submitted"
                                                                                             : "received"));
    } else {
        fields.set("KIND", report::style_of(grade))
            .set("SCORE", report::score_text(grade.score))
            .set("STANDING", is_pending ? visit.say("being judged") : visit.say.standing(grade));
    }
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
    if (!notice.empty())
        response.headers.push_back(visit.set_cookie("notice", percent_encoded(clip(notice, 1000)), 60s));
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
