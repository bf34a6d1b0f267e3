#pragma once

#include "judge/apps/server/web/request_context.hpp"
#include "judge/course/classroom/grades.hpp"
#include "judge/course/report/page.hpp"

namespace judge::server {

using report::TemplateContext;

/// A page in the site's layout, in the user's language. Its template gets CSRF, ONCE, COURSE and ASSIGNMENT
/// (paths), and sections for the visitor's permissions, such as MARKS_WORK.
class HtmlView : public TemplateContext {
public:
    HtmlView(const RequestContext& context, const std::string& template_name, const std::string& title);

    /// Shows a section of the frame: WIDE, WORKSPACE, MATHS, EDITOR, AUTHORING or MARKING.
    void use(const std::string& section) const { frame_.add(section); }
    /// Sets a form's value: what was typed, if the form is being shown again, and otherwise `value`.
    void fill(const TemplateContext& fields, const std::string& name, const std::string& field,
              const std::string& value) const;
    Response respond(Status status = Status::ok) const;

private:
    HtmlView(const RequestContext& context, const report::Page& frame, const std::string& template_name)
        : TemplateContext(frame.include("CONTENT", template_name)), context_(context), frame_(frame) {}

    const RequestContext& context_;
    report::Page frame_;
};

std::string title_of(const TaskManifest& task, const std::string& language);
/// An assignment that is named after its only problem is so in each language.
std::string title_of(const Manifest& manifest, const std::string& language);

/// Sets SCORE and MAX.
void show_total(const TemplateContext& fields, const StudentGrade& grade);
/// Sets KIND, STATUS, SCORE and MAX, and shows PENDING while it is being judged.
void show_grade(const RequestContext& context, const TemplateContext& fields, const TaskGrade& grade);
/// Fills the placeholder DEADLINES.
void show_deadlines(const RequestContext& context, const TemplateContext& page,
                    const StudentDeadlines& deadlines);

using JsonFields = std::vector<std::pair<std::string, Value>>;

/// After a change: a redirect to a page that shows `notice`, or for the API `values` as JSON.
Response done(const RequestContext& context, const std::string& location, const UserMessage& notice = {},
              const JsonFields& values = {});
/// A link or token, which cannot be shown again.
Response show_secret(const RequestContext& context, const UserMessage& title, const UserMessage& advice,
                     const std::string& key, const std::string& secret);
/// The media type of a picture or PDF, by its name. Any other file is plain bytes.
std::string type_to_show(const std::string& name);
Response download(const std::string& name, const std::string& type, std::string bytes, os::Fd file = {});

}  // namespace judge::server
