#include "judge/apps/server/db/signing_keys.hpp"
#include "judge/apps/server/identity/jwt.hpp"
#include "judge/apps/server/jobs/app_context.hpp"
#include "judge/apps/server/lti/services.hpp"

namespace judge::server {
namespace {

class ScoreSender {
public:
    explicit ScoreSender(AppContext& app) : app_(app) {}

    /// Returns whether it sent anything.
    bool step() {
        const std::vector<Provider> platforms = usable_providers(*app_.data.reader(), Provider::Kind::lti);
        if (!platforms.empty()) renew_signing_keys(app_);
        for (const StaleLink& link : stale_links(*app_.data.reader(), now())) refresh(link);
        bool has_sent = false;
        for (const Provider& platform : platforms) {
            // Briefly, so that what is sent is never much older than the grades.
            for (const Instant end = now() + 2s; now() < end && send_next(platform);) has_sent = true;
        }
        return has_sent;
    }

private:
    /// While a whole platform is down or throttles us.
    struct Pause {
        int failures = 0;
        Instant until;
    };

    void refresh(const StaleLink& stale) {
        std::vector<LmsScore> scores;
        {
            const auto sql = app_.data.reader();
            const Sql::Transaction snapshot(*sql);
            const auto link = find_lms_link(*sql, stale.id);
            if (!link) return;
            scores = lms_scores_of(*sql, app_.assignments.find(*sql, link->assignment).value(), *link, now());
        }
        app_.data.write([&](Sql& sql) { queue_scores(sql, stale, scores, now()); });
    }

    static bool concerns_the_platform(const RemoteError& error) {
        const int status = error.remote_status.value_or(0);
        // Older versions of Canvas throttle with 403.
        return std::set{0, 429, 502, 503, 504}.contains(status) ||
               (status == 403 && contains(std::string(error.what()), "Rate Limit"));
    }

    bool send_next(const Provider& platform) {
        Pause& pause = pauses_[platform.id];
        const Instant at = now();
        const auto reader = app_.data.reader();
        const auto score = at < pause.until ? std::nullopt : next_score(*reader, platform.id, at);
        const auto link = score ? find_lms_link(*reader, score->link) : std::nullopt;
        if (!link) return false;
        app_.data.write([&](Sql& sql) { note_score_request(sql, *score, at); });
        std::optional<std::string> failure;
        try {
            services_.send_score(*reader, platform, link->line_item, *score, at);
            pause = {};
        } catch (const HttpError& error) {
            failure = error.what();
            // One failure may be this score's own.
            if (const auto* remote = dynamic_cast<const RemoteError*>(&error);
                remote != nullptr && concerns_the_platform(*remote))
                pause.until = now() + std::chrono::seconds((1 << std::min(pause.failures++, 8)) / 2);
        }
        app_.data.write([&](Sql& sql) {
            failure ? note_score_failure(sql, *score, *failure) : note_score_delivered(sql, *score);
        });
        return true;
    }

    AppContext& app_;
    LmsServices services_;
    std::map<ProviderId, Pause> pauses_;
};

}  // namespace

void renew_signing_keys(AppContext& app) {
    while (needs_new_key(*app.data.reader(), now())) {
        const std::string key = new_signing_key();
        app.data.write([&](Sql& sql) {
            if (needs_new_key(sql, now())) add_signing_key(sql, key);
        });
    }
}

void send_scores(AppContext& app) {
    ScoreSender sender(app);
    app.repeat("sending grades", 1s, [&] { return sender.step(); });
}

}  // namespace judge::server
