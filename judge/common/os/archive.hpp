#pragma once

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "judge/common/base/encoding.hpp"
#include "judge/common/base/user_message.hpp"
#include "judge/common/os/fd.hpp"

struct archive;

namespace judge::os {

/// An archive is damaged, encrypted, or larger than it says.
class BadArchive : public std::runtime_error {
public:
    explicit BadArchive(const UserMessage& cause) : std::runtime_error(cause.english()), reason(cause) {}

    UserMessage reason;
};

/// Whether the name ends as an archive's does. Of those kinds, only ALZip's two cannot be read.
bool is_archive_name(const std::string& name);

/// A name from an archive or a foreign disk as UTF-8, with Hangul composed and forward slashes.
std::string readable_name(std::string_view raw);

/// Reads entries one after another, and writes nothing to disk. Methods throw BadArchive.
class ArchiveReader {
public:
    struct Entry {
        enum class Kind { file, folder, link_or_device };
        /// A `readable_name`. It may be absolute, or climb with `..`.
        std::string name;
        Kind kind;
        /// As the archive claims.
        Bytes size;
        /// A link's target; a hard link's is relative to the top of the archive. Empty for anything else.
        std::string link;
        bool is_hard_link = false;
    };

    /// `file` must outlive the reader.
    explicit ArchiveReader(const Fd& file);

    std::optional<Entry> next();
    /// The bytes of the entry that `next` gave last. Empty if there are more than `max`.
    std::optional<std::string> contents(Bytes max);
    /// Writes them to a file. False if there are more than `max`.
    bool write_contents(const Fd& file, Bytes max);

private:
    bool stream_contents(Bytes max, const ByteSink& sink);

    std::shared_ptr<archive> archive_;
};

/// Whether a name would lead out of the folder that it is unpacked into.
bool escapes(std::string_view name);

/// Throws HostError.
class ZipWriter {
public:
    explicit ZipWriter(const Fd& file);

    void add(const std::string& name, const Fd& contents, bool is_executable);
    void finish();

private:
    std::shared_ptr<archive> archive_;
};

}  // namespace judge::os
