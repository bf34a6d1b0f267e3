#include "judge/apps/server/web/api_remarks.hpp"

#include "judge/common/base/printable.hpp"
#include "judge/course/report/result_json.hpp"

namespace judge::server {
namespace {

constexpr std::size_t max_unknown_fields = 20;
/// nginx refuses an answer whose headers pass 4 KiB.
constexpr std::size_t max_header_bytes = 2500;

void add_headers(const Strings& warnings, Response& response) {
    if (!warnings.empty())
        response.headers.emplace_back("Judge-Warning-Count", std::to_string(warnings.size()));
    std::size_t bytes = 0;
    for (const std::string& warning : warnings) {
        const std::string value = replace_all(percent_encoded(warning), "%20", " ");
        if ((bytes += value.size() + 20) > max_header_bytes) break;
        response.headers.emplace_back("Judge-Warning", value);
    }
}

}  // namespace

void note_unknown_fields(RequestContext& context, std::string_view known) {
    const auto words = split_words(known);
    const Strings names(words.begin(), words.end());
    if (context.request.method == "POST" && !contains(names, "preview") && context.flag("preview"))
        throw HttpError(Status::bad_request, "This call has no preview, so nothing was done.");
    for (const Part& part : context.request.parts) {
        const std::string& field = part.file_name.empty() ? part.field : "files";
        if (contains(names, field) || field == "csrf" || field == "lang" ||
            contains(context.unknown_fields, field) || context.unknown_fields.size() == max_unknown_fields)
            continue;
        context.unknown_fields.push_back(field);
        if (context.request.method == "POST" && nearest(field, {"preview"}))
            throw HttpError(Status::bad_request, "Nothing was done, as the unknown field " +
                                                     in_quotes(field) + " may mean 'preview'.");
        context.warnings.push_back("The field " + in_quotes(field) + " is unknown, and has no effect" +
                                   (names.empty() ? "" : "; " + suggest(field, names)));
    }
}

void add_remarks(const RequestContext& context, Response& response) {
    if (context.warnings.empty() && !context.changes) return;
    if (response.type != "application/json") return add_headers(context.warnings, response);
    report::Json document = report::Json::parse(response.body);
    if (!context.warnings.empty()) document["warnings"] = context.warnings;
    if (!context.unknown_fields.empty()) document["unknown_fields"] = context.unknown_fields;
    if (context.changes && !document.contains("error")) {
        document.update({{"applied", !context.flag("preview")}, {"changes", report::Json::array()}});
        for (const LogEntry& entry : *context.changes)
            document["changes"].push_back(
                {{"assignment",
                  entry.assignment == AssignmentId{} ? report::Json() : report::Json(entry.assignment)},
                 {"person", entry.student == UserId{} ? report::Json() : report::Json(entry.student_login)},
                 {"text", entry.text}});
    }
    response.body = report::dump(std::move(document)) + "\n";
}

}  // namespace judge::server
