// The JSON of the API's requests and answers.

#include "judge/apps/server/web/handlers.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/course/report/result_json.hpp"

namespace judge::server {

using report::Json;

namespace {

std::string text_of(const nlohmann::json& value) {
    if (value.is_string()) return value;
    if (!value.is_array()) return value.is_null() ? "" : value.dump();
    Strings lines;
    for (const nlohmann::json& item : value)
        lines.push_back(item.is_number() ? item.dump() : item.get<std::string>());
    return join(lines, "\n");
}

}  // namespace

Response json_document(Json document) {
    return {Status::ok, "application/json", report::dump(std::move(document)) + "\n"};
}

Response json_response(const JsonFields& values) {
    Json document = Json::object();
    for (const auto& [key, value] : values)
        document[key] =
            std::holds_alternative<std::string>(value.held) ? Json(value.text()) : Json(value.whole());
    return json_document(std::move(document));
}

void read_json_body(Request& request) {
    if (request.body.empty()) return;
    if (!request.header("content-type").starts_with("application/json")) {
        // It is no form either, and a call with no fields can erase something.
        if (request.path.starts_with("/api/"))
            request.body_error = BadRequest(
                "The body is not read. Send a form, or JSON with 'Content-Type: application/json'.");
        return;
    }
    try {
        const nlohmann::json::object_t document =
            nlohmann::json::parse(request.body, [](int depth, auto /*event*/, auto& /*value*/) {
                if (depth > 4) throw std::length_error("it is nested too deeply");
                return true;
            });
        for (const auto& [key, value] : document) {
            if (key != "files") {
                request.parts.push_back({key, text_of(value)});
                continue;
            }
            for (const nlohmann::json& file : value)
                request.parts.push_back({key, file.at("text"), file.at("name")});
        }
    } catch (const std::exception& error) {
        request.body_error =
            BadRequest(std::string("The body is not a JSON object of the documented form: ") + error.what());
    }
}

}  // namespace judge::server
