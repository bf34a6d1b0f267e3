#pragma once

#include <map>
#include <optional>
#include <vector>

#include "judge/apps/server/basics.hpp"
#include "judge/common/base/text.hpp"
#include "judge/common/os/fd.hpp"

namespace judge::server {

/// A field of a form or query, or an uploaded file.
struct Part {
    std::string field;
    std::string bytes;
    /// Empty unless it is a file.
    std::string file_name;
};

struct Request {
    std::string method;
    /// Decoded, and without the query.
    std::string path;
    /// The address at the other end of the connection.
    std::string peer;
    /// By their names in lower case.
    std::map<std::string, std::string> headers;
    std::map<std::string, std::string> cookies;
    /// Those of the query, then those of a form.
    std::vector<Part> parts;
    /// Empty for a form.
    std::string body;
    /// Why the body was dropped, if it was.
    std::optional<HttpError> body_error;
    /// When its last byte was read.
    Instant completed;

    // Each of these is empty if there is no such thing.
    std::string header(const std::string& name) const {
        return headers.contains(name) ? headers.at(name) : "";
    }
    std::string cookie(const std::string& name) const {
        return cookies.contains(name) ? cookies.at(name) : "";
    }
    /// The last one of that name.
    const Part* part(std::string_view field) const {
        const Part* found = nullptr;
        for (const Part& one : parts) found = one.field == field ? &one : found;
        return found;
    }
};

struct Response {
    Status status = Status::ok;
    std::string type = "text/plain; charset=utf-8";
    std::string body;
    std::vector<std::pair<std::string, std::string>> headers;
    /// Sent in place of the body.
    os::Fd file;
};

/// Fit for a path segment, a query or a header.
std::string percent_encoded(std::string_view text);
std::string percent_decoded(std::string text);
std::string base64(std::string_view bytes);

}  // namespace judge::server
