#include "judge/apps/server/web/handlers.hpp"

namespace judge::server {

void show_log(const RequestContext& context, const TemplateContext& page, std::span<const LogEntry> entries,
              LogStyle style) {
    const TemplateContext fields =
        page.include("LOG", "entries.html").add(entries.empty() ? "NONE" : "TABLE");
    fields.show_if(style == LogStyle::log, "HEADINGS");
    std::map<AssignmentId, std::string> titles{{{}, ""}};
    for (const LogEntry& entry : entries) {
        if (!titles.contains(entry.assignment)) {
            const auto assignment = context.assignments().find(context.sql, entry.assignment);
            titles[entry.assignment] = assignment ? assignment->manifest->title : "";
        }
        const TemplateContext row = fields.add("ENTRIES");
        row.set("STUDENT", report::describe({.id = entry.student_login, .name = entry.student_name}))
            .set("ASSIGNMENT_NAME", titles[entry.assignment])
            .set("TEXT", context.translate.phrase(entry.text));
        row.show_if(style == LogStyle::preview, "UNLINKED");
        if (style == LogStyle::preview) continue;
        row.add("MADE")
            .set("AT", iso_text(entry.at))
            .set("AUTHOR", entry.author.empty() ? context.translate("(server)") : entry.author);
        row.show_if(entry.course == CourseId{}, "UNLINKED");
        if (entry.student != UserId{} && entry.course != CourseId{})
            row.set_optional("LINK", entry.assignment == AssignmentId{}
                                         ? path_of(entry.course, entry.student)
                                         : path_of(entry.assignment, entry.student));
    }
}

Response log_page(RequestContext& context) {
    const HtmlView view(context, "log.html", context.translate("Log"));
    view.use("WIDE");
    const auto entries = read_log(context.sql, context.has("before") ? context.count("before") : INT64_MAX,
                                  context.course->id, context.can(Permission::administer));
    show_log(context, view, entries);
    if (!entries.empty() && entries.back().id > 1)
        view.set_optional("OLDER", std::to_string(entries.back().id));
    return view.respond();
}

}  // namespace judge::server
