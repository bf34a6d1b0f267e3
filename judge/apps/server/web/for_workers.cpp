#include "judge/apps/server/db/codec.hpp"
#include "judge/apps/server/db/queue.hpp"
#include "judge/apps/server/web/handlers.hpp"

namespace judge::server {

// A private protocol between a server and workers of the same version.
namespace {

JobId job_of(const Visit& visit) { return JobId{parse_integer(visit.step).value_or(0)}; }

}  // namespace

Response queue_name(Visit& visit) { return {.body = visit.sql.value("SELECT id FROM course").text()}; }

Response uploaded_file(Visit& visit) {
    os::Fd file = visit.site.backstage.course.open(visit.step);
    if (!file) refuse_as_missing();
    return {.type = "application/octet-stream", .file = std::move(file)};
}

Response start_remote_job(Visit& visit) {
    std::optional<Job> job;
    visit.write([&](Sql& sql) { job = start_job(sql, visit.postings(), job_of(visit)); });
    if (!job) throw Refusal(Status::gone, "This job has been finished or replaced.");
    return {.type = "application/cbor", .body = encode(*job)};
}

Response note_remote_progress(Visit& visit) {
    visit.site.backstage.note_progress(job_of(visit),
                                       Progress{static_cast<std::size_t>(visit.count("done")),
                                                static_cast<std::size_t>(visit.count("total"))});
    return {};
}

Response take_remote_result(Visit& visit) {
    Judged judged;
    try {
        judged = decode<Judged>(visit.request.body);
    } catch (const HostError& error) {
        throw Refusal(Status::bad_request, error.what());
    }
    bool is_settled = false;
    visit.write([&](Sql& sql) { is_settled = finish_job(sql, visit.postings(), job_of(visit), judged); });
    visit.site.backstage.note_progress(job_of(visit), std::nullopt);
    return {is_settled ? Status::ok : Status::conflict};
}

}  // namespace judge::server
