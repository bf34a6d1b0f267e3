#include "judge/course/export/tarball.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <memory>

#include "judge/common/os/files.hpp"

namespace judge::exporting {

std::optional<std::string> tarball_of(const Bundle& bundle, Compression compression, Bytes max) {
    std::string bytes;
    const std::unique_ptr<archive, int (*)(archive*)> writer(archive_write_new(), archive_write_free);
    const auto check = [&](la_ssize_t status) {
        const char* cause = archive_error_string(writer.get());
        if (status < ARCHIVE_WARN)
            throw HostError(std::string("cannot pack the export: ") + (cause != nullptr ? cause : ""));
    };
    // This format takes names of any length as the bytes that they are.
    check(archive_write_set_format_gnutar(writer.get()));
    check((compression == Compression::xz ? archive_write_add_filter_xz
                                          : archive_write_add_filter_gzip)(writer.get()));
    check(archive_write_set_bytes_in_last_block(writer.get(), 1));
    const auto append = [](archive*, void* target, const void* piece, std::size_t size) {
        static_cast<std::string*>(target)->append(static_cast<const char*>(piece), size);
        return static_cast<la_ssize_t>(size);
    };
    check(archive_write_open(writer.get(), &bytes, nullptr, append, nullptr));
    for (const Bundle::File& file : bundle.files()) {
        const os::Fd contents = file.open();
        const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                             archive_entry_free);
        archive_entry_set_pathname(entry.get(), file.name.c_str());
        archive_entry_set_mode(entry.get(), AE_IFREG | (file.is_executable ? 0755 : 0644));
        archive_entry_set_size(entry.get(), static_cast<la_int64_t>(contents.size().count));
        check(archive_write_header(writer.get(), entry.get()));
        const ByteSource next = os::chunks_of(contents);
        for (std::string_view piece = next(); !piece.empty(); piece = next()) {
            check(archive_write_data(writer.get(), piece.data(), piece.size()));
            if (bytes.size() > max.count) return std::nullopt;
        }
    }
    check(archive_write_close(writer.get()));
    return bytes.size() <= max.count ? std::optional(std::move(bytes)) : std::nullopt;
}

}  // namespace judge::exporting
