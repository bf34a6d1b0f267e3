#include "judge/apps/server/identity/jwt.hpp"

#include <cjose/cjose.h>

#include <algorithm>
#include <memory>

#include "judge/apps/server/basics.hpp"
#include "judge/apps/server/db/credentials.hpp"
#include "judge/common/base/errors.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/base/text.hpp"

namespace judge::server {
namespace {

using Jwk = std::unique_ptr<cjose_jwk_t, decltype(&cjose_jwk_release)>;
using Jws = std::unique_ptr<cjose_jws_t, decltype(&cjose_jws_release)>;
using CjoseBuffer = std::unique_ptr<void, cjose_dealloc_fn_t>;

constexpr std::size_t rsa_bits = 2048;

Jwk import_key(const std::string& text) {
    return {cjose_jwk_import(text.data(), text.size(), nullptr), cjose_jwk_release};
}

void require_cjose(bool has_worked) {
    if (!has_worked) throw HostError("cjose could not make a key or a signature");
}

/// cjose 0.6.2 aborts the process on base64 whose padding starts one character into a group of four.
/// Check everything from outside that it will decode.
bool has_base64_length(std::string_view text) { return text.substr(0, text.find('=')).size() % 4 != 1; }

[[noreturn]] void throw_no_token() { throw BadRequest(tr("What came back is not a signed token.")); }

}  // namespace

std::string new_signing_key() {
    const Jwk key(cjose_jwk_create_RSA_random(rsa_bits, nullptr, 0, nullptr), cjose_jwk_release);
    const std::string id = new_secret().substr(0, 16);
    require_cjose(key && cjose_jwk_set_kid(key.get(), id.data(), id.size(), nullptr));
    const CjoseBuffer text(cjose_jwk_to_json(key.get(), true, nullptr), cjose_get_dealloc());
    require_cjose(text != nullptr);
    return static_cast<const char*>(text.get());
}

nlohmann::json public_part_of(const std::string& private_key) {
    const nlohmann::json key = parse_object(private_key);
    return {{"kty", "RSA"},         {"alg", "RS256"},   {"use", "sig"},
            {"kid", key.at("kid")}, {"n", key.at("n")}, {"e", key.at("e")}};
}

std::string sign_token(const std::string& private_key, const nlohmann::json& claims) {
    const Jwk key = import_key(private_key);
    const std::unique_ptr<cjose_header_t, decltype(&cjose_header_release)> header(cjose_header_new(nullptr),
                                                                                  cjose_header_release);
    require_cjose(
        key && header && cjose_header_set(header.get(), CJOSE_HDR_ALG, CJOSE_HDR_ALG_RS256, nullptr) &&
        cjose_header_set(header.get(), CJOSE_HDR_KID, cjose_jwk_get_kid(key.get(), nullptr), nullptr) &&
        cjose_header_set(header.get(), "typ", "JWT", nullptr));
    const std::string payload = claims.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    const Jws signature(
        cjose_jws_sign(key.get(), header.get(), reinterpret_cast<const std::uint8_t*>(payload.data()),
                       payload.size(), nullptr),
        cjose_jws_release);
    const char* token = nullptr;
    require_cjose(signature && cjose_jws_export(signature.get(), &token, nullptr));
    return token;
}

std::string key_id_of(const std::string& token) {
    std::uint8_t* bytes = nullptr;
    std::size_t size = 0;
    if (std::ranges::count(token, '.') != 2 || !std::ranges::all_of(split(token, '.'), has_base64_length) ||
        !cjose_base64url_decode(token.data(), token.find('.'), &bytes, &size, nullptr))
        throw_no_token();
    const CjoseBuffer owner(bytes, cjose_get_dealloc());
    const nlohmann::json header = parse_object({reinterpret_cast<const char*>(bytes), size});
    if (header.is_null() || header.contains("crit")) throw_no_token();
    // cjose would use whichever algorithm the token names.
    if (text_at(header, "alg") != "RS256")
        throw BadRequest(
            tr("The token's algorithm is {1}, and only RS256 is taken.", in_quotes(label_at(header, "alg"))));
    return text_at(header, "kid");
}

nlohmann::json verify_token(const std::string& token, const nlohmann::json& public_key) {
    key_id_of(token);
    const std::string modulus = text_at(public_key, "n");
    const std::string exponent = text_at(public_key, "e");
    const Jwk key = has_base64_length(modulus) && has_base64_length(exponent)
                        ? import_key(nlohmann::json{{"kty", "RSA"}, {"n", modulus}, {"e", exponent}}.dump())
                        : Jwk(nullptr, cjose_jwk_release);
    if (!key || cjose_jwk_get_keysize(key.get(), nullptr) < rsa_bits)
        throw BadRequest(tr("The token's key is not an RSA key of at least 2048 bits."));
    const Jws signature(cjose_jws_import(token.data(), token.size(), nullptr), cjose_jws_release);
    std::uint8_t* payload = nullptr;
    std::size_t size = 0;
    if (!signature || !cjose_jws_verify(signature.get(), key.get(), nullptr) ||
        !cjose_jws_get_plaintext(signature.get(), &payload, &size, nullptr))
        throw BadRequest(tr("The token's signature is wrong."));
    nlohmann::json claims = parse_object({reinterpret_cast<const char*>(payload), size});
    if (claims.is_null()) throw_no_token();
    return claims;
}

std::string base64url(std::string_view bytes) {
    char* text = nullptr;
    std::size_t size = 0;
    require_cjose(cjose_base64url_encode(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size(),
                                         &text, &size, nullptr));
    const CjoseBuffer owner(text, cjose_get_dealloc());
    return {text, size};
}

}  // namespace judge::server
