#pragma once

#include <span>
#include <string>

#include "judge/kit/random.hpp"

// Part of draw version 2: stored tests depend on every draw made here. An alphabet is in rising order.

namespace judge::input {

enum class CharacterClass { lower, upper, digit, space, other };
CharacterClass class_of(std::int64_t character);

/// Such as `a`, `z` and the `{` after it, where a comparison is off by one.
bool is_at_end_of_class(std::int64_t character);

/// The same letter in the other case; anything else as it is.
std::int64_t other_case(std::int64_t character);

/// Favours the ends of classes, both cases of one letter, and each class alike.
std::u32string few_letters(kit::Random& random, const std::u32string& alphabet, std::size_t count);

/// Now and then rewrites the text as words, in mixed case or as nested brackets, if the alphabet has those.
void add_text_form(kit::Random& random, const std::u32string& alphabet, std::span<std::int64_t> text);

enum class Nesting {
    none,
    flat,
    nested,
    left_open,
    closes_nothing,
    closes_too_early,
    crossed,
    wrong_kind,
    stray_closer
};
Nesting nesting_of(std::span<const std::int64_t> text);

}  // namespace judge::input
