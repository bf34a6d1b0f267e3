// What other processes and other sites send.

#include "judge/apps/server/db/codec.hpp"
#include "judge/apps/server/db/job.hpp"
#include "judge/apps/server/db/manifest.hpp"
#include "judge/apps/server/db/settings.hpp"
#include "judge/apps/server/http/address.hpp"
#include "judge/apps/server/identity/id_tokens.hpp"
#include "judge/apps/server/identity/jwt.hpp"
#include "judge/apps/server/identity/sign_ins.hpp"
#include "judge/apps/server/lti/services.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/engine/toolchain/shared_jvm.hpp"
#include "judge/runner/sandbox/init_process.hpp"
#include "judge/runner/sandbox/protocol.hpp"
#include "tests/fuzz/targets.hpp"

namespace judge::fuzz {
namespace {

template <class Message>
void read_message(std::string_view bytes) try {
    const std::string again = pack(unpack<Message>(bytes));
    require(again.size() <= bytes.size() && pack(unpack<Message>(again)) == again,
            "a message reads back as it was");
} catch (const HostError&) {
    return;
}

template <class Record>
void read_record(std::string_view bytes) {
    std::string again;
    if (is_taken<HostError>([&] { again = server::encode(server::decode<Record>(bytes)); }))
        require(server::encode(server::decode<Record>(again)) == again, "a record reads back as it was");
}

void class_file(std::string_view bytes) {
    const auto file = toolchain::read_class_file("\xCA\xFE\xBA\xBE" + std::string(bytes));
    if (!file) return;
    const bool has_obstacle = !toolchain::obstacle_to_shared_jvm({*file}, {}).empty();
    require(has_obstacle || !contains(file->methods, "finalize"),
            "a finalizer keeps a JVM from being shared");
}

/// The text stands for a whole token, and for each later part of one. `changes` are made to its key.
void read_token(const std::string& text, const nlohmann::json& changes) {
    static const nlohmann::json key = server::public_part_of(server::new_signing_key());
    const std::string header = server::base64url(R"({"alg":"RS256"})");
    nlohmann::json changed = key;
    if (changes.is_object()) changed.update(changes);
    for (const std::string& token : {text, header + "." + text + ".AAAA", header + ".e30." + text}) {
        require(!is_taken<server::HttpError>([&] { server::verify_token(token, key); }),
                "no token verifies with a key that has signed none");
    }
    is_taken<server::HttpError>(
        [&] { server::verify_token(header + ".e30." + key.value("n", ""), changed); });
}

}  // namespace

void binary_records(std::string_view bytes) {
    read_message<sandbox::Setup>(bytes);
    read_message<sandbox::SpawnerReady>(bytes);
    read_message<sandbox::Report>(bytes);
    read_message<sandbox::ExitReport>(bytes);
    read_message<std::vector<sandbox::Command>>(bytes);
    is_taken<HostError>([&] { sandbox::unpack_commands({std::string(bytes)}); });
    read_record<server::Manifest>(bytes);
    read_record<server::Settings>(bytes);
    read_record<server::Job>(bytes);
    read_record<server::JobResult>(bytes);
    class_file(bytes);
}

/// What an LMS or a stranger sends: a token, a state, an address or a Link header, and after `%` the claims
/// or a JSON body.
void requests(std::string_view bytes) {
    const std::string text(halves(bytes).first);
    const nlohmann::json claims = server::parse_object(halves(bytes).second);
    const server::Provider platform{.issuer = "https://lms.example",
                                    .client_id = "client",
                                    .addresses = {"https://lms.example"},
                                    .deployments = {"1"}};
    read_token(text, claims);
    is_taken<server::HttpError>([&] { server::SignIns::read_state(text); });
    require(contains(text, server::next_page_in(text)), "the next page is one that the header names");
    if (is_taken<server::HttpError>([&] { server::require_own_address(platform, text); }))
        require(lower_case(text).starts_with("https://lms.example"), "only the platform is called");
    if (is_taken<server::HttpError>([&] { server::check_claims(platform, claims, server::Instant(1000s)); }))
        require(claims.at("iss") == platform.issuer, "the issuer is exact");
    is_taken<server::HttpError>([&] { server::read_launch(platform, claims, "https://judge.example"); });
    server::Request request{.headers = {{"content-type", "application/json"}},
                            .body = std::string(halves(bytes).second)};
    server::read_json_body(request);
    require(server::percent_decoded(server::percent_encoded(text)) == text, "a query reads back as it was");
    require(!server::is_in_range("10.1.2.3", text) || server::is_address_range(text),
            "only a range holds an address");
    const std::string path = server::path_on_site(server::percent_decoded(text));
    require(path.starts_with('/') && !path.starts_with("//") && !path.starts_with("/\\"),
            "a redirect stays on the site");
}

}  // namespace judge::fuzz
