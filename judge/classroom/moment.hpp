#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace judge::classroom {

/// A date and time, as somebody wrote it.
struct Moment {
    /// With no zone, this is the clock's reading as if it were UTC.
    std::chrono::sys_seconds utc;
    bool has_zone = false;
    bool has_seconds = false;
    std::string text;
};

/// Reads `2027-03-14 23:59 Asia/Seoul`, ISO 8601, `2027. 3. 14. 오후 11:59`, `14 March 2027, 11:59 PM` and
/// the like. `zone`, which may be empty, is for a text that names none. Throws std::invalid_argument, saying
/// what is wrong: also for `3/4/2027`, and for a time that a clock change skips or repeats.
Moment parse_moment(std::string_view text, const std::string& zone = "");

/// What `parse_moment` reads back with the same zone: local time where that is clear, and otherwise UTC.
std::string moment_text(std::chrono::sys_seconds time, const std::string& zone);

}  // namespace judge::classroom
