#include <arpa/inet.h>
#include <netdb.h>
#include <sys/socket.h>

#include "judge/apps/server/http/address.hpp"
#include "judge/apps/server/http/listener.hpp"
#include "judge/common/base/printable.hpp"

namespace judge::server {

Endpoint::Endpoint(const std::string& where) {
    const std::size_t colon = where.rfind(':');
    std::string host = colon == where.npos || colon == 0 ? "127.0.0.1" : where.substr(0, colon);
    if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
    const auto port = parse_integer(where.substr(colon + 1));
    const addrinfo wanted{.ai_socktype = SOCK_STREAM};
    addrinfo* found = nullptr;
    if (port < 0 || port > 65535 ||
        getaddrinfo(host == "localhost" ? "127.0.0.1" : host.c_str(), std::to_string(*port).c_str(), &wanted,
                    &found) != 0)
        throw UserError({}, "--listen cannot be " + in_quotes(where),
                        "write an address and a port, like 127.0.0.1:8080");
    const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(found, freeaddrinfo);

    socket = os::Fd(os::check(::socket(found->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0),
                              "cannot make a socket"));
    const int yes = 1;
    setsockopt(socket.get(), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    if (bind(socket.get(), found->ai_addr, found->ai_addrlen) != 0 || listen(socket.get(), SOMAXCONN) != 0)
        throw UserError({}, "cannot listen on " + in_quotes(where) + ": " + describe_errno(errno),
                        "choose another address or port with --listen");

    getsockname(socket.get(), found->ai_addr, &found->ai_addrlen);
    const std::string address = address_text(*found->ai_addr);
    is_loopback = is_in_range(address, "127.0.0.0/8") || address == "::1";
    url = "http://" +
          (address == "0.0.0.0" || address == "::" ? "localhost"
           : contains(address, ":")                ? "[" + address + "]"
                                                   : address) +
          ":" + std::to_string(ntohs(reinterpret_cast<const sockaddr_in*>(found->ai_addr)->sin_port));
}

}  // namespace judge::server
