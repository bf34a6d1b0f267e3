#include "judge/server/records/course.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <algorithm>

#include "judge/base/bundled.hpp"
#include "judge/base/digest.hpp"
#include "judge/os/files.hpp"
#include "judge/os/folders.hpp"
#include "judge/os/paths.hpp"

namespace judge::server {
namespace {

constexpr Bytes spare_room = 32_MiB;

void sync_path(const std::string& path) {
    os::check(fsync(os::open(path, O_RDONLY).get()), "cannot write " + path);
}

os::Fd claim(const std::string& folder, Course::Use use) {
    const std::string database = folder + "/judge.db";
    if (use == Course::Use::visit) {
        if (!os::is_plain_file(database))
            throw Mistake({folder}, "there is no course here that you may read",
                          "name the folder that 'judge serve --data' uses, as the user that runs it");
        return {};
    }
    os::make_output_folder(folder);
    os::make_folders(folder + "/files", 0700);
    os::Fd lock = os::open(folder + "/lock", O_CREAT | O_RDWR, 0600);
    if (flock(lock.get(), LOCK_EX | LOCK_NB) != 0)
        throw Mistake({folder}, "another judge is serving this folder", "stop it first");
    // SQLite gives its other files the mode of this one.
    os::open(database, O_CREAT | O_RDWR, 0600);
    sync_path(folder);
    return lock;
}

}  // namespace

Strings schema_steps() { return {std::string(bundled_text("server/records/schema-1.sql"))}; }

Course::Course(const std::string& folder, Use use)
    : folder_(os::real_path(folder)), lock_(claim(folder, use)), database_(folder_ + "/judge.db") {
    // A visitor may be a newer judge than the server that is running.
    if (use == Use::serve) database_.migrate(schema_steps());
}

KeptFile Course::keep(std::string name, std::string_view bytes) {
    KeptFile kept{std::move(name), digest_of(bytes).hex()};
    require_room(Bytes{bytes.size()});
    os::PendingFile file(folder_ + "/files", 0400);
    file.fd().write(bytes);
    os::check(fsync(file.fd().get()), "cannot store an upload");
    file.commit(folder_ + "/files/" + kept.digest);
    sync_path(folder_ + "/files");
    return kept;
}

os::Fd Course::open(const std::string& digest) const {
    return !digest.empty() && std::ranges::all_of(digest, is_word_character)
               ? os::try_open(folder_ + "/files/" + digest, O_RDONLY)
               : os::Fd();
}

void Course::drop_files_except(const std::set<std::string>& digests) {
    for (const std::string& name : os::names_in(folder_ + "/files")) {
        if (!digests.contains(name)) unlink((folder_ + "/files/" + name).c_str());
    }
}

Bytes Course::free_room() const {
    struct statvfs disk {};
    os::check(statvfs(folder_.c_str(), &disk), "cannot measure the disk");
    return Bytes{disk.f_frsize} * disk.f_bavail;
}

void Course::require_room(Bytes wanted) const {
    if (free_room() < spare_room + wanted * 2) refuse_for_lack_of_room();
}

void Course::back_up(const std::string& target) {
    const std::string whole = os::real_path(target);
    if (os::exists(whole))
        throw Mistake({target}, "this exists already", "name a new folder for each backup");
    os::make_output_folder(os::parent_of(whole));
    const os::TemporaryFolder partial(whole + ".partial-");
    // The records first: every file that they name is there by then.
    try {
        Sql(folder_ + "/judge.db", true).all("VACUUM INTO ?", partial.path() + "/judge.db");
    } catch (const Refusal&) {
        throw HostError("there is no room for the backup at " + target);
    }
    chmod((partial.path() + "/judge.db").c_str(), 0600);
    os::make_folders(partial.path() + "/files", 0700);
    for (const std::string& digest : os::names_in(folder_ + "/files")) {
        const os::Fd file = open(digest);
        if (!file) continue;
        const os::Fd copy = os::open(partial.path() + "/files/" + digest, O_CREAT | O_WRONLY, 0400);
        os::copy_bytes(file, copy);
        os::check(fsync(copy.get()), "cannot write the backup");
    }
    for (const char* part : {"/judge.db", "/files", ""}) sync_path(partial.path() + part);
    os::check(rename(partial.path().c_str(), whole.c_str()), "cannot write " + target);
    sync_path(os::parent_of(whole));
}

}  // namespace judge::server
