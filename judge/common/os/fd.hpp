#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "judge/common/base/errors.hpp"
#include "judge/common/base/units.hpp"

namespace judge::os {

/// Returns the result of a system call, or throws a HostError that starts with `what`.
template <class Result>
Result check(Result result, std::string_view what) {
    if (result < 0) throw_system_error(std::string(what));
    return result;
}

/// Owns a file descriptor. Every descriptor we open is close-on-exec.
class Fd {
public:
    Fd() = default;
    explicit Fd(int number) : number_(number) {}
    Fd(Fd&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Fd& operator=(Fd&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Fd() { close(); }

    explicit operator bool() const { return number_ >= 0; }
    int get() const { return number_; }
    void close();
    /// The caller has to close it.
    int release() { return std::exchange(number_, -1); }

    /// Shares the offset with this descriptor.
    Fd duplicate() const;
    /// A read-only descriptor of the same file with its own offset, even if the file has been deleted.
    Fd reopen() const;
    /// A path that names this very file.
    std::string path() const;

    Bytes size() const;
    void write(std::string_view bytes) const;
    /// Reads from the current offset to the end, or until `max` bytes are read.
    std::string read(Bytes max = 1024_GiB) const;
    /// Reads up to `max` bytes from `offset`, leaving the descriptor's own offset alone.
    std::string read_at(Bytes offset, Bytes max) const;

private:
    int number_ = -1;
};

/// Throws a HostError that names the path.
Fd open(const std::string& path, int flags, unsigned mode = 0);
/// An empty Fd on failure, with `errno` set.
Fd try_open(const std::string& path, int flags, unsigned mode = 0);

/// A file that lives in memory and has no name.
Fd memory_file();
/// A file in memory that holds `bytes` and that nobody can change.
Fd sealed_file(std::string_view bytes);

struct Pipe {
    Fd reader;
    Fd writer;
};
Pipe make_pipe();

}  // namespace judge::os
