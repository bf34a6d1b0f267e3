#include "judge/common/base/units.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "judge/common/base/text.hpp"

namespace judge {
namespace {

/// Drops a leading plus sign and the underscores that stand between digits.
std::string plain_number(std::string_view text) {
    text = trim(text);
    if (text.size() > 1 && text[0] == '+' && text[1] != '-') text.remove_prefix(1);
    std::string plain;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const bool between_digits =
            i > 0 && i + 1 < text.size() && is_digit(text[i - 1]) && is_digit(text[i + 1]);
        if (text[i] != '_' || !between_digits) plain += text[i];
    }
    return plain;
}

template <class Number>
std::optional<Number> read_whole(std::string_view text) {
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return value;
}

struct Unit {
    std::string_view names;
    double scale;
};

/// The value of "NUMBER UNIT" in the smallest unit. `bare` applies to a number alone, up to `max_bare`.
std::optional<double> parse_quantity(std::string_view text, std::initializer_list<Unit> units, double bare,
                                     double max_bare) {
    text = trim(text);
    const std::size_t unit_start = std::min(text.find_first_not_of("0123456789._"), text.size());
    const auto number = parse_real(text.substr(0, unit_start));
    const std::string name = lower_case(trim(text.substr(unit_start)));
    if (!number) return std::nullopt;
    if (name.empty()) return *number <= max_bare ? std::optional(*number * bare) : std::nullopt;
    for (const Unit& unit : units) {
        if (contains(split_words(unit.names), name)) return *number * unit.scale;
    }
    return std::nullopt;
}

}  // namespace

std::optional<std::int64_t> parse_integer(std::string_view text) {
    std::string digits = plain_number(text);
    const std::size_t exponent_at = digits.find_first_of("eE");
    int exponent = 0;
    if (exponent_at != std::string::npos) {
        exponent = read_whole<int>(plain_number(digits.substr(exponent_at + 1))).value_or(-1);
        if (exponent < 0 || exponent > 18) return std::nullopt;
        digits.resize(exponent_at);
    }
    if (std::ranges::none_of(digits, is_digit)) return std::nullopt;
    if (const std::size_t point = digits.find('.'); point != std::string::npos) {
        while (digits.back() == '0') digits.pop_back();
        exponent -= static_cast<int>(digits.size() - point - 1);
        digits.erase(point, 1);
    }
    if (exponent < 0) return std::nullopt;
    return read_whole<std::int64_t>(digits.append(exponent, '0'));
}

std::optional<double> parse_real(std::string_view text) {
    const auto value = read_whole<double>(plain_number(text));
    return value && std::isfinite(*value) ? value : std::nullopt;
}

std::optional<Duration> parse_duration(std::string_view text) {
    const auto micros = parse_quantity(text,
                                       {{"ms msec millisecond milliseconds 밀리초", 1e3},
                                        {"s sec secs second seconds 초", 1e6},
                                        {"m min minute minutes 분", 6e7}},
                                       1e6, 60);
    if (!micros || *micros > 3.6e9) return std::nullopt;
    return Duration(std::llround(*micros));
}

std::optional<Bytes> parse_bytes(std::string_view text) {
    const auto count = parse_quantity(text,
                                      {{"b byte bytes", 1},
                                       {"k kb kib kilobytes", 0x1p10},
                                       {"m mb mib megabytes", 0x1p20},
                                       {"g gb gib gigabytes", 0x1p30}},
                                      0x1p20, 16384);
    if (!count || *count > 0x1p40) return std::nullopt;
    return Bytes{static_cast<std::uint64_t>(*count)};
}

std::string to_string(Duration duration) {
    const std::int64_t millis = whole_milliseconds(duration);
    if (millis < 1000) return fmt::format("{} ms", millis);
    return fmt::format("{:g} s", static_cast<double>(millis) / 1000);
}

std::string to_string(Bytes bytes) {
    if (bytes < 1_KiB) return fmt::format("{} B", bytes.count);
    const auto [shift, name] = bytes < 1_MiB   ? std::pair(10, "KiB")
                               : bytes < 1_GiB ? std::pair(20, "MiB")
                                               : std::pair(30, "GiB");
    const double tenths = std::round(std::ldexp(static_cast<double>(bytes.count), -shift) * 10);
    return fmt::format("{:g} {}", tenths / 10, name);
}

}  // namespace judge
