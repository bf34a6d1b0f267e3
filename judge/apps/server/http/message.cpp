#include "judge/apps/server/http/message.hpp"

#include <sodium.h>

#include <curl/curl.h>
#include <microhttpd.h>

#include <memory>

namespace judge::server {

std::string percent_encoded(std::string_view text) {
    // libcurl reads a length of 0 as "up to the first NUL".
    const std::unique_ptr<char, decltype(&curl_free)> encoded(
        curl_easy_escape(nullptr, std::string(text).c_str(), static_cast<int>(text.size())), curl_free);
    if (!encoded) throw std::bad_alloc();
    return encoded.get();
}

std::string base64(std::string_view bytes) {
    std::string text(sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
    sodium_bin2base64(text.data(), text.size(), reinterpret_cast<const unsigned char*>(bytes.data()),
                      bytes.size(), sodium_base64_VARIANT_ORIGINAL);
    text.pop_back();
    return text;
}

std::string percent_decoded(std::string text) {
    text.resize(MHD_http_unescape(text.data()));
    return text;
}

}  // namespace judge::server
