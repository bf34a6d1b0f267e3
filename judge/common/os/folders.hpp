#pragma once

#include <sys/stat.h>

#include <boost/core/noncopyable.hpp>
#include <functional>
#include <string>

#include "judge/common/base/text.hpp"
#include "judge/common/os/fd.hpp"

namespace judge::os {

/// Makes `path` and any missing parents. `mode` applies exactly, whatever the umask, to those it makes.
void make_folders(const std::string& path, unsigned mode = 0755);

/// Makes a folder for the user's own files, as their umask says. Throws a UserError if it cannot be written.
void make_output_folder(const std::string& path);

/// The names in a folder, in no order. Empty if it cannot be read.
Strings names_in(const Fd& folder);
Strings names_in(const std::string& folder);

/// The paths, relative and in natural order, of the files below a folder that a user made. Leaves out dot
/// files and the junk that archivers add. More than `max` entries is a UserError. `is_skipped` is asked about
/// each name, and `is_skipped_folder` about the whole path of each folder.
Strings user_files_below(const std::string& folder, std::size_t max,
                         bool (*is_skipped)(std::string_view) = nullptr,
                         bool (*is_skipped_folder)(const std::string&) = nullptr);

struct TreeEntry {
    const Fd& folder;
    const std::string& name;
    const std::string& relative_path;
    const struct stat& status;
};

/// Visits what is below `folder`, each folder before its contents, until `visit` returns false. It follows
/// no link and opens nothing but folders, so it is safe on a tree that a hostile program made or is changing.
/// False if it stopped early, or met a folder that it could not enter or that lay over 64 deep.
bool walk(const Fd& folder, const std::function<bool(const TreeEntry&)>& visit);

/// Removes a tree of any depth and any permissions, following no link. True if nothing is left.
bool remove_tree(const std::string& path);

/// A new folder, private to its owner, that is removed with its contents.
class TemporaryFolder : boost::noncopyable {
public:
    /// The folder's path is `prefix` and six random characters.
    explicit TemporaryFolder(const std::string& prefix);
    ~TemporaryFolder() { remove_tree(path_); }

    const std::string& path() const { return path_; }

private:
    std::string path_;
};

}  // namespace judge::os
