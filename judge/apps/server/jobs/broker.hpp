#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "judge/apps/server/basics.hpp"
#include "judge/common/base/units.hpp"

namespace judge::server {

/// A connection to the course's JetStream work queue, whose messages are the ids of jobs. For one thread at a
/// time. Methods throw HostError; after that, connect anew.
class Broker {
public:
    Broker(const std::string& url, const std::string& course);
    ~Broker();

    // For the server.

    /// Makes any missing stream and consumer, and listens for messages that run out of deliveries.
    void set_up(Duration worker_timeout, int max_deliveries);
    struct Backlog {
        std::uint64_t undelivered = 0;
        std::uint64_t unacknowledged = 0;
        std::uint64_t idle_workers = 0;
        /// The highest sequence number that has gone to a worker.
        std::uint64_t delivered = 0;
    };
    Backlog backlog();
    /// Returns its sequence number. Sending the same job in the same round again adds nothing.
    std::uint64_t publish(JobId job, std::int64_t round);
    /// Empty if the stream no longer has that message.
    std::optional<JobId> job_at(std::uint64_t sequence);
    /// Those that have run out of deliveries since the last call.
    std::vector<std::uint64_t> exhausted();
    void drop(std::uint64_t sequence);

    // For a worker.

    /// Empty if none came within a few seconds.
    std::optional<JobId> pull();
    enum class Ack { working, done, failed };
    /// About the last job pulled. It does not throw: a lost ack costs only a further delivery.
    void acknowledge(Ack ack);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace judge::server
