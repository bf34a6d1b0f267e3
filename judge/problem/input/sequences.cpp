#include "judge/problem/input/sequences.hpp"

#include <algorithm>
#include <array>

namespace judge::input {
namespace {

using kit::Lean;

/// The part of `bounds` within `radius` of `centre`.
Bounds around(Bounds bounds, std::int64_t centre, Wide radius) {
    return {static_cast<std::int64_t>(std::max<Wide>(bounds.low, centre - radius)),
            static_cast<std::int64_t>(std::min<Wide>(bounds.high, centre + radius))};
}

}  // namespace

Spread any_spread(kit::Random& random) {
    using enum Spread;
    constexpr std::array likely{uniform, uniform, uniform, equal,  edges,  edges,     palette,   palette,
                                palette, sparse,  sparse,  narrow, narrow, near_zero, near_zero, one_sided};
    return likely[random.index_below(likely.size())];
}

Arrangement any_arrangement(kit::Random& random) {
    const std::size_t drawn = random.index_below(10);
    return drawn < 4 ? static_cast<Arrangement>(drawn) : Arrangement::as_drawn;
}

void NumberSource::initialise(Bounds bounds) {
    const std::int64_t zero = kit::simplest(bounds.low, bounds.high);
    const std::int64_t how_many = spread_ == Spread::palette ? random_.between(2, 4) : 1;
    while (std::ssize(favourites_) < how_many)
        favourites_.push_back(random_.between(bounds.low, bounds.high, Lean::edges));
    if (spread_ == Spread::sparse && random_.chance(2, 3)) favourites_[0] = zero;
    rarity_ = random_.between(2, 16, Lean::small);
    window_ = bounds;
    if (spread_ == Spread::narrow)
        window_ = around(bounds, favourites_[0], random_.between(1, 100, Lean::small));
    if (spread_ == Spread::near_zero) window_ = around(bounds, zero, random_.between(1, 20, Lean::small));
    if (spread_ == Spread::one_sided && bounds.low < 0 && bounds.high > 0) {
        window_ = random_.chance(2, 3) ? Bounds{bounds.low, -1} : Bounds{1, bounds.high};
    }
}

std::int64_t NumberSource::next(Bounds bounds) {
    if (favourites_.empty()) initialise(bounds);
    const auto anywhere = [&](Lean lean) { return random_.between(bounds.low, bounds.high, lean); };
    std::int64_t drawn = favourites_[0];
    switch (spread_) {
        case Spread::uniform: return anywhere(Lean::uniform);
        case Spread::lowest: return bounds.low;
        case Spread::highest: return bounds.high;
        case Spread::edges: return anywhere(Lean::edges);
        case Spread::scattered:
            return random_.chance(1, 4) ? anywhere(Lean::uniform) : kit::simplest(bounds.low, bounds.high);
        case Spread::equal: break;
        case Spread::palette:
            if (random_.chance(1, 4 * rarity_)) return anywhere(Lean::uniform);
            drawn = favourites_[random_.index_below(favourites_.size())];
            break;
        case Spread::sparse:
            if (random_.chance(1, rarity_)) return anywhere(Lean::edges);
            break;
        default: drawn = random_.between(window_.low, window_.high);
    }
    return std::clamp(drawn, bounds.low, bounds.high);
}

std::vector<std::int64_t> draw_numbers(kit::Random& random, std::size_t count, Bounds bounds, Spread spread) {
    NumberSource source(random, spread);
    std::vector<std::int64_t> numbers(count);
    for (std::int64_t& number : numbers) number = source.next(bounds);
    return numbers;
}

std::vector<std::int64_t> draw_distinct(kit::Random& random, std::size_t count, Bounds bounds,
                                        Spread spread) {
    if (count == 0) return {};
    const bool is_wide = spread == Spread::uniform || spread == Spread::edges || spread == Spread::palette;
    if (!is_wide) {
        const Wide radius = Wide{count} * (spread == Spread::lowest || spread == Spread::highest ? 1 : 2) - 1;
        bounds = around(bounds, NumberSource(random, spread).next(bounds), radius);
    }
    std::vector<std::int64_t> numbers;
    if (Wide{bounds.high} - bounds.low < Wide{count} * 4) {
        for (Wide number = bounds.low; number <= bounds.high; ++number)
            numbers.push_back(static_cast<std::int64_t>(number));
        random.shuffle(numbers);
        numbers.resize(count);
        return numbers;
    }
    while (numbers.size() < count) {
        const Lean lean = spread == Spread::uniform || !numbers.empty() ? Lean::uniform : Lean::edges;
        while (numbers.size() < count) numbers.push_back(random.between(bounds.low, bounds.high, lean));
        std::ranges::sort(numbers);
        numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
    }
    random.shuffle(numbers);
    return numbers;
}

std::u32string draw_string(kit::Random& random, std::size_t length, const std::u32string& characters,
                           Spread spread, bool is_trimmed) {
    std::u32string text;
    for (const std::int64_t index : draw_numbers(random, length, {0, std::ssize(characters) - 1}, spread))
        text += characters[index];
    if (length == 0) return text;
    // String problems turn on palindromes, periods and ordinary spacing, and chance never gives those.
    const std::size_t period = random.between(1, static_cast<std::int64_t>(length), Lean::small);
    const std::size_t form =
        spread == Spread::lowest || spread == Spread::highest ? 9 : random.index_below(10);
    for (std::size_t i = 0; i < length; ++i) {
        if (form <= 1) text[length - 1 - i] = text[i];
        if (form == 2) text[i] = text[i % period];
        if (form >= 4 && form < 9 && characters[0] == ' ' && random.chance(1, 5)) text[i] = ' ';
    }
    if (form == 1 && random.chance(1, 2)) {
        const std::size_t changed = random.index_below(length);
        text[changed] = characters[random.index_below(characters.size())];
    }
    if (form == 3) std::ranges::sort(text);
    for (char32_t* end : {&text.front(), &text.back()}) {
        if (is_trimmed && *end == ' ') *end = characters.back();
    }
    return text;
}

void arrange(std::vector<Value>& values, Arrangement arrangement) {
    if (arrangement == Arrangement::as_drawn) return;
    if (std::ranges::all_of(values, [](const Value& value) { return value.text.empty(); })) {
        std::vector<std::int64_t> numbers(values.size());  // far quicker to move than whole values
        std::ranges::transform(values, numbers.begin(), &Value::number);
        std::ranges::sort(numbers);
        for (std::size_t i = 0; i < values.size(); ++i) values[i].number = numbers[i];
    } else {
        std::sort(values.begin(), values.end());
    }
    if (arrangement == Arrangement::falling) std::ranges::reverse(values);
    // Swapping odd places of the lower half with even places of the upper half makes low and high alternate.
    const std::size_t last_even = (values.size() - 1) / 2 * 2;
    for (std::size_t i = 1; arrangement == Arrangement::alternating && i < values.size() / 2; i += 2) {
        std::swap(values[i], values[last_even + 1 - i]);
    }
}

}  // namespace judge::input
