#include "judge/common/base/digest.hpp"

#include <sodium.h>

#include "judge/common/base/errors.hpp"

namespace judge {

struct Hasher::State {
    crypto_generichash_state blake;
};

Hasher::Hasher() : state_(std::make_unique<State>()) {
    static const bool ready = sodium_init() >= 0;
    if (!ready) throw HostError("libsodium did not start");
    crypto_generichash_init(&state_->blake, nullptr, 0, sizeof(Digest::bytes));
}

Hasher::~Hasher() = default;

void Hasher::add(std::string_view bytes) {
    crypto_generichash_update(&state_->blake, reinterpret_cast<const unsigned char*>(bytes.data()),
                              bytes.size());
}

Digest Hasher::finish() {
    Digest digest;
    crypto_generichash_final(&state_->blake, digest.bytes.data(), digest.bytes.size());
    return digest;
}

Digest digest_of(std::string_view bytes) {
    Hasher hasher;
    hasher.add(bytes);
    return hasher.finish();
}

std::string Digest::hex() const {
    std::string text(bytes.size() * 2, '\0');
    sodium_bin2hex(text.data(), text.size() + 1, bytes.data(), bytes.size());
    return text;
}

std::uint64_t Digest::leading_bits() const {
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < 8; ++i) bits = bits << 8 | bytes[i];
    return bits;
}

}  // namespace judge
