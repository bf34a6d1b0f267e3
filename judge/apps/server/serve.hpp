#pragma once

#include "judge/apps/server/db/data_folder.hpp"
#include "judge/apps/server/http/listener.hpp"
#include "judge/apps/server/http/smtp.hpp"
#include "judge/engine/toolchain/toolchain.hpp"

namespace judge::server {

struct ServeOptions {
    /// Where users find the server, behind a proxy. May be empty.
    std::string public_url;
    /// The addresses whose X-Forwarded-For is believed. May be empty.
    std::string proxy;
    /// Empty to judge on this machine.
    std::string nats_url;
    Duration worker_timeout = 30s;
    bool shows_example = false;
    /// It needs `public_url`.
    std::optional<SmtpSettings> smtp;
};

/// Serves until the process is ended, which loses nothing however it is done. `announce` is given the lines
/// to print, once requests are being answered.
[[noreturn]] void serve(DataFolder& data, const Endpoint& endpoint, toolchain::Toolchain& toolchain,
                        const ServeOptions& options, const std::function<void(const std::string&)>& announce);

}  // namespace judge::server
