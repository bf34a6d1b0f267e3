#include "judge/apps/server/http/address.hpp"

#include <arpa/inet.h>

#include <array>
#include <optional>

#include "judge/common/base/units.hpp"

namespace judge::server {
namespace {

/// IPv4 is held as the part of IPv6 that stands for it.
struct Range {
    in6_addr start{};
    std::int64_t bits = 128;
};

std::optional<Range> parse_range(const std::string& text) {
    const std::size_t slash = text.find('/');
    const bool is_v4 = text.find(':') == text.npos;
    Range range;
    if (inet_pton(AF_INET6, ((is_v4 ? "::ffff:" : "") + text.substr(0, slash)).c_str(), &range.start) != 1)
        return std::nullopt;
    if (slash == text.npos) return range;
    const auto bits = parse_integer(text.substr(slash + 1));
    if (bits < 0 || bits > (is_v4 ? 32 : 128)) return std::nullopt;
    range.bits = *bits + (is_v4 ? 96 : 0);
    return range;
}

}  // namespace

std::string address_text(const sockaddr& address) {
    std::array<char, INET6_ADDRSTRLEN> buffer{};
    if (address.sa_family == AF_INET)
        inet_ntop(AF_INET, &reinterpret_cast<const sockaddr_in&>(address).sin_addr, buffer.data(),
                  buffer.size());
    if (address.sa_family == AF_INET6)
        inet_ntop(AF_INET6, &reinterpret_cast<const sockaddr_in6&>(address).sin6_addr, buffer.data(),
                  buffer.size());
    const std::string text = buffer.data();
    return text.starts_with("::ffff:") && text.find('.') != text.npos ? text.substr(7) : text;
}

bool is_address_range(const std::string& text) { return parse_range(text).has_value(); }

bool is_in_range(const std::string& address, const std::string& range) {
    const auto one = parse_range(address);
    const auto many = parse_range(range);
    if (!one || !many || one->bits != 128) return false;
    for (int bit = 0; bit < many->bits; ++bit) {
        if (((one->start.s6_addr[bit / 8] ^ many->start.s6_addr[bit / 8]) & (0x80 >> bit % 8)) != 0)
            return false;
    }
    return true;
}

}  // namespace judge::server
