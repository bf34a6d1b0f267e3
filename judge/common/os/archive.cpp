#include "judge/common/os/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <unistd.h>

#include <array>
#include <clocale>

#include "judge/common/base/regex.hpp"
#include "judge/common/base/text.hpp"
#include "judge/common/base/unicode.hpp"
#include "judge/common/os/files.hpp"

namespace judge::os {
namespace {

/// In the C locale, libarchive drops every name that is flagged as UTF-8. With a UTF-8 one it passes on both
/// those and unflagged ones, which are then ours to decode.
class Utf8Locale : boost::noncopyable {
public:
    Utf8Locale() : before_(uselocale(utf8())) {}
    ~Utf8Locale() { uselocale(before_); }

private:
    static locale_t utf8() {
        static locale_t locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
        return locale;
    }

    locale_t before_;
};

std::string error_of(archive* handle) {
    const char* message = archive_error_string(handle);
    return message != nullptr ? message : "it is damaged";
}

}  // namespace

bool is_archive_name(const std::string& name) {
    // An LMS can put a copy's number after `.tar`. Numbers at the end are those of a split archive's parts.
    static const Regex ending(
        R"(\.(?:(?:zipx?|7z)(?:\.\d{3})?|rar|egg|alz|lzh|cab|tar|tgz|tbz2?|txz|tar[^./]*\.(?:gz|bz2|xz|zst))\z)",
        true);
    return ending.find(name).has_value();
}

std::string readable_name(std::string_view raw) {
    Strings components;
    // Each component by itself, since a folder and a file in it can come from different systems.
    for (const std::string_view component : split(raw, '/')) {
        std::optional<std::string> text;
        for (const Encoding encoding : {Encoding::utf8, Encoding::cp949, Encoding::windows1252}) {
            if (!text) text = convert_to_utf8(component, encoding);
        }
        if (component != ".") components.push_back(to_nfc(text.value_or("unreadable name")));
    }
    return replace_all(join(components, "/"), "\\", "/");
}

bool escapes(std::string_view name) {
    return name.starts_with('/') || (name.size() > 2 && name.substr(1, 2) == ":/") ||
           contains(split(name, '/'), "..");
}

ArchiveReader::ArchiveReader(const Fd& file) : archive_(archive_read_new(), archive_read_free) {
    if (const std::string magic = file.read_at({}, Bytes{4}); magic == "EGGA" || magic == "ALZ\1")
        throw BadArchive(tr("only ALZip and the like can open it; save it as a zip"));
    const Utf8Locale locale;
    for (const auto support :
         {archive_read_support_format_zip, archive_read_support_format_7zip, archive_read_support_format_tar,
          archive_read_support_format_rar, archive_read_support_format_rar5, archive_read_support_format_lha,
          archive_read_support_format_cab, archive_read_support_filter_gzip,
          archive_read_support_filter_bzip2, archive_read_support_filter_xz,
          archive_read_support_filter_zstd}) {
        support(archive_.get());
    }
    lseek(file.get(), 0, SEEK_SET);
    if (archive_read_open_fd(archive_.get(), file.get(), 65536) != ARCHIVE_OK)
        throw BadArchive(error_of(archive_.get()));
}

std::optional<ArchiveReader::Entry> ArchiveReader::next() {
    const Utf8Locale locale;
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(archive_.get(), &entry);
    if (status == ARCHIVE_EOF) return std::nullopt;
    if (status < ARCHIVE_WARN) throw BadArchive(error_of(archive_.get()));
    if (archive_entry_is_encrypted(entry) != 0) throw BadArchive(tr("it needs a password"));
    const char* name = archive_entry_pathname(entry);
    const char* hard_link = archive_entry_hardlink(entry);
    const auto type = hard_link != nullptr ? AE_IFLNK : archive_entry_filetype(entry);
    const char* link = hard_link != nullptr ? hard_link : archive_entry_symlink(entry);
    return Entry{readable_name(name != nullptr ? name : "unreadable name"),
                 type == AE_IFDIR   ? Entry::Kind::folder
                 : type == AE_IFREG ? Entry::Kind::file
                                    : Entry::Kind::link_or_device,
                 Bytes{static_cast<std::uint64_t>(archive_entry_size(entry))},
                 link != nullptr ? readable_name(link) : "", hard_link != nullptr};
}

bool ArchiveReader::stream_contents(Bytes max, const ByteSink& sink) {
    std::array<char, 65536> piece;
    for (Bytes total; total <= max;) {
        const la_ssize_t got = archive_read_data(archive_.get(), piece.data(), piece.size());
        if (got < 0) throw BadArchive(error_of(archive_.get()));
        if (got == 0) return true;
        sink({piece.data(), static_cast<std::size_t>(got)});
        total.count += got;
    }
    return false;
}

std::optional<std::string> ArchiveReader::contents(Bytes max) {
    std::string bytes;
    if (!stream_contents(max, [&](std::string_view piece) { bytes += piece; })) return std::nullopt;
    return bytes;
}

bool ArchiveReader::write_contents(const Fd& file, Bytes max) {
    return stream_contents(max, [&](std::string_view piece) { file.write(piece); });
}

ZipWriter::ZipWriter(const Fd& file) : archive_(archive_write_new(), archive_write_free) {
    const Utf8Locale locale;
    archive_write_set_format_zip(archive_.get());
    archive_write_set_options(archive_.get(), "hdrcharset=UTF-8");
    archive_write_set_bytes_in_last_block(archive_.get(), 1);
    if (archive_write_open_fd(archive_.get(), file.get()) != ARCHIVE_OK)
        throw HostError(error_of(archive_.get()));
}

void ZipWriter::add(const std::string& name, const Fd& contents, bool is_executable) {
    const Utf8Locale locale;
    const std::shared_ptr<archive_entry> entry(archive_entry_new(), archive_entry_free);
    archive_entry_set_pathname(entry.get(), name.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | (is_executable ? 0755 : 0644));
    archive_entry_set_size(entry.get(), static_cast<la_int64_t>(contents.size().count));
    bool is_written = archive_write_header(archive_.get(), entry.get()) >= ARCHIVE_WARN;
    const ByteSource next = chunks_of(contents);
    for (std::string_view piece = next(); is_written && !piece.empty(); piece = next()) {
        is_written = archive_write_data(archive_.get(), piece.data(), piece.size()) >= 0;
    }
    if (!is_written) throw HostError("cannot write " + name + " to the zip: " + error_of(archive_.get()));
}

void ZipWriter::finish() {
    if (archive_write_close(archive_.get()) != ARCHIVE_OK)
        throw HostError("cannot write the zip: " + error_of(archive_.get()));
}

}  // namespace judge::os
