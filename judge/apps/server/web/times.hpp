#pragma once

#include "judge/apps/server/web/request_context.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/course/classroom/date_time.hpp"

namespace judge::server {

/// The time in a field; empty if that is. Throws an HttpError if it has no zone and `zone` is empty, or if a
/// clock change makes it ambiguous.
inline std::optional<classroom::DateTime> time_in(const RequestContext& context, const std::string& field,
                                                  const std::string& zone) {
    const std::string text = context.field(field);
    if (text.empty()) return std::nullopt;
    try {
        if (const classroom::DateTime date_time = classroom::parse_date_time(text, zone); date_time.has_zone)
            return date_time;
        throw std::invalid_argument(
            "it has no time zone; add one like Asia/Seoul, or set one for the assignment");
    } catch (const std::invalid_argument& error) {
        throw HttpError(Status::bad_request,
                        "'" + field + "' cannot be " + in_quotes(text) + ": " + error.what() + ".");
    }
}

}  // namespace judge::server
