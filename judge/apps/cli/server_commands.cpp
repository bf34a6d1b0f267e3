#include "judge/apps/cli/server_commands.hpp"

#include "judge/apps/cli/commands.hpp"

namespace judge::cli {

Command serve_command() {
    return {"serve", "Run the classroom server, for browsers and scripts", "judge serve --data course",
            action_of<ServeCommand, run_server_command>};
}

Command worker_command() {
    return {"worker", "Judge for a server on another machine",
            "judge worker --server https://judge.example.edu --nats nats://10.0.0.5:4222 --token-file token",
            action_of<WorkerCommand, run_server_command>};
}

Command backup_command() {
    return {"backup", "Copy a server's data, even while it runs",
            "judge backup --data course --out backups/monday", action_of<BackupCommand, run_server_command>};
}

Command restore_command() {
    return {"restore", "Put a backup in the data folder, while its server is stopped",
            "judge restore --from backups/monday --data course",
            action_of<RestoreCommand, run_server_command>};
}

Command access_command() {
    return {"access", "Print a new sign-in link or token for a server",
            "judge access link teacher --data course", action_of<AccessCommand, run_server_command>};
}

}  // namespace judge::cli
