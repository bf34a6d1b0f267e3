#pragma once

#include "judge/engine/toolchain/toolchain.hpp"

namespace judge::server {

struct WorkerOptions {
    std::string server_url;
    std::string nats_url;
    std::string token;
};

/// Pulls jobs for every core slot, and outlasts a server or broker that is away. When the server refuses its
/// token or its version, the process ends with the exit code for a user error.
void work(const WorkerOptions& options, toolchain::Toolchain& toolchain);

}  // namespace judge::server
