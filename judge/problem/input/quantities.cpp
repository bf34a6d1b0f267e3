#include "judge/problem/input/quantities.hpp"
#include "judge/problem/input/sequences.hpp"

#include <algorithm>
#include <array>

namespace judge::input {
namespace {

using Quantities = std::span<const Quantity>;

bool is_mark(Bounds bounds) { return bounds.low == 0 && bounds.high == 100; }

/// Of days of the week, hours, letters, minutes or degrees. 0 for any other range.
std::int64_t period_of(Bounds bounds) {
    if (bounds.low != 0 && bounds.low != 1) return 0;
    constexpr std::array<std::int64_t, 6> periods{7, 12, 24, 26, 60, 360};
    const auto found = std::ranges::find(periods, Wide{bounds.high} - bounds.low + 1);
    return found != periods.end() ? *found : 0;
}

/// The first run of cyclic numbers, read as the digits of one.
struct Dial {
    std::int64_t value = 0;
    std::int64_t period = 1;
    /// Of the last digit.
    std::int64_t last_period = 1;
    /// The index of the number after them.
    std::size_t end = 0;
};

Dial dial_in(Quantities numbers) {
    Dial dial;
    for (; dial.end < numbers.size() && dial.period < 100'000; ++dial.end) {
        const Quantity& one = numbers[dial.end];
        const std::int64_t period = one.decimals == 0 ? period_of(one.bounds) : 0;
        // A second time of day starts with its hour.
        if (dial.period > 1 && (period == 0 || period < dial.last_period)) break;
        if (period > 0)
            dial = {dial.value * period + one.value - one.bounds.low, dial.period * period, period, dial.end};
    }
    return dial;
}

std::optional<std::int64_t> calendar_edge(kit::Random& random, Bounds bounds) {
    if (bounds.low == 1 && bounds.high == 12 && random.chance(1, 4)) return 2;
    if (bounds.low == 1 && bounds.high == 31 && random.chance(1, 2)) return random.between(28, 31);
    if (bounds.low < 0 || !bounds.has(2000) || bounds.high > 10'000 || !random.chance(1, 4))
        return std::nullopt;
    const std::int64_t year = random.between(bounds.low, bounds.high);
    return std::max(bounds.low, year - year % one_of(random, std::array{4, 100, 100, 400}));
}

std::int64_t offset_to_wrap(kit::Random& random, const Dial& dial) {
    const std::int64_t period = random.chance(1, 2) ? dial.period : dial.last_period;
    const std::int64_t exact = random.chance(1, 5) ? dial.value % period : period - dial.value % period;
    const std::int64_t beyond = random.between(0, dial.last_period - 1);
    return exact + one_of(random, std::array<std::int64_t, 8>{0, 0, 0, 1, -1, beyond, beyond, period});
}

std::int64_t mark_at_threshold(kit::Random& random, Quantities earlier) {
    if (earlier.empty() || !is_mark(earlier[0].bounds)) {
        const std::int64_t threshold = 10 * random.between(4, 9);
        return random.chance(1, 4) ? threshold - 1 : threshold;
    }
    const std::int64_t high = random.between(85, 100);
    const std::int64_t near = (earlier[0].value + 5) / 10 * 10;
    return one_of(random, std::array{near, near, near, near - 1, high, high});
}

void note_date(const Place& place, Quantities numbers) {
    std::optional<std::int64_t> year, month, day;
    for (const Quantity& number : numbers) {
        if (number.bounds.low == 1 && number.bounds.high == 12) month = number.value;
        if (number.bounds.low == 1 && number.bounds.high == 31) day = number.value;
        if (number.bounds.has(2000) && number.bounds.high <= 10'000) year = number.value;
    }
    if (!month) return;
    if (day >= 30) place.note(12, "end of month", {*month, *day == 31 || *month == 2});
    if (!year) return;
    const int leap = *year % 400 == 0 ? 3 : *year % 100 == 0 ? 2 : *year % 4 == 0 ? 1 : 0;
    place.note(12, "leap year and month", {leap, std::min<std::int64_t>(*month, 3)});
    if (month == 2 && day.value_or(29) / 2 == 14) place.note(48, "end of February", {leap, day.value_or(0)});
}

void note_wrapping(const Place& place, Quantities numbers) {
    const Dial dial = dial_in(numbers);
    if (dial.period == 1 || dial.end >= numbers.size() || period_of(numbers[dial.end].bounds) > 0) return;
    const std::int64_t offset = numbers[dial.end].value;
    if (offset <= 0 || offset > INT32_MAX) return;
    const std::int64_t total = dial.value + offset;
    const std::int64_t last_digits = dial.value % dial.last_period + offset % dial.last_period;
    if (last_digits == dial.last_period) place.note(48, "carries exactly", {offset < dial.last_period});
    if (total % dial.period == 0) place.note(64, "wraps exactly", {total == dial.period});
    if (total >= dial.period && total % dial.period < dial.last_period)
        place.note(48, "only just wraps", {last_digits > dial.last_period, total % dial.period == 0});
    place.note(16, "wraps",
               {std::min<std::int64_t>(total / dial.period, 2), last_digits >= dial.last_period});
    if (std::abs(offset - dial.value) <= 1) place.note(16, "goes back to zero", {offset - dial.value});
}

void note_marks(const Place& place, Quantities numbers) {
    std::int64_t sum = 0;
    std::int64_t count = 0;
    std::int64_t lowest = 100;
    for (const Quantity& number : numbers) {
        if (!is_mark(number.bounds) || number.decimals > 0) continue;
        std::tie(sum, count, lowest) =
            std::tuple(sum + number.value, count + 1, std::min(lowest, number.value));
    }
    if (count < 2 || lowest < 39) return;
    const std::int64_t threshold = (sum + 1) / count;
    if (threshold % 10 == 0 && threshold * count - sum <= 1 && sum <= threshold * count && threshold >= 50 &&
        threshold < 100)
        place.note(40, "mean on a threshold", {threshold, sum == threshold * count});
    if (lowest % 10 == 0 && lowest <= 60 && sum - lowest >= 80 * (count - 1))
        place.note(64, "one mark on a threshold", {lowest});
}

void note_opposite_extremes(const Place& place, Quantities numbers) {
    const int weight = numbers.size() == 2 ? 32 : 8;
    for (const Quantity& small : numbers.first(std::min<std::size_t>(numbers.size(), 4))) {
        for (const Quantity& large : numbers.first(std::min<std::size_t>(numbers.size(), 4))) {
            if (small.value == small.bounds.low && &small != &large && large.value > 0 &&
                large.value > large.bounds.high / 4)
                place.note(weight, "lowest and large", {&small - numbers.data(), &large - numbers.data()});
        }
    }
}

}  // namespace

std::optional<std::int64_t> quantity_at_edge(kit::Random& random, Bounds bounds, Quantities earlier) {
    std::optional<std::int64_t> found = calendar_edge(random, bounds);
    const Dial dial = dial_in(earlier);
    if (dial.period > 1 && dial.end == earlier.size() && period_of(bounds) == 0 && random.chance(1, 2))
        found = offset_to_wrap(random, dial);
    if (is_mark(bounds) && random.chance(earlier.empty() ? 1 : 2, 4))
        found = mark_at_threshold(random, earlier);
    return found && bounds.has(*found) ? found : std::nullopt;
}

void note_quantities(const Place& place, Quantities numbers) {
    note_date(place, numbers);
    note_wrapping(place, numbers);
    note_marks(place, numbers);
    note_opposite_extremes(place, numbers);
}

}  // namespace judge::input
