#include "judge/apps/server/http/address.hpp"

#include <optional>
#include <utility>
// Asio 1.74 needs <utility> before it.
#include <boost/asio/ip/network_v6.hpp>
#include <boost/asio/ip/tcp.hpp>

#include "judge/common/base/units.hpp"

namespace judge::server {
namespace {

namespace ip = boost::asio::ip;

/// IPv4 is held as the part of IPv6 that stands for it.
std::optional<ip::network_v6> parse_range(const std::string& text) {
    const std::size_t slash = text.find('/');
    const int size = text.find(':') == text.npos ? 32 : 128;
    boost::system::error_code error;
    const auto start = ip::make_address_v6((size == 32 ? "::ffff:" : "") + text.substr(0, slash), error);
    const auto bits = slash == text.npos ? size : parse_integer(text.substr(slash + 1));
    if (error || bits < 0 || bits > size) return std::nullopt;
    return ip::network_v6(start, static_cast<unsigned short>(*bits + 128 - size));
}

}  // namespace

std::string address_text(const sockaddr& address) {
    ip::tcp::endpoint peer;
    std::memcpy(peer.data(), &address,
                address.sa_family == AF_INET6 ? sizeof(sockaddr_in6) : sizeof(sockaddr_in));
    if (peer.address().is_v4()) return peer.address().to_string();
    const ip::address_v6 unscoped(peer.address().to_v6().to_bytes());
    return unscoped.is_v4_mapped() ? ip::make_address_v4(ip::v4_mapped, unscoped).to_string()
                                   : unscoped.to_string();
}

bool is_address_range(const std::string& text) { return parse_range(text).has_value(); }

bool is_in_range(const std::string& address, const std::string& range) {
    const auto one = parse_range(address);
    const auto many = parse_range(range);
    return one && many && one->is_host() &&
           ip::network_v6(one->address(), many->prefix_length()).network() == many->network();
}

}  // namespace judge::server
