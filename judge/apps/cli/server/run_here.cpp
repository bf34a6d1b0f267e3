#include <cstdlib>

#include "judge/apps/cli/server_commands.hpp"
#include "judge/apps/cli/session.hpp"
#include "judge/apps/server/db/backup.hpp"
#include "judge/apps/server/db/credentials.hpp"
#include "judge/apps/server/db/log.hpp"
#include "judge/apps/server/db/users.hpp"
#include "judge/apps/server/http/address.hpp"
#include "judge/apps/server/jobs/worker.hpp"
#include "judge/apps/server/serve.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/common/base/unicode.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::cli {
namespace {

using server::CredentialKind;
using server::DataFolder;

void announce(const std::string& line) {
    report::Terminal(stdout).line(line);
    std::fflush(stdout);
}

/// With no slash at the end.
std::string site_url(const std::string& flag, const std::string& value) {
    const auto match = Regex(R"(\A(https?://[\w.:\[\]-]+)/?\z)").find(value);
    if (!match) reject_flag(flag, value, "write it like https://judge.example.edu, with no path");
    return lower_case(match->at(1));
}

/// Uploads are unpacked while submissions run, so that has to happen where those cannot look. Call it before
/// any thread starts.
void keep_temporary_files_private(Session& session) {
    setenv("TMPDIR", session.executor.sandbox().private_folder().c_str(), 1);
}

std::optional<server::SmtpSettings> smtp_settings(const ServeCommand& command) {
    if (!command.smtp && !command.mail_from) return std::nullopt;
    // A request's own idea of the server's address must never end up in a link that is mailed.
    if (!command.smtp || !command.mail_from || !command.url)
        throw UserError({}, "mail needs --smtp, --mail-from and --url", "give all three");
    if (!Regex(R"(\Asmtps?://[\w.:\[\]-]+\z)").find(*command.smtp))
        reject_flag("--smtp", *command.smtp, "write it like smtp://mail.example.edu:587, or smtps://...");
    if (!server::is_mail_address(*command.mail_from))
        reject_flag("--mail-from", *command.mail_from, "write one address, like judge@example.edu");
    return server::SmtpSettings{*command.smtp, os::environment_value("JUDGE_SMTP_USER"),
                                os::environment_value("JUDGE_SMTP_PASSWORD"), *command.mail_from};
}

Exit run(const ServeCommand& command) {
    server::ServeOptions options{command.url ? site_url("--url", *command.url) : "",
                                 command.proxy.value_or(""), command.nats.value_or("")};
    options.shows_example = command.example;
    options.smtp = smtp_settings(command);
    if (command.proxy && !server::is_address_range(*command.proxy))
        reject_flag("--proxy", *command.proxy, "write an address or a range, like 127.0.0.1 or 10.0.0.0/24");
    if (command.worker_timeout)
        options.worker_timeout = duration_flag("--worker-timeout", *command.worker_timeout);
    if (options.worker_timeout < 2s)
        throw UserError({}, "--worker-timeout is too short", "write at least 2s");

    const server::Endpoint endpoint(command.listen.value_or("127.0.0.1:8080"));
    DataFolder data(command.data, DataFolder::Use::serve);
    const Languages& languages = formats::load_languages();
    Session session(command.running.settings({data.folder()}), languages);
    keep_temporary_files_private(session);
    server::log_for_operator(session.protection_line());
    server::serve(data, endpoint, session.toolchain, options, announce);
}

Exit run(const WorkerCommand& command) {
    const std::string token(trim(command.token_file ? os::read_user_file(*command.token_file, 4_KiB)
                                                    : os::environment_value("JUDGE_WORKER_TOKEN")));
    if (!is_identifier("x" + token) || token.empty())
        throw UserError(
            {command.token_file.value_or("")}, "a worker needs a token",
            "make one with 'judge access worker', and pass it in --token-file or JUDGE_WORKER_TOKEN");
    const server::WorkerOptions options{site_url("--server", command.server), command.nats, token};
    const Languages& languages = formats::load_languages();
    exec::Settings settings = command.running.settings({});
    if (command.token_file) settings.sandbox.hidden.push_back(*command.token_file);
    Session session(settings, languages);
    keep_temporary_files_private(session);
    announce("Asking for jobs from " + options.server_url + ", " + std::to_string(session.executor.jobs()) +
             " at a time; " + session.protection_line());
    server::work(options, session.toolchain);
    return Exit::done;
}

Exit run(const BackupCommand& command) {
    server::back_up(DataFolder(command.data, DataFolder::Use::attach), command.out);
    announce("The course is copied to " + printable_line(command.out) + ".");
    return Exit::done;
}

Exit run(const RestoreCommand& command) {
    const std::string aside = server::restore(command.from, command.data);
    announce("The course is restored to " + printable_line(command.data) + ".");
    if (!aside.empty()) announce("What was there is now in " + printable_line(aside) + ".");
    return Exit::done;
}

Exit run(const AccessCommand& command) {
    const std::map<std::string, CredentialKind> kinds{{"link", CredentialKind::sign_in_link},
                                                      {"token", CredentialKind::api_token},
                                                      {"worker", CredentialKind::worker_token},
                                                      {"metrics", CredentialKind::metrics_token}};
    if (!kinds.contains(command.kind))
        throw UserError({}, "there is no kind of access " + in_quotes(command.kind),
                        "write link, token, worker or metrics");
    const CredentialKind kind = kinds.at(command.kind);
    if ((kind <= CredentialKind::api_token) != command.login.has_value())
        throw UserError({},
                        "'" + command.kind + (command.login ? "' takes no ID" : "' needs the ID of a person"),
                        "see 'judge access --help'");

    const std::string secret = DataFolder(command.data, DataFolder::Use::attach).write([&](server::Sql& sql) {
        const auto person = command.login ? active_account_id(sql, to_nfc(*command.login)) : server::UserId{};
        if (command.login && person == server::UserId{})
            throw UserError({command.data}, "no active person here has the ID " + in_quotes(*command.login),
                            "write the ID that they sign in with");
        log_change(sql, {{}, {}, person, "'judge access " + command.kind + "' was run on the server"});
        return issue(sql, kind, person, "from the command line");
    });
    announce((kind == CredentialKind::sign_in_link ? "/link/" : "") + secret);
    return Exit::done;
}

}  // namespace

Exit run_server_command(const ServerCommand& command) {
    return std::visit([](const auto& one) { return run(one); }, command);
}

}  // namespace judge::cli
