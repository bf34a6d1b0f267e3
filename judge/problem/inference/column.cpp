#include "judge/problem/inference/column.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/common/base/unicode.hpp"
#include "judge/problem/input/number_forms.hpp"

namespace judge::inference {
namespace {

constexpr std::size_t max_words_kept = 13;
constexpr std::size_t max_choices = 8;
constexpr std::size_t max_patterns = 6;
/// Room beyond the tests stops here, so that a program that fits the tests' numbers in an int stays right.
constexpr Wide max_widened = 1'000'000'000;

/// The digits after the point, if a description can take the word for a real.
std::optional<int> decimals_of(std::string_view word) {
    const std::size_t point = word.find('.');
    if (point == word.npos) return word.size() < 10 && plain_integer(word) ? std::optional(0) : std::nullopt;
    const std::string_view fraction = word.substr(point + 1);
    const bool is_plain = point < 10 && !fraction.empty() && fraction.size() <= max_decimals &&
                          std::ranges::all_of(fraction, is_digit) &&
                          (plain_integer(word.substr(0, point)) ||
                           (word.starts_with("-0.") && word.find_first_of("123456789") != word.npos));
    return is_plain ? std::optional(static_cast<int>(fraction.size())) : std::nullopt;
}

bool is_any_number(std::string_view word) {
    static const Regex number(R"(\A[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?\z)");
    return number.find(word).has_value();
}

/// Each run of letters becomes `a`, and each run of digits `0`.
std::u32string pattern_of(const std::u32string& word) {
    std::u32string pattern;
    for (const char32_t letter : word) {
        const char32_t kind = letter > 127 || is_letter(static_cast<char>(letter)) ? U'a'
                              : is_digit(static_cast<char>(letter))                ? U'0'
                                                                                   : letter;
        if (pattern.empty() || pattern.back() != kind) pattern += kind;
    }
    return pattern;
}

Wide upper_bound_for(Wide most, bool is_size, Evidence evidence) {
    Wide unit = 1;
    while (unit * 10 <= most) unit *= 10;
    if (evidence == Evidence::many_tests) {
        // Random values come close to a round bound, and stop short of it.
        const Wide round = (most + unit - 1) / unit * unit;
        return most > 1000 && round - most <= round / 100 && round <= INT64_MAX && round % 5 == 0 &&
                       most % 10 != 9
                   ? round
                   : most;
    }
    if (most >= (is_size ? 10'000 : max_widened)) return most;
    return std::clamp<Wide>(most * 2 <= unit * 10 ? unit * 10 : unit * 20, is_size ? 20 : 100, max_widened);
}

std::string number_text(Wide number) {
    const std::string digits = fmt::format("{}", number);
    const std::size_t zeros = digits.size() - 1 - digits.find_last_not_of('0');
    return number != 0 && zeros >= 5 ? fmt::format("{}e{}", digits.substr(0, digits.size() - zeros), zeros)
                                     : digits;
}

std::string offset_from(const Name& name, Wide offset) {
    return offset == 0 ? name.text : fmt::format("{}{:+}", name.text, offset);
}

std::string extreme_of(const char* function, const Strings& parts) {
    std::string text = parts.back();
    for (std::size_t at = parts.size() - 1; at-- > 0;)
        text = fmt::format("{}({}, {})", function, parts[at], text);
    return text;
}

}  // namespace

void Column::Extent::add(Wide value) {
    least = std::min(least, value);
    most = std::max(most, value);
}

void Column::relate(std::vector<Relation>& relations, const Extent& own, std::int64_t value,
                    const Variables& earlier, bool is_second_pass) {
    relations.resize(earlier.size());
    for (std::size_t at = 0; at < earlier.size(); ++at) {
        Relation& relation = relations[at];
        if (!is_second_pass) relation.add(Wide{value} - earlier[at]);
        // What is not always a number bounds nothing.
        if (earlier[at] == no_number) relation.add(-(Wide{1} << 99));
        if (!is_second_pass) continue;
        relation.equal += value == earlier[at] ? 1 : 0;
        relation.one_below += Wide{value} + 1 == earlier[at] ? 1 : 0;
        relation.chances_above += earlier[at] < own.most ? 1 : 0;
        relation.chances_below += earlier[at] > own.least ? 1 : 0;
    }
}

void Column::add(std::string_view word, const Variables& earlier, bool is_second_pass) {
    const auto number = plain_integer(word);
    if (number && is_integer_) relate(by_value_, values_, *number, earlier, is_second_pass);
    const std::u32string letters = to_characters(word).value_or(U"");
    relate(by_length_, lengths_, std::ssize(letters), earlier, is_second_pass);
    if (is_second_pass) return;
    ++count_;
    lengths_.add(std::ssize(letters));
    characters_.insert(letters.begin(), letters.end());
    character_count_ += letters.size();
    if (words_.size() < max_words_kept && !words_.contains(word)) words_.emplace(word);
    if (patterns_.size() <= max_patterns && !word.empty()) patterns_.insert(pattern_of(letters));
    is_prime_ = is_prime_ && number > 1 && input::is_prime(*number);
    if (word.empty()) return void(is_integer_ = is_real_ = false);
    is_integer_ &= number.has_value();
    is_numeric_ = is_numeric_ && (number || is_any_number(word));
    const auto decimals = is_real_ ? decimals_of(word) : std::nullopt;
    is_real_ = decimals.has_value();
    decimals_ = std::max(decimals_, decimals.value_or(0));
    if (number) {
        values_.add(*number);
        from_forty_ += *number >= 40 ? 1 : 0;
        parities_.insert(static_cast<int>(*number & 1));
    } else if (decimals) {
        const double real = std::stod(std::string(word));
        for (const double end : {std::floor(real), std::ceil(real)}) values_.add(static_cast<Wide>(end));
    }
}

void Column::add_length(std::int64_t length, const Variables& earlier, bool is_second_pass) {
    add(std::to_string(length), earlier, is_second_pass);
    by_length_.clear();
}

std::optional<std::size_t> Column::exact_length() const {
    const auto same =
        std::ranges::find_if(by_length_, [](const Relation& one) { return one.least == 0 && one.most == 0; });
    return same != by_length_.end() && lengths_.most > 1
               ? std::optional<std::size_t>(same - by_length_.begin())
               : std::nullopt;
}

bool Column::digits_of() const { return exact_length() && count_ > 2 && lengths_.most > 2; }

bool Column::has_odd_numbers() const {
    return is_numeric_ && !is_integer_ && !is_real_ && !is_text_ && !characters_.empty() &&
           !std::ranges::all_of(characters_, [](char32_t one) { return is_digit(static_cast<char>(one)); });
}

bool Column::is_choice() const {
    // Any other word of their characters would be no number.
    if (has_odd_numbers()) return words_.size() < max_words_kept && lengths_.least > 0;
    const bool are_words = std::ranges::none_of(words_, [](const std::string& word) {
        return word.empty() || contains(word, " ") || contains(word, "..");
    });
    return !is_integer_ && !is_real_ && !is_text_ && !exact_length() && are_words &&
           words_.size() <= max_choices && count_ >= std::max<std::size_t>(3 * words_.size(), 6) &&
           !(is_numeric_ && lengths_.most > 18);
}

long double Column::variety() const {
    return is_integer()  ? static_cast<long double>(values_.most - values_.least + 1)
           : is_choice() ? words_.size()
                         : 1e9L;
}

bool Column::is_node_of(std::size_t variable, int first) const {
    return is_integer() && variable < by_value_.size() && values_.least >= first &&
           by_value_[variable].most < first && by_value_[variable].least > -(Wide{1} << 90);
}

std::string Column::characters(Evidence evidence) const {
    std::set<char32_t> all = characters_;
    for (const auto& [first, last] : {std::pair(U'a', U'z'), {U'A', U'Z'}, {U'0', U'9'}, {U'가', U'힣'}}) {
        const auto seen =
            static_cast<std::size_t>(std::distance(all.lower_bound(first), all.upper_bound(last)));
        // A few letters that come again and again are the whole alphabet.
        const bool is_symbols =
            characters_.size() <= 6 && first != U'a' && (first != U'0' || characters_.size() <= 2);
        const std::size_t repeats = is_symbols ? 3 : evidence == Evidence::few_tests && seen > 4 ? 100 : 12;
        const bool is_settled = character_count_ > repeats * characters_.size();
        for (char32_t letter = first; seen > 0 && !is_settled && letter <= last; ++letter) all.insert(letter);
    }
    if (all.empty() || all == std::set{U' '}) all.insert(U'a');
    const bool has_dash = all.erase(U'-') > 0;
    std::u32string text;
    for (const char32_t letter : all) {
        const bool is_inner = all.contains(letter - 1) && all.contains(letter + 1);
        if (!is_inner || text.back() != U'-') text += is_inner ? U'-' : letter;
    }
    return json_string(to_utf8(has_dash ? text + U'-' : text));
}

std::string Column::range(const Extent& seen, const std::vector<Relation>& relations,
                          const std::vector<Name>& earlier, Evidence evidence, Name& own) const {
    const bool is_few = evidence == Evidence::few_tests;
    const bool is_saturated = !own.is_size && &seen == &values_ && seen.most - seen.least < 4 &&
                              count_ >= 8 * words_.size() && words_.size() > 1;
    if (is_saturated) evidence = Evidence::many_tests;
    own.high = evidence == Evidence::many_tests && seen.most <= 0
                   ? seen.most
                   : upper_bound_for(std::max(seen.most, is_few ? -seen.least : 0), own.is_size, evidence);
    own.high = std::min<Wide>(own.high, INT64_MAX);
    own.low = seen.least < 0 || (own.is_signed && evidence == Evidence::few_tests)
                  ? std::min(seen.least, evidence == Evidence::few_tests
                                             ? -own.high
                                             : -upper_bound_for(-seen.least, false, evidence))
              : evidence == Evidence::few_tests || (seen.least > 10 && seen.least * 1000 < seen.most)
                  ? std::min<Wide>(seen.least, 1)
                  : seen.least;
    const bool are_marks = is_few && &seen == &values_ && !own.is_size && own.low >= 0 && seen.most <= 100 &&
                           count_ >= 3 && 3 * from_forty_ >= 2 * count_;
    if (are_marks) std::tie(own.low, own.high) = std::pair(0, 100);
    Strings lows;
    Strings highs;
    bool needs_low = true;
    bool needs_high = true;
    bool has_reached = false;
    for (std::size_t at = 0; at < std::min(relations.size(), earlier.size()); ++at) {
        const Relation& relation = relations[at];
        const Name& name = earlier[at];
        if (relation.least < -(Wide{1} << 90)) continue;
        if (relation.least == 0 && relation.most == 0 && (name.is_size || count_ > 4) && seen.most > 1) {
            std::tie(own.low, own.high) = std::pair(name.low, name.high);
            return name.text;
        }
        // A position or a number of things is likely to be bounded by a size. Other relations need more
        // proof.
        const std::size_t proof = !is_few ? 4 : 7;
        const Wide margin = relation.most < 0 && (!is_few || (relation.most == -1 && own.low == 0)) ? -1 : 0;
        const bool may_be_position = is_few && own.is_field && !own.is_size && count_ >= 3;
        if (relation.most <= 0 && (relation.chances_above >= (name.is_size && is_few ? 2 : proof) ||
                                   (may_be_position && name.is_size))) {
            // Of several that hold, those that values reach are the rule, and the others follow from them.
            const bool is_reached = (margin == 0 ? relation.equal : relation.one_below) >=
                                    std::max<std::size_t>(2, count_ / 100'000);
            if (is_reached && !std::exchange(has_reached, true)) {
                highs.clear();
                needs_high = true;
            }
            if (!is_reached && !highs.empty()) continue;
            highs.push_back(offset_from(name, margin));
            needs_high &= !is_few && name.high + margin > own.high + own.high / 20;
        } else if (relation.least >= 0 && name.high > 3 &&
                   ((relation.least <= 1 && relation.chances_below >= proof) ||
                    (may_be_position && !highs.empty() && !name.is_size))) {
            const Wide step = relation.least > 0 && !is_few ? 1 : 0;
            lows.push_back(offset_from(name, step));
            needs_low &= name.low + step < own.low;
        }
    }
    if (needs_low) lows.push_back(number_text(own.low));
    if (needs_high) highs.push_back(number_text(own.high));
    const std::string low = extreme_of("max", lows);
    const std::string high = extreme_of("min", highs);
    return low == high ? low : contains(low + high, ",") ? '"' + low + ".." + high + '"' : low + ".." + high;
}

std::string Column::domain(const std::vector<Name>& earlier, Evidence evidence, Name& own) const {
    if (count_ == 0) return own.is_size ? "0..20" : "1..100";
    if (is_integer()) return range(values_, by_value_, earlier, evidence, own);
    if (is_real_ && decimals_ > 0 && !is_text_) {
        Extent whole = values_;
        whole.least = whole.least > 0 && evidence == Evidence::few_tests ? 0 : whole.least;
        range(whole, {}, {}, evidence, own);
        return fmt::format("{{real: {}..{}, decimals: {}}}", number_text(own.low), number_text(own.high),
                           decimals_);
    }
    if (is_choice()) {
        Strings choices;
        for (const std::string& word : words_) choices.push_back(json_string(word));
        return "[" + join(choices, ", ") + "]";
    }
    Name length{.is_size = true};
    // Words of one length, such as dates, have a form that a longer one would break.
    const bool is_fixed = lengths_.least == lengths_.most && count_ >= 3 && !exact_length() &&
                          (evidence == Evidence::many_tests || lengths_.most == 1 || count_ > 12 ||
                           patterns_ != std::set<std::u32string>{U"a"});
    // A number with leading zeros has to stay one that a program can hold.
    const bool is_padded = is_numeric_ && lengths_.most <= 18 && characters_.size() > 2 && !exact_length();
    const std::string lengths = is_fixed         ? number_text(lengths_.most)
                                : is_padded      ? fmt::format("{}..{}", lengths_.least, lengths_.most)
                                : exact_length() ? earlier[*exact_length()].text
                                                 : range(lengths_, {}, {}, evidence, length);
    return fmt::format("{{{}: {}, chars: {}}}", characters_.contains(U' ') ? "text" : "word", lengths,
                       characters(evidence));
}

Strings Column::conditions(const std::vector<Name>& earlier, std::size_t first_on_line, Evidence evidence,
                           const Name& own) const {
    Strings found;
    if (!is_integer()) return found;
    if (parities_.size() == 1 && words_.size() == max_words_kept && own.low >= 0)
        found.push_back(fmt::format("{} % 2 == {}", own.text, *parities_.begin()));
    for (std::size_t at = first_on_line; at < std::min(by_value_.size(), earlier.size()); ++at) {
        const Relation& relation = by_value_[at];
        const bool is_on_both_sides =
            relation.least < 0 && relation.most > 0 && relation.least > -(Wide{1} << 90);
        const bool has_proof = evidence == Evidence::many_tests
                                   ? count_ >= 20
                                   : static_cast<long double>(count_) > 4 * variety();
        if (relation.equal == 0 && is_on_both_sides && has_proof)
            found.push_back(earlier[at].text + " != " + own.text);
    }
    return found;
}

std::string Column::unstated_rule() const {
    if (is_integer()) return is_prime_ && words_.size() >= max_choices ? "are all primes" : "";
    if (has_odd_numbers())
        return "are numbers in a form that no range has, as in " +
               in_quotes(*std::ranges::max_element(words_, {}, &std::string::size), 30);
    if ((is_real_ && !is_text_) || is_choice() || count_ < 3) return "";
    const auto is_mixed = [](const std::u32string& pattern) {
        return pattern.size() > 1 && pattern.find_first_not_of(U"a ") != pattern.npos;
    };
    const auto mixed = static_cast<std::size_t>(std::ranges::count_if(patterns_, is_mixed));
    const auto is_letter_like = [](char32_t one) { return one > 127 || is_letter(static_cast<char>(one)); };
    // As in 1,2,3 or 4 + 5.
    const bool joins_numbers = mixed > 0 && !is_numeric_ && characters_.size() > 4 &&
                               std::ranges::none_of(characters_, is_letter_like) &&
                               std::ranges::any_of(patterns_, [](const std::u32string& pattern) {
                                   return std::ranges::count(pattern, U'0') > 1;
                               });
    const bool has_form = patterns_.size() <= max_patterns && count_ >= 3 * patterns_.size() &&
                          2 * mixed >= patterns_.size() && characters_.size() > 4;
    return has_form || joins_numbers
               ? "have a form of their own, as in " +
                     in_quotes(*std::ranges::max_element(words_, {}, &std::string::size), 30)
               : "";
}

std::string Column::seen() const {
    if (count_ == 0 || is_choice()) return "";
    const bool is_number = is_integer() || (is_real_ && decimals_ > 0 && !is_text_);
    const Extent& extent = is_number ? values_ : lengths_;
    return fmt::format("{}..{}{}", extent.least, extent.most, is_number ? "" : " long");
}

}  // namespace judge::inference
