#pragma once

#include "judge/apps/server/web/request_context.hpp"
#include "judge/course/classroom/grades.hpp"
#include "judge/course/report/page.hpp"

namespace judge::server {

/// A page in the site's frame, in the visitor's language.
class HtmlView {
public:
    HtmlView(const RequestContext& context, const std::string& template_name, const std::string& title);

    /// Has CSRF, ONCE, ASSIGNMENT (a path), and the sections STAFF and TEACHER.
    const report::TemplateContext& fields() const { return content_; }
    /// Shows a section of the frame: WIDE, MATHS or EDITOR.
    void use(const std::string& section) const { page_.fields().add(section); }
    /// Sets a form's value: what was typed, if the form is being shown again, and otherwise `value`.
    void fill(const report::TemplateContext& fields, const std::string& name, const std::string& field,
              const std::string& value) const;
    Response respond(Status status = Status::ok) const;

private:
    const RequestContext& context_;
    report::Page page_;
    report::TemplateContext content_;
};

/// Sets KIND, STATUS, SCORE and MAX, and shows PENDING while it is being judged.
void show_grade(const RequestContext& context, const report::TemplateContext& fields,
                const classroom::TaskGrade& grade);
/// Fills the place DEADLINES.
void show_deadlines(const RequestContext& context, const report::TemplateContext& page,
                    const StudentDeadlines& deadlines);

using JsonFields = std::vector<std::pair<std::string, Value>>;

/// After a change: for a browser, a redirect to a page that shows the notice, as it is; for the API, the
/// facts as JSON.
Response done(const RequestContext& context, const std::string& location, const std::string& notice = "",
              const JsonFields& json_fields = {});
/// A link or token, which cannot be shown again.
Response reveal(const RequestContext& context, const UserMessage& title, const UserMessage& advice,
                const std::string& key, const std::string& secret);
Response download(const std::string& name, const std::string& type, std::string bytes, os::Fd file = {});

}  // namespace judge::server
