#pragma once

#include <variant>

#include "judge/apps/cli/flags.hpp"

namespace judge::cli {

struct ServeCall {
    std::string data;
    std::optional<std::string> listen;
    std::optional<std::string> url;
    std::optional<std::string> proxy;
    std::optional<std::string> nats;
    std::optional<std::string> worker_timeout;
    RunningFlags running;
};

struct WorkerCall {
    std::string server;
    std::string nats;
    std::optional<std::string> token_file;
    RunningFlags running;
};

struct BackupCall {
    std::string data;
    std::string out;
};

struct RestoreCall {
    std::string data;
    std::string from;
};

struct AccessCall {
    std::string data;
    std::string kind;
    std::optional<std::string> login;
};

using ServerCall = std::variant<ServeCall, WorkerCall, BackupCall, RestoreCall, AccessCall>;

/// Each of the two programs has its own definition, in `cli/server`.
Exit carry_out(const ServerCall& call);

}  // namespace judge::cli
