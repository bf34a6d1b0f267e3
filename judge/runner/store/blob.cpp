#include "judge/runner/store/blob.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "judge/common/os/files.hpp"

namespace judge::store {

Blob::Blob(std::string bytes)
    : contents_(
          std::make_shared<Contents>(Contents{digest_of(bytes), Bytes{bytes.size()}, std::move(bytes)})) {}

Blob::Blob(const Digest& digest, os::Fd file, std::string path) {
    const Bytes size = file.size();
    // With very many tests, give up outliving the cache rather than run out of descriptors.
    if (file.get() > sysconf(_SC_OPEN_MAX) / 2) file.close();
    contents_ = std::make_shared<Contents>(Contents{digest, size, "", std::move(file), std::move(path)});
}

os::Fd Blob::open() const {
    if (is_in_memory()) return os::sealed_file(contents_->bytes);
    return contents_->file ? contents_->file.reopen() : os::open(contents_->path, O_RDONLY);
}

std::string Blob::read(Bytes max) const {
    return is_in_memory() ? contents_->bytes.substr(0, max.count) : open().read_at({}, std::min(max, size()));
}

void Blob::link_or_copy(const std::string& path) const {
    if (!is_in_memory() &&
        linkat(AT_FDCWD, open().path().c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0)
        return;
    const os::Fd copy = os::open(path, O_CREAT | O_EXCL | O_WRONLY, 0400);
    write_to(copy);
    os::check(fchmod(copy.get(), 0444), "cannot stage a file");
}

void Blob::write_to(const os::Fd& file) const {
    if (is_in_memory()) {
        file.write(contents_->bytes);
    } else {
        os::copy_bytes(open(), file);
    }
}

}  // namespace judge::store
