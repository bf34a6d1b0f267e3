#pragma once

#include <memory>

#include "judge/apps/server/http/message.hpp"
#include "judge/common/base/errors.hpp"

namespace judge::server {

/// No answer came.
class Unreachable : public HostError {
public:
    using HostError::HostError;
};

/// Talks to one server, over a connection that it keeps. For one thread at a time. It follows no redirect.
class Client {
public:
    explicit Client(std::string url);

    /// Sent with every request, as "Name: value".
    Strings headers;

    struct Limits {
        std::chrono::seconds time;
        Bytes body;
    };
    /// For each answer. Without them, it only has to keep coming.
    std::optional<Limits> limits;

    // These throw Unreachable. The names of the response's headers are in lower case.
    Response get(const std::string& path) { return send(path, nullptr, {}, nullptr); }
    Response post(const std::string& path, const std::string& type, const std::string& body) {
        return send(path, &body, {"Content-Type: " + type}, nullptr);
    }
    /// The body goes to `file`.
    Status download(const std::string& path, const os::Fd& file) {
        return send(path, nullptr, {}, &file).status;
    }

private:
    Response send(const std::string& path, const std::string* body, Strings more_headers, const os::Fd* file);

    std::string url_;
    std::shared_ptr<void> curl_;
};

}  // namespace judge::server
