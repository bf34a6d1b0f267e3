#pragma once

#include "judge/apps/server/db/database.hpp"

namespace judge::server {

/// The numbers are stored.
enum class CredentialKind {
    setup_link = 0,
    sign_in_link = 1,
    session = 2,
    api_token = 3,
    worker_token = 4,
    metrics_token = 5,
};

struct Credential {
    std::int64_t id = 0;
    CredentialKind kind = CredentialKind::session;
    UserId user{};
    /// A token's name, or the device of a session.
    std::string label;
    Instant created;
    /// None for a person's own, and for one from the command line.
    UserId maker{};
    /// The only one that a token reaches, or the one that a link was made in. None for all.
    CourseId course{};
};

/// The label of a link that somebody asked for themselves. It lasts an hour, and frees no exam's device.
inline const std::string reset_label = "password reset";

/// 256 random bits, fit for a URL.
std::string new_secret();
/// Takes the same time wherever they differ.
bool is_same_secret(std::string_view a, std::string_view b);

/// Returns the secret, which is not kept. A new link takes the place of the same person's last.
std::string issue(Sql& sql, CredentialKind kind, UserId user = {}, const std::string& label = "",
                  UserId maker = {}, CourseId course = {});
/// Empty if it is unknown or has expired, or if its maker could not make it now.
std::optional<Credential> authenticate(Sql& sql, const std::string& secret);
/// False if it had gone already.
bool revoke(Sql& sql, std::int64_t credential);
void revoke_all(Sql& sql, UserId user);
/// Returns how many there were.
std::size_t revoke_machine_tokens_by(Sql& sql, UserId maker);
/// The person's own tokens, and with `and_machines` those of workers and metrics.
std::vector<Credential> tokens_of(Sql& sql, UserId user, bool and_machines);

/// Argon2id. These take 64 MiB and a core, so only a few run at once, and past a long queue they throw an
/// HttpError. So does a password that is too short or long.
std::string hash_password(const std::string& password);
/// As slow for an unknown user as for a known one.
bool is_password_of(Sql& sql, UserId user, const std::string& password);

/// Also ends the person's sessions, links and tokens.
void set_password(Sql& sql, UserId user, const std::string& hash);
/// The same, for the person who follows a link.
void set_password(Sql& sql, UserId user, const std::string& hash, const Credential& link);
/// Who made the last link that the person followed. None if that is not known, or was the command line.
UserId link_maker_of(Sql& sql, UserId user);

/// The device that a student's exam is tied to. Empty if there is none yet.
std::string exam_device(Sql& sql, AssignmentId exam, UserId student);
/// Does nothing if there is one already.
void bind_exam_device(Sql& sql, AssignmentId exam, UserId student, const std::string& device);
/// With no course, in all. False if they had none.
bool free_exam_devices(Sql& sql, UserId student, CourseId course);

/// How many active people of the course last followed a link by this maker.
std::size_t count_passwords_through(Sql& sql, CourseId course, UserId maker);

}  // namespace judge::server
