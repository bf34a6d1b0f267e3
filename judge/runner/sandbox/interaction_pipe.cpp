#include "judge/runner/sandbox/interaction_pipe.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>

namespace judge::sandbox {
namespace {

void make_roomy_and_open(const os::Pipe& pipe) {
    fcntl(pipe.reader.get(), F_SETPIPE_SZ, 1 << 20);
    fchmod(pipe.reader.get(), 0666);  // lets any user open /dev/stdin and /dev/stdout
}

std::size_t bytes_in(const os::Pipe& pipe) {
    int count = 0;
    return ioctl(pipe.reader.get(), FIONREAD, &count) == 0 ? count : 0;
}

}  // namespace

InteractionPipe::InteractionPipe(Recorder record) : record_(std::move(record)) {
    make_roomy_and_open(near_);
    if (!record_) return;
    make_roomy_and_open(far_.emplace(os::make_pipe()));
    fcntl(near_.reader.get(), F_SETFL, O_NONBLOCK);
    fcntl(far_->writer.get(), F_SETFL, O_NONBLOCK);
}

void InteractionPipe::expect(std::vector<pollfd>& events) const {
    if (is_closed()) return;
    if (!in_transit_.empty()) {
        events.push_back({far_->writer.get(), POLLOUT, 0});
    } else if (far_ || is_discarding_) {
        events.push_back({near_.reader.get(), POLLIN, 0});
    }
}

void InteractionPipe::advance() {
    if (is_closed() || (!far_ && !is_discarding_)) return;
    static std::array<char, 65536> piece;
    const ssize_t got = in_transit_.empty() ? read(near_.reader.get(), piece.data(), piece.size()) : 0;
    if (got > 0) {
        const std::string_view bytes(piece.data(), got);
        if (record_) record_(bytes);
        if (is_discarding_) {
            discarded_.count += bytes.size();
        } else {
            in_transit_ = bytes;
        }
    }
    if (in_transit_.empty()) return;
    const ssize_t sent = write(far_->writer.get(), in_transit_.data(), in_transit_.size());
    if (sent > 0) in_transit_.erase(0, sent);
}

std::size_t InteractionPipe::unread() const {
    return in_transit_.size() + bytes_in(near_) + (far_ ? bytes_in(*far_) : 0);
}

void InteractionPipe::close() {
    near_.writer.close();
    if (far_) far_->writer.close();
}

void InteractionPipe::discard() {
    is_discarding_ = true;
    in_transit_.clear();
    fcntl(near_.reader.get(), F_SETFL, O_NONBLOCK);
}

}  // namespace judge::sandbox
