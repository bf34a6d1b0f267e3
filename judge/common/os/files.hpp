#pragma once

#include <boost/core/noncopyable.hpp>
#include <csignal>
#include <optional>
#include <string>
#include <string_view>

#include "judge/common/base/digest.hpp"
#include "judge/common/base/encoding.hpp"
#include "judge/common/os/fd.hpp"

namespace judge::os {

/// Empty if the file cannot be opened or read. Suits files under /proc and /sys, which come and go.
std::optional<std::string> try_read(const std::string& path);

/// Writes to a file that already exists, such as a kernel control. False, with `errno` set, on failure.
bool try_write(const std::string& path, std::string_view text);

/// Reads a file that a user named. Throws a UserError unless it is a readable plain file of at most `max`.
std::string read_user_file(const std::string& path, Bytes max);
Fd open_user_file(const std::string& path);

/// Reads `file` from its start in pieces of bounded size. `file` must outlive the source.
ByteSource chunks_of(const Fd& file);
ByteSource chunks_of(const Fd& file, Bytes start, Bytes size);
void for_each_chunk(const Fd& file, const ByteSink& sink);
Digest digest_of(const Fd& file);
void copy_bytes(const Fd& from, const Fd& to);

/// The number that follows `label` in text such as /proc/meminfo.
std::optional<std::uint64_t> number_after(std::string_view text, std::string_view label);

/// A file that gets its name only once it is whole. A crash before then leaves nothing, except a
/// dot file on a file system that has no unnamed files.
class PendingFile : boost::noncopyable {
public:
    explicit PendingFile(std::string folder, unsigned mode = 0666);
    ~PendingFile();

    const Fd& fd() const { return file_; }
    /// Replaces any file at `path`, which must be on the same file system as the folder.
    void commit(const std::string& path);

private:
    std::string unique_name() const;

    std::string folder_;
    std::string temporary_name_;
    Fd file_;
};

/// An unnamed file in the folder for temporary files.
Fd temporary_file();

/// While this lives, the calling thread takes no SIGINT, SIGTERM or SIGHUP.
class DeferredInterrupts : boost::noncopyable {
public:
    DeferredInterrupts();
    ~DeferredInterrupts();

private:
    sigset_t before_{};
};

/// Creates or replaces `path` atomically.
void write_file(const std::string& path, std::string_view bytes);

/// A file's bytes as one view, of which only the part in use need be in memory.
class MappedFile : boost::noncopyable {
public:
    explicit MappedFile(const Fd& file);
    ~MappedFile();

    std::string_view bytes() const { return bytes_; }
    /// Gives back the pages read so far. The view stays valid.
    void release() const;

private:
    std::string_view bytes_;
};

}  // namespace judge::os
