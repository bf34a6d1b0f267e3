#pragma once

#include <map>
#include <set>

#include "judge/common/base/errors.hpp"
#include "judge/common/base/text.hpp"
#include "judge/common/os/files.hpp"

namespace judge::report {

/// The folder of a grading. It lists the digest of each file that it writes, so that it never destroys a
/// file that somebody else wrote or changed. Not for two threads at once.
class OutputFolder {
public:
    explicit OutputFolder(std::string path);

    const std::string& path() const { return path_; }
    bool has(const std::string& name) const;
    /// Whether the file is there, just as a grading left it.
    bool is_untouched(const std::string& name) const;

    /// Throws a UserError if any of these is there, although no grading has been.
    void require_free(const Strings& names) const;
    /// Copies those that somebody has changed into `kept/`, with a warning. Call it before replacing them.
    void keep_changed(const Strings& names, Diagnostics& warnings) const;

    /// Each is atomic. `file` is pending in this folder.
    void commit(const std::string& name, os::PendingFile& file);
    void write(const std::string& name, std::string_view bytes);
    /// Does nothing unless it is untouched.
    void remove(const std::string& name) const;
    /// Drops from the list the versions that were replaced.
    void finish() const;

private:
    std::string path_;
    bool has_list_ = false;
    /// By name. While a file is being replaced, both versions count.
    std::map<std::string, std::set<std::string>> digests_;
};

}  // namespace judge::report
