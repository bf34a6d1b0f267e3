#include "judge/apps/server/db/credentials.hpp"

#include <sodium.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <semaphore>

#include "judge/apps/server/db/identities.hpp"
#include "judge/apps/server/db/users.hpp"
#include "judge/common/base/digest.hpp"
#include "judge/common/base/errors.hpp"
#include "judge/common/base/unicode.hpp"

namespace judge::server {
namespace {

constexpr int max_waiting_to_hash = 600;

/// Held while Argon2id runs.
class HashingSlot {
public:
    HashingSlot() {
        if (++waiting_ > max_waiting_to_hash) {
            --waiting_;
            throw HttpError(Status::unavailable, tr("The server is busy. Try again in a moment."));
        }
        slots_.acquire();
    }
    HashingSlot(const HashingSlot&) = delete;
    HashingSlot& operator=(const HashingSlot&) = delete;
    ~HashingSlot() {
        slots_.release();
        --waiting_;
    }

private:
    static inline std::atomic<int> waiting_ = 0;
    static inline std::counting_semaphore<2> slots_{2};
};

void start_sodium() {
    if (sodium_init() < 0) throw HostError("cannot start libsodium");
}

std::optional<Instant> expiry_of(CredentialKind kind, const std::string& label) {
    if (kind == CredentialKind::sign_in_link && label == reset_label) return now() + std::chrono::hours(1);
    return kind <= CredentialKind::session ? std::optional(now() + std::chrono::days(14)) : std::nullopt;
}

Credential credential_in(const Row& row) {
    return {row[0].whole(),   row[1].whole<CredentialKind>(), row[2].whole<UserId>(),  row[3].text(),
            row[4].instant(), row[5].whole<UserId>(),         row[6].whole<CourseId>()};
}

bool is_still_granted(Sql& sql, const Credential& credential) {
    if (credential.maker == UserId{}) return true;
    if (find_account(sql, credential.maker).value().is_admin || credential.maker == credential.user)
        return true;
    // That the holder has become a student elsewhere since must not spoil the links that a class has been
    // sent.
    return credential.user != UserId{} &&
           std::ranges::all_of(memberships_of(sql, credential.user),
                               [&](const User& holder) {
                                   if (holder.course != credential.course && holder.is_student()) return true;
                                   const auto maker = find_user(sql, holder.course, credential.maker);
                                   return !holder.is_admin && maker && maker->is_active &&
                                          maker->oversees(holder);
                               }) &&
           credential.course != CourseId{};
}

}  // namespace

std::string new_secret() {
    start_sodium();
    Digest random;
    randombytes_buf(random.bytes.data(), random.bytes.size());
    return random.hex();
}

bool is_same_secret(std::string_view a, std::string_view b) {
    return a.size() == b.size() && sodium_memcmp(a.data(), b.data(), a.size()) == 0;
}

std::string issue(Sql& sql, CredentialKind kind, UserId user, const std::string& label, UserId maker,
                  CourseId course) {
    sql.run(
        "DELETE FROM credentials WHERE user IS nullif(?, 0) AND (expires < ? OR (kind = ? AND kind <= ? AND "
        "(label = ?5 OR ?5 != ?6)))",
        user, now(), kind, CredentialKind::sign_in_link, label, reset_label);
    std::string secret = new_secret();
    sql.run(
        "INSERT INTO credentials (digest, kind, user, label, created, expires) VALUES (?, ?, nullif(?, 0), "
        "?, ?, ?)",
        digest_of(secret).hex(), kind, user, label, now(), expiry_of(kind, label));
    // Apart, because the command line may meet a database of schema 1.
    if (maker != UserId{}) sql.run("UPDATE credentials SET maker = ? WHERE id = last_insert_rowid()", maker);
    if (course != CourseId{})
        sql.run("UPDATE credentials SET course = ? WHERE id = last_insert_rowid()", course);
    return secret;
}

std::optional<Credential> authenticate(Sql& sql, const std::string& secret) {
    const auto row = sql.first(
        "SELECT id, kind, user, label, created, maker, course FROM credentials WHERE digest = ? AND "
        "(expires IS NULL OR expires >= ?)",
        digest_of(secret).hex(), now());
    if (!row || !is_still_granted(sql, credential_in(*row))) return std::nullopt;
    return credential_in(*row);
}

bool revoke(Sql& sql, std::int64_t credential) {
    return sql.run("DELETE FROM credentials WHERE id = ?", credential) > 0;
}

void revoke_all(Sql& sql, UserId user) { sql.run("DELETE FROM credentials WHERE user = ?", user); }

std::size_t revoke_machine_tokens_by(Sql& sql, UserId maker) {
    return sql.run("DELETE FROM credentials WHERE user IS NULL AND maker = ?", maker);
}

std::vector<Credential> tokens_of(Sql& sql, UserId user, bool and_machines) {
    std::vector<Credential> tokens;
    for (const Row& row :
         sql.all("SELECT id, kind, user, label, created, maker, course FROM credentials WHERE kind >= ? "
                 "AND (user = ? OR (user IS NULL AND ?)) ORDER BY id",
                 CredentialKind::api_token, user, and_machines))
        tokens.push_back(credential_in(row));
    std::erase_if(tokens, [&](const Credential& token) { return !is_still_granted(sql, token); });
    return tokens;
}

std::string hash_password(const std::string& password) {
    const std::string typed = to_nfc(password);
    if (to_characters(typed).value_or(U"").size() < 8 || typed.size() > 1024)
        throw BadRequest(tr("A password needs at least 8 characters, and at most 1,024 bytes."));
    start_sodium();
    const HashingSlot slot;
    std::array<char, crypto_pwhash_argon2id_STRBYTES> hash{};
    if (crypto_pwhash_argon2id_str(hash.data(), typed.data(), typed.size(),
                                   crypto_pwhash_argon2id_OPSLIMIT_INTERACTIVE,
                                   crypto_pwhash_argon2id_MEMLIMIT_INTERACTIVE) != 0)
        throw HostError("there is no memory to hash a password");
    return hash.data();
}

bool is_password_of(Sql& sql, UserId user, const std::string& password) {
    static const std::string decoy = hash_password(new_secret());
    const std::string hash = sql.value("SELECT password FROM users WHERE id = ?", user).text();
    const std::string typed = to_nfc(password);
    const HashingSlot slot;
    return crypto_pwhash_argon2id_str_verify((hash.empty() ? decoy : hash).c_str(), typed.data(),
                                             typed.size()) == 0;
}

void set_password(Sql& sql, UserId user, const std::string& hash) {
    sql.run("UPDATE users SET password = ? WHERE id = ?", hash, user);
    revoke_all(sql, user);
}

void set_password(Sql& sql, UserId user, const std::string& hash, const Credential& link) {
    set_password(sql, user, hash);
    suspend_identities(sql, user);
    sql.run("UPDATE users SET link_maker = nullif(?, 0) WHERE id = ?", link.maker, user);
}

UserId link_maker_of(Sql& sql, UserId user) {
    return sql.integer<UserId>("SELECT link_maker FROM users WHERE id = ?", user);
}

std::string exam_device(Sql& sql, AssignmentId exam, UserId student) {
    return sql.value("SELECT device FROM exam_devices WHERE assignment = ? AND user = ?", exam, student)
        .text();
}

void bind_exam_device(Sql& sql, AssignmentId exam, UserId student, const std::string& device) {
    sql.run("INSERT OR IGNORE INTO exam_devices VALUES (?, ?, ?)", exam, student, device);
}

bool free_exam_devices(Sql& sql, UserId student, CourseId course) {
    return sql.run(
               "DELETE FROM exam_devices WHERE user = ? AND assignment IN (SELECT id FROM assignments WHERE "
               "? IN (0, course))",
               student, course) > 0;
}

std::size_t count_passwords_through(Sql& sql, CourseId course, UserId maker) {
    return sql.integer<std::size_t>(
        "SELECT count(*) FROM users JOIN members ON user = id WHERE course = ? AND link_maker = ? AND "
        "members.is_active",
        course, maker);
}

}  // namespace judge::server
