#include "judge/course/classroom/download.hpp"

#include <fcntl.h>

#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/common/os/archive.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/folders.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/engine/toolchain/notebook.hpp"
#include "judge/engine/toolchain/sources.hpp"
#include "judge/problem/formats/languages_yaml.hpp"

namespace judge::classroom {
namespace {

using Entry = os::ArchiveReader::Entry;

constexpr std::size_t max_files = 200'000;
constexpr Bytes max_download_size = 4_GiB;
constexpr std::size_t max_files_of_a_student = 10'000;
constexpr Bytes max_student_archive_size = 256_MiB;
/// In bytes. Names are matched with patterns that backtrack, and one student's must not stop the class.
constexpr std::size_t max_name_size = 1024;
constexpr int max_nesting = 3;
constexpr std::size_t max_taken_from_clutter = 200;

Bytes max_file_size(const std::string& name) {
    return os::is_archive_name(name) || name.ends_with(gradescope_metadata) ? max_student_archive_size
                                                                            : toolchain::max_source_size;
}

UserMessage too_large(const std::string& name) {
    return tr("it is larger than {1}", to_string(max_file_size(name)));
}

bool never_holds_work(std::string_view step) {
    static const auto names = split_words(
        "__macosx thumbs.db desktop.ini a.out .git __pycache__ node_modules site-packages dist-packages "
        "cmakefiles pyvenv.cfg activate_this.py");
    static const auto extensions = split_words(
        ".o .obj .pyc .iml .sln .vcxproj .filters .user .pdb .ilk .suo .swp .bak .dev .layout .cbp .depend");
    return step.starts_with("._") || step.ends_with('~') || contains(names, lower_case(step)) ||
           contains(extensions, os::extension_of(std::string(step)));
}

/// The part of a path that an editor, compiler or archiver made.
struct Clutter {
    /// Of the path up to the end of that file or folder. 0 if there is none.
    std::size_t length = 0;
    /// Students do save their own source in `venv/` or `Debug/`, but never in `site-packages/`.
    bool may_hold_work = false;
};

/// `environments` are the folders that have a `pyvenv.cfg`, each with a slash at its end.
Clutter find_clutter(std::string_view path, const std::set<std::string, std::less<>>& environments) {
    static const auto of_environments = split_words("bin scripts lib lib64 include share");
    Clutter clutter;
    for (const std::string_view step : split(path, '/')) {
        const std::size_t start = step.data() - path.data();
        const std::string folder = environments.contains(path.substr(0, start)) ? lower_case(step) : "";
        const bool is_installed = contains(of_environments, folder);
        if (clutter.length == 0 && (is_installed || is_clutter(step))) clutter = {start + step.size(), true};
        if (never_holds_work(step) || (is_installed && folder != "scripts" && folder != "include"))
            return {clutter.length, false};
    }
    return clutter;
}

bool is_worth_keeping(const Clutter& clutter, const std::string& path, Bytes size) {
    return clutter.may_hold_work && size <= 1_MiB && may_be_source(formats::load_languages(), path);
}

}  // namespace

bool is_clutter(std::string_view step) {
    return step.starts_with('.') || toolchain::is_clutter(step) || never_holds_work(step);
}

bool may_be_source(const Languages& languages, const std::string& name) {
    const std::string extension = os::extension_of(name);
    return toolchain::language_by_name(languages, name) != nullptr || toolchain::is_notebook_name(name) ||
           std::ranges::any_of(languages,
                               [&](const Language& one) { return contains(one.companions, extension); });
}

/// What an archive, with those inside it, may still unpack to.
struct Download::Quota {
    const std::size_t max_entries;
    const Bytes max_bytes;
    std::size_t entries = 0;
    Bytes bytes;
    /// Clutter is never unpacked, but a compressed stream has to be read past it.
    std::size_t skipped_entries = 0;
    Bytes skipped_bytes;

    void skip(Bytes size) {
        skipped_bytes = skipped_bytes + std::min(size, max_download_size + 1_KiB);
        if (++skipped_entries > max_files || skipped_bytes > max_download_size)
            throw os::BadArchive(tr("it holds too much that editors and compilers made"));
    }

    void charge(std::size_t count, Bytes size) {
        entries += count;
        bytes = bytes + std::min(size, max_bytes + 1_KiB);
        if (entries > max_entries) throw os::BadArchive(tr("it holds more than {1} files", max_entries));
        if (bytes > max_bytes) throw os::BadArchive(tr("it unpacks to more than {1}", to_string(max_bytes)));
    }
};

Download::Download(const std::string& path, os::Fd spool_file, std::string skipped)
    : origin_(path), skipped_(std::move(skipped)), spool_(std::move(spool_file)) {
    try {
        Quota quota{max_files, max_download_size};
        if (os::is_folder(path)) {
            add_folder(path, "");
        } else if (const os::Fd file = os::open_user_file(path);
                   !os::is_archive_name(path) && !file.read_at({}, Bytes{4}).starts_with("PK")) {
            files_.push_back(
                {.path = os::readable_name(os::name_of(path)), .host_path = os::real_path(path)});
        } else {
            add_archive(file, "", 0, quota);
        }
    } catch (const os::BadArchive& error) {
        throw UserError({path}, std::string("this archive is refused: ") + error.what(),
                        "name the folder or zip of submissions; split a very large one");
    }
    std::ranges::stable_sort(files_, natural_less, &DownloadedFile::path);
}

std::string Download::read(const DownloadedFile& file) const {
    if (file.host_path.empty()) return spool_.read(file.extent);
    return os::open(file.host_path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK).read(max_file_size(file.path));
}

void Download::refuse(const std::string& path, const UserMessage& reason, bool is_unopened) {
    files_.push_back(
        {.path = path, .kind = DownloadedFile::Kind::refused, .refusal = reason, .is_unopened = is_unopened});
}

void Download::add_file(DownloadedFile file) {
    file.clutter = file.path.substr(0, find_clutter(file.path, environments_).length);
    files_.push_back(std::move(file));
}

/// A folder of clutter is listed once, not file by file. A little of the source in it is kept, in case it is
/// the student's.
bool Download::skips_as_clutter(const std::string& path, bool is_folder, Bytes size) {
    const Clutter clutter = find_clutter(path, environments_);
    if (clutter.length == 0) return false;
    const auto [entry, is_new] = taken_from_.try_emplace(path.substr(0, clutter.length));
    if (is_new)
        files_.push_back(
            {.path = entry->first, .kind = DownloadedFile::Kind::clutter, .clutter = entry->first});
    const bool is_wanted = is_folder ? clutter.may_hold_work : is_worth_keeping(clutter, path, size);
    return !is_wanted || ++entry->second > max_taken_from_clutter;
}

void Download::add_folder(const std::string& folder, const std::string& prefix) {
    if (!os::try_open(folder, O_RDONLY | O_DIRECTORY)) {
        if (prefix.empty()) throw UserError({folder}, "cannot read this folder", "check its permissions");
        return refuse(prefix.substr(0, prefix.size() - 1), tr("this folder cannot be read"), true);
    }
    Strings raw_names = os::names_in(folder);
    std::ranges::sort(raw_names);
    if (contains(raw_names, "pyvenv.cfg")) environments_.insert(prefix);
    for (const std::string& raw_name : raw_names) {
        const std::string host_path = os::resolve(folder, raw_name);
        const std::string name = os::readable_name(raw_name);
        const std::string path = prefix + name;
        if (files_.size() > max_files)
            throw UserError({origin_}, "this folder holds more than " + counted(max_files, "file"),
                            "check that it is the right one");
        const bool is_link = os::is_link(host_path);
        const bool is_folder = !is_link && os::is_folder(host_path);
        if (skips_as_clutter(path, is_folder, is_link ? max_download_size : Bytes())) continue;
        if (is_link || (!is_folder && !os::is_plain_file(host_path)) || os::escapes(name)) {
            refuse(path, tr("it is a link or special file"));
        } else if (is_folder) {
            if (os::real_path(host_path) != skipped_) add_folder(host_path, path + "/");
        } else if (const os::Fd file = os::try_open(host_path, O_RDONLY); !file) {
            refuse(path, tr("it cannot be read"), os::is_archive_name(name));
        } else if (os::is_archive_name(name)) {
            add_inner_archive(file, path, 1, nullptr);
        } else if (file.size() > max_file_size(name)) {
            refuse(path, too_large(name));
        } else {
            add_file({.path = path, .host_path = host_path});
        }
    }
}

void Download::add_inner_archive(const os::Fd& archive, const std::string& path, int depth, Quota* outer) {
    const std::size_t before = files_.size();
    Quota own{max_files_of_a_student, max_student_archive_size};
    try {
        if (depth > max_nesting)
            throw os::BadArchive(tr("archives are nested more than {1} deep", max_nesting));
        add_archive(archive, path + "/", depth, outer != nullptr ? *outer : own);
        if (files_.size() == before) refuse(path, tr("it is an empty archive"), true);
    } catch (const os::BadArchive& error) {
        if (outer != nullptr) throw;
        files_.resize(before);
        refuse(path, tr("the archive is refused: {1}", error.reason), true);
    }
}

/// In the teacher's own archive, at depth 0, a bad entry is refused by itself: it may be one student's.
void Download::add_archive(const os::Fd& archive, const std::string& prefix, int depth, Quota& quota) {
    const auto is_oversized = [](const Entry& entry) { return entry.size > max_file_size(entry.name); };
    // First by what the archive claims, which is quick; what is then read is held to that claim.
    for (os::ArchiveReader headers(archive); const auto entry = headers.next();) {
        const std::string path = prefix + entry->name;
        if (os::name_of(path) == "pyvenv.cfg") environments_.insert(path.substr(0, path.rfind('/') + 1));
        if (const Clutter clutter = find_clutter(path, environments_);
            clutter.length > 0 && !is_worth_keeping(clutter, path, entry->size)) {
            quota.skip(entry->size);
        } else {
            quota.charge(1, depth == 0 && is_oversized(*entry) ? Bytes() : entry->size);
        }
    }
    for (os::ArchiveReader reader(archive); const auto entry = reader.next();) {
        const std::string path = prefix + std::string(clip(entry->name, max_name_size));
        const bool escapes = os::escapes(entry->name);
        const Bytes size = entry->kind == Entry::Kind::file ? entry->size : max_download_size;
        if (entry->kind == Entry::Kind::folder || (!escapes && skips_as_clutter(path, false, size))) continue;
        if (escapes || entry->kind == Entry::Kind::link_or_device) {
            const std::string fault = escapes ? "leads outside the archive" : "is a link or special file";
            if (depth > 0) throw os::BadArchive(in_quotes(entry->name) + " " + fault);
            refuse(path, escapes ? tr("it leads outside the archive") : tr("it is a link or special file"));
            continue;
        }
        if (entry->name.size() > max_name_size) {
            refuse(path, tr("its name is longer than {1} bytes", max_name_size), true);
            continue;
        }
        try {
            const auto bytes =
                is_oversized(*entry) ? std::nullopt : reader.contents(std::max(entry->size, 1_MiB));
            if (!bytes) {
                refuse(path,
                       is_oversized(*entry) ? too_large(path) : tr("it is larger than its archive says"),
                       os::is_archive_name(path));
            } else if (os::is_archive_name(entry->name)) {
                add_inner_archive(os::sealed_file(*bytes), path, depth + 1, depth == 0 ? nullptr : &quota);
            } else {
                add_file({.path = path, .extent = spool_.add(*bytes)});
            }
            quota.charge(0, (bytes ? Bytes{bytes->size()} : 1_MiB) - entry->size);
        } catch (const os::BadArchive& error) {
            if (depth > 0 || quota.bytes > quota.max_bytes) throw;
            refuse(path, tr("it cannot be unpacked: {1}", error.reason), os::is_archive_name(path));
        }
    }
}

}  // namespace judge::classroom
