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
    std::optional<std::string> smtp;
    std::optional<std::string> mail_from;
    bool example = false;
    RunningFlags running;

    void declare(Arguments& arguments) {
        arguments.required_option("--data DIR", data, "The server's data folder; made if it is new");
        arguments.option("--listen HOST:PORT", listen, "Where to listen (default: 127.0.0.1:8080)");
        arguments.option("--url URL", url, "Where users find the server, behind a proxy");
        arguments.option("--proxy RANGE", proxy,
                         "Believe X-Forwarded-For from these addresses, like 127.0.0.1");
        arguments.option("--nats URL", nats, "Leave the judging to workers, through this NATS server");
        arguments.option("--worker-timeout TIME", worker_timeout,
                         "A worker that is silent this long loses its job (default: 30s)");
        arguments.option("--smtp URL", smtp,
                         "Send mail through this server, as $JUDGE_SMTP_USER with $JUDGE_SMTP_PASSWORD");
        arguments.option("--mail-from ADDRESS", mail_from, "The sender of that mail");
        arguments.flag("--example", example, "Fill a new folder with a made-up course, to look around in");
        running.declare_scheduling(arguments);
    }
};

struct WorkerCommand {
    std::string server;
    std::string nats;
    std::optional<std::string> token_file;
    RunningFlags running;

    void declare(Arguments& arguments) {
        arguments.required_option("--server URL", server, "The classroom server");
        arguments.required_option("--nats URL", nats, "The NATS server that it uses");
        arguments.option("--token-file FILE", token_file,
                         "Holds a worker token (default: $JUDGE_WORKER_TOKEN)");
        running.declare_scheduling(arguments);
    }
};

struct BackupCommand {
    std::string data;
    std::string out;

    void declare(Arguments& arguments) {
        arguments.required_option("--data DIR", data, "The server's data folder");
        arguments.required_option("--out DIR", out, "A new folder for the copy");
    }
};

struct RestoreCommand {
    std::string data;
    std::string from;

    void declare(Arguments& arguments) {
        arguments.required_option("--from DIR", from, "A folder that 'judge backup' wrote");
        arguments.required_option("--data DIR", data, "The server's data folder; what it holds is set aside");
    }
};

struct AccessCommand {
    std::string data;
    std::string kind;
    std::optional<std::string> login;

    void declare(Arguments& arguments) {
        arguments.positional("KIND", kind,
                             "'link' or 'token' for a person; 'worker' or 'metrics' for a machine");
        arguments.positional("ID", login, "The person's ID");
        arguments.required_option("--data DIR", data, "The server's data folder");
    }
};

using ServerCommand = std::variant<ServeCommand, WorkerCommand, BackupCommand, RestoreCommand, AccessCommand>;

/// Each of the two programs has its own definition, in `cli/server`.
Exit run_server_command(const ServerCommand& command);

}  // namespace judge::cli
