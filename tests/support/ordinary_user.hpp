#pragma once

namespace judge::test {

/// The user and group id that tests started as root use for an ordinary account. It needs no entry in
/// /etc/passwd.
inline constexpr unsigned ordinary_user = 23456;

}  // namespace judge::test
