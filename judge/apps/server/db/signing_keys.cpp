#include "judge/apps/server/db/signing_keys.hpp"

namespace judge::server {

Strings published_keys(Sql& sql) {
    Strings keys;
    for (const Row& row : sql.all("SELECT jwk FROM signing_keys ORDER BY id DESC"))
        keys.push_back(row[0].text());
    return keys;
}

std::string key_in_use(Sql& sql) { return published_keys(sql).at(1); }

bool needs_new_key(Sql& sql, Instant at) {
    return sql.integer("SELECT count(*) < 2 OR max(created) < ? FROM signing_keys",
                       at - std::chrono::days(90)) != 0;
}

void add_signing_key(Sql& sql, const std::string& jwk) {
    sql.run("INSERT INTO signing_keys (jwk, created) VALUES (?, ?)", jwk, now());
    sql.run(
        "DELETE FROM signing_keys WHERE id NOT IN (SELECT id FROM signing_keys ORDER BY id DESC LIMIT 3)");
}

}  // namespace judge::server
