#include "judge/apps/server/serve.hpp"

#include <csignal>
#include <thread>

#include "judge/apps/server/db/overrides.hpp"
#include "judge/apps/server/db/queue.hpp"
#include "judge/apps/server/db/revisions.hpp"
#include "judge/apps/server/example_course.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/apps/server/web/routes.hpp"

namespace judge::server {

void serve(DataFolder& data, const Endpoint& endpoint, toolchain::Toolchain& toolchain,
           const ServeOptions& options, const std::function<void(const std::string&)>& announce) {
    std::signal(SIGPIPE, SIG_IGN);
    check_assets();
    data.drop_files_except(files_in_use(*data.reader()));
    AppContext app(data, toolchain);
    app.smtp = options.smtp;
    WebContext web{app, options.public_url, options.proxy};
    const std::string url = web.public_url.empty() ? endpoint.url : web.public_url;
    const Strings example_links = options.shows_example ? set_up_example_course(app, url) : Strings();
    const std::string setup = data.write([&](Sql& sql) {
        requeue_interrupted(sql, !options.nats_url.empty());
        complete_overrides(sql, app.assignments);
        return has_admin(sql) ? "" : issue(sql, CredentialKind::setup_link);
    });
    const Listener listener(endpoint, {[&](const Request& request) { return body_limit_for(web, request); },
                                       [&](Request& request) { return respond(web, request); }});

    announce("Listening on " + endpoint.url);
    for (const std::string& line : example_links) announce(line);
    if (!setup.empty())
        announce("Set up the teacher with this link, which works once: " + url + "/link/" + setup);
    if (!endpoint.is_loopback && !web.is_secure())
        log_for_operator(
            "warning: passwords cross the network unencrypted; put a TLS proxy in front, and pass --url "
            "https://...");

    std::vector<std::jthread> threads;
    if (!options.nats_url.empty())
        threads.emplace_back([&] { dispatch_to_workers(app, options.nats_url, options.worker_timeout); });
    for (std::size_t slot = 0; options.nats_url.empty() && slot < toolchain.executor().jobs(); ++slot)
        threads.emplace_back([&] { judge_locally(app); });
    if (app.smtp) threads.emplace_back([&] { send_mails(app, url); });
    threads.emplace_back([&] { send_scores(app); });
    threads.emplace_back([&] { harden_assignments(app); });
    verify_uploads(app);
}

}  // namespace judge::server
