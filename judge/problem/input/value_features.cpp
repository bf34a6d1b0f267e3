#include "judge/problem/input/value_features.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include <tuple>

#include "judge/kit/random.hpp"
#include "judge/problem/input/number_forms.hpp"
#include "judge/problem/input/text_forms.hpp"

namespace judge::input {
namespace {

constexpr int essential = 64;
constexpr int important = 16;
constexpr int ordinary = 6;
constexpr int slight = 2;

std::uint64_t mixed(std::uint64_t id, std::uint64_t part) { return kit::Random(id * 31 + part).bits(); }

int sign_of(Wide number) { return number < 0 ? -1 : number > 0 ? 1 : 0; }
int order_of(Wide a, Wide b) { return sign_of(a - b); }

std::uint64_t magnitude_of(std::int64_t number) {
    return static_cast<std::uint64_t>(number < 0 ? -std::max(number, -INT64_MAX) : number);
}

/// The same for all lists of one length that have the same order and ties.
std::int64_t order_pattern(Numbers numbers) {
    std::int64_t pattern = std::ssize(numbers);
    for (const std::int64_t number : numbers)
        pattern =
            pattern * 8 + std::ranges::count_if(numbers, [&](std::int64_t one) { return one < number; });
    return pattern;
}

/// Which of negative, zero and positive occur.
int signs_in(Numbers numbers) {
    int signs = 0;
    for (const std::int64_t number : numbers) signs |= 1 << (sign_of(number) + 1);
    return signs;
}

/// Which of the first, a middle and the last place hold the value.
int places_of(std::int64_t value, Numbers values) {
    int places = 0;
    for (std::size_t i = 0; i < values.size(); ++i)
        places |= values[i] != value ? 0 : i == 0 ? 1 : i + 1 == values.size() ? 4 : 2;
    return places;
}

std::int64_t up_to_three(std::int64_t count) { return std::min<std::int64_t>(count, 3); }

void note_pair(const Place& place, std::int64_t a, std::int64_t b) {
    const int order = order_of(a, b);
    place.note(important, "order", {order});
    place.note(ordinary, "signs", {order, sign_of(a), sign_of(b)});
    if (order == 0) return;
    const std::uint64_t small = std::min(magnitude_of(a), magnitude_of(b));
    const std::uint64_t large = std::max(magnitude_of(a), magnitude_of(b));
    const std::uint64_t common = std::gcd(small, large);
    if (Wide{a} - b == order) place.note(ordinary, "neighbours", {order});
    if (small == large) place.note(slight, "opposite");
    if (small > 0) place.note(ordinary, "divides", {order, small == 1, common == small, common == 1});
    if (small > 1 && common == small)
        place.note(slight, "quotient", {order, large == 2 * small, large / small == small});
    if (Wide{small} * large > INT32_MAX) place.note(ordinary, "large product", {common == 1});
    if (Wide{small} + large > INT32_MAX) place.note(ordinary, "large sum", {sign_of(a), sign_of(b)});
}

void note_triple(const Place& place, std::int64_t a, std::int64_t b, std::int64_t c, int weight) {
    std::array sides{a, b, c};
    const std::int64_t pattern = order_pattern(sides);
    place.note(weight, "order", {pattern});
    place.note(slight, "order and signs", {pattern, signs_in(sides)});
    const auto longest = std::ranges::max_element(sides) - sides.begin();
    std::ranges::sort(sides);
    if (sides[0] <= 0 || sides[2] > INT32_MAX) return;
    const int excess = order_of(sides[0] + sides[1], sides[2]);
    place.note(ordinary, "triangle", {excess, longest});
    place.note(ordinary, "triangle and order", {excess > 0, pattern});
    if (sides[0] * sides[0] + sides[1] * sides[1] == sides[2] * sides[2])
        place.note(important, "right triangle", {longest});
}

/// Prices and limits change at round numbers, and a table of digits may lack any one of them.
void note_digits(const Place& place, std::int64_t number, Wide span) {
    if (number < 10 || span <= 150 || span > 100'000) return;
    const std::int64_t unit = power_of_ten(digit_count(number) - 1);
    if (number % unit == 0 && Wide{number} * 40 > span)
        place.note(number / unit <= 5 ? important : ordinary, "round", {number});
    for (std::int64_t position = 1; position <= unit; position *= 10)
        place.note(3, "digit", {position, number / position % 10});
}

/// What is left of the longer text when the letters of the other are taken out, in either case.
void note_anagrams(const Place& place, Numbers whole, Numbers part) {
    const auto letters_of = [](Numbers text) {
        std::vector<std::int64_t> letters;
        for (const std::int64_t one : text) letters.push_back(std::max(one, other_case(one)));
        std::ranges::sort(letters);
        return letters;
    };
    if (whole.size() > part.size() + 1 || part.size() < 2) return;
    std::vector<std::int64_t> left;
    std::ranges::set_difference(letters_of(whole), letters_of(part), std::back_inserter(left));
    if (left.empty())
        place.note(2 * important, "anagram",
                   {std::ranges::is_permutation(whole, part), std::ranges::equal(whole, part)});
    if (left.size() == 1 && whole.size() > part.size())
        place.note(important, "one letter more", {left[0] == 'a', left[0] == 'z'});
}

void note_words(const Place& place, Numbers characters) {
    std::vector<Numbers> words;
    for (auto start = characters.begin(); start != characters.end();) {
        const auto end = std::find(start, characters.end(), ' ');
        if (end != start) words.emplace_back(start, end);
        start = end == characters.end() ? end : end + 1;
    }
    if (words.size() < 2) return;
    const auto longest = std::ranges::max_element(words, {}, &Numbers::size);
    const bool has_rival = std::ranges::any_of(words, [&](Numbers one) {
        return one.size() == longest->size() && !std::ranges::equal(one, *longest);
    });
    place.note(important, "longest word", {longest == words.begin(), longest + 1 == words.end(), has_rival});
}

}  // namespace

Place Place::at(std::uint64_t part, int divisor) const {
    return Place(*found_, mixed(id_, part), std::max(1, share_ / divisor));
}

void Place::note(int weight, std::string_view name, std::initializer_list<std::int64_t> detail) const {
    std::uint64_t id = id_;
    for (const char letter : name) id = id * 131 + letter;
    for (const std::int64_t part : detail) id = mixed(id, part);
    found_->push_back({mixed(id, 0), weight * share_});
}

void note_number(const Place& place, std::int64_t number, Bounds bounds, int decimals) {
    const Wide span = Wide{bounds.high} - bounds.low;
    const std::uint64_t size = magnitude_of(number);
    if (number == bounds.low) place.note(important, "lowest");
    if (number == bounds.high) place.note(important, "highest");
    if (number == Wide{bounds.low} + 1) place.note(ordinary, "second lowest");
    if (number == Wide{bounds.high} - 1) place.note(ordinary, "second highest");
    place.note(important, "sign", {sign_of(number)});
    place.note(ordinary, "digits", {digit_count(size)});
    if (decimals > 0) {
        const auto unit = static_cast<std::uint64_t>(power_of_ten(decimals));
        return place.note(ordinary, "fraction",
                          {sign_of(number), size < unit, size % unit == 0, size % unit * 2 == unit});
    }
    place.note(ordinary, "parity", {number % 2, size > 9});
    place.note(slight, "remainders", {number % 4 == 0, number % 3 == 0, number % 5 == 0});
    if (number == bounds.low + (span + 1) / 2) place.note(span < 100 ? important : slight, "middle");
    // In a short range, such as of marks, the round values are where the answer changes.
    if (span <= 12 || size <= 2 || (span <= 150 && size % 10 == 0)) {
        place.note(important, "value", {number});
    } else if (span <= 31 || (number > 0 && number <= 4) || number == 10 || (span <= 150 && size % 10 == 9)) {
        place.note(ordinary, "value", {number});
    } else if ((number > 0 && number <= 12) || (span <= 150 && size % 5 == 0)) {
        place.note(slight, "value", {number});
    }
    note_digits(place, number, span);
    if (size < 4) return;
    const bool is_large = size > std::max(magnitude_of(bounds.low), magnitude_of(bounds.high)) / 64;
    std::int64_t index = 0;
    for (const NumberForm& form : number_forms()) {
        ++index;
        if (!form.has(size)) continue;
        place.note(form.weight, "form", {index});
        place.note((form.weight + 2) / 3, "form and size",
                   {index, number < 0,
                    is_large     ? 2
                    : size > 100 ? 1
                                 : 0});
    }
}

void note_relations(const Place& place, Numbers numbers) {
    const std::size_t count = std::min<std::size_t>(numbers.size(), 6);
    if (count < 2) return;
    place.note(important, "signs", {signs_in(numbers)});
    if (count == 4) place.note(important, "order", {order_pattern(numbers)});
    // Two intervals, each given in order.
    if (count == 4 && numbers[0] <= numbers[1] && numbers[2] <= numbers[3])
        place.note(important, "intervals",
                   {order_pattern(numbers), numbers[0] == numbers[1] || numbers[2] == numbers[3]});
    for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t j = i + 1; j < count; ++j) {
            note_pair(place.at(i * 8 + j, static_cast<int>(count) - 1), numbers[i], numbers[j]);
            for (std::size_t k = j + 1; k < count; ++k) {
                note_triple(place.at(64 + i * 64 + j * 8 + k, count == 3 ? 1 : 4), numbers[i], numbers[j],
                            numbers[k], essential);
            }
        }
    }
}

void note_length(const Place& place, std::int64_t length, Bounds bounds) {
    if (const Wide above = Wide{length} - bounds.low; above <= 3)
        place.note(above <= 2 ? important : ordinary, "length", {length});
    if (length == bounds.high) place.note(ordinary, "longest");
    place.note(ordinary, "length's parity", {length % 2, length > 3, length > 10});
}

void note_repeats(const Place& place, Numbers values) {
    const std::int64_t count = std::ssize(values);
    if (count < 2) return;
    std::vector<std::int64_t> sorted(values.begin(), values.end());
    std::ranges::sort(sorted);
    const std::int64_t different = std::unique(sorted.begin(), sorted.end()) - sorted.begin();
    place.note(ordinary, "different", {up_to_three(different), different == count, up_to_three(count - 1)});
    std::int64_t runs = 0;
    std::int64_t longest = 0;
    std::int64_t times_longest = 0;
    std::int64_t longest_start = 0;
    for (std::int64_t start = 0, end = 0; start < count; start = end, ++runs) {
        while (end < count && values[end] == values[start]) ++end;
        if (end - start > longest)
            std::tie(longest, longest_start, times_longest) = std::tuple(end - start, start, 0);
        if (end - start == longest) ++times_longest;
    }
    if (longest > 1) {
        place.note(ordinary, "longest run",
                   {longest_start == 0, longest_start + longest == count, times_longest > 1});
        place.note(ordinary, "length of run", {up_to_three(longest - 1), longest > 9, runs > 1});
    }
    place.note(ordinary, "repeats apart", {runs > different, longest > 1});
    place.note(slight, "equal ends", {values[0] == values[1], values[count - 2] == values[count - 1]});
    std::int64_t mismatches = 0;
    std::int64_t mismatch = 0;
    for (std::int64_t i = 0; i < count / 2; ++i) {
        if (values[i] != values[count - 1 - i]) std::tie(mismatches, mismatch) = std::pair(mismatches + 1, i);
    }
    if (mismatches == 0) place.note(ordinary, "palindrome", {count % 2, different > 1});
    if (mismatches == 1)
        place.note(important, "near palindrome", {count % 2, mismatch == 0, mismatch + 1 == count / 2});
}

void note_list(const Place& place, Numbers values) {
    if (values.empty()) return;
    const std::int64_t count = std::ssize(values);
    note_repeats(place.at(0, 2), values);
    if (count <= 3) place.note(count == 2 ? ordinary : slight, "order", {order_pattern(values)});
    const int signs = signs_in(values);
    place.note(important, "signs", {signs, count > 1});
    const auto [lowest, highest] = std::ranges::minmax(values);
    if (lowest < highest) {
        for (const std::int64_t extreme : {lowest, highest}) {
            const int places = places_of(extreme, values);
            const std::int64_t times = up_to_three(std::ranges::count(values, extreme));
            place.note(times == 1 ? important : ordinary, "extreme", {extreme == highest, places, times > 1});
            place.note(slight, "extreme and signs", {extreme == highest, times > 1, signs});
        }
        place.note(
            ordinary, "sorted",
            {std::ranges::is_sorted(values), std::ranges::is_sorted(values, std::greater()), count > 3});
    }
    const Wide sum = std::accumulate(values.begin(), values.end(), Wide{0});
    place.note(ordinary, "sum", {sign_of(sum), sum % count == 0, sum != static_cast<int>(sum)});
    if (sum > 0 && sum <= 100 && sum % 10 == 0 && count > 2)
        place.note(ordinary, "round sum", {static_cast<std::int64_t>(sum)});
    if (lowest < highest && sum % count == 0 &&
        places_of(static_cast<std::int64_t>(sum / count), values) != 0)
        place.note(ordinary, "holds its mean");
    const auto odd = std::ranges::count_if(values, [](std::int64_t one) { return one % 2 != 0; });
    place.note(slight, "parities", {odd == 0, odd == count, count > 1});
    place.note(slight, "signs at the ends", {sign_of(values.front()), sign_of(values.back())});
}

void note_text(const Place& place, Numbers characters) {
    if (characters.empty()) return;
    note_repeats(place, characters);
    const std::size_t count = characters.size();
    if (count <= 3) place.note(slight, "order", {order_pattern(characters)});
    const auto class_at = [&](std::size_t at) { return static_cast<int>(class_of(characters[at])); };
    int classes = 0;
    bool mirrors_but_for_case = true;
    for (std::size_t i = 0; i < count; ++i) {
        const std::int64_t character = characters[i];
        const bool is_notable = is_at_end_of_class(character) || class_of(character) == CharacterClass::other;
        if (character < 128) place.note(is_notable ? slight : 1, "character", {character});
        classes |= 1 << class_at(i);
        if (i > 0)
            place.note(slight, "neighbours", {class_at(i - 1), class_at(i), character == characters[i - 1]});
        if (i > 1 && character == ' ' && characters[i - 2] == ' ') place.note(slight, "word of one letter");
        const std::int64_t opposite = characters[count - 1 - i];
        mirrors_but_for_case &= character == opposite || character == other_case(opposite);
    }
    place.note(ordinary, "classes", {classes});
    note_words(place, characters);
    place.note(ordinary, "first", {class_at(0), characters[0] == '0', count > 1});
    place.note(ordinary, "last", {class_at(count - 1), characters.back() == '0'});
    if (mirrors_but_for_case && !std::equal(characters.begin(), characters.end(), characters.rbegin()))
        place.note(ordinary, "palindrome but for case");
    if (const Nesting nesting = nesting_of(characters); nesting != Nesting::none)
        place.note(important, "brackets", {static_cast<int>(nesting), count > 4});
    if (classes == 1 << static_cast<int>(CharacterClass::digit)) {
        const std::int64_t sum = std::accumulate(characters.begin(), characters.end(), std::int64_t{0}) -
                                 '0' * std::ssize(characters);
        place.note(ordinary, "digit sum", {sum == 0, sum % 3 == 0, sum % 9 == 0, count > 9, count > 19});
    }
}

void note_number_and_list(const Place& place, std::int64_t number, Numbers values) {
    if (values.empty()) return;
    const auto [lowest, highest] = std::ranges::minmax(values);
    const std::int64_t times = std::ranges::count(values, number);
    place.note(important, "found", {places_of(number, values), times > 1, values.size() > 1});
    place.note(ordinary, "within", {order_of(number, lowest), order_of(number, highest)});
    if (number == 0) place.note(ordinary, "zero and signs", {signs_in(values)});
    const Numbers first = values.first(std::min<std::size_t>(values.size(), 12));
    int pairs = 0;
    for (std::size_t i = 0; i < first.size(); ++i) {
        Wide sum = first[i];
        for (std::size_t j = i + 1; j < first.size(); ++j) {
            sum += first[j];
            const bool is_last = j + 1 == values.size();
            if (sum == number) place.note(slight, "sum of a stretch", {i == 0, is_last});
            if (Wide{first[i]} + first[j] != number) continue;
            place.note(slight, "sum of two", {first[i] == first[j], is_last});
            ++pairs;
        }
    }
    place.note(slight, "pairs", {up_to_three(pairs), number % 2 == 0 && places_of(number / 2, values) != 0});
}

void note_two_sequences(const Place& place, Numbers first, Numbers second, bool are_text) {
    const int longer = order_of(std::ssize(first), std::ssize(second));
    place.note(ordinary, "lengths", {longer, first.empty(), second.empty()});
    if (first.empty() || second.empty()) return;
    // Unused memory holds zeros, which only such a pair tells from values.
    if (places_of(0, second) != 0) place.note(important, "zero and signs", {signs_in(first)});
    place.note(ordinary, "ends",
               {order_of(first.front(), second.front()), order_of(first.back(), second.back())});
    const auto [left, right] = std::ranges::mismatch(first, second);
    if (left != first.end() && right != second.end()) {
        const bool rest_agrees = std::equal(left + 1, first.end(), right + 1, second.end());
        place.note(ordinary, "first difference",
                   {order_of(*left, *right), left == first.begin(), left + 1 == first.end(), rest_agrees});
    }
    // What follows takes cubic time.
    if (std::max(first.size(), second.size()) > 200) return;
    const Numbers whole = longer >= 0 ? first : second;
    const Numbers part = longer >= 0 ? second : first;
    if (are_text) note_anagrams(place, whole, part);
    int places = 0;
    std::optional<std::size_t> last;
    for (std::size_t at = 0; at + part.size() <= whole.size(); ++at) {
        if (!std::ranges::equal(part, whole.subspan(at, part.size()))) continue;
        places |= at == 0 ? 1 : at + part.size() == whole.size() ? 4 : 2;
        if (last) place.note(ordinary, "found again", {order_of(at - *last, part.size())});
        if (!last && part.size() > 1 && places_of(part[0], whole.first(at)) != 0)
            place.note(ordinary, "false start", {whole[at - 1] == part[0]});
        for (std::size_t start = at - std::min(at, part.size() - 1); start < at; ++start) {
            const std::size_t matched = std::ranges::mismatch(part, whole.subspan(start)).in1 - part.begin();
            if (matched < part.size() && start + matched > at)
                place.note(2 * important, "found within a false start");
        }
        last = at;
    }
    place.note(important, "found", {places, longer == 0});
    place.note(slight, "found and length", {places, longer, part.size() > 1});
    const auto is_within = [](Numbers some, Numbers all) {
        return std::ranges::all_of(
            some, [&](std::int64_t one) { return std::ranges::find(all, one) != all.end(); });
    };
    place.note(ordinary, "same values",
               {is_within(first, second), is_within(second, first), longer == 0,
                std::ranges::is_permutation(first, second)});
}

}  // namespace judge::input
