#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace judge {

/// Empty for invalid UTF-8.
std::optional<std::u32string> to_characters(std::string_view utf8);
std::string to_utf8(std::u32string_view characters);

/// Composes the separate Hangul letters and accents of macOS file names. Invalid UTF-8 is left alone.
std::string to_nfc(std::string_view utf8);

/// A JSON string, with non-ASCII characters left as they are.
std::string json_string(std::string_view utf8);
/// Removes a JSON string from the start of `text` and returns its value. Empty if there is no valid one.
std::optional<std::u32string> take_json_string(std::string_view& text);

}  // namespace judge
