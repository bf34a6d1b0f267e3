#include "judge/apps/server/db/codec.hpp"
#include "judge/apps/server/db/queue.hpp"
#include "judge/apps/server/web/handlers.hpp"

namespace judge::server {

// A private protocol between a server and workers of the same version.
namespace {

JobId job_of(const RequestContext& context) { return JobId{parse_integer(context.step).value_or(0)}; }

}  // namespace

Response queue_name(RequestContext& context) { return {.body = queue_id(context.sql)}; }

Response uploaded_file(RequestContext& context) {
    os::Fd file = context.web.app.course.open(context.step);
    if (!file) throw_not_found();
    return {.type = "application/octet-stream", .file = std::move(file)};
}

Response start_remote_job(RequestContext& context) {
    std::optional<Job> job;
    context.write([&](Sql& sql) { job = start_job(sql, context.assignments(), job_of(context)); });
    if (!job) throw HttpError(Status::gone, "This job has been finished or replaced.");
    return {.type = "application/cbor", .body = encode(*job)};
}

Response note_remote_progress(RequestContext& context) {
    context.web.app.note_progress(job_of(context),
                                  Progress{static_cast<std::size_t>(context.count("done")),
                                           static_cast<std::size_t>(context.count("total"))});
    return {};
}

Response take_remote_result(RequestContext& context) {
    JobResult job_result;
    try {
        job_result = decode<JobResult>(context.request.body);
    } catch (const HostError& error) {
        throw HttpError(Status::bad_request, error.what());
    }
    bool is_settled = false;
    context.write(
        [&](Sql& sql) { is_settled = finish_job(sql, context.assignments(), job_of(context), job_result); });
    context.web.app.note_progress(job_of(context), std::nullopt);
    return {is_settled ? Status::ok : Status::conflict};
}

}  // namespace judge::server
