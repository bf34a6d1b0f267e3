#include "judge/runner/sandbox/output_pipe.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>

#include "judge/runner/sandbox/init_process.hpp"

namespace judge::sandbox {
namespace {

constexpr int pipe_capacity = 1 << 20;
constexpr std::size_t kept_at_each_end = 16384;

}  // namespace

OutputPipe::OutputPipe(std::function<void(std::string_view)> consume)
    : pipe_(os::make_pipe()), consume_(std::move(consume)) {
    fcntl(reader(), F_SETFL, O_NONBLOCK);
    fcntl(reader(), F_SETPIPE_SZ, pipe_capacity);
    fchmod(writer(), 0222);  // lets any user open /dev/stdout, and only for writing
}

bool OutputPipe::pump() {
    static std::array<char, 65536> piece;
    ssize_t total = 0;
    for (ssize_t got = 0; total < pipe_capacity && (got = read(reader(), piece.data(), piece.size())) > 0;) {
        consume_({piece.data(), static_cast<std::size_t>(got)});
        total += got;
    }
    if (total < 16384) resting_until_ = monotonic_now() + 500us;
    return total > 0;
}

void Excerpt::add(std::string_view bytes) {
    const std::string_view for_head = bytes.substr(0, kept_at_each_end - head_.size());
    head_ += for_head;
    tail_ += bytes.substr(for_head.size());
    if (tail_.size() > kept_at_each_end) {
        tail_.erase(0, tail_.size() - kept_at_each_end);
        has_gap_ = true;
    }
}

std::string Excerpt::text() const { return head_ + (has_gap_ ? "\n[...]\n" : "") + tail_; }

}  // namespace judge::sandbox
