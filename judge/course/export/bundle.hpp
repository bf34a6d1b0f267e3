#pragma once

#include <string>
#include <vector>

#include "judge/runner/store/blob.hpp"

namespace judge::exporting {

/// The files of an export.
class Bundle {
public:
    void add(std::string name, store::Blob contents, bool is_executable = false) {
        files_.push_back({std::move(name), std::move(contents), "", is_executable});
    }
    void add_text(std::string name, std::string text, bool is_executable = false) {
        add(std::move(name), store::Blob(std::move(text)), is_executable);
    }
    /// It is read only when the bundle is written.
    void add_host_file(std::string name, std::string path, bool is_executable = false) {
        files_.push_back({std::move(name), store::Blob(), std::move(path), is_executable});
    }

    /// A zip if `path` ends in `.zip`, and otherwise a folder, which has to be new, empty or an earlier
    /// export. Nothing of an earlier export stays.
    void write(const std::string& path) const;
    /// For a format that allows no file of ours, so that a folder cannot be known as an earlier export.
    void leave_no_marker() { leaves_marker_ = false; }

    std::size_t size() const { return files_.size(); }

    struct File {
        std::string name;
        store::Blob contents;
        std::string host_path;
        bool is_executable = false;

        os::Fd open() const;
    };
    const std::vector<File>& files() const { return files_; }
    bool has(const std::string& name) const;
    void add_all(const Bundle& other) {
        files_.insert(files_.end(), other.files_.begin(), other.files_.end());
    }

private:
    void write_folder(const std::string& path) const;

    std::vector<File> files_;
    bool leaves_marker_ = true;
};

}  // namespace judge::exporting
