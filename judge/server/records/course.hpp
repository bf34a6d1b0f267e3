#pragma once

#include <set>
#include "judge/os/fd.hpp"
#include "judge/server/records/database.hpp"

namespace judge::server {

/// An uploaded file, by the name that it came with and the digest that it is kept under.
struct KeptFile {
    std::string name;
    std::string digest;
};

/// The data folder: `judge.db`, and in `files/` what teachers uploaded. A file is on the disk before any
/// record names it, and never changes. Any thread may use it.
class Course {
public:
    enum class Use {
        serve,  // makes the folder if it is new, and keeps a second server out
        visit,  // beside a server that may be running
    };
    /// Throws a Mistake.
    Course(const std::string& folder, Use use);

    const std::string& folder() const { return folder_; }
    std::shared_ptr<Sql> reader() { return database_.reader(); }
    template <class Change>
    auto write(const Change& change) {
        return database_.write(change);
    }

    KeptFile keep(std::string name, std::string_view bytes);
    /// An empty Fd if there is no such file.
    os::Fd open(const std::string& digest) const;

    /// Only while nothing is being uploaded.
    void drop_files_except(const std::set<std::string>& digests);

    Bytes free_room() const;
    /// Refuses new work while the disk still has room for the results of what was accepted.
    void require_room(Bytes wanted) const;

    /// Writes a folder that can be served as it is. It gets its name only once it is whole. Throws a Mistake
    /// if that exists.
    void back_up(const std::string& target);

private:
    std::string folder_;
    os::Fd lock_;
    Database database_;
};

/// For `Database`.
Strings schema_steps();

}  // namespace judge::server
