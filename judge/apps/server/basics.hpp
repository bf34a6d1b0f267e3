#pragma once

#include <chrono>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <type_traits>

#include "judge/common/base/user_message.hpp"

namespace judge::server {

// Ids are never used twice, and 0 stands for none.
enum class UserId : std::int64_t {};
enum class CourseId : std::int64_t {};
enum class AssignmentId : std::int64_t {};
enum class RevisionId : std::int64_t {};
enum class SubmissionId : std::int64_t {};
enum class JobId : std::int64_t {};
enum class CommentId : std::int64_t {};
enum class RubricItemId : std::int64_t {};
enum class AppealId : std::int64_t {};
enum class TeamId : std::int64_t {};
enum class ProviderId : std::int64_t {};
enum class LmsLinkId : std::int64_t {};

/// The one that the routes without a course act on.
inline constexpr CourseId first_course{1};

template <class Id>
requires std::is_enum_v<Id>
constexpr std::int64_t number_of(Id id) { return static_cast<std::int64_t>(id); }

template <class Id>
std::string id_text(Id id) {
    return std::to_string(number_of(id));
}

using Instant = std::chrono::sys_seconds;

inline Instant now() { return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()); }

/// "2027-03-14T14:59:59Z".
std::string iso_text(Instant instant);

enum class Status : unsigned {
    ok = 200,
    created = 201,
    see_other = 303,
    not_modified = 304,
    temporary_redirect = 307,
    bad_request = 400,
    unauthorized = 401,
    forbidden = 403,
    not_found = 404,
    method_not_allowed = 405,
    conflict = 409,
    gone = 410,
    too_large = 413,
    too_many = 429,
    internal_error = 500,
    bad_gateway = 502,
    unavailable = 503,
    insufficient_storage = 507,
};

/// A request is rejected. The message is for the client.
class HttpError : public std::runtime_error {
public:
    HttpError(Status status, const UserMessage& message)
        : std::runtime_error(message.english()), status_(status), message_(message) {}
    /// In English alone, for what only staff and scripts can meet.
    HttpError(Status status, const char* message) : HttpError(status, std::string(message)) {}
    const UserMessage& message() const { return message_; }
    Status status() const { return status_; }

private:
    Status status_;
    UserMessage message_;
};

template <Status Code>
struct HttpErrorOf : HttpError {
    explicit HttpErrorOf(const auto& message) : HttpError(Code, message) {}
};
using BadRequest = HttpErrorOf<Status::bad_request>;
using Forbidden = HttpErrorOf<Status::forbidden>;
using Conflict = HttpErrorOf<Status::conflict>;

[[noreturn]] inline void throw_not_found() {
    throw HttpError(Status::not_found, tr("There is nothing here."));
}

/// One line on standard error, with the time, for whoever runs the server.
void log_for_operator(const std::string& line);

}  // namespace judge::server
