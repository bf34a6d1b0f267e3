#pragma once

#include <variant>

#include "judge/apps/cli/flags.hpp"

namespace judge::cli {

struct ServeCommand {
    std::string data;
    std::optional<std::string> listen;
    std::optional<std::string> url;
    std::optional<std::string> proxy;
    std::optional<std::string> nats;
    std::optional<std::string> worker_timeout;
    RunningFlags running;
};

struct WorkerCommand {
    std::string server;
    std::string nats;
    std::optional<std::string> token_file;
    RunningFlags running;
};

struct BackupCommand {
    std::string data;
    std::string out;
};

struct RestoreCommand {
    std::string data;
    std::string from;
};

struct AccessCommand {
    std::string data;
    std::string kind;
    std::optional<std::string> login;
};

using ServerCommand = std::variant<ServeCommand, WorkerCommand, BackupCommand, RestoreCommand, AccessCommand>;

/// Each of the two programs has its own definition, in `cli/server`.
Exit run_server_command(const ServerCommand& call);

}  // namespace judge::cli
