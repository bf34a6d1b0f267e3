#include "judge/apps/server/http/client.hpp"

#include "judge/apps/server/http/curl.hpp"
#include "judge/common/base/bundled.hpp"

namespace judge::server {
namespace {

struct Transfer {
    Response response;
    const os::Fd* file = nullptr;
    std::size_t max_body = SIZE_MAX;
};

std::size_t take_body(char* data, std::size_t /*one*/, std::size_t size, void* context) try {
    Transfer& transfer = *static_cast<Transfer*>(context);
    if (size > transfer.max_body - transfer.response.body.size()) return 0;
    if (transfer.file != nullptr) transfer.file->write({data, size});
    if (transfer.file == nullptr) transfer.response.body.append(data, size);
    return size;
} catch (const std::exception&) {
    return 0;
}

std::size_t take_header(char* data, std::size_t /*one*/, std::size_t size, void* context) {
    const std::string_view line(data, size);
    if (static_cast<Transfer*>(context)->response.headers.size() > 200) return 0;
    if (const std::size_t colon = line.find(':'); colon != line.npos)
        static_cast<Transfer*>(context)->response.headers.emplace_back(lower_case(line.substr(0, colon)),
                                                                       trim(line.substr(colon + 1)));
    return size;
}

}  // namespace

Client::Client(std::string url) : url_(std::move(url)), curl_(new_curl()) {
    if (url_.ends_with('/')) url_.pop_back();
}

Response Client::send(const std::string& path, const std::string* body, Strings more_headers,
                      const os::Fd* file) {
    more_headers.insert(more_headers.end(), headers.begin(), headers.end());
    const CurlList list = curl_list(more_headers);
    Transfer transfer{.file = file};
    const auto set = [&](CURLoption option, auto value) { curl_easy_setopt(curl_.get(), option, value); };
    curl_easy_reset(curl_.get());
    set(CURLOPT_URL, (url_ + path).c_str());
    set(CURLOPT_PROTOCOLS_STR, "http,https");
    set(CURLOPT_NOPROXY, "localhost,127.0.0.1,::1");
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_CONNECTTIMEOUT, 10L);
    set(CURLOPT_LOW_SPEED_LIMIT, 1L);
    set(CURLOPT_LOW_SPEED_TIME, 120L);
    if (limits) {
        set(CURLOPT_TIMEOUT, static_cast<long>(limits->time.count()));
        transfer.max_body = limits->body.count;
    }
    set(CURLOPT_USERAGENT, ("judge/" + std::string(judge_version())).c_str());
    set(CURLOPT_HTTPHEADER, list.get());
    set(CURLOPT_WRITEFUNCTION, take_body);
    set(CURLOPT_WRITEDATA, &transfer);
    set(CURLOPT_HEADERFUNCTION, take_header);
    set(CURLOPT_HEADERDATA, &transfer);
    if (body != nullptr) {
        set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(body->size()));
        set(CURLOPT_POSTFIELDS, body->data());
    }
    if (const CURLcode code = curl_easy_perform(curl_.get()); code != CURLE_OK)
        throw Unreachable(
            "no answer from " + url_ + ": " +
            (limits && code == CURLE_WRITE_ERROR ? "it is too large" : curl_easy_strerror(code)));
    long status = 0;
    curl_easy_getinfo(curl_.get(), CURLINFO_RESPONSE_CODE, &status);
    transfer.response.status = static_cast<Status>(status);
    return std::move(transfer.response);
}

}  // namespace judge::server
