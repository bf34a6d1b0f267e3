#include "judge/common/base/unicode.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <array>
#include <charconv>
#include <cstdlib>

namespace judge {
namespace {

constexpr std::string_view escape_letters = "\"\\bfnrt/";
constexpr std::string_view escaped_characters = "\"\\\b\f\n\r\t/";

const utf8proc_uint8_t* units_of(std::string_view text) {
    return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

std::optional<char32_t> take_character(std::string_view& text) {
    utf8proc_int32_t code = 0;
    const auto length = utf8proc_iterate(units_of(text), static_cast<utf8proc_ssize_t>(text.size()), &code);
    if (length <= 0) return std::nullopt;
    text.remove_prefix(length);
    return code;
}

/// `text` starts with a backslash.
std::optional<char32_t> take_escape(std::string_view& text) {
    if (text.size() >= 2 && escape_letters.find(text[1]) != text.npos) {
        const char meant = escaped_characters[escape_letters.find(text[1])];
        text.remove_prefix(2);
        return meant;
    }
    unsigned code = 0;
    if (text.size() < 6 || text[1] != 'u' ||
        std::from_chars(&text[2], text.data() + 6, code, 16).ptr != text.data() + 6) {
        return std::nullopt;
    }
    text.remove_prefix(6);
    return code;
}

}  // namespace

std::optional<std::u32string> to_characters(std::string_view utf8) {
    std::u32string characters;
    characters.reserve(utf8.size());
    while (!utf8.empty()) {
        const auto character = take_character(utf8);
        if (!character) return std::nullopt;
        characters += *character;
    }
    return characters;
}

std::string to_utf8(std::u32string_view characters) {
    std::string text;
    for (const char32_t character : characters) {
        std::array<utf8proc_uint8_t, 4> units{};
        const auto length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(character), units.data());
        text.append(reinterpret_cast<const char*>(units.data()), length);
    }
    return text;
}

std::string to_nfc(std::string_view utf8) {
    utf8proc_uint8_t* result = nullptr;
    const auto length =
        utf8proc_map(units_of(utf8), static_cast<utf8proc_ssize_t>(utf8.size()), &result, UTF8PROC_COMPOSE);
    std::string text(length < 0 ? utf8 : std::string_view(reinterpret_cast<const char*>(result), length));
    std::free(result);
    return text;
}

std::string json_string(std::string_view utf8) {
    std::string text = "\"";
    for (const char c : utf8) {
        if (const std::size_t at = escaped_characters.find(c); at != utf8.npos && c != '/') {
            text += {'\\', escape_letters[at]};
        } else if (static_cast<unsigned char>(c) < ' ') {
            text += fmt::format("\\u{:04x}", static_cast<int>(c));
        } else {
            text += c;
        }
    }
    return text + '"';
}

std::optional<std::u32string> take_json_string(std::string_view& text) {
    if (!text.starts_with('"')) return std::nullopt;
    std::string_view rest = text.substr(1);
    std::u32string value;
    while (!rest.starts_with('"')) {
        const auto character = rest.starts_with('\\') ? take_escape(rest) : take_character(rest);
        if (!character) return std::nullopt;
        const bool ends_pair = *character >> 10 == 0x37 && !value.empty() && value.back() >> 10 == 0x36;
        if (ends_pair) {
            value.back() = 0x10000 + ((value.back() & 0x3FF) << 10 | (*character & 0x3FF));
        } else {
            value += *character;
        }
    }
    text = rest.substr(1);
    return value;
}

}  // namespace judge
