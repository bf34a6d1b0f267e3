#pragma once

#include <map>
#include <set>

#include "judge/common/base/user_message.hpp"
#include "judge/common/os/spool.hpp"
#include "judge/problem/model/language.hpp"

namespace judge::classroom {

struct DownloadedFile {
    enum class Kind {
        ordinary,
        clutter,  // a file or whole folder that an editor, compiler or archiver made
        refused,
    };

    /// From the top of the download. An archive inside it is a step, like a folder.
    std::string path;
    Kind kind = Kind::ordinary;
    /// Why it was refused.
    UserMessage refusal;
    /// Where its bytes are: on disk, or else in the spool.
    std::string host_path;
    os::Spool::Extent extent;
    /// It is a refused archive or folder, which may hold anything.
    bool is_unopened = false;
    /// The path of the clutter that it is, or that it is source in; otherwise empty.
    std::string clutter;

    bool is_in_clutter() const { return !clutter.empty(); }
};

inline constexpr std::string_view gradescope_metadata = "submission_metadata.yml";

/// Whether an editor, compiler or archiver made the file or folder of this name.
bool is_clutter(std::string_view step);

/// By its name: source in one of the languages, or a header.
bool may_be_source(const Languages& languages, const std::string& name);

/// Every file that a teacher downloaded, with the archives inside opened. Nothing is unpacked by name.
class Download {
public:
    /// `path` is a folder, an archive or one file. `skipped` is a real path below it to pass over, such as
    /// the output folder. Throws a UserError if it cannot be read or is past a limit. A bad file or archive
    /// inside is only refused.
    Download(const std::string& path, os::Fd spool_file, std::string skipped = "");

    /// In natural order.
    const std::vector<DownloadedFile>& files() const { return files_; }
    /// Throws HostError if the file has gone.
    std::string read(const DownloadedFile& file) const;

private:
    struct Quota;
    void add_folder(const std::string& folder, const std::string& prefix);
    void add_archive(const os::Fd& archive, const std::string& prefix, int depth, Quota& quota);
    void add_inner_archive(const os::Fd& archive, const std::string& path, int depth, Quota* outer);
    bool skips_as_clutter(const std::string& path, bool is_folder, Bytes size);
    void add_file(DownloadedFile file);
    void refuse(const std::string& path, const UserMessage& reason, bool is_unopened = false);

    std::string origin_;
    std::string skipped_;
    os::Spool spool_;
    std::vector<DownloadedFile> files_;
    /// The folders of Python's virtual environments.
    std::set<std::string, std::less<>> environments_;
    /// For each piece of clutter, how much has been kept or entered in it.
    std::map<std::string, std::size_t> taken_from_;
};

}  // namespace judge::classroom
