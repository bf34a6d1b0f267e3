#include "judge/apps/server/http/smtp.hpp"

#include <fmt/chrono.h>
#include <sodium.h>

#include "judge/apps/server/basics.hpp"
#include "judge/apps/server/http/curl.hpp"
#include "judge/apps/server/http/message.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"

namespace judge::server {
namespace {

/// RFC 2047: each encoded word is at most 75 characters, and holds whole characters.
std::string encoded_header(std::string_view text) {
    Strings words;
    for (std::string_view piece; !(piece = clip(text, 39)).empty(); text.remove_prefix(piece.size()))
        words.push_back("=?UTF-8?B?" + base64(piece) + "?=");
    return join(words, "\r\n ");
}

std::string mime_message(const std::string& from, const std::string& to, const std::string& subject,
                         const std::string& body) {
    std::string message = fmt::format(
        "Date: {:%a, %d %b %Y %H:%M:%S} +0000\r\nFrom: {}\r\nTo: {}\r\nSubject: {}\r\nMessage-ID: "
        "<{:08x}{:08x}{}>\r\n"
        "Auto-Submitted: auto-generated\r\nMIME-Version: 1.0\r\nContent-Type: text/plain; charset=UTF-8\r\n"
        "Content-Transfer-Encoding: base64\r\n\r\n",
        fmt::gmtime(now().time_since_epoch().count()), from, to, encoded_header(printable_line(subject)),
        randombytes_random(), randombytes_random(), from.substr(from.find('@')));
    const std::string text = base64(replace_all(body, "\n", "\r\n"));
    for (std::size_t start = 0; start < text.size(); start += 76) message += text.substr(start, 76) + "\r\n";
    return message;
}

std::size_t give_message(char* buffer, std::size_t /*one*/, std::size_t size, void* context) {
    std::string_view& rest = *static_cast<std::string_view*>(context);
    const std::size_t count = rest.copy(buffer, size);
    rest.remove_prefix(count);
    return count;
}

}  // namespace

bool is_mail_address(const std::string& text) {
    static const Regex address(R"(\A[A-Za-z0-9.!#$%&'*+/=?^_`{|}~-]+@[A-Za-z0-9.-]+\z)");
    return text.size() <= 254 && address.find(text);
}

void send_mail(const SmtpSettings& smtp, const std::string& to, const std::string& subject,
               const std::string& body) {
    if (!is_mail_address(to)) throw MailError(in_quotes(to) + " is no mail address", true);
    static const Regex loopback(R"(\Asmtp://(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?/?\z)");
    const std::string message = mime_message(smtp.from, to, subject, body);
    std::string_view rest = message;
    const CurlList receivers = curl_list({"<" + to + ">"});
    const CurlHandle curl = new_curl();
    const auto set = [&](CURLoption option, auto value) { curl_easy_setopt(curl.get(), option, value); };
    set(CURLOPT_URL, smtp.url.c_str());
    set(CURLOPT_PROTOCOLS_STR, "smtp,smtps");
    set(CURLOPT_NOPROXY, "*");
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_TIMEOUT, 30L);
    set(CURLOPT_USE_SSL, static_cast<long>(loopback.find(smtp.url) ? CURLUSESSL_NONE : CURLUSESSL_ALL));
    if (!smtp.user.empty()) {
        set(CURLOPT_USERNAME, smtp.user.c_str());
        set(CURLOPT_PASSWORD, smtp.password.c_str());
    }
    set(CURLOPT_MAIL_FROM, ("<" + smtp.from + ">").c_str());
    set(CURLOPT_MAIL_RCPT, receivers.get());
    set(CURLOPT_UPLOAD, 1L);
    set(CURLOPT_READFUNCTION, give_message);
    set(CURLOPT_READDATA, &rest);
    std::string error(CURL_ERROR_SIZE, '\0');
    set(CURLOPT_ERRORBUFFER, error.data());
    const CURLcode code = curl_easy_perform(curl.get());
    if (code == CURLE_OK) return;
    long reply = 0;
    curl_easy_getinfo(curl.get(), CURLINFO_RESPONSE_CODE, &reply);
    // 550 to 554 are about this mail. A refused password or a lack of TLS can be put right.
    throw MailError(error[0] != '\0' ? error.c_str() : curl_easy_strerror(code),
                    reply >= 550 && reply <= 554);
}

}  // namespace judge::server
