#pragma once

#include <string>

struct sockaddr;

namespace judge::server {

/// An IPv4-mapped IPv6 address comes out as IPv4.
std::string address_text(const sockaddr& address);

/// `10.1.0.0/16`, `2001:db8::/32`, or one address.
bool is_address_range(const std::string& text);
/// False if either cannot be read.
bool is_in_range(const std::string& address, const std::string& range);

}  // namespace judge::server
