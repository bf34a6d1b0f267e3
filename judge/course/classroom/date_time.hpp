#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

namespace judge::classroom {

/// A date and time, as somebody wrote it.
struct DateTime {
    /// With no zone, this is the clock's reading as if it were UTC.
    std::chrono::sys_seconds utc;
    bool has_zone = false;
    bool has_seconds = false;
    std::string text;
};

/// "Due at 23:59" takes in that whole minute.
inline std::chrono::sys_seconds last_second(const DateTime& deadline) {
    return deadline.utc + std::chrono::seconds(deadline.has_seconds ? 0 : 59);
}

/// The ways to read a date that is three numbers, like `3/4/27`.
enum class DateOrder { day_first, month_first, year_first };
using DateOrders = std::vector<DateOrder>;
inline const DateOrders any_date_order{DateOrder::day_first, DateOrder::month_first, DateOrder::year_first};

/// Reads `2027-03-14 23:59 Asia/Seoul`, ISO 8601, `2027. 3. 14. 오후 11:59`, `Sun, 14 Mar 2027 11:59 PM` and
/// the like. `zone`, which may be empty, is for a text that names none. Throws std::invalid_argument with the
/// reason, also if the `orders` give different dates or a clock change skips or repeats the time.
DateTime parse_date_time(std::string_view text, const std::string& zone = "",
                         const DateOrders& orders = any_date_order);

/// The orders in which all of one column's dates exist: `3/15/2027` settles `3/4/2027`. Empty if they
/// contradict each other.
DateOrders common_date_orders(const std::vector<std::string>& texts);

bool is_time_zone(const std::string& name);

/// The zone that the time's text names, or else `otherwise`.
std::string zone_of(const DateTime& time, const std::string& otherwise);

/// What a clock in the zone reads at that time, as if it were UTC.
std::chrono::sys_seconds wall_clock(std::chrono::sys_seconds time, const std::string& zone);

/// What `parse_date_time` reads back with the same zone: local time where that is clear, and otherwise UTC.
std::string format_date_time(std::chrono::sys_seconds time, const std::string& zone);

}  // namespace judge::classroom
