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
    if (is_known) throw Refusal(Status::method_not_allowed, "This address does not take that method.");
    refuse_as_missing();
}

Response refusal_page(Visit& visit, const Refusal& refusal) {
    const std::string& path = visit.request.path;
    if (visit.is_api() || path.starts_with("/worker/") || path == "/metrics") {
        Response response = facts_json({{"error", refusal.what()}});
        response.status = refusal.status();
        if (refusal.status() == Status::unauthorized)
            response.headers.emplace_back("WWW-Authenticate", "Bearer");
        return response;
    }
    if (refusal.status() == Status::unauthorized && visit.request.method != "POST")
        return done(visit, path == "/" ? "/sign-in" : "/sign-in?next=" + percent_encoded(path));
    visit.error = refusal.what();
    visit.posting.reset();
    if (refusal.status() == Status::unauthorized && visit.has("source")) {
        Response response = sign_in_page(visit);
        response.status = refusal.status();
        return response;
    }
    const Screen screen(visit, "refused.html", visit.say("That did not work"));
    keep_code(visit, screen.fields());
    if (visit.request.method == "POST") screen.fields().set_optional("COMMENT", visit.raw("text"));
    return screen.respond(refusal.status());
}

Response handle(Visit& visit, const Route& route) {
    try {
        try {
            if (visit.request.defect) throw Refusal(*visit.request.defect);
            if (route.method != "GET" && route.access != Access::anyone) require_form_token(visit);
            if (visit.is_api() && route.fields != any_fields) note_unknown_fields(visit, route.fields);
            return route.handler(visit);
        } catch (const Mistake& mistake) {
            throw Refusal(Status::bad_request, mistake.what());
        }
    } catch (const Refusal& refusal) {
        if (route.form == nullptr) throw;
        visit.error = refusal.what();
        Response response = route.form(visit);
        if (response.status == Status::ok) response.status = refusal.status();
        return response;
    }
}

Response answer(Visit& visit) {
    const Request& request = visit.request;
    try {
        const auto [route, steps] = route_for(request);
        // A page is read from one state of the records.
        std::optional<Sql::Transaction> snapshot;
        if (route.method == "GET") snapshot.emplace(visit.sql, "BEGIN");
        admit(visit, route.access);
        if (route.method != "GET") require_own_origin(visit);
        for (const auto& [name, text] : steps) resolve(visit, name, text);
        return handle(visit, route);
    } catch (const Refusal& refusal) {
        return refusal_page(visit, refusal);
    } catch (const std::exception& error) {
        tell_operator(request.method + " " + (request.path.starts_with("/link/") ? "/link" : request.path) +
                      ": " + error.what());
        return refusal_page(visit,
                            {Status::internal_error, "The server failed. Keep your work and try again."});
    }
}

}  // namespace

Bytes body_limit_for(Site& site, const Request& request) {
    Visit visit(site, request);
    try {
        const Route& route = route_for(request).first;
        admit(visit, route.access);
        return route.body_limit;
    } catch (const Refusal&) {
        return small_body;
    }
}

Response respond(Site& site, Request& request) {
    read_json_body(request);
    unpack_previewed_file(request);
    Visit visit(site, request);
    Response response = answer(visit);
    if (visit.is_api()) {
        add_remarks(visit, response);
    } else if (visit.has("lang")) {
        response.headers.push_back(visit.set_cookie("lang", visit.language, std::chrono::days(365)));
    }
    ++site.responses.at(static_cast<std::size_t>(response.status) / 100);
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
    if (site.is_secure()) by_default("Strict-Transport-Security", "max-age=31536000");
    if (response.status == Status::too_many) by_default("Retry-After", "60");
    return response;
}

}  // namespace judge::server
