#include "judge/common/base/printable.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>

namespace judge {
namespace {

struct Character {
    utf8proc_int32_t code = -1;  // negative for an invalid byte
    std::size_t length = 1;
};

Character first_character(std::string_view bytes) {
    utf8proc_int32_t code = 0;
    const auto* units = reinterpret_cast<const utf8proc_uint8_t*>(bytes.data());
    const auto length = utf8proc_iterate(units, std::ssize(bytes), &code);
    return length > 0 ? Character{code, static_cast<std::size_t>(length)} : Character{};
}

bool is_invisible(utf8proc_int32_t code) {
    switch (utf8proc_category(code)) {
        case UTF8PROC_CATEGORY_CC:
        case UTF8PROC_CATEGORY_CF:
        case UTF8PROC_CATEGORY_ZL:
        case UTF8PROC_CATEGORY_ZP: return true;
        case UTF8PROC_CATEGORY_ZS: return code != ' ';
        default: return false;
    }
}

std::string escape(std::string_view bytes, bool keep_layout) {
    std::string shown;
    while (!bytes.empty()) {
        const auto [code, length] = first_character(bytes);
        if (code == '\n' || code == '\t') {
            shown += keep_layout ? bytes.substr(0, 1) : code == '\n' ? "\\n" : "\\t";
        } else if (code == '\r') {
            shown += "\\r";
        } else if (code >= 0 && !is_invisible(code)) {
            shown += bytes.substr(0, length);
        } else if (length == 1) {
            shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(bytes[0]));
        } else {
            shown += fmt::format("\\u{:04x}", code);
        }
        bytes.remove_prefix(length);
    }
    return shown;
}

}  // namespace

std::string printable(std::string_view bytes) { return escape(bytes, true); }

std::string printable_line(std::string_view bytes) { return escape(bytes, false); }

std::string_view clip(std::string_view bytes, std::size_t max) {
    if (bytes.size() <= max) return bytes;
    for (int step = 0; step < 3 && max > 0 && continues_character(bytes[max]); ++step) --max;
    return bytes.substr(0, max);
}

std::string in_quotes(std::string_view bytes, std::size_t max) {
    return "'" + printable_line(clip(bytes, max)) + (bytes.size() > max ? "...'" : "'");
}

std::string excerpt(std::string_view bytes, std::size_t max_lines, std::size_t max_per_line) {
    std::string shown;
    for (std::size_t count = 0; !bytes.empty(); ++count) {
        if (count > 0) shown += '\n';
        if (count == max_lines) return shown + "...";
        const std::string_view line = bytes.substr(0, bytes.find('\n'));
        shown += printable(clip(line, max_per_line));
        if (line.size() > max_per_line) shown += "...";
        bytes.remove_prefix(std::min(line.size() + 1, bytes.size()));
    }
    return shown;
}

std::size_t display_width(std::string_view text) {
    std::size_t width = 0;
    while (!text.empty()) {
        const auto [code, length] = first_character(text);
        width += code < 0 ? 1 : utf8proc_charwidth(code);
        text.remove_prefix(length);
    }
    return width;
}

}  // namespace judge
