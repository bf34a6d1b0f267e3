#include "judge/classroom/moment.hpp"

#include <date/tz.h>

#include "judge/base/pattern.hpp"
#include "judge/base/printable.hpp"
#include "judge/base/text.hpp"

namespace judge::classroom {
namespace {

using namespace std::chrono_literals;

int number(std::string_view digits) { return digits.empty() ? 0 : std::stoi(std::string(digits)); }

/// Removes the date from the start of `text`.
date::year_month_day take_date(std::string_view& text) {
    static const Pattern year_first(
        R"(\A(\d{4})\s*[-/.년]\s*(\d\d?)\s*[-/.월]\s*(\d\d?)(?:\.|일)?(?:\s*\(?[월화수목금토일](?:요일)?\)?)?)");
    static const Pattern in_words(
        R"(\A(?:[A-Za-z]+day,\s*)?(?:(\d\d?)[ -])?([A-Za-z]{3})[a-z]*\.?[ -](?:(\d\d?),?\s)?(\d{4}))");
    if (const auto match = year_first.find(text)) {
        text.remove_prefix(match->front().size());
        return date::year(number(match->at(1))) / number(match->at(2)) / number(match->at(3));
    }
    const auto match = in_words.find(text);
    if (!match)
        throw std::invalid_argument(
            "the date is missing, or its day and month could be either way round; put the year first");
    const std::size_t month =
        std::string_view("jan feb mar apr may jun jul aug sep oct nov dec").find(lower_case(match->at(2)));
    text.remove_prefix(match->front().size());
    return date::year(number(match->at(4))) / (month == text.npos ? 0 : static_cast<int>(month) / 4 + 1) /
           (number(match->at(1)) + number(match->at(3)));
}

std::chrono::sys_seconds in_zone(date::local_seconds local, const std::string& zone) {
    static const Pattern offset(R"(\A(?:Z|UTC|GMT)?(?:\s*([-+])(\d\d?):?(\d\d)?)?\z)", true);
    if (const auto match = offset.find(zone)) {
        const auto ahead =
            (1h * number(match->at(2)) + 1min * number(match->at(3))) * (match->at(1) == "-" ? -1 : 1);
        return std::chrono::sys_seconds(local.time_since_epoch() - ahead);
    }
    try {
        // Of the abbreviations only KST is safe: CST and IST each stand for several zones.
        if (zone != "KST" && !contains(zone, "/")) throw std::runtime_error(zone);
        return date::locate_zone(zone == "KST" ? "Asia/Seoul" : zone)->to_sys(local);
    } catch (const date::ambiguous_local_time&) {
        throw std::invalid_argument(
            "a clock change makes that time happen twice; give an offset such as -05:00");
    } catch (const date::nonexistent_local_time&) {
        throw std::invalid_argument("a clock change skips that time");
    } catch (const std::runtime_error&) {
        throw std::invalid_argument("there is no time zone " + in_quotes(zone) +
                                    "; use a name like Asia/Seoul, or an offset like +09:00");
    }
}

}  // namespace

Moment parse_moment(std::string_view text, const std::string& zone) {
    static const Pattern clock(
        R"(\A[\s,T]*(?:at\s)?(오전|오후|[AP]M)?\s*(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?\s*([AP]M\b)?\s*\(?([^()]*)\)?\z)",
        true);
    std::string_view rest = trim(text);
    const date::year_month_day day = take_date(rest);
    const auto match = clock.find(rest);
    if (!match) throw std::invalid_argument("the time of day is missing; write it like 23:59");
    const std::string half = lower_case(match->at(1)) + lower_case(match->at(5));
    const int written_hour = number(match->at(2));
    const int hour =
        half.empty() ? written_hour : written_hour % 12 + (half == "pm" || half == "오후" ? 12 : 0);
    const auto since_midnight = 1h * hour + 1min * number(match->at(3)) + 1s * number(match->at(4));
    if (!day.ok() || since_midnight > 24h || number(match->at(3)) > 59 || number(match->at(4)) > 60 ||
        (!half.empty() && written_hour > 12)) {
        throw std::invalid_argument("there is no such date or time");
    }
    const std::string named = match->at(6).empty() ? zone : std::string(trim(match->at(6)));
    return {in_zone(date::local_days(day) + since_midnight, named), !named.empty(), !match->at(4).empty(),
            std::string(trim(text))};
}

std::string moment_text(std::chrono::sys_seconds time, const std::string& zone) {
    if (contains(zone, "/")) {
        const date::time_zone* place = date::locate_zone(zone);
        const date::local_seconds local = place->to_local(time);
        if (place->get_info(local).result == date::local_info::unique) return date::format("%F %T", local);
    }
    return date::format("%F %T UTC", time);
}

}  // namespace judge::classroom
