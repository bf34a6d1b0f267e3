#include "judge/apps/server/http/message.hpp"

#include <microhttpd.h>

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

std::string percent_decoded(std::string text) {
    text.resize(MHD_http_unescape(text.data()));
    return text;
}

}  // namespace judge::server
