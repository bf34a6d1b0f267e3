#pragma once

#include <string>

#include "judge/common/base/errors.hpp"

namespace judge::server {

struct SmtpSettings {
    /// `smtp://HOST[:PORT]`, which needs STARTTLS unless it is on loopback, or `smtps://...`.
    std::string url;
    /// Empty if the server wants none.
    std::string user;
    std::string password;
    std::string from;
};

class MailError : public HostError {
public:
    MailError(const std::string& cause, bool final) : HostError(cause), is_final(final) {}

    /// Trying again would not help.
    bool is_final;
};

/// One plain address, with nothing in it that a header or a command would read as more.
bool is_mail_address(const std::string& text);

/// Sends plain text in UTF-8. Throws MailError.
void send_mail(const SmtpSettings& smtp, const std::string& to, const std::string& subject,
               const std::string& body);

}  // namespace judge::server
