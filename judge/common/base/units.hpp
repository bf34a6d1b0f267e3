#pragma once

#include <chrono>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace judge {

using Duration = std::chrono::microseconds;
using namespace std::chrono_literals;

struct Bytes {
    std::uint64_t count = 0;

    friend constexpr auto operator<=>(Bytes, Bytes) = default;
    friend constexpr Bytes operator+(Bytes a, Bytes b) { return {a.count + b.count}; }
    /// Stops at zero.
    friend constexpr Bytes operator-(Bytes a, Bytes b) { return {a > b ? a.count - b.count : 0}; }
    friend constexpr Bytes operator*(Bytes a, std::uint64_t factor) { return {a.count * factor}; }
    constexpr std::uint64_t kib() const { return count >> 10; }
    constexpr std::uint64_t mib() const { return count >> 20; }
};

constexpr Bytes operator""_KiB(unsigned long long n) { return {n << 10}; }
constexpr Bytes operator""_MiB(unsigned long long n) { return {n << 20}; }
constexpr Bytes operator""_GiB(unsigned long long n) { return {n << 30}; }

/// Reads `-5`, `100_000`, `1e9` and `2.5e5`. Empty unless the value is whole and fits 64 bits.
std::optional<std::int64_t> parse_integer(std::string_view text);

/// Reads a finite decimal number, with an optional sign and exponent.
std::optional<double> parse_real(std::string_view text);

/// Reads `2s`, `1.5 s`, `2000ms` or `2초`, up to an hour. A bare number is seconds, but only up to 60:
/// `1000` more likely means milliseconds, and is refused rather than guessed.
std::optional<Duration> parse_duration(std::string_view text);

/// Reads `256MiB`, `256 MB`, `64k` or `1.5GiB`, up to 1 TiB. MB means MiB, as on contest sites.
/// A bare number is MiB, but only up to 16384.
std::optional<Bytes> parse_bytes(std::string_view text);

std::string to_string(Duration duration);
std::string to_string(Bytes bytes);

inline std::int64_t whole_milliseconds(Duration duration) { return (duration.count() + 500) / 1000; }

}  // namespace judge
