#include "judge/server/http/message.hpp"

#include <fmt/core.h>

namespace judge::server {

std::string percent_encoded(std::string_view text) {
    std::string encoded;
    for (const char c : text)
        encoded += is_word_character(c) || c == '-' || c == '.'
                       ? std::string(1, c)
                       : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    return encoded;
}

}  // namespace judge::server
