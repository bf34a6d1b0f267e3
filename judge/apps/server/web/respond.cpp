#include "judge/apps/server/web/editor.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/apps/server/web/preview.hpp"
#include "judge/apps/server/web/routes.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/course/report/result_json.hpp"

namespace judge::server {
namespace {

using report::Json;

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

/// Warns of each field of the request that is not among `known`, which are separated by spaces. Throws an
/// HttpError if it asks for a preview that the call does not have.
void check_fields(RequestContext& context, std::string_view known) {
    const auto words = split_words(known);
    const Strings names(words.begin(), words.end());
    if (context.request.method == "POST" && !contains(names, "preview") && context.flag("preview"))
        throw BadRequest("This call has no preview, so nothing was done.");
    for (const Part& part : context.request.parts) {
        const std::string& field = part.file_name.empty() ? part.field : "files";
        if (contains(names, field) || field == "csrf" || field == "lang" ||
            contains(context.unknown_fields, field) || context.unknown_fields.size() == max_unknown_fields)
            continue;
        context.unknown_fields.push_back(field);
        if (context.request.method == "POST" && nearest(field, {"preview"}))
            throw BadRequest("Nothing was done, as the unknown field " + in_quotes(field) +
                             " may mean 'preview'.");
        context.warnings.emplace_back("The field " + in_quotes(field) + " is unknown, and has no effect" +
                                      (names.empty() ? "" : "; " + suggest(field, names)));
    }
}

/// For a response of the API. One that is a file gets its warnings as headers.
void add_warnings_and_changes(const RequestContext& context, Response& response) {
    if (context.warnings.empty() && !context.changes) return;
    if (response.type != "application/json") return add_headers(context.warnings_in_english(), response);
    Json document = Json::parse(response.body);
    if (!context.warnings.empty()) document["warnings"] = context.warnings_in_english();
    if (!context.unknown_fields.empty()) document["unknown_fields"] = context.unknown_fields;
    if (context.changes && !document.contains("error")) {
        document.update({{"applied", !context.flag("preview")}, {"changes", Json::array()}});
        for (const LogEntry& entry : *context.changes)
            document["changes"].push_back(
                {{"assignment", entry.assignment == AssignmentId{} ? Json() : Json(entry.assignment)},
                 {"person", entry.student == UserId{} ? Json() : Json(entry.student_login)},
                 {"text", entry.text}});
    }
    response.body = report::dump(std::move(document)) + "\n";
}

using PathParameters = std::vector<std::pair<std::string_view, std::string>>;

std::optional<PathParameters> match(std::string_view pattern, std::string_view path) {
    // Most routes differ before their first parameter.
    if (!path.starts_with(pattern.substr(0, pattern.find('{')))) return std::nullopt;
    const auto wanted = split(pattern, '/');
    const auto given = split(path, '/');
    const bool takes_rest = pattern.ends_with("...}") && given.size() > wanted.size();
    if (wanted.size() != given.size() && !takes_rest) return std::nullopt;
    PathParameters parameters;
    for (std::size_t index = 0; index < wanted.size(); ++index) {
        if (wanted[index].starts_with('{')) {
            parameters.emplace_back(wanted[index].substr(1, wanted[index].size() - 2), given[index]);
        } else if (wanted[index] != given[index]) {
            return std::nullopt;
        }
    }
    if (takes_rest) parameters.back().second = path.substr(pattern.rfind('{'));
    return parameters;
}

std::pair<const Route&, PathParameters> route_for(const Request& request) {
    bool is_known = false;
    for (const Route& route : routes()) {
        const auto parameters = match(route.pattern, request.path);
        if (parameters && route.method == (request.method == "HEAD" ? "GET" : request.method))
            return {route, *parameters};
        is_known = is_known || parameters;
    }
    if (is_known) throw HttpError(Status::method_not_allowed, tr("This address does not take that method."));
    throw_not_found();
}

void authorize_for(RequestContext& context, const Route& route, const PathParameters& parameters) {
    std::optional<CourseId> course = route.is_in_first_course ? std::optional(first_course) : std::nullopt;
    if (!course && !parameters.empty())
        course = course_named_by(context.sql, parameters[0].first, parameters[0].second);
    context.changes_course = changes_course(route);
    authorize(context, route.access, course);
}

Response error_page(RequestContext& context, const HttpError& error) {
    const std::string& path = context.request.path;
    if (context.is_api() || path.starts_with("/worker/") || path == "/metrics") {
        JsonFields fields{{"error", error.what()}};
        if (context.has("lang")) fields.emplace_back("translated", context.translate(error.message()));
        Response response = json_response(fields);
        response.status = error.status();
        if (error.status() == Status::unauthorized)
            response.headers.emplace_back("WWW-Authenticate", "Bearer");
        return response;
    }
    if (error.status() == Status::unauthorized && context.request.method != "POST")
        return done(context, path == "/" ? "/sign-in" : "/sign-in?next=" + percent_encoded(path));
    context.error = error.message();
    context.assignment.reset();
    if (error.status() == Status::unauthorized && context.has("source")) {
        Response response = sign_in_page(context);
        response.status = error.status();
        return response;
    }
    const HtmlView view(context, "error.html", context.translate("That did not work"));
    keep_code(context, view);
    if (context.request.method == "POST") view.set_optional("COMMENT", context.raw("text"));
    return view.respond(error.status());
}

Response handle(RequestContext& context, const Route& route) {
    try {
        try {
            if (context.request.body_error) throw HttpError(*context.request.body_error);
            if (route.method != "GET" && route.access != Requirement(Access::anyone) &&
                route.access != Requirement(Access::any_site))
                require_form_token(context);
            if (context.is_api() && route.fields != any_fields) check_fields(context, route.fields);
            return route.handler(context);
        } catch (const UserError& error) {
            throw BadRequest(error.what());
        }
    } catch (const HttpError& error) {
        if (route.form == nullptr || error.status() == Status::not_found) throw;
        context.error = error.message();
        Response response = route.form(context);
        if (response.status == Status::ok) response.status = error.status();
        return response;
    }
}

std::string without_secret(const std::string& path) {
    for (const char* start : {"/link/", "/continue/", "/lti/register/"}) {
        if (path.starts_with(start)) return start;
    }
    return path;
}

std::string security_policy(const Strings& embedders) {
    const std::string others = join(embedders, " ");
    return "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data:; "
           "connect-src 'self'; form-action 'self'" +
           (others.empty() || others == "*" ? "" : " " + others) + "; base-uri 'none'; frame-ancestors " +
           (others.empty() ? "'none'" : others);
}

Response answer(RequestContext& context) {
    const Request& request = context.request;
    try {
        const auto [route, parameters] = route_for(request);
        // A page is read from one state of the records.
        std::optional<Sql::Transaction> snapshot;
        if (route.method == "GET") snapshot.emplace(context.sql);
        authorize_for(context, route, parameters);
        if (route.method != "GET" && route.access != Requirement(Access::any_site))
            require_own_origin(context);
        for (const auto& [name, text] : parameters) resolve(context, name, text);
        require_permission(context, route.access);
        return handle(context, route);
    } catch (const HttpError& error) {
        return error_page(context, error);
    } catch (const std::exception& error) {
        log_for_operator(request.method + " " + without_secret(request.path) + ": " + error.what());
        return error_page(context,
                          {Status::internal_error, tr("The server failed. Keep your work and try again.")});
    }
}

}  // namespace

Bytes body_limit_for(WebContext& web, const Request& request) {
    RequestContext context(web, request);
    try {
        const auto [route, parameters] = route_for(request);
        authorize_for(context, route, parameters);
        return route.body_limit;
    } catch (const HttpError&) {
        return small_body;
    }
}

Response respond(WebContext& web, Request& request) {
    read_json_body(request);
    unpack_previewed_file(request);
    RequestContext context(web, request);
    Response response = answer(context);
    if (context.is_api()) {
        add_warnings_and_changes(context, response);
    } else if (context.has("lang")) {
        response.headers.push_back(context.set_cookie("lang", context.language, std::chrono::days(365)));
    }
    ++web.responses.at(static_cast<std::size_t>(response.status) / 100);
    const auto by_default = [&](const std::string& name, const std::string& value) {
        for (const auto& header : response.headers) {
            if (header.first == name) return;
        }
        response.headers.emplace_back(name, value);
    };
    by_default("Content-Security-Policy", security_policy(context.embedders));
    by_default("Cache-Control", "no-store");
    by_default("X-Content-Type-Options", "nosniff");
    by_default("Referrer-Policy", "same-origin");
    if (web.is_secure()) by_default("Strict-Transport-Security", "max-age=31536000");
    if (response.status == Status::too_many) by_default("Retry-After", "60");
    return response;
}

}  // namespace judge::server
