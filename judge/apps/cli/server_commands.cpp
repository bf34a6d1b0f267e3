#include "judge/apps/cli/server_commands.hpp"

#include <memory>

#include "judge/apps/cli/commands.hpp"

namespace judge::cli {
namespace {

template <class Call, void (*Declare)(Arguments&, Call&)>
Action declared(Arguments& arguments) {
    const auto call = std::make_shared<Call>();
    Declare(arguments, *call);
    return [call] { return run_server_command(*call); };
}

void declare_serve(Arguments& arguments, ServeCommand& call) {
    arguments.required_option("--data DIR", call.data, "The course's folder; made if it is new");
    arguments.option("--listen HOST:PORT", call.listen, "Where to listen (default: 127.0.0.1:8080)");
    arguments.option("--url URL", call.url, "Where users find the server, behind a proxy");
    arguments.option("--proxy RANGE", call.proxy,
                     "Believe X-Forwarded-For from these addresses, like 127.0.0.1");
    arguments.option("--nats URL", call.nats, "Leave the judging to workers, through this NATS server");
    arguments.option("--worker-timeout TIME", call.worker_timeout,
                     "A worker that is silent this long loses its job (default: 30s)");
    call.running.declare_jobs(arguments);
}

void declare_worker(Arguments& arguments, WorkerCommand& call) {
    arguments.required_option("--server URL", call.server, "The course's server");
    arguments.required_option("--nats URL", call.nats, "The NATS server that it uses");
    arguments.option("--token-file FILE", call.token_file,
                     "Holds a worker token (default: $JUDGE_WORKER_TOKEN)");
    call.running.declare_jobs(arguments);
}

void declare_backup(Arguments& arguments, BackupCommand& call) {
    arguments.required_option("--data DIR", call.data, "The course's folder");
    arguments.required_option("--out DIR", call.out, "A new folder for the copy");
}

void declare_restore(Arguments& arguments, RestoreCommand& call) {
    arguments.required_option("--from DIR", call.from, "A folder that 'judge backup' wrote");
    arguments.required_option("--data DIR", call.data, "The course's folder; what it holds is set aside");
}

void declare_access(Arguments& arguments, AccessCommand& call) {
    arguments.positional("KIND", call.kind,
                         "'link' or 'token' for a person; 'worker' or 'metrics' for a machine");
    arguments.positional("ID", call.login, "The person's ID");
    arguments.required_option("--data DIR", call.data, "The course's folder");
}

}  // namespace

Command serve_command() {
    return {"serve", "Run a course's autograder, for browsers and scripts", "judge serve --data course",
            declared<ServeCommand, declare_serve>};
}

Command worker_command() {
    return {"worker", "Judge for a server on another machine",
            "judge worker --server https://judge.example.edu --nats nats://10.0.0.5:4222 --token-file token",
            declared<WorkerCommand, declare_worker>};
}

Command backup_command() {
    return {"backup", "Copy a course, even while it is served",
            "judge backup --data course --out backups/monday", declared<BackupCommand, declare_backup>};
}

Command restore_command() {
    return {"restore", "Put a backup in a course's place, while its server is stopped",
            "judge restore --from backups/monday --data course", declared<RestoreCommand, declare_restore>};
}

Command access_command() {
    return {"access", "Print a new sign-in link or token for a course",
            "judge access link teacher --data course", declared<AccessCommand, declare_access>};
}

}  // namespace judge::cli
