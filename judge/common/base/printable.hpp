#pragma once

#include <string>
#include <string_view>

namespace judge {

/// Valid UTF-8 that a terminal shows and does not obey: control characters, invisible characters and
/// invalid bytes become escapes such as `\x1b`. Line breaks and tabs stay.
std::string printable(std::string_view bytes);

/// As `printable`, with line breaks and tabs escaped too.
std::string printable_line(std::string_view bytes);

/// The start of `bytes`, at most `max` long, not ending inside a character.
std::string_view clip(std::string_view bytes, std::size_t max);

/// `printable_line` of the start of `bytes`, in single quotes, with "..." where it was cut.
std::string in_quotes(std::string_view bytes, std::size_t max = 60);

/// `printable` of the first lines of `bytes`, saying so where there was more.
std::string excerpt(std::string_view bytes, std::size_t max_lines, std::size_t max_per_line = 200);

/// Terminal columns that valid UTF-8 takes. Hangul takes two a syllable.
std::size_t display_width(std::string_view text);

constexpr bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

}  // namespace judge
