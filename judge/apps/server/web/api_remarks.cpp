#include "judge/apps/server/web/api_remarks.hpp"

#include "judge/common/base/printable.hpp"
#include "judge/course/report/result_json.hpp"

namespace judge::server {
namespace {

constexpr std::size_t most_unknown_fields = 20;
/// nginx refuses an answer whose headers pass 4 KiB.
constexpr std::size_t most_header_bytes = 2500;

void add_headers(const Strings& warnings, Response& response) {
    if (!warnings.empty())
        response.headers.emplace_back("Judge-Warning-Count", std::to_string(warnings.size()));
    std::size_t bytes = 0;
    for (const std::string& warning : warnings) {
        const std::string value = replace_all(percent_encoded(warning), "%20", " ");
        if ((bytes += value.size() + 20) > most_header_bytes) break;
        response.headers.emplace_back("Judge-Warning", value);
    }
}

}  // namespace

void note_unknown_fields(Visit& visit, std::string_view known) {
    const auto words = split_words(known);
    const Strings names(words.begin(), words.end());
    if (visit.request.method == "POST" && !contains(names, "preview") && visit.flag("preview"))
        throw Refusal(Status::bad_request, "This call has no preview, so nothing was done.");
    for (const Part& part : visit.request.parts) {
        const std::string& field = part.file_name.empty() ? part.field : "files";
        if (contains(names, field) || field == "csrf" || field == "lang" ||
            contains(visit.unknown_fields, field) || visit.unknown_fields.size() == most_unknown_fields)
            continue;
        visit.unknown_fields.push_back(field);
        if (visit.request.method == "POST" && nearest(field, {"preview"}))
            throw Refusal(Status::bad_request, "Nothing was done, as the unknown field " + in_quotes(field) +
                                                   " may mean 'preview'.");
        visit.warnings.push_back("The field " + in_quotes(field) + " is unknown, and has no effect" +
                                 (names.empty() ? "" : "; " + suggest(field, names)));
    }
}

void add_remarks(const Visit& visit, Response& response) {
    if (visit.warnings.empty() && !visit.changes) return;
    if (response.type != "application/json") return add_headers(visit.warnings, response);
    report::Json document = report::Json::parse(response.body);
    if (!visit.warnings.empty()) document["warnings"] = visit.warnings;
    if (!visit.unknown_fields.empty()) document["unknown_fields"] = visit.unknown_fields;
    if (visit.changes && !document.contains("error")) {
        document.update({{"applied", !visit.flag("preview")}, {"changes", report::Json::array()}});
        for (const LogEntry& entry : *visit.changes)
            document["changes"].push_back(
                {{"assignment",
                  entry.assignment == AssignmentId{} ? report::Json() : report::Json(entry.assignment)},
                 {"person", entry.student == UserId{} ? report::Json() : report::Json(entry.student_login)},
                 {"text", entry.text}});
    }
    response.body = report::dump(std::move(document)) + "\n";
}

}  // namespace judge::server
