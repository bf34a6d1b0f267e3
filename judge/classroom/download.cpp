#include "judge/classroom/download.hpp"

#include <fcntl.h>

#include <algorithm>

#include "judge/base/printable.hpp"
#include "judge/os/archive.hpp"
#include "judge/os/files.hpp"
#include "judge/os/folders.hpp"
#include "judge/os/paths.hpp"
#include "judge/toolchain/sources.hpp"

namespace judge::classroom {
namespace {

using Entry = os::ArchiveReader::Entry;

constexpr std::size_t most_files = 200'000;
constexpr Bytes largest_download = 4_GiB;
constexpr std::size_t most_files_of_a_student = 10'000;
constexpr Bytes largest_archive_of_a_student = 256_MiB;
constexpr int deepest_nesting = 3;

bool is_clutter(std::string_view step) {
    static const auto names = split_words("__macosx thumbs.db desktop.ini a.out");
    static const auto extensions = split_words(
        ".o .obj .pyc .iml .sln .vcxproj .filters .user .pdb .ilk .suo .swp .bak .dev .layout .cbp .depend");
    return step.starts_with('.') || step.ends_with('~') || toolchain::is_clutter(step) ||
           contains(names, lower_case(step)) || contains(extensions, os::extension_of(std::string(step)));
}

std::string too_large() { return "it is larger than " + to_string(toolchain::largest_source); }

}  // namespace

/// What an archive, with those inside it, may still unpack to.
struct Download::Allowance {
    const std::size_t most_entries;
    const Bytes most_bytes;
    std::size_t entries = 0;
    Bytes bytes;

    void charge(std::size_t count, Bytes size) {
        entries += count;
        bytes = bytes + std::min(size, most_bytes + 1_KiB);
        if (entries > most_entries)
            throw os::BadArchive("it holds more than " + counted(most_entries, "file"));
        if (bytes > most_bytes) throw os::BadArchive("it unpacks to more than " + to_string(most_bytes));
    }
};

Download::Download(const std::string& path, os::Fd spool_file, std::string skipped)
    : origin_(path), skipped_(std::move(skipped)), spool_(std::move(spool_file)) {
    try {
        Allowance allowance{most_files, largest_download};
        if (os::is_folder(path)) {
            add_folder(path, "");
        } else if (const os::Fd file = os::open_user_file(path);
                   !os::is_archive_name(path) && !file.read_at({}, Bytes{4}).starts_with("PK")) {
            files_.push_back(
                {.path = os::readable_name(os::name_of(path)), .host_path = os::real_path(path)});
        } else {
            add_archive(file, "", 0, allowance);
        }
    } catch (const os::BadArchive& error) {
        throw Mistake({path}, std::string("this archive is refused: ") + error.what(),
                      "name the folder or zip of submissions; split a very large one");
    }
    std::ranges::stable_sort(files_, natural_less, &DownloadedFile::path);
    const auto is_same_clutter = [](const DownloadedFile& a, const DownloadedFile& b) {
        return a.path == b.path && b.kind == DownloadedFile::Kind::clutter;
    };
    files_.erase(std::unique(files_.begin(), files_.end(), is_same_clutter), files_.end());
}

std::string Download::read(const DownloadedFile& file) const {
    if (file.host_path.empty()) return spool_.read(file.extent);
    return os::open(file.host_path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK).read(toolchain::largest_source);
}

void Download::refuse(const std::string& path, const std::string& reason) {
    files_.push_back({path, DownloadedFile::Kind::refused, reason});
}

/// A folder of clutter is listed once, not file by file.
bool Download::add_if_clutter(const std::string& prefix, std::string_view name) {
    for (const std::string_view step : split(name, '/')) {
        if (!is_clutter(step)) continue;
        const std::string path = prefix + std::string(name.data(), step.data() + step.size());
        if (files_.empty() || files_.back().path != path)
            files_.push_back({path, DownloadedFile::Kind::clutter});
        return true;
    }
    return false;
}

void Download::add_folder(const std::string& folder, const std::string& prefix) {
    if (!os::try_open(folder, O_RDONLY | O_DIRECTORY)) {
        if (prefix.empty()) throw Mistake({folder}, "cannot read this folder", "check its permissions");
        return refuse(prefix.substr(0, prefix.size() - 1), "this folder cannot be read");
    }
    for (const std::string& raw_name : os::names_in(folder)) {
        const std::string host_path = os::resolve(folder, raw_name);
        const std::string name = os::readable_name(raw_name);
        const std::string path = prefix + name;
        if (files_.size() > most_files)
            throw Mistake({origin_}, "this folder holds more than " + counted(most_files, "file"),
                          "check that it is the right one");
        if (add_if_clutter(prefix, name)) continue;
        if (os::is_link(host_path) || (!os::is_folder(host_path) && !os::is_plain_file(host_path)) ||
            os::escapes(name)) {
            refuse(path, "it is a link or special file");
        } else if (os::is_folder(host_path)) {
            if (os::real_path(host_path) != skipped_) add_folder(host_path, path + "/");
        } else if (const os::Fd file = os::try_open(host_path, O_RDONLY); !file) {
            refuse(path, "it cannot be read");
        } else if (os::is_archive_name(name)) {
            add_inner_archive(file, path, 1, nullptr);
        } else if (file.size() > toolchain::largest_source) {
            refuse(path, too_large());
        } else {
            files_.push_back({.path = path, .host_path = host_path});
        }
    }
}

void Download::add_inner_archive(const os::Fd& archive, const std::string& path, int depth,
                                 Allowance* outer) {
    const std::size_t before = files_.size();
    Allowance own{most_files_of_a_student, largest_archive_of_a_student};
    try {
        if (depth > deepest_nesting)
            throw os::BadArchive("archives are nested more than " + std::to_string(deepest_nesting) +
                                 " deep");
        add_archive(archive, path + "/", depth, outer != nullptr ? *outer : own);
        if (files_.size() == before) refuse(path, "it is an empty archive");
    } catch (const os::BadArchive& error) {
        if (outer != nullptr) throw;
        files_.resize(before);
        refuse(path, std::string("the archive is refused: ") + error.what());
    }
}

/// In the teacher's own archive, at depth 0, a bad entry is refused by itself: it may be one student's.
void Download::add_archive(const os::Fd& archive, const std::string& prefix, int depth,
                           Allowance& allowance) {
    const auto is_oversized = [](const Entry& entry) {
        return entry.size >
               (os::is_archive_name(entry.name) ? largest_archive_of_a_student : toolchain::largest_source);
    };
    // First by what the archive claims, which is quick; what is then read is held to that claim.
    for (os::ArchiveReader claims(archive); const auto entry = claims.next();)
        allowance.charge(1, depth == 0 && is_oversized(*entry) ? Bytes() : entry->size);
    for (os::ArchiveReader reader(archive); const auto entry = reader.next();) {
        const std::string path = prefix + entry->name;
        const bool escapes = os::escapes(entry->name);
        if (entry->kind == Entry::Kind::folder || (!escapes && add_if_clutter(prefix, entry->name))) continue;
        if (escapes || entry->kind == Entry::Kind::link_or_device) {
            const std::string fault = escapes ? "leads outside the archive" : "is a link or special file";
            if (depth > 0) throw os::BadArchive(in_quotes(entry->name) + " " + fault);
            refuse(path, "it " + fault);
            continue;
        }
        try {
            const auto bytes =
                is_oversized(*entry) ? std::nullopt : reader.contents(std::max(entry->size, 1_MiB));
            if (!bytes) {
                refuse(path, is_oversized(*entry) ? too_large() : "it is larger than its archive says");
            } else if (os::is_archive_name(entry->name)) {
                add_inner_archive(os::sealed_file(*bytes), path, depth + 1,
                                  depth == 0 ? nullptr : &allowance);
            } else {
                files_.push_back({.path = path, .extent = spool_.add(*bytes)});
            }
            allowance.charge(0, (bytes ? Bytes{bytes->size()} : 1_MiB) - entry->size);
        } catch (const os::BadArchive& error) {
            if (depth > 0 || allowance.bytes > allowance.most_bytes) throw;
            refuse(path, std::string("it cannot be unpacked: ") + error.what());
        }
    }
}

}  // namespace judge::classroom
