#pragma once

#include <map>
#include <mutex>

#include "judge/apps/server/db/credentials.hpp"
#include "judge/apps/server/lti/launch.hpp"

namespace judge::server {

/// Somebody for whom a provider has vouched, and who has no session yet.
struct PendingSignIn {
    ProviderId provider{};
    RemotePerson person;
    /// The digest of the cookie of the browser that started it.
    std::string browser;
    /// Absent for OpenID Connect.
    std::optional<Launch> launch;
};

/// Sign-ins that are under way at providers. Starting one stores nothing, since anybody can do that: the
/// nonce is derived from the state, and so vouches for it. A restart ends them all. Any thread may use it.
class SignIns {
public:
    struct State {
        ProviderId provider{};
        std::string browser;
    };

    static std::string new_state(const State& state);
    /// Throws an HttpError if it is none of ours, or is too old.
    static State read_state(const std::string& text);
    std::string nonce_for(const std::string& state) const;
    /// PKCE's.
    std::string verifier_for(const std::string& state) const;

    /// Returns the secret by which to find it. Throws an HttpError unless the nonce is that of the state, and
    /// is used for the first time.
    std::string admit(const std::string& state, const std::string& nonce, PendingSignIn sign_in);
    /// Throws an HttpError if it has ended or is too old.
    PendingSignIn find(const std::string& ticket);
    void end(const std::string& ticket);

private:
    struct Entry {
        /// Absent once it has ended. The entry stays, as the record that its nonce is used.
        std::optional<PendingSignIn> sign_in;
        Instant expires;
    };

    const std::string secret_ = new_secret();
    std::mutex mutex_;
    /// By ticket.
    std::map<std::string, Entry> entries_;
};

}  // namespace judge::server
