#include "judge/common/os/files.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <charconv>
#include <cstdio>

#include "judge/common/base/text.hpp"
#include "judge/common/os/confinement.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::os {

std::optional<std::string> try_read(const std::string& path) {
    const Fd file = try_open(path, O_RDONLY);
    if (!file) return std::nullopt;
    try {
        return file.read();
    } catch (const HostError&) {
        return std::nullopt;
    }
}

bool try_write(const std::string& path, std::string_view text) {
    const Fd file = try_open(path, O_WRONLY);
    return file && ::write(file.get(), text.data(), text.size()) == static_cast<ssize_t>(text.size());
}

Fd open_user_file(const std::string& path) {
    require_reachable(path);
    Fd file = try_open(path, O_RDONLY | O_NONBLOCK);
    if (!file) {
        const int cause = errno;
        if (cause == EMFILE || cause == ENFILE || cause == ENOMEM || cause == EIO) {
            throw_system_error("cannot open " + path);
        }
        throw UserError({path}, "cannot open this file: " + describe_errno(cause),
                        "check its name and permissions");
    }
    struct stat status {};
    if (fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode)) {
        throw UserError({path}, "this is not a plain file", "name a file, not a folder, pipe or device");
    }
    return file;
}

std::string read_user_file(const std::string& path, Bytes max) {
    const Fd file = open_user_file(path);
    if (file.size() > max) {
        throw UserError({path},
                        "this file has " + to_string(file.size()) + "; the limit is " + to_string(max),
                        "check that it is the right file");
    }
    return file.read(max);
}

ByteSource chunks_of(const Fd& file) { return chunks_of(file, {}, file.size()); }

ByteSource chunks_of(const Fd& file, Bytes start, Bytes size) {
    return [&file, end = start + size, offset = start, piece = std::string()]() mutable {
        piece = file.read_at(offset, std::min(256_KiB, end - offset));
        offset.count += piece.size();
        return std::string_view(piece);
    };
}

void for_each_chunk(const Fd& file, const ByteSink& sink) {
    const ByteSource next = chunks_of(file);
    for (std::string_view piece = next(); !piece.empty(); piece = next()) sink(piece);
}

Digest digest_of(const Fd& file) {
    Hasher hasher;
    for_each_chunk(file, [&](std::string_view piece) { hasher.add(piece); });
    return hasher.finish();
}

void copy_bytes(const Fd& from, const Fd& to) {
    for_each_chunk(from, [&](std::string_view piece) { to.write(piece); });
}

std::optional<std::uint64_t> number_after(std::string_view text, std::string_view label) {
    const std::size_t at = text.find(label);
    if (at == text.npos) return std::nullopt;
    text = trim(text.substr(at + label.size()));
    std::uint64_t number = 0;
    if (std::from_chars(text.data(), text.data() + text.size(), number).ec != std::errc())
        return std::nullopt;
    return number;
}

PendingFile::PendingFile(std::string folder, unsigned mode)
    : folder_(std::move(folder)), file_(try_open(folder_, O_TMPFILE | O_RDWR, mode)) {
    if (file_) return;
    temporary_name_ = unique_name();
    file_ = try_open(temporary_name_, O_CREAT | O_EXCL | O_RDWR, mode);
    if (!file_) throw_system_error("cannot write in " + folder_);
}

Fd temporary_file() {
    const std::string folder = environment_value("TMPDIR");
    return PendingFile(is_folder(folder) ? folder : "/tmp", 0600).fd().duplicate();
}

PendingFile::~PendingFile() {
    if (!temporary_name_.empty()) unlink(temporary_name_.c_str());
}

std::string PendingFile::unique_name() const {
    static std::atomic<std::int64_t> serial = std::chrono::steady_clock::now().time_since_epoch().count();
    return folder_ + "/.pending-" + std::to_string(getpid()) + "-" + std::to_string(serial++);
}

void PendingFile::commit(const std::string& path) {
    const auto link_as = [&](const std::string& name) {
        return linkat(AT_FDCWD, file_.path().c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW);
    };
    if (temporary_name_.empty()) {
        if (link_as(path) == 0) return;
        temporary_name_ = unique_name();
        check(link_as(temporary_name_), "cannot write " + path);
    }
    check(rename(temporary_name_.c_str(), path.c_str()), "cannot write " + path);
    temporary_name_.clear();
}

DeferredInterrupts::DeferredInterrupts() {
    sigset_t interrupts;
    sigemptyset(&interrupts);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&interrupts, signal);
    pthread_sigmask(SIG_BLOCK, &interrupts, &before_);
}

DeferredInterrupts::~DeferredInterrupts() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

void write_file(const std::string& path, std::string_view bytes) {
    const std::size_t slash = path.rfind('/');
    PendingFile file(slash == std::string::npos ? "." : path.substr(0, slash + 1));
    file.fd().write(bytes);
    file.commit(path);
}

MappedFile::MappedFile(const Fd& file) {
    const std::size_t size = file.size().count;
    if (size == 0) return;
    const void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.get(), 0);
    if (reinterpret_cast<std::intptr_t>(start) == -1) throw_system_error("cannot map a file");
    bytes_ = {static_cast<const char*>(start), size};
}

MappedFile::~MappedFile() {
    if (!bytes_.empty()) munmap(const_cast<char*>(bytes_.data()), bytes_.size());
}

void MappedFile::release() const {
    if (!bytes_.empty()) madvise(const_cast<char*>(bytes_.data()), bytes_.size(), MADV_DONTNEED);
}

}  // namespace judge::os
