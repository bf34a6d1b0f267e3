#include "judge/course/classroom/date_time.hpp"

#include <date/tz.h>

#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/common/base/text.hpp"

namespace judge::classroom {
namespace {

using namespace std::chrono_literals;

int number(std::string_view digits) { return digits.empty() ? 0 : std::stoi(std::string(digits)); }

date::year year_of(std::string_view digits) {
    return date::year(number(digits) + (digits.size() == 2 ? 2000 : 0));
}

/// Replaces the first match with a space, and returns its groups. Empty if there is none.
Strings take(std::string& text, const Regex& pattern) {
    const auto match = pattern.find(text);
    if (!match) return {};
    Strings groups(match->begin(), match->end());
    text.replace(match->front().data() - text.data(), match->front().size(), " ");
    return groups;
}

/// A text cut into its parts, which mail programs, spreadsheets and git put in different orders.
struct DateParts {
    explicit DateParts(std::string_view whole) {
        static const Regex clock_form(
            R"((?:(?<=\d)T|(오전|오후|\b[AP]M)\s*|\bat\s+|(?<![\d:+-]))(\d\d?)(?::|시\s*)(\d\d?(?=분)|\d\d)분?)"
            R"((?:(?::|(?<=분)\s*)(\d\d?)초?(?:[.,]\d+)?)?\s*([AP]\.?M\b\.?|오전|오후)?)",
            true);
        static const Regex weekday(
            R"((?<![\w/])(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b\.?)"
            R"(|[월화수목금토일]요일|\([월화수목금토일]\)|(?<=\s)[월화수목금토일](?=\s))|(?<=\d)\([월화수목금토일]\))",
            true);
        static const Regex numbers_form(
            R"(\A[\s,]*(\d{1,4})\s*[-/.년]\s*(\d\d?)\s*[-/.월]\s*(\d{1,4})(?!\d)(?:\.|일)?)");
        static const Regex words_form(
            R"(\A[\s,]*(?:(\d\d?)(?:st|nd|rd|th|\.)?[ -])?([A-Za-z]{3}|\d\d?월)[a-z]*\.?[ -]+)"
            R"((?:(\d\d?)(?:st|nd|rd|th)?,?\s+(?=.*\d{4}))?([A-Z]{3}\s+)?(\d{4}|(?<=-)\d\d)(?!\d))");
        static const Regex zone_form(R"(\A[\s,]*(?:\(([^()]*)\)|([^()]*?)\s*(?:\([^()]*\))?)[\s,]*\z)");
        std::string rest = replace_all(replace_all(clip(whole, 200), "\u202F", " "), "\u00A0", " ");
        clock = take(rest, clock_form);
        take(rest, weekday);
        numbers = take(rest, numbers_form);
        if (numbers.empty()) words = take(rest, words_form);
        if (!words.empty()) rest.insert(0, words[4]);
        const auto match = zone_form.find(rest);
        zone = trim(match ? std::string(match->at(1)).append(match->at(2)) : rest);
    }

    date::year_month_day day(DateOrder order) const {
        if (numbers.empty()) {
            const std::size_t at = std::string_view("jan feb mar apr may jun jul aug sep oct nov dec")
                                       .find(lower_case(words[2]));
            const int month = is_digit(words[2][0]) ? number(words[2])
                              : at % 4 == 0         ? static_cast<int>(at) / 4 + 1
                                                    : 0;
            return year_of(words[5]) / month / (number(words[1]) + number(words[3]));
        }
        const bool is_year_first = order == DateOrder::year_first || numbers[1].size() == 4;
        const std::string& year = numbers[is_year_first ? 1 : 3];
        const std::string& outer = numbers[is_year_first ? 3 : 1];
        if ((year.size() != 2 && year.size() != 4) || outer.size() > 2) return date::year(0) / 0 / 0;
        return order == DateOrder::month_first && !is_year_first
                   ? year_of(year) / number(outer) / number(numbers[2])
                   : year_of(year) / number(numbers[2]) / number(outer);
    }

    bool has_date() const { return !numbers.empty() || !words.empty(); }

    Strings clock;
    Strings numbers;
    Strings words;
    std::string zone;
};

date::local_days day_of(const DateParts& parts, const DateOrders& orders) {
    if (!parts.has_date()) throw std::invalid_argument("the date is missing; write it like 2027-03-14");
    std::optional<date::year_month_day> day;
    for (const DateOrder order : orders) {
        const date::year_month_day reading = parts.day(order);
        if (reading.ok() && day.value_or(reading) != reading)
            throw std::invalid_argument(
                "its day and month could be either way round; write it like 2027-03-14");
        if (reading.ok()) day = reading;
    }
    if (!day) throw std::invalid_argument("there is no such date or time");
    return date::local_days(*day);
}

std::chrono::seconds time_of_day(const Strings& clock) {
    if (clock.empty()) throw std::invalid_argument("the time of day is missing; write it like 23:59");
    const std::string half = lower_case(clock[1] + clock[5]);
    const int written_hour = number(clock[2]);
    const int hour =
        half.empty() ? written_hour : written_hour % 12 + (half[0] == 'p' || half == "오후" ? 12 : 0);
    const auto since_midnight = 1h * hour + 1min * number(clock[3]) + 1s * number(clock[4]);
    if (since_midnight > 24h || number(clock[3]) > 59 || number(clock[4]) > 60 ||
        (!half.empty() && written_hour > 12))
        throw std::invalid_argument("there is no such date or time");
    return since_midnight;
}

std::optional<std::chrono::minutes> fixed_offset(const std::string& zone) {
    static const Regex offset(R"(\A(?:Z|UTC|GMT)?(?:\s*([-+])(\d\d?):?(\d\d)?)?\z)", true);
    const auto match = offset.find(zone);
    if (!match) return std::nullopt;
    return (1h * number(match->at(2)) + 1min * number(match->at(3))) * (match->at(1) == "-" ? -1 : 1);
}

/// Null if there is none. Of the abbreviations only KST is safe: CST and IST each stand for several zones.
const date::time_zone* find_zone(const std::string& zone) {
    try {
        if (zone == "KST") return date::locate_zone("Asia/Seoul");
        return contains(zone, "/") ? date::locate_zone(zone) : nullptr;
    } catch (const std::runtime_error&) {
        return nullptr;
    }
}

std::chrono::sys_seconds in_zone(date::local_seconds local, const std::string& zone) {
    if (const auto ahead = fixed_offset(zone))
        return std::chrono::sys_seconds(local.time_since_epoch() - *ahead);
    const date::time_zone* place = find_zone(zone);
    if (place == nullptr)
        throw std::invalid_argument("there is no time zone " + in_quotes(zone) +
                                    "; use a name like Asia/Seoul, or an offset like +09:00");
    try {
        return place->to_sys(local);
    } catch (const date::ambiguous_local_time&) {
        throw std::invalid_argument(
            "a clock change makes that time happen twice; give an offset such as -05:00");
    } catch (const date::nonexistent_local_time&) {
        throw std::invalid_argument("a clock change skips that time");
    }
}

}  // namespace

DateTime parse_date_time(std::string_view text, const std::string& zone, const DateOrders& orders) {
    const DateParts parts(text);
    const date::local_days day = day_of(parts, orders);
    const date::local_seconds local = day + time_of_day(parts.clock);
    const std::string& named = parts.zone.empty() ? zone : parts.zone;
    return {in_zone(local, named), !named.empty(), !parts.clock[4].empty(), std::string(trim(text))};
}

DateOrders common_date_orders(const std::vector<std::string>& texts) {
    DateOrders orders = any_date_order;
    for (const std::string& text : texts) {
        const DateParts parts(text);
        const auto fails = [&](DateOrder order) { return !parts.day(order).ok(); };
        // One that exists in no order is a fault of its own.
        if (parts.has_date() && !std::ranges::all_of(any_date_order, fails)) std::erase_if(orders, fails);
    }
    return orders;
}

bool is_time_zone(const std::string& name) {
    return !name.empty() && (fixed_offset(name) || find_zone(name) != nullptr);
}

std::string zone_of(const DateTime& time, const std::string& otherwise) {
    const std::string named = DateParts(time.text).zone;
    return named.empty() ? otherwise : named;
}

std::chrono::sys_seconds wall_clock(std::chrono::sys_seconds time, const std::string& zone) {
    const date::time_zone* place = find_zone(zone);
    return time + (place != nullptr ? place->get_info(time).offset : fixed_offset(zone).value_or(0min));
}

std::string format_date_time(std::chrono::sys_seconds time, const std::string& zone) {
    if (contains(zone, "/")) {
        const date::time_zone* place = date::locate_zone(zone);
        const date::local_seconds local = place->to_local(time);
        if (place->get_info(local).result == date::local_info::unique) return date::format("%F %T", local);
    }
    return date::format("%F %T UTC", time);
}

}  // namespace judge::classroom
