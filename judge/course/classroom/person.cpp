#include "judge/course/classroom/person.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <memory>

#include "judge/common/base/regex.hpp"

namespace judge::classroom {
namespace {

std::string without_case_and_accents(std::string_view text) {
    utf8proc_uint8_t* mapped = nullptr;
    const auto size = utf8proc_map(
        reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &mapped,
        static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK));
    const std::unique_ptr<void, void (*)(void*)> owner(mapped, std::free);
    return size < 0 ? lower_case(text) : std::string(reinterpret_cast<const char*>(mapped), size);
}

}  // namespace

Strings Person::school_ids() const {
    Strings ids = aliases;
    if (!has_lms_id()) ids.insert(ids.begin(), id);
    std::erase(ids, "");
    return ids;
}

Strings name_words(std::string_view text) {
    static const Regex word(R"((\d+|\p{Latin}+|[^\p{Latin}\P{L}]+))");
    const std::string plain = without_case_and_accents(text);
    const auto found = word.captures(plain);
    return {found.begin(), found.end()};
}

bool names_agree(std::string_view a, std::string_view b) {
    const auto is_within = [](const Strings& words, const Strings& others) {
        const std::string whole = join(others, "");
        return !words.empty() &&
               std::ranges::all_of(words, [&](const std::string& word) { return contains(whole, word); });
    };
    const Strings of_a = name_words(a);
    const Strings of_b = name_words(b);
    return is_within(of_a, of_b) || is_within(of_b, of_a);
}

bool is_number(std::string_view text) { return !text.empty() && std::ranges::all_of(text, is_digit); }

std::string_view without_leading_zeros(std::string_view id) {
    return id.substr(std::min(id.find_first_not_of('0'), id.size()));
}

bool are_comparable(std::string_view a, std::string_view b) {
    if (is_number(a) || is_number(b))
        return is_number(a) && is_number(b) && std::abs(std::ssize(a) - std::ssize(b)) <= 2;
    const auto form = [](std::string_view id) {
        return contains(id, "@")                          ? lower_case(id.substr(id.find('@')))
               : std::ranges::count_if(id, is_digit) >= 4 ? "code"
                                                          : "login";
    };
    return form(a) == form(b);
}

Strings long_numbers_in(std::string_view text) {
    static const Regex number(R"((?<!\d)(\d{6,12})(?!\d))");
    const auto found = number.captures(text);
    return {found.begin(), found.end()};
}

}  // namespace judge::classroom
