#include "judge/problem/compare/lenient.hpp"

#include <fmt/core.h>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/problem/compare/matchers.hpp"

namespace judge::compare {
namespace {

using Numbers = std::vector<std::string_view>;

/// The 1 of `num1` is part of a name, and the minus of `3-4` is no sign.
Numbers numbers_in(std::string_view text, bool has_thousands_commas) {
    static const std::string start = R"(((?:(?<![\w)])-)?(?<![A-Za-z_\d])(?:)";
    static const std::string end = R"(\d+(?:\.\d+)?|(?<!\.)\.\d+)(?:[eE][-+]?\d+\b)?))";
    static const Regex plain(start + end);
    static const Regex grouped(start + R"(\d{1,3}(?:,\d{3}(?!\d))++(?:\.\d+)?|)" + end);
    return (has_thousands_commas ? grouped : plain).captures(text);
}

/// The same text for the same value, however long: 007, 7.0 and 7.
std::string canonical(std::string number) {
    const bool is_negative = number.starts_with('-');
    if (contains(number, ".")) number.erase(number.find_last_not_of('0') + 1);
    if (number.ends_with('.')) number.pop_back();
    number.erase(0, number.find_first_not_of("-0"));
    return is_negative && !number.empty() ? "-" + number : number;
}

std::size_t first_disagreement(const Numbers& wanted, const Numbers& found, std::optional<double> tolerance) {
    std::size_t at = 0;
    for (; at < wanted.size() && at < found.size(); ++at) {
        const std::string a = replace_all(wanted[at], ",", "");
        const std::string b = replace_all(found[at], ",", "");
        const bool needs_arithmetic = tolerance || (a + b).find_first_of("eE") != std::string::npos;
        if (needs_arithmetic ? !numbers_agree(a, b, tolerance.value_or(0)) : canonical(a) != canonical(b))
            break;
    }
    return at;
}

std::string with_single_spaces(std::string_view text) {
    const auto words = split_words(text);
    return join({words.begin(), words.end()}, " ");
}

/// Whether the phrase, found at `at`, runs on into a longer word or number on either side.
bool is_fragment(std::string_view output, std::size_t at, std::string_view phrase) {
    const auto around = [&](std::ptrdiff_t offset) {
        const std::size_t index = at + offset;
        return index < output.size() ? output[index] : ' ';
    };
    const auto joins = [](char inner, char outer) {
        return is_digit(inner) ? is_digit(outer) : is_letter(inner) && is_letter(outer);
    };
    const std::ptrdiff_t end = std::ssize(phrase);
    const bool has_sign_or_whole_part =
        (around(-1) == '-' && !is_word_character(around(-2))) || (around(-1) == '.' && is_digit(around(-2)));
    return joins(phrase.front(), around(-1)) || joins(phrase.back(), around(end)) ||
           (is_digit(phrase.front()) && has_sign_or_whole_part) ||
           (is_digit(phrase.back()) && around(end) == '.' && is_digit(around(end + 1)));
}

/// Where the phrase next stands whole, or npos. This is Knuth, Morris and Pratt's search, because `find`
/// can read the text once for each byte of the phrase.
std::size_t find_whole(std::string_view text, std::string_view phrase, std::size_t from) {
    std::vector<std::size_t> border(phrase.size());
    const auto extend = [&](std::size_t matched, char next) {
        while (matched > 0 && (matched == phrase.size() || phrase[matched] != next))
            matched = border[matched - 1];
        return matched + (phrase[matched] == next ? 1 : 0);
    };
    for (std::size_t at = 1; at < phrase.size(); ++at) border[at] = extend(border[at - 1], phrase[at]);
    for (std::size_t at = from, matched = 0; at < text.size(); ++at) {
        matched = extend(matched, text[at]);
        if (matched == phrase.size() && !is_fragment(text, at + 1 - matched, phrase)) return at + 1 - matched;
    }
    return text.npos;
}

}  // namespace

std::optional<Mismatch> match_numbers(std::string_view answer, std::string_view output,
                                      std::optional<double> tolerance) {
    const Numbers wanted = numbers_in(answer, false);
    const Numbers found = numbers_in(output, false);
    const auto agree = [&](const Numbers& a, const Numbers& b) {
        return a.size() == b.size() && first_disagreement(a, b, tolerance) == a.size();
    };
    // 1,234 is one number or two. Either reading will do, for the answer and for the output.
    if (agree(wanted, found) || (contains(output, ",") && agree(wanted, numbers_in(output, true))) ||
        (contains(answer, ",") && agree(numbers_in(answer, true), found)))
        return std::nullopt;
    const std::size_t at = first_disagreement(wanted, found, tolerance);
    const auto shown = [&](const Numbers& numbers) {
        return at < numbers.size() ? in_quotes(numbers[at]) : "no more numbers";
    };
    Mismatch mismatch{fmt::format("number {}: expected {}, found {}", at + 1, shown(wanted), shown(found))};
    if (found.size() > wanted.size())
        mismatch.hint = tr("the output has more numbers than the answer; every number in it counts");
    if (!mismatch.hint.empty()) mismatch.message += " (" + mismatch.hint.english() + ")";
    return mismatch;
}

std::optional<Mismatch> match_phrases(std::string_view answer, std::string_view output) {
    const std::string text = with_single_spaces(output);
    std::size_t from = 0;
    for (const std::string_view line : split(answer, '\n')) {
        const std::string phrase = with_single_spaces(line);
        if (phrase.empty()) continue;
        const std::size_t at = find_whole(text, phrase, from);
        if (at == text.npos)
            return Mismatch{"the output does not contain " + in_quotes(phrase) +
                            (from > 0 ? " after the lines before it" : "")};
        from = at + phrase.size();
    }
    return std::nullopt;
}

std::optional<Mismatch> match_pattern(std::string_view answer, std::string_view output, bool ignores_case) {
    std::string tidy;
    for (const std::string_view line : split(output, '\n')) tidy.append(trim_end(line)) += '\n';
    try {
        if (Regex(trim(answer), ignores_case).occurs_in(tidy)) return std::nullopt;
    } catch (const std::exception& error) {
        throw HostError("the answer " + in_quotes(trim(answer)) +
                        " cannot be used as a pattern: " + error.what());
    }
    return Mismatch{"the output does not match the pattern " + in_quotes(trim(answer))};
}

}  // namespace judge::compare
