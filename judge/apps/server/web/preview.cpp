#include "judge/apps/server/web/preview.hpp"

#include "judge/apps/server/web/handlers.hpp"

namespace judge::server {
namespace {

constexpr std::size_t max_shown = 2000;

/// Rolls the transaction back.
struct OnlyPreviewed : std::exception {};

bool reopens_after_release(const CourseAssignment& before, const CourseAssignment& after, Instant at) {
    return disclosure_to({.course = before.course}, before, at).hidden_tests && at <= after.end();
}

/// Of the page whose form was sent.
std::string form_path(const RequestContext& context) {
    const std::string& path = context.request.path;
    if (path.ends_with("/lms/roster")) return context.course_path() + "/lms";
    if (!context.assignment)
        return context.course_path() + (path.ends_with("/settings") ? "/settings" : "/people");
    if (context.subject) return path_of(context.assignment->id, context.subject->id);
    return path_of(context.assignment->id) + (context.task || context.has("from_marking") ? "/marking"
                                              : path.ends_with("/teams")                  ? "/teams"
                                                                                          : "/settings");
}

Response preview_page(const RequestContext& context, const std::string& revision) {
    const HtmlView view(context, "preview.html", context.translate("This would change"));
    view.use("WIDE");
    const auto carry = [&](const std::string& name, const std::string& value) {
        view.add("CARRIED").set("NAME", name).set_exact("VALUE", value);
    };
    for (const Part& part : context.request.parts) {
        if (!part.file_name.empty()) {
            carry("previewed_name", percent_encoded(part.file_name));
            carry("previewed_bytes", percent_encoded(part.bytes));
        } else if (part.field != "preview") {
            carry(part.field, part.bytes);
        }
    }
    if (!revision.empty()) carry("revision", revision);
    view.set("PATH", context.request.path).set("BACK", form_path(context));
    for (const UserMessage& warning : context.warnings) view.set_optional("NOTE", context.translate(warning));
    const std::size_t count = std::min(context.changes->size(), max_shown);
    show_log(context, view, std::span(*context.changes).first(count), LogStyle::preview);
    if (context.changes->size() > count)
        view.set_optional("MORE", context.translate("And {1} more.", context.changes->size() - count));
    return view.respond();
}

}  // namespace

std::optional<Response> write_or_preview(RequestContext& context, const std::function<bool(Sql&)>& change,
                                         const std::string& revision) {
    const bool is_asked = context.flag("preview");
    try {
        context.write([&](Sql& sql) {
            const std::int64_t start = last_log_id(sql);
            const bool matters = change(sql);
            if (context.assignment &&
                reopens_after_release(*context.assignment, context.assignment_in(sql), context.at))
                context.warnings.push_back(
                    tr("Students could already read the hidden tests that they fail, and could now submit "
                       "knowing them."));
            context.changes = logged_after(sql, start);
            if (is_asked && (matters || context.is_api())) throw OnlyPreviewed();
        });
    } catch (const OnlyPreviewed&) {
        return context.is_api() ? json_response({}) : preview_page(context, revision);
    }
    return std::nullopt;
}

void unpack_previewed_file(Request& request) {
    const Part* name = request.part("previewed_name");
    const Part* bytes = request.part("previewed_bytes");
    if (name != nullptr && bytes != nullptr)
        request.parts.push_back({"file", percent_decoded(bytes->bytes), percent_decoded(name->bytes)});
}

}  // namespace judge::server
