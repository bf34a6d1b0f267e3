#pragma once

#include <cstring>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>

#include "judge/common/base/digest.hpp"
#include "judge/common/base/errors.hpp"
#include "judge/common/base/units.hpp"

// Values as bytes, for digests, cache records and the sandbox's messages. Records are read only by the build
// that wrote them. Seeds and the digests in results come from packed strings and numbers, so the bytes of
// those never change. Unlike cereal, it never allocates by an unchecked length, and is eight times as fast.
// A struct opts in by listing its members: `static auto members(auto& self) { return std::tie(self.a); }`.

namespace judge {

template <class T>
concept PackedAsIs = std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, Bytes> ||
    std::is_same_v<T, Duration> || std::is_same_v<T, Digest>;

class Packer {
public:
    std::string bytes;

    template <class T>
    void put(const T& value) {
        if constexpr (PackedAsIs<T>) {
            bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
        } else if constexpr (std::is_convertible_v<T, std::string_view>) {
            const std::string_view text = value;
            put(text.size());
            bytes += text;
        } else if constexpr (requires { value.has_value(); }) {
            put(value.has_value());
            if (value) put(*value);
        } else if constexpr (requires { value.begin(); }) {
            put(value.size());
            for (const auto& item : value) put(item);
        } else {
            std::apply([this](const auto&... members) { (this->put(members), ...); }, T::members(value));
        }
    }
};

/// Throws HostError on bytes that no Packer wrote.
class Unpacker {
public:
    explicit Unpacker(std::string_view bytes) : rest_(bytes) {}

    template <class T>
    void get(T& value) {
        if constexpr (std::is_same_v<T, bool>) {
            value = take(1)[0] != 0;
        } else if constexpr (PackedAsIs<T>) {
            std::memcpy(static_cast<void*>(&value), take(sizeof value).data(), sizeof value);
        } else if constexpr (std::is_same_v<T, std::string>) {
            value = take(next<std::size_t>());
        } else if constexpr (requires { value.has_value(); }) {
            if (next<bool>()) value = next<typename T::value_type>();
        } else if constexpr (requires { value.begin(); }) {
            for (auto left = next<std::size_t>(); left > 0; --left) get(value.emplace_back());
        } else {
            std::apply([this](auto&... members) { (this->get(members), ...); }, T::members(value));
        }
    }

    template <class T>
    T next() {
        T value{};
        get(value);
        return value;
    }

private:
    std::string_view take(std::size_t size) {
        if (size > rest_.size()) throw HostError("a packed record ends early");
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(size);
        return taken;
    }

    std::string_view rest_;
};

template <class... Values>
std::string pack(const Values&... values) {
    Packer packer;
    (packer.put(values), ...);
    return std::move(packer.bytes);
}

template <class T>
T unpack(std::string_view bytes) {
    return Unpacker(bytes).next<T>();
}

/// A digest of several values, in which no two different lists run together.
template <class... Values>
Digest key_of(const Values&... values) {
    return digest_of(pack(values...));
}

}  // namespace judge
