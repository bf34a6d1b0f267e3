#include "judge/apps/server/web/api.hpp"
#include "judge/apps/server/web/api_remarks.hpp"
#include "judge/apps/server/web/editor.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/apps/server/web/preview.hpp"
#include "judge/apps/server/web/routes.hpp"

namespace judge::server {
namespace {

using Steps = std::vector<std::pair<std::string_view, std::string>>;

std::optional<Steps> match(std::string_view pattern, std::string_view path) {
    const auto wanted = split(pattern, '/');
    const auto given = split(path, '/');
    if (wanted.size() != given.size()) return std::nullopt;
    Steps steps;
    for (std::size_t index = 0; index < wanted.size(); ++index) {
        if (wanted[index].starts_with('{')) {
            steps.emplace_back(wanted[index].substr(1, wanted[index].size() - 2), given[index]);
        } else if (wanted[index] != given[index]) {
            return std::nullopt;
        }
    }
    return steps;
}

std::pair<const Route&, Steps> route_for(const Request& request) {
    bool is_known = false;
    for (const Route& route : routes()) {
        const auto steps = match(route.pattern, request.path);
        if (steps && route.method == (request.method == "HEAD" ? "GET" : request.method))
            return {route, *steps};
        is_known = is_known || steps;
    }
    if (is_known) throw HttpError(Status::method_not_allowed, tr("This address does not take that method."));
    throw_not_found();
}

Response error_page(RequestContext& context, const HttpError& refusal) {
    const std::string& path = context.request.path;
    if (context.is_api() || path.starts_with("/worker/") || path == "/metrics") {
        Response response = fields_json({{"error", refusal.what()}});
        response.status = refusal.status();
        if (refusal.status() == Status::unauthorized)
            response.headers.emplace_back("WWW-Authenticate", "Bearer");
        return response;
    }
    if (refusal.status() == Status::unauthorized && context.request.method != "POST")
        return done(context, path == "/" ? "/sign-in" : "/sign-in?next=" + percent_encoded(path));
    context.error = refusal.message();
    context.assignment.reset();
    if (refusal.status() == Status::unauthorized && context.has("source")) {
        Response response = sign_in_page(context);
        response.status = refusal.status();
        return response;
    }
    const HtmlView view(context, "error.html", context.translate("That did not work"));
    keep_code(context, view.fields());
    if (context.request.method == "POST") view.fields().set_optional("COMMENT", context.raw("text"));
    return view.respond(refusal.status());
}

Response handle(RequestContext& context, const Route& route) {
    try {
        try {
            if (context.request.defect) throw HttpError(*context.request.defect);
            if (route.method != "GET" && route.access != Requirement(Access::anyone))
                require_form_token(context);
            if (context.is_api() && route.fields != any_fields) note_unknown_fields(context, route.fields);
            return route.handler(context);
        } catch (const UserError& user_error) {
            throw HttpError(Status::bad_request, user_error.what());
        }
    } catch (const HttpError& refusal) {
        if (route.form == nullptr) throw;
        context.error = refusal.message();
        Response response = route.form(context);
        if (response.status == Status::ok) response.status = refusal.status();
        return response;
    }
}

Response answer(RequestContext& context) {
    const Request& request = context.request;
    try {
        const auto [route, steps] = route_for(request);
        // A page is read from one state of the records.
        std::optional<Sql::Transaction> snapshot;
        if (route.method == "GET") snapshot.emplace(context.sql);
        authorize(context, route.access);
        if (route.method != "GET") require_own_origin(context);
        for (const auto& [name, text] : steps) resolve(context, name, text);
        return handle(context, route);
    } catch (const HttpError& refusal) {
        return error_page(context, refusal);
    } catch (const std::exception& error) {
        log_for_operator(request.method + " " +
                         (request.path.starts_with("/link/") ? "/link" : request.path) + ": " + error.what());
        return error_page(context,
                          {Status::internal_error, tr("The server failed. Keep your work and try again.")});
    }
}

}  // namespace

Bytes body_limit_for(WebContext& web, const Request& request) {
    RequestContext context(web, request);
    try {
        const Route& route = route_for(request).first;
        authorize(context, route.access);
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
        add_remarks(context, response);
    } else if (context.has("lang")) {
        response.headers.push_back(context.set_cookie("lang", context.language, std::chrono::days(365)));
    }
    ++web.responses.at(static_cast<std::size_t>(response.status) / 100);
    const auto by_default = [&](const std::string& name, const char* value) {
        for (const auto& header : response.headers) {
            if (header.first == name) return;
        }
        response.headers.emplace_back(name, value);
    };
    by_default("Content-Security-Policy",
               "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' "
               "data:; connect-src 'self'; "
               "form-action 'self'; base-uri 'none'; frame-ancestors 'none'");
    by_default("Cache-Control", "no-store");
    by_default("X-Content-Type-Options", "nosniff");
    by_default("Referrer-Policy", "same-origin");
    if (web.is_secure()) by_default("Strict-Transport-Security", "max-age=31536000");
    if (response.status == Status::too_many) by_default("Retry-After", "60");
    return response;
}

}  // namespace judge::server
