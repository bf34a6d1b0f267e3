#include "judge/apps/server/identity/sign_ins.hpp"

#include "judge/common/base/packing.hpp"

namespace judge::server {
namespace {

/// For each of the two stages, at the provider and here.
constexpr auto sign_in_time = std::chrono::minutes(15);

[[noreturn]] void throw_sign_in_over() {
    throw HttpError(Status::gone, tr("This sign-in is over, or took too long. Start again."));
}

}  // namespace

std::string SignIns::new_state(const State& state) {
    return join(Strings{id_text(state.provider), std::to_string(now().time_since_epoch().count()),
                        state.browser, new_secret().substr(0, 32)},
                ".");
}

SignIns::State SignIns::read_state(const std::string& text) {
    const auto parts = split(text, '.');
    const auto started = parts.size() == 4 ? parse_integer(parts[1]) : std::nullopt;
    if (!started) throw BadRequest(tr("The answer has no state that this server made. Start again."));
    if (*started < (now() - sign_in_time).time_since_epoch().count()) throw_sign_in_over();
    return {ProviderId{parse_integer(parts[0]).value_or(0)}, std::string(parts[2])};
}

std::string SignIns::nonce_for(const std::string& state) const {
    return key_of(secret_, std::string("nonce"), state).hex();
}

std::string SignIns::verifier_for(const std::string& state) const {
    return key_of(secret_, std::string("verifier"), state).hex();
}

std::string SignIns::admit(const std::string& state, const std::string& nonce, PendingSignIn sign_in) {
    if (!is_same_secret(nonce, nonce_for(state)))
        throw BadRequest(tr("The token's nonce is not that of this sign-in. Start again."));
    std::string ticket = key_of(secret_, std::string("ticket"), state).hex();
    const std::lock_guard lock(mutex_);
    const Instant at = now();
    std::erase_if(entries_, [&](const auto& entry) { return entry.second.expires < at; });
    // It outlives the state, which is older.
    if (!entries_.try_emplace(ticket, Entry{std::move(sign_in), at + sign_in_time + std::chrono::minutes(1)})
             .second)
        throw BadRequest(tr("The token's nonce has been used before. Start again."));
    return ticket;
}

PendingSignIn SignIns::find(const std::string& ticket) {
    const std::lock_guard lock(mutex_);
    const auto found = entries_.find(ticket);
    if (found == entries_.end() || !found->second.sign_in || found->second.expires < now())
        throw_sign_in_over();
    return *found->second.sign_in;
}

void SignIns::end(const std::string& ticket) {
    const std::lock_guard lock(mutex_);
    if (const auto found = entries_.find(ticket); found != entries_.end()) found->second.sign_in.reset();
}

}  // namespace judge::server
