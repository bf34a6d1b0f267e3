#include "judge/runner/sandbox/channel.hpp"

#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cstring>

#include "judge/common/base/packing.hpp"

namespace judge::sandbox {
namespace {

constexpr std::size_t max_descriptors = 16;
constexpr Bytes max_message_size = 16_MiB;

struct alignas(cmsghdr) ControlBuffer {
    std::array<char, CMSG_SPACE(sizeof(int) * max_descriptors)> bytes{};
};

}  // namespace

std::pair<Channel, Channel> Channel::make_pair() {
    std::array<int, 2> ends{};
    os::check(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "cannot make a socket pair");
    return {Channel(os::Fd(ends[0])), Channel(os::Fd(ends[1]))};
}

bool Channel::send(std::string_view bytes, const std::vector<int>& descriptors) const {
    if (descriptors.size() > max_descriptors) throw HostError("too many descriptors for one message");
    std::string framed = pack(bytes);
    iovec data{framed.data(), framed.size()};
    msghdr header{.msg_iov = &data, .msg_iovlen = 1};
    ControlBuffer control;
    if (!descriptors.empty()) {
        const std::size_t size = sizeof(int) * descriptors.size();
        header.msg_control = control.bytes.data();
        header.msg_controllen = CMSG_SPACE(size);
        cmsghdr* rights = CMSG_FIRSTHDR(&header);
        *rights = {.cmsg_len = CMSG_LEN(size), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
        std::memcpy(CMSG_DATA(rights), descriptors.data(), size);
    }
    while (data.iov_len > 0) {
        const ssize_t sent = TEMP_FAILURE_RETRY(sendmsg(fd(), &header, MSG_NOSIGNAL));
        if (sent < 0) return false;
        data = {static_cast<char*>(data.iov_base) + sent, data.iov_len - sent};
        header.msg_controllen = 0;
    }
    return true;
}

std::optional<Message> Channel::receive() const {
    std::size_t length = 0;
    iovec data{&length, sizeof length};
    ControlBuffer control;
    msghdr header{
        .msg_iov = &data, .msg_iovlen = 1, .msg_control = &control, .msg_controllen = sizeof control};
    if (TEMP_FAILURE_RETRY(recvmsg(fd(), &header, MSG_WAITALL | MSG_CMSG_CLOEXEC)) != sizeof length) {
        return std::nullopt;
    }
    Message message;
    if (const cmsghdr* rights = CMSG_FIRSTHDR(&header)) {
        for (std::size_t at = 0; at < rights->cmsg_len - CMSG_LEN(0); at += sizeof(int)) {
            int number = -1;
            std::memcpy(&number, CMSG_DATA(rights) + at, sizeof number);
            message.descriptors.emplace_back(number);
        }
    }
    if ((header.msg_flags & MSG_CTRUNC) != 0 || length > max_message_size.count) {
        throw HostError("a message from the sandbox did not arrive whole");
    }
    message.bytes = socket_.read({length});
    if (message.bytes.size() != length) return std::nullopt;
    return message;
}

}  // namespace judge::sandbox
