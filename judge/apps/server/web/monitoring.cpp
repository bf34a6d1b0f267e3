#include <fmt/core.h>

#include "judge/apps/server/db/queue.hpp"
#include "judge/apps/server/web/handlers.hpp"

namespace judge::server {

Response health(RequestContext& context) {
    try {
        context.app.data.require_space({});
    } catch (const HttpError&) {
        return {.status = Status::unavailable, .body = "the disk is full\n"};
    }
    if (!context.app.can_dispatch)
        return {.status = Status::unavailable, .body = "the broker cannot be reached\n"};
    queue_id(context.sql);  // the database answers
    return {.body = "ok\n"};
}

Response metrics(RequestContext& context) {
    std::string text;
    using Samples = std::vector<std::pair<std::string, std::int64_t>>;
    const auto add = [&](const std::string& name, const char* help, const Samples& samples) {
        text += fmt::format("# HELP judge_{0} {1}\n# TYPE judge_{0} {2}\n", name, help,
                            name.ends_with("_total") ? "counter" : "gauge");
        for (const auto& [labels, value] : samples)
            text += fmt::format("judge_{}{} {}\n", name, labels, value);
    };
    const QueueStatistics queue = statistics_of(context.sql, context.at);
    Samples responses;
    for (std::size_t kind = 2; kind < context.web.responses.size(); ++kind)
        responses.emplace_back(fmt::format("{{status=\"{}xx\"}}", kind), context.web.responses[kind].load());
    Samples results;
    for (const auto& [verdict, count] : queue.by_verdict)
        results.emplace_back("{verdict=\"" + verdict + "\"}", count);

    add("http_responses_total", "Responses since the server started.", responses);
    add("submissions", "Attempts that are stored.", {{"", queue.attempts}});
    add("results", "Attempts by their verdict.", results);
    add("jobs", "Jobs by their state.",
        {{"{state=\"waiting\"}", queue.waiting}, {"{state=\"running\"}", queue.running}});
    add("oldest_unjudged_seconds", "The age of the oldest submission that has no result.",
        {{"", queue.age_in_seconds}});
    add("disk_free_bytes", "Room on the data folder's disk.", {{"", context.app.data.free_space().count}});
    add("dispatching", "0 while the broker cannot be reached.", {{"", context.app.can_dispatch ? 1 : 0}});
    return {.type = "text/plain; version=0.0.4; charset=utf-8", .body = text};
}

}  // namespace judge::server
