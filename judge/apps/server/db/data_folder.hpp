#pragma once

#include <set>
#include "judge/apps/server/db/database.hpp"
#include "judge/common/os/fd.hpp"

namespace judge::server {

/// An uploaded file, by the name that it came with and the digest that it is kept under.
struct StoredFile {
    std::string name;
    std::string digest;
};

/// The data folder: `judge.db`, and in `files/` what teachers uploaded. A file is on the disk before any
/// record names it, and never changes. Any thread may use it.
class DataFolder {
public:
    enum class Use {
        serve,   // makes the folder if it is new, and keeps a second server out
        attach,  // beside a server that may be running
    };
    /// Throws a UserError.
    DataFolder(const std::string& folder, Use use);

    const std::string& folder() const { return folder_; }
    std::shared_ptr<Sql> reader() { return database_.reader(); }
    template <class Change>
    auto write(const Change& change) {
        return database_.write(change);
    }

    StoredFile keep(std::string name, std::string_view bytes);
    /// An empty Fd if there is no such file.
    os::Fd open(const std::string& digest) const;
    /// For a file that a record names. Throws a HostError if it is missing.
    os::Fd open_needed(const std::string& digest) const;

    /// Only while nothing is being uploaded.
    void drop_files_except(const std::set<std::string>& digests);

    Bytes free_space() const;
    /// Refuses new work while the disk still has room for the results of what was accepted.
    void require_space(Bytes wanted) const;

private:
    std::string folder_;
    os::Fd lock_;
    Database database_;
};

/// For `Database`.
Strings schema_steps();

/// Makes the folder if it is new, and locks other servers out while the result is open. Throws a UserError.
os::Fd lock_folder(const std::string& folder);
/// The name of a file that lies in the data folder while a backup is being put in place.
inline const std::string restore_marker = "restoring";
/// Throws a UserError if the folder holds parts of two courses. It opens no database.
void require_consistent_folder(const std::string& folder);
/// Unties the folder from its database, so that another may take its place.
void remove_start_markers(const std::string& folder);

}  // namespace judge::server
