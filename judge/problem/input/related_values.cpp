#include "judge/problem/input/related_values.hpp"

#include <algorithm>
#include <array>

#include "judge/problem/input/number_forms.hpp"
#include "judge/problem/input/sequences.hpp"
#include "judge/problem/input/text_forms.hpp"

// Each draw is a statement of its own, as C++ leaves the order of operands to the compiler.

namespace judge::input {
namespace {

/// Each number of digits is as likely as any other.
std::int64_t of_any_magnitude(kit::Random& random, Bounds bounds) {
    const auto digits = static_cast<int>(random.between(digit_count(bounds.low), digit_count(bounds.high)));
    const std::int64_t low = digits == 1 ? 0 : power_of_ten(digits - 1);
    return random.between(std::max(bounds.low, low),
                          digits > 18 ? bounds.high : std::min(bounds.high, power_of_ten(digits) - 1));
}

}  // namespace

RelatedValues::RelatedValues(kit::Random& random, std::optional<std::int64_t> scale)
    : random_(random), scale_(scale), has_line_cases_(random.chance(1, 4)) {
    choose_style();
}

void RelatedValues::choose_style() {
    using enum Style;
    style_ = one_of(random_, std::array{tiny, tiny, tiny, any_magnitude, any_magnitude, formed, formed,
                                        formed, edges, uniform});
    negative_ = one_of(random_, std::array{0, 0, 4, 4, 8});
    relatedness_ = one_of(random_, std::array{0, 0, 2, 4, 6});
    radius_ = one_of(random_, std::array{2, 3, 5, 9, 13, 30});
    letter_count_ = one_of(random_, std::array{1, 2, 2, 2, 3, 3, 4, 6, 0, 0});
}

void RelatedValues::start_case() {
    choose_style();
    letters_.clear();
    numbers_.clear();
    quantities_.clear();
    last_list_.clear();
    texts_.clear();
}

void RelatedValues::start_line() {
    quantities_.clear();
    if (has_line_cases_) start_case();
}

std::int64_t RelatedValues::size(Bounds bounds, std::int64_t max, bool counts_cases) {
    Wide span = Wide{std::clamp(max, bounds.low, bounds.high)} - bounds.low;
    const bool is_small = scale_ && *scale_ < 10;
    // Many small cases try more than a few large ones.
    if (counts_cases) span = std::min<Wide>(span, is_small ? 3 * *scale_ : 4);
    if (!counts_cases && scale_) span = std::min<Wide>(span, !is_small && random_.chance(1, 5) ? 7 : *scale_);
    const auto high = static_cast<std::int64_t>(bounds.low + span);
    if (!scale_ && !counts_cases) return high - random_.between(0, static_cast<std::int64_t>(span / 16));
    if (last_size_ && Bounds{bounds.low, high}.has(*last_size_) && random_.chance(1, 6)) return *last_size_;
    last_size_ =
        random_.between(is_small ? bounds.low : static_cast<std::int64_t>(bounds.low + span / 4), high);
    return *last_size_;
}

std::int64_t RelatedValues::unrelated(Bounds bounds) {
    const Style style = random_.chance(1, 6) ? static_cast<Style>(random_.index_below(5)) : style_;
    if (style == Style::edges) return random_.between(bounds.low, bounds.high, kit::Lean::edges);
    const bool is_negative = bounds.high < 0 || (bounds.low < 0 && random_.chance(negative_, 8));
    const auto size_of = [](std::int64_t negative) { return -std::max(negative, -INT64_MAX); };
    const Bounds sizes = is_negative
                             ? Bounds{size_of(std::min<std::int64_t>(bounds.high, -1)), size_of(bounds.low)}
                             : Bounds{std::max<std::int64_t>(bounds.low, 0), bounds.high};
    std::int64_t size = 0;
    if (style == Style::tiny) {
        size = sizes.low + random_.between(0, std::min(radius_, sizes.high - sizes.low));
    } else if (style == Style::uniform || random_.chance(1, 5)) {
        size = random_.between(sizes.low, sizes.high);
    } else {
        size = of_any_magnitude(random_, sizes);
    }
    if (style == Style::formed) {
        const Wide formed = one_of(random_, number_forms()).near(size, random_);
        if (formed >= sizes.low && formed <= sizes.high) size = static_cast<std::int64_t>(formed);
    }
    return is_negative ? -size : size;
}

Wide RelatedValues::related() {
    const std::size_t at = random_.chance(1, 4) ? numbers_.size() - 1 : random_.index_below(numbers_.size());
    const Wide one = numbers_[at];
    const Wide other = one_of(random_, numbers_);
    switch (random_.index_below(16)) {
        case 0: return one + 1;
        case 1: return one - 1;
        case 2: return -one;
        case 3: return one * random_.between(2, 9, kit::Lean::small);
        case 4: return one / random_.between(2, 5);
        case 5: return one + other;
        case 6: return one - other;
        case 7: {
            Wide sum = one;
            for (auto next = at + 1; next < numbers_.size() && random_.chance(3, 4); ++next)
                sum += numbers_[next];
            return sum;
        }
        case 8: {
            // The third side of a right triangle.
            if (one != static_cast<int>(one) || other != static_cast<int>(other)) return one;
            const Wide square = random_.chance(1, 2) ? one * one + other * other : one * one - other * other;
            return square_root(static_cast<std::uint64_t>(square < 0 ? -square : square));
        }
        default: return one;
    }
}

std::int64_t RelatedValues::number(const Domain& domain, Bounds bounds) {
    if (domain.kind == Domain::Kind::literal || domain.kind == Domain::Kind::boolean)
        return random_.between(bounds.low, bounds.high);
    if (const auto edge =
            domain.decimals == 0 ? quantity_at_edge(random_, bounds, quantities_) : std::nullopt)
        return *edge;
    if (!numbers_.empty() && decimals_ == domain.decimals && random_.chance(relatedness_, 8)) {
        if (const Wide found = related(); found >= bounds.low && found <= bounds.high)
            return static_cast<std::int64_t>(found);
    }
    if (domain.decimals > 0 && style_ != Style::edges && random_.chance(2, 3)) {
        // Whole numbers, halves and tenths, as people write them.
        const std::int64_t step = power_of_ten(domain.decimals) / one_of(random_, std::array{1, 2, 10});
        const std::int64_t found = unrelated({bounds.low / step, bounds.high / step}) * step;
        if (bounds.has(found)) return found;
    }
    return unrelated(bounds);
}

void RelatedValues::remember(const Domain& domain, const std::vector<std::int64_t>& numbers) {
    if (domain.kind != Domain::Kind::integer && domain.kind != Domain::Kind::real) return;
    if (decimals_ != domain.decimals) numbers_.clear();
    decimals_ = domain.decimals;
    numbers_.insert(numbers_.end(), numbers.begin(), numbers.end());
}

RelatedValues::Sequence RelatedValues::shaped(std::size_t count, const std::function<std::int64_t()>& next) {
    enum Shape : std::size_t {
        runs,
        palindrome,
        near_palindrome,
        periodic,
        rising,
        falling,
        sparse,
        shapes = 13
    };
    Sequence made(count);
    if (count == 0) return made;
    const std::size_t shape = random_.index_below(shapes);
    const std::size_t period = 1 + random_.index_below(3);
    const std::int64_t rarity = random_.between(2, 6);
    const std::int64_t common = next();
    for (std::size_t i = 0; i < count; ++i) {
        if (shape == runs && i > 0 && !random_.chance(1, rarity)) {
            made[i] = made[i - 1];
        } else if ((shape == palindrome || shape == near_palindrome) && 2 * i >= count) {
            made[i] = made[count - 1 - i];
        } else if (shape == periodic && i > period) {
            made[i] = made[i - period - 1];
        } else {
            made[i] = shape == sparse && !random_.chance(1, rarity) ? common : next();
        }
    }
    if (shape == rising || shape == falling) std::ranges::sort(made);
    if (shape == falling) std::ranges::reverse(made);
    if (shape == near_palindrome || (shape >= periodic && shape <= falling && random_.chance(1, 3))) {
        const std::size_t at = one_of(
            random_, std::array{std::size_t{0}, count - 1, (count - 1) / 2, random_.index_below(count)});
        const std::int64_t was = made[at];
        for (int tries = 0; tries < 4 && made[at] == was; ++tries) made[at] = next();
    }
    return made;
}

RelatedValues::Sequence RelatedValues::edited(Sequence earlier, const std::function<std::int64_t()>& next) {
    if (earlier.empty()) return earlier;
    const auto at = static_cast<std::ptrdiff_t>(random_.index_below(earlier.size()));
    switch (random_.index_below(12)) {
        case 0: earlier.erase(earlier.begin(), earlier.begin() + at); break;
        case 1: earlier.resize(at + 1); break;
        case 2:
            earlier.erase(earlier.begin(), earlier.begin() + at);
            earlier.resize(1 + random_.index_below(earlier.size()));
            break;
        case 3: std::ranges::reverse(earlier); break;
        case 4: random_.shuffle(earlier); break;
        case 5: earlier[at] = next(); break;
        case 6: earlier.back() = next(); break;
        case 7: earlier.push_back(next()); break;
        case 8: {
            // A false start, and then the whole.
            const Sequence start(earlier.begin(), earlier.begin() + at + 1);
            earlier.insert(earlier.begin(), start.begin(), start.end());
            break;
        }
        case 9:
            earlier.insert(earlier.begin(), next());
            if (random_.chance(1, 2)) earlier.push_back(next());
            break;
        case 10: earlier.erase(earlier.begin() + at); break;
        default: break;
    }
    return earlier;
}

std::vector<std::int64_t> RelatedValues::numbers(const Domain& domain, Bounds bounds, std::size_t count) {
    Sequence palette(one_of(random_, std::array{0, 0, 0, 0, 1, 2, 2, 3, 4, 6}));
    // Finding a prime for each of a million values would be slow.
    if (palette.empty() && count > 1000) palette.resize(1000);
    for (std::int64_t& one : palette) remember(domain, {one = number(domain, bounds)});
    const auto next = [&] { return palette.empty() ? number(domain, bounds) : one_of(random_, palette); };
    Sequence made = !last_list_.empty() && random_.chance(1, 4) ? edited(last_list_, next) : Sequence();
    if (made.size() != count || !std::ranges::all_of(made, [&](std::int64_t one) { return bounds.has(one); }))
        made = shaped(count, next);
    remember(domain, made);
    return last_list_ = made;
}

std::int64_t RelatedValues::letter(const std::u32string& alphabet) {
    if (letter_count_ == 0) return one_of(random_, alphabet);
    if (letters_.size() < letter_count_) letters_ = few_letters(random_, alphabet, letter_count_);
    const char32_t chosen = one_of(random_, letters_);
    return std::ranges::binary_search(alphabet, chosen) ? chosen : one_of(random_, alphabet);
}

RelatedValues::Sequence RelatedValues::text(const std::u32string& alphabet, Bounds lengths) {
    const auto next = [&] { return letter(alphabet); };
    const auto is_allowed = [&](std::int64_t one) {
        return std::ranges::binary_search(alphabet, static_cast<char32_t>(one));
    };
    if (!texts_.empty() && random_.chance(2 + relatedness_, 10)) {
        Sequence made = edited(one_of(random_, texts_), next);
        if (!made.empty() && random_.chance(1, 4)) {
            std::int64_t& changed = made[random_.index_below(made.size())];
            changed = is_allowed(other_case(changed)) ? other_case(changed) : changed;
        }
        if (lengths.has(std::ssize(made)) && std::ranges::all_of(made, is_allowed)) return made;
    }
    const std::int64_t longest =
        texts_.size() > 2 && lengths.low < 8 && random_.chance(3, 4) ? 8 : lengths.high;
    Sequence made = shaped(size(lengths, longest, false), next);
    add_text_form(random_, alphabet, made);
    return made;
}

Value RelatedValues::value(const Domain& domain, Bounds bounds, bool is_trimmed) {
    if (!domain.is_string()) {
        const std::int64_t made = number(domain, bounds);
        remember(domain, {made});
        if (domain.literals.empty() && bounds.low < bounds.high)
            quantities_.push_back({0, made, bounds, domain.decimals});
        return {made};
    }
    Sequence& made = texts_.emplace_back(text(
        domain.characters, {std::max<std::int64_t>(bounds.low, 0), std::max<std::int64_t>(bounds.high, 0)}));
    if (is_trimmed && !made.empty()) {
        const auto solid = std::ranges::find_if(made, [](std::int64_t one) { return one != ' '; });
        for (std::int64_t* end : {&made.front(), &made.back()}) {
            if (*end == ' ') *end = solid != made.end() ? *solid : domain.characters.back();
        }
    }
    return {std::ssize(made), std::u32string(made.begin(), made.end())};
}

}  // namespace judge::input
