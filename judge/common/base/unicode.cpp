#include "judge/common/base/unicode.hpp"

#include <utf8proc.h>

#include <array>

#include <cstdlib>
#include <nlohmann/json.hpp>

namespace judge {
namespace {

const utf8proc_uint8_t* units_of(std::string_view text) {
    return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

}  // namespace

std::optional<std::u32string> to_characters(std::string_view utf8) {
    std::u32string characters;
    characters.reserve(utf8.size());
    while (!utf8.empty()) {
        utf8proc_int32_t code = 0;
        const auto length = utf8proc_iterate(units_of(utf8), std::ssize(utf8), &code);
        if (length <= 0) return std::nullopt;
        utf8.remove_prefix(length);
        characters += static_cast<char32_t>(code);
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
    const auto length = utf8proc_map(units_of(utf8), std::ssize(utf8), &result, UTF8PROC_COMPOSE);
    std::string text(length < 0 ? utf8 : std::string_view(reinterpret_cast<const char*>(result), length));
    std::free(result);
    return text;
}

std::string json_string(std::string_view utf8) {
    return nlohmann::json(utf8).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::optional<std::u32string> take_json_string(std::string_view& text) {
    if (!text.starts_with('"')) return std::nullopt;
    std::size_t end = 1;
    while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2 : 1;
    const auto value = nlohmann::json::parse(text.substr(0, end + 1), nullptr, false);
    if (!value.is_string()) return std::nullopt;
    text.remove_prefix(end + 1);
    return to_characters(value.get_ref<const std::string&>());
}

}  // namespace judge
