#include "tests/support/zip.hpp"

#include <archive.h>
#include <archive_entry.h>

#include "judge/common/os/fd.hpp"

namespace judge::test {

std::string zip_of(const NamedTexts& files) {
    const os::Fd file = os::memory_file();
    archive* zip = archive_write_new();
    archive_write_set_format_zip(zip);
    archive_write_set_bytes_in_last_block(zip, 1);
    archive_write_open_fd(zip, file.get());
    for (const auto& [name, text] : files) {
        const bool is_link = name.ends_with('@');
        archive_entry* entry = archive_entry_new();
        archive_entry_set_pathname(entry, name.substr(0, name.size() - (is_link ? 1 : 0)).c_str());
        archive_entry_set_mode(entry, (is_link ? AE_IFLNK : AE_IFREG) | 0644);
        archive_entry_set_size(entry, is_link ? 0 : static_cast<la_int64_t>(text.size()));
        if (is_link) archive_entry_set_symlink(entry, text.c_str());
        archive_write_header(zip, entry);
        if (!is_link) archive_write_data(zip, text.data(), text.size());
        archive_entry_free(entry);
    }
    archive_write_free(zip);
    return file.reopen().read();
}

}  // namespace judge::test
