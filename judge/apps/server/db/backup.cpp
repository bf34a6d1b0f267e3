#include "judge/apps/server/db/backup.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "judge/apps/server/db/revisions.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/folders.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::server {
namespace {

void copy_file(const os::Fd& file, const std::string& target, unsigned mode) {
    const os::Fd copy = os::open(target, O_CREAT | O_WRONLY, mode);
    os::copy_bytes(file, copy);
    os::check(fsync(copy.get()), "cannot write " + target);
}

void copy_uploads(const std::string& from, const std::string& to) {
    os::make_folders(to + "/files", 0700);
    for (const std::string& name : os::names_in(from + "/files")) {
        if (name.starts_with('.')) continue;
        if (const os::Fd file = os::try_open(from + "/files/" + name, O_RDONLY))
            copy_file(file, to + "/files/" + name, 0400);
    }
    for (const char* part : {"/judge.db", "/files", ""}) sync_path(to + part);
}

void move(const std::string& from, const std::string& to) {
    os::check(rename(from.c_str(), to.c_str()), "cannot write " + to);
    sync_path(os::parent_of(to));
}

/// `copy` is opened, so that the backup is only ever read.
void check_integrity(const std::string& copy, const std::string& backup) {
    const auto damaged = [&](const std::string& cause) {
        return UserError({backup}, "this backup is damaged: " + cause,
                         "restore another; nothing was changed");
    };
    try {
        Sql sql(copy + "/judge.db", true);
        if (const std::string integrity = sql.value("PRAGMA integrity_check(1)").text(); integrity != "ok")
            throw damaged(integrity);
        if (sql.integer<std::size_t>("PRAGMA user_version") > schema_steps().size())
            throw UserError({backup}, "a newer judge wrote this backup", "update judge");
        for (const std::string& digest : files_in_use(sql)) {
            const os::Fd file = os::try_open(copy + "/files/" + digest, O_RDONLY);
            if (!file || os::digest_of(file).hex() != digest)
                throw damaged("files/" + digest + " is missing or changed");
        }
    } catch (const HostError& error) {
        throw damaged(error.what());
    }
}

/// Returns where to; empty if there is nothing.
std::string set_aside(const std::string& folder) {
    std::string aside;
    for (const char* name : {"/judge.db", "/judge.db-wal", "/judge.db-shm", "/files"}) {
        if (!os::exists(folder + name)) continue;
        if (aside.empty()) {
            aside = folder + "/replaced-" + iso_text(now()).substr(0, 10) + "-XXXXXX";
            if (mkdtemp(aside.data()) == nullptr) throw_system_error("cannot write " + aside);
        }
        move(folder + name, aside + name);
    }
    return aside;
}

}  // namespace

void back_up(const DataFolder& data, const std::string& target) {
    const std::string whole = os::real_path(target);
    if (os::exists(whole))
        throw UserError({target}, "this exists already", "name a new folder for each backup");
    os::make_output_folder(os::parent_of(whole));
    const os::TemporaryFolder partial(whole + ".partial-");
    // The records first: every file that they name is there by then.
    try {
        Sql sql(data.folder() + "/judge.db", true);
        sql.all("VACUUM INTO ?", partial.path() + "/judge.db");
        // The running server's log must not pass for the copy's.
        sql.all("ATTACH ? AS copy", partial.path() + "/judge.db");
        sql.script("PRAGMA copy.application_id = 0");
    } catch (const HttpError&) {
        throw HostError("there is no room for the backup at " + target);
    }
    chmod((partial.path() + "/judge.db").c_str(), 0600);
    copy_uploads(data.folder(), partial.path());
    move(partial.path(), whole);
}

std::string restore(const std::string& backup, const std::string& folder) {
    if (!os::is_plain_file(backup + "/judge.db"))
        throw UserError({backup}, "there is no backup here", "name a folder that 'judge backup' wrote");
    if (os::real_path(backup) == os::real_path(folder))
        throw UserError({backup}, "this is the data folder itself",
                        "name a folder that 'judge backup' wrote");
    require_consistent_folder(backup);
    const os::Fd lock = lock_folder(folder);
    const os::TemporaryFolder copy(folder + "/partial-");
    for (const char* name : {"/judge.db", "/judge.db-wal"}) {
        if (os::exists(backup + name)) copy_file(os::open_user_file(backup + name), copy.path() + name, 0600);
    }
    copy_uploads(backup, copy.path());
    check_integrity(copy.path(), backup);

    // The moves are not atomic together. Until the marker is gone, the folder cannot be served.
    const std::string marker = folder + "/" + restore_marker;
    os::write_file(marker, "");
    sync_path(folder);
    std::string aside = set_aside(folder);
    remove_start_markers(folder);
    for (const char* name : {"/files", "/judge.db"}) move(copy.path() + name, folder + name);
    os::check(unlink(marker.c_str()), "cannot remove " + marker);
    sync_path(folder);
    return aside;
}

}  // namespace judge::server
