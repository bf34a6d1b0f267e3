#pragma once

#include <curl/curl.h>

#include <memory>

#include "judge/common/base/text.hpp"

namespace judge::server {

using CurlHandle = std::unique_ptr<CURL, void (*)(CURL*)>;
using CurlList = std::unique_ptr<curl_slist, void (*)(curl_slist*)>;

inline CurlHandle new_curl() {
    [[maybe_unused]] static const CURLcode started = curl_global_init(CURL_GLOBAL_DEFAULT);
    return {curl_easy_init(), curl_easy_cleanup};
}

inline CurlList curl_list(const Strings& lines) {
    CurlList list(nullptr, curl_slist_free_all);
    for (const std::string& line : lines) list.reset(curl_slist_append(list.release(), line.c_str()));
    return list;
}

}  // namespace judge::server
