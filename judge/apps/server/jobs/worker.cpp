#include "judge/apps/server/jobs/worker.hpp"

#include <fmt/core.h>

#include <future>
#include <thread>

#include "judge/apps/server/db/codec.hpp"
#include "judge/apps/server/http/client.hpp"
#include "judge/apps/server/jobs/broker.hpp"
#include "judge/apps/server/jobs/run_job.hpp"
#include "judge/common/base/bundled.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"

namespace judge::server {
namespace {

constexpr Duration heartbeat = 500ms;

Client client_for(const WorkerOptions& options) {
    Client client(options.server_url);
    client.headers = {"Authorization: Bearer " + options.token,
                      "Judge-Version: " + std::string(judge_version())};
    return client;
}

/// Repeats until the server answers. The job is kept meanwhile, so a server's restart costs it no try.
Status retry(
    const std::function<Status()>& request, const std::function<void()>& while_waiting = [] {}) {
    for (bool has_logged = false;; has_logged = true) {
        std::string cause;
        try {
            const Status status = request();
            if (status < Status::internal_error) return status;
            cause = "the server answers " + id_text(status);
        } catch (const Unreachable& error) {
            cause = error.what();
        }
        if (!has_logged) log_for_operator(cause + "; trying again");
        while_waiting();
        std::this_thread::sleep_for(heartbeat);
    }
}

os::Fd fetch(const WorkerOptions& options, exec::Executor& executor, const std::string& digest) {
    const Digest key = key_of("uploaded", digest);
    if (const auto kept = executor.load_blob(key)) return kept->open();
    Client client = client_for(options);
    os::Fd file;
    const Status status = retry(
        [&] { return client.download("/worker/v1/files/" + digest, file = executor.store().spool_file()); });
    const store::Blob blob = executor.store().take(file);
    if (status != Status::ok || blob.digest().hex() != digest)
        throw HostError("the server did not give the file " + digest);
    executor.save_blob(key, blob);
    return blob.open();
}

/// Takes one job at a time.
class Slot {
public:
    Slot(const WorkerOptions& options, AssignmentCache& cache)
        : options_(options), cache_(cache), client_(client_for(options)) {}

    [[noreturn]] void serve() {
        for (std::string told;; std::this_thread::sleep_for(1s)) {
            try {
                broker_.emplace(options_.nats_url, call("/worker/v1/queue", nullptr).body);
                for (;; told.clear()) {
                    const auto job = broker_->pull();
                    if (!job) continue;
                    broker_->acknowledge(handle(*job) ? Broker::Ack::done : Broker::Ack::failed);
                    backoff_.wait();
                }
            } catch (const HostError& error) {
                broker_.reset();
                if (std::exchange(told, error.what()) != error.what())
                    log_for_operator(told + "; trying again");
            }
        }
    }

private:
    Response call(const std::string& path, const std::string* body) {
        Response response;
        const auto send = [&] {
            response = body != nullptr ? client_.post(path, "application/cbor", *body) : client_.get(path);
            return response.status;
        };
        retry(send, [&] {
            if (body != nullptr) broker_->acknowledge(Broker::Ack::working);
        });
        const bool is_understood = response.status == Status::ok ||
                                   (body != nullptr && response.status > Status::method_not_allowed);
        if (is_understood) return response;
        static const Regex error(R"x("error": "(.*)")x");
        const auto words = error.find(response.body);
        throw UserError({},
                        "the server refuses this worker: " + excerpt(words ? words->at(1) : response.body, 3),
                        "check --server and the token, and run the server's version of judge");
    }

    /// False if it has to be delivered again.
    bool handle(JobId id) {
        const std::string path = "/worker/v1/jobs/" + id_text(id);
        const std::string nothing;
        const Response started = call(path + "/start", &nothing);
        if (started.status != Status::ok) return started.status == Status::gone;

        std::atomic<std::size_t> done = 0;
        std::atomic<std::size_t> total = 0;
        auto running = std::async(std::launch::async, [&, job = decode<Job>(started.body)] {
            return run_job(cache_, job, [&](Progress progress) {
                total = progress.total;
                done = progress.done;
            });
        });
        for (std::size_t told = 0; running.wait_for(heartbeat) != std::future_status::ready;) {
            broker_->acknowledge(Broker::Ack::working);
            if (const std::size_t count = done; std::exchange(told, count) != count)
                call(fmt::format("{}/progress?done={}&total={}", path, count, total.load()), &nothing);
        }
        const JobResult finished = running.get();
        backoff_.note(finished);
        const std::string body = encode(finished);
        return call(path + "/result", &body).status == Status::ok;
    }

    const WorkerOptions& options_;
    AssignmentCache& cache_;
    Client client_;
    std::optional<Broker> broker_;
    Backoff backoff_;
};

}  // namespace

void work(const WorkerOptions& options, toolchain::Toolchain& toolchain) {
    AssignmentCache cache(
        toolchain, [&](const std::string& digest) { return fetch(options, toolchain.executor(), digest); });
    const auto serve = [&] {
        try {
            Slot(options, cache).serve();
        } catch (const UserError& error) {
            // Without unwinding, since the other slots are in mid-job. The sandbox cleans up by itself.
            static std::mutex first;
            first.lock();
            std::fprintf(stderr, "%s\n", error.what());
            std::_Exit(2);
        }
    };
    std::vector<std::jthread> slots(toolchain.executor().jobs());
    for (std::jthread& slot : slots) slot = std::jthread(serve);
}

}  // namespace judge::server
