#include "judge/common/os/fd.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>

namespace judge::os {

void Fd::close() {
    if (number_ < 0) return;
    const int saved = errno;
    ::close(std::exchange(number_, -1));
    errno = saved;
}

Fd Fd::duplicate() const {
    return Fd(check(fcntl(number_, F_DUPFD_CLOEXEC, 0), "cannot duplicate a descriptor"));
}

Fd Fd::reopen() const { return open(path(), O_RDONLY); }

std::string Fd::path() const { return "/proc/self/fd/" + std::to_string(number_); }

Bytes Fd::size() const {
    struct stat status {};
    check(fstat(number_, &status), "cannot measure a file");
    return {static_cast<std::uint64_t>(status.st_size)};
}

void Fd::write(std::string_view bytes) const {
    while (!bytes.empty()) {
        bytes.remove_prefix(
            check(TEMP_FAILURE_RETRY(::write(number_, bytes.data(), bytes.size())), "cannot write"));
    }
}

std::string Fd::read(Bytes max) const {
    std::string bytes;
    std::array<char, 16384> piece;
    while (bytes.size() < max.count) {
        const std::size_t wanted = std::min<std::size_t>(piece.size(), max.count - bytes.size());
        const ssize_t got = check(TEMP_FAILURE_RETRY(::read(number_, piece.data(), wanted)), "cannot read");
        if (got == 0) break;
        bytes.append(piece.data(), got);
    }
    return bytes;
}

std::string Fd::read_at(Bytes offset, Bytes max) const {
    std::string bytes(max.count, '\0');
    const auto from = static_cast<off_t>(offset.count);
    bytes.resize(check(TEMP_FAILURE_RETRY(pread(number_, bytes.data(), bytes.size(), from)), "cannot read"));
    return bytes;
}

Fd try_open(const std::string& path, int flags, unsigned mode) {
    return Fd(::open(path.c_str(), flags | O_CLOEXEC, mode));
}

Fd open(const std::string& path, int flags, unsigned mode) {
    Fd file = try_open(path, flags, mode);
    if (!file) throw_system_error("cannot open " + path);
    return file;
}

Fd memory_file() {
    return Fd(check(memfd_create("judge", MFD_CLOEXEC | MFD_ALLOW_SEALING), "cannot make a file in memory"));
}

Fd sealed_file(std::string_view bytes) {
    const Fd file = memory_file();
    file.write(bytes);
    check(fchmod(file.get(), 0444), "cannot seal a file");
    check(fcntl(file.get(), F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL),
          "cannot seal a file");
    return file.reopen();
}

Pipe make_pipe() {
    std::array<int, 2> ends{};
    check(pipe2(ends.data(), O_CLOEXEC), "cannot make a pipe");
    return {Fd(ends[0]), Fd(ends[1])};
}

}  // namespace judge::os
