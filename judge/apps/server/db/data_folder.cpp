#include "judge/apps/server/db/data_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <algorithm>
#include <random>

#include "judge/common/base/bundled.hpp"
#include "judge/common/base/digest.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/folders.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::server {
namespace {

constexpr Bytes reserved_space = 32_MiB;

os::Fd prepare_folder(const std::string& folder, DataFolder::Use use) {
    const std::string database = folder + "/judge.db";
    if (use == DataFolder::Use::attach) {
        require_consistent_folder(folder);
        if (!os::is_plain_file(database))
            throw UserError({folder}, "there is no course here that you may read",
                            "name the folder that 'judge serve --data' uses, as the user that runs it");
        return {};
    }
    os::Fd lock = lock_folder(folder);
    require_consistent_folder(folder);
    os::make_folders(folder + "/files", 0700);
    // SQLite gives its other files the mode of this one.
    os::open(database, O_CREAT | O_RDWR, 0600);
    sync_path(folder);
    return lock;
}

/// Each start of the server leaves an empty file, named for the id that it stamps on the database.
constexpr std::string_view start_marker_prefix = "started-";

std::string start_marker(std::uint32_t id) { return std::string(start_marker_prefix) + std::to_string(id); }

/// SQLite would apply a log to any file of that name. In a database's header, byte 18 is 2 from before its
/// first log is written, and 1 in a backup; bytes 68 to 71 are the id.
bool has_foreign_log(const std::string& folder) {
    const os::Fd log = os::try_open(folder + "/judge.db-wal", O_RDONLY);
    if (!log || log.size() == Bytes{}) return false;
    const os::Fd file = os::try_open(folder + "/judge.db", O_RDONLY);
    if (!file || file.read_at(Bytes{18}, Bytes{1}) != "\2") return true;
    std::uint32_t id = 0;
    for (const char byte : file.read_at(Bytes{68}, Bytes{4})) id = id << 8 | static_cast<unsigned char>(byte);
    return std::ranges::any_of(os::names_in(folder), [&](const std::string& name) {
        return name.starts_with(start_marker_prefix) && name != start_marker(id);
    });
}

}  // namespace

os::Fd lock_folder(const std::string& folder) {
    os::make_output_folder(folder);
    os::Fd lock = os::open(folder + "/lock", O_CREAT | O_RDWR, 0600);
    if (flock(lock.get(), LOCK_EX | LOCK_NB) != 0)
        throw UserError({folder}, "another judge is serving this folder", "stop it first");
    return lock;
}

void require_consistent_folder(const std::string& folder) {
    const std::string remedy = "run 'judge restore --from BACKUP --data " + folder + "'";
    if (os::exists(folder + "/" + restore_marker))
        throw UserError({folder}, "restoring a backup here was cut short", remedy + " again");
    if (has_foreign_log(folder))
        throw UserError(
            {folder},
            "judge.db-wal belongs to another database than judge.db, and would corrupt it; a backup "
            "seems to have been copied over the folder",
            remedy);
}

void remove_start_markers(const std::string& folder) {
    for (const std::string& name : os::names_in(folder)) {
        if (name.starts_with(start_marker_prefix)) unlink((folder + "/" + name).c_str());
    }
    sync_path(folder);
}

Strings schema_steps() {
    Strings steps;
    for (const char* number : {"1", "2", "3", "4", "5"})
        steps.emplace_back(bundled_text(std::string("apps/server/db/schema-") + number + ".sql"));
    return steps;
}

DataFolder::DataFolder(const std::string& folder, Use use)
    : folder_(os::real_path(folder)), lock_(prepare_folder(folder, use)), database_(folder_ + "/judge.db") {
    // A command that attaches may be a newer judge than the server that is running.
    if (use == Use::attach) return;
    database_.migrate(schema_steps());
    remove_start_markers(folder_);
    const std::uint32_t id = std::random_device()() % INT32_MAX + 1;
    if (database_.stamp(static_cast<std::int32_t>(id))) os::write_file(folder_ + "/" + start_marker(id), "");
}

StoredFile DataFolder::keep(std::string name, std::string_view bytes) {
    StoredFile kept{std::move(name), digest_of(bytes).hex()};
    require_space(Bytes{bytes.size()});
    os::PendingFile file(folder_ + "/files", 0400);
    file.fd().write(bytes);
    os::check(fsync(file.fd().get()), "cannot store an upload");
    file.commit(folder_ + "/files/" + kept.digest);
    sync_path(folder_ + "/files");
    return kept;
}

os::Fd DataFolder::open(const std::string& digest) const {
    if (digest.empty() || !std::ranges::all_of(digest, is_word_character)) return {};
    return os::try_open(folder_ + "/files/" + digest, O_RDONLY);
}

os::Fd DataFolder::open_needed(const std::string& digest) const {
    os::Fd file = open(digest);
    if (!file) throw HostError("the file " + digest + " is missing from the data folder");
    return file;
}

void DataFolder::drop_files_except(const std::set<std::string>& digests) {
    for (const std::string& name : os::names_in(folder_ + "/files")) {
        if (!digests.contains(name)) unlink((folder_ + "/files/" + name).c_str());
    }
}

Bytes DataFolder::free_space() const {
    struct statvfs disk {};
    os::check(statvfs(folder_.c_str(), &disk), "cannot measure the disk");
    return Bytes{disk.f_frsize} * disk.f_bavail;
}

void DataFolder::require_space(Bytes wanted) const {
    if (free_space() < reserved_space + wanted * 2) throw_disk_full();
}

}  // namespace judge::server
