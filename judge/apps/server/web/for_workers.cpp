#include "judge/apps/server/db/codec.hpp"
#include "judge/apps/server/db/queue.hpp"
#include "judge/apps/server/web/handlers.hpp"

namespace judge::server {

// A private protocol between a server and workers of the same version.
namespace {

JobId job_of(const RequestContext& context) { return JobId{parse_integer(context.parameter).value_or(0)}; }

}  // namespace

Response queue_name(RequestContext& context) { return {.body = queue_id(context.sql)}; }

Response uploaded_file(RequestContext& context) {
    os::Fd file = context.app.data.open(context.parameter);
    if (!file) throw_not_found();
    return {.type = "application/octet-stream", .file = std::move(file)};
}

Response start_remote_job(RequestContext& context) {
    const auto job =
        context.write([&](Sql& sql) { return start_job(sql, context.assignments(), job_of(context)); });
    if (!job) throw HttpError(Status::gone, "This job has been finished or replaced.");
    return {.type = "application/cbor", .body = encode(*job)};
}

Response set_remote_progress(RequestContext& context) {
    const Progress progress{static_cast<std::size_t>(context.count("done")),
                            static_cast<std::size_t>(context.count("total"))};
    context.app.set_progress(job_of(context), progress);
    return {};
}

Response finish_remote_job(RequestContext& context) {
    JobResult result;
    try {
        result = decode<JobResult>(context.request.body);
    } catch (const HostError& error) {
        throw BadRequest(error.what());
    }
    const bool is_settled = context.write(
        [&](Sql& sql) { return finish_job(sql, context.assignments(), job_of(context), result); });
    context.app.set_progress(job_of(context), std::nullopt);
    return {is_settled ? Status::ok : Status::conflict};
}

}  // namespace judge::server
