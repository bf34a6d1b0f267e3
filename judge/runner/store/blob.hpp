#pragma once

#include <memory>
#include <string>

#include "judge/common/base/digest.hpp"
#include "judge/common/os/fd.hpp"

namespace judge::store {

/// Bytes that never change, named by their digest. Cheap to copy.
/// Small ones are held in memory and large ones as an open file, so a blob outlives a deleted cache.
class Blob {
public:
    static constexpr Bytes max_size_in_memory = 16_KiB;

    Blob() : Blob(std::string()) {}
    explicit Blob(std::string bytes);
    /// `file` is open on `path`, is writable by nobody, and has this digest.
    Blob(const Digest& digest, os::Fd file, std::string path);

    const Digest& digest() const { return contents_->digest; }
    Bytes size() const { return contents_->size; }
    bool is_in_memory() const { return contents_->path.empty(); }

    /// A new read-only descriptor, at the start, that is safe to give to any program.
    os::Fd open() const;
    /// The first `max` bytes.
    std::string read(Bytes max = 1024_GiB) const;
    void write_to(const os::Fd& file) const;
    /// Makes a new, read-only file.
    void link_or_copy(const std::string& path) const;

private:
    struct Contents {
        Digest digest;
        Bytes size;
        std::string bytes;
        os::Fd file;
        std::string path;
    };
    std::shared_ptr<const Contents> contents_;
};

}  // namespace judge::store
