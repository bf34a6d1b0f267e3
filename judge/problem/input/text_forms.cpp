#include "judge/problem/input/text_forms.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

namespace judge::input {
namespace {

constexpr std::u32string_view openers = U"([{";
constexpr std::u32string_view closers = U")]}";

bool has_letter(const std::u32string& alphabet, std::int64_t character) {
    return std::ranges::binary_search(alphabet, static_cast<char32_t>(character));
}

/// Balanced if the length is even, and then often spoilt in one place.
void write_brackets(kit::Random& random, const std::vector<std::size_t>& kinds,
                    std::span<std::int64_t> text) {
    std::vector<std::size_t> open;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (open.empty() || (open.size() + 1 < text.size() - i && random.chance(1, 2))) {
            text[i] = openers[open.emplace_back(kinds[random.index_below(kinds.size())])];
        } else {
            text[i] = closers[open.back()];
            open.pop_back();
        }
    }
    const std::size_t at = random.index_below(text.size());
    const std::size_t kind = kinds[random.index_below(kinds.size())];
    switch (random.index_below(6)) {
        case 0: std::swap(text[at], text[std::min(at + 1, text.size() - 1)]); break;
        case 1: text[at] = closers[kind]; break;
        case 2: text.back() = closers[kind]; break;
        case 3:
            // With an odd length, the last is the one too many.
            text.back() = closers[kind];
            if (text.size() % 2 == 1)
                std::rotate(text.begin() + static_cast<std::ptrdiff_t>(at), text.end() - 1, text.end());
            break;
        default: break;
    }
}

/// Whether it is balanced but for closing brackets of the wrong kind inside a pair.
bool has_stray_closers(std::span<const std::int64_t> text) {
    std::vector<std::size_t> open;
    bool has_stray = false;
    for (const std::int64_t character : text) {
        const std::size_t opened = openers.find(static_cast<char32_t>(character));
        const std::size_t closed = closers.find(static_cast<char32_t>(character));
        if (opened < openers.size()) open.push_back(opened);
        if (closed >= closers.size()) continue;
        if (open.empty()) return false;
        has_stray |= open.back() != closed;
        if (open.back() == closed) open.pop_back();
    }
    return has_stray && open.empty();
}

}  // namespace

CharacterClass class_of(std::int64_t character) {
    using enum CharacterClass;
    if (character >= 'a' && character <= 'z') return lower;
    if (character >= 'A' && character <= 'Z') return upper;
    if (character >= '0' && character <= '9') return digit;
    return character == ' ' ? space : other;
}

bool is_at_end_of_class(std::int64_t character) {
    return class_of(character - 1) != class_of(character) || class_of(character + 1) != class_of(character);
}

std::int64_t other_case(std::int64_t character) {
    return class_of(character) <= CharacterClass::upper ? character ^ ('a' - 'A') : character;
}

std::u32string few_letters(kit::Random& random, const std::u32string& alphabet, std::size_t count) {
    std::u32string letters;
    for (std::size_t clashes = 0; letters.size() < count;) {
        const auto wanted = static_cast<CharacterClass>(random.index_below(5));
        const bool wants_end = random.chance(1, 3);
        std::int64_t letter = random.chance(1, 2) ? alphabet.front() : alphabet.back();
        // The alphabet may lack the class, so the search is short.
        for (int tries = random.chance(1, 6) ? 0 : 12; tries > 0; --tries) {
            letter = alphabet[random.index_below(alphabet.size())];
            if (wants_end ? is_at_end_of_class(letter) : class_of(letter) == wanted) break;
        }
        if (!letters.empty() && random.chance(1, 4)) {
            const std::int64_t twin = random.chance(1, 2) ? other_case(letters.back()) : letters.back() + 1;
            if (has_letter(alphabet, twin)) letter = twin;
        }
        if (letters.find(static_cast<char32_t>(letter)) == std::u32string::npos || ++clashes > 6)
            letters += static_cast<char32_t>(letter);
    }
    return letters;
}

void add_text_form(kit::Random& random, const std::u32string& alphabet, std::span<std::int64_t> text) {
    if (text.empty()) return;
    std::vector<std::size_t> kinds;
    for (std::size_t kind = 0; kind < openers.size(); ++kind) {
        if (has_letter(alphabet, openers[kind]) && has_letter(alphabet, closers[kind])) kinds.push_back(kind);
    }
    if (!kinds.empty() && random.chance(2, alphabet.size() < 16 ? 3 : 16))
        return write_brackets(random, kinds, text);
    const bool has_words = alphabet[0] == ' ' && random.chance(1, 2);
    const bool mixes_case = random.chance(1, 5);
    const std::int64_t word_length = random.between(2, 6);
    for (std::int64_t& character : text) {
        if (has_words && random.chance(1, word_length)) character = ' ';
        if (mixes_case && random.chance(1, 2) && has_letter(alphabet, other_case(character)))
            character = other_case(character);
    }
}

Nesting nesting_of(std::span<const std::int64_t> text) {
    if (has_stray_closers(text)) return Nesting::stray_closer;
    std::vector<std::size_t> open;
    std::array<std::int64_t, 3> surplus{};
    std::size_t depth = 0;
    Nesting fault = Nesting::none;
    for (const std::int64_t character : text) {
        const std::size_t opened = openers.find(static_cast<char32_t>(character));
        const std::size_t closed = closers.find(static_cast<char32_t>(character));
        if (opened < openers.size()) {
            ++surplus[open.emplace_back(opened)];
            depth = std::max(depth, open.size());
        } else if (closed < closers.size()) {
            --surplus[closed];
            if (open.empty()) fault = Nesting::closes_nothing;
            if (open.empty()) continue;
            if (open.back() != closed && fault == Nesting::none) fault = Nesting::wrong_kind;
            open.pop_back();
        }
    }
    const bool is_even = surplus == std::array<std::int64_t, 3>{};
    if (fault == Nesting::closes_nothing)
        return is_even ? Nesting::closes_too_early : open.empty() ? fault : Nesting::none;
    if (fault == Nesting::wrong_kind)
        return is_even ? Nesting::crossed : open.empty() ? fault : Nesting::none;
    if (!open.empty()) return Nesting::left_open;
    return depth == 0 ? Nesting::none : depth == 1 ? Nesting::flat : Nesting::nested;
}

}  // namespace judge::input
