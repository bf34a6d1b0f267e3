#pragma once

#include "judge/apps/server/web/visit.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/course/classroom/moment.hpp"

namespace judge::server {

/// The time in a field; empty if that is. Throws a Refusal if it has no zone and `zone` is empty, or if a
/// clock change makes it ambiguous.
inline std::optional<classroom::Moment> time_in(const Visit& visit, const std::string& field,
                                                const std::string& zone) {
    const std::string text = visit.field(field);
    if (text.empty()) return std::nullopt;
    try {
        if (const classroom::Moment moment = classroom::parse_moment(text, zone); moment.has_zone)
            return moment;
        throw std::invalid_argument(
            "it has no time zone; add one like Asia/Seoul, or set one for the assignment");
    } catch (const std::invalid_argument& error) {
        throw Refusal(Status::bad_request,
                      "'" + field + "' cannot be " + in_quotes(text) + ": " + error.what() + ".");
    }
}

}  // namespace judge::server
