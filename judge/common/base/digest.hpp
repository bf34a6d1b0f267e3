#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace judge {

/// BLAKE2b-256. Students control much of what is hashed, so it has to resist collisions.
struct Digest {
    std::array<unsigned char, 32> bytes{};

    friend auto operator<=>(const Digest&, const Digest&) = default;
    std::string hex() const;
    /// The first eight bytes, read the same way on every machine.
    std::uint64_t leading_bits() const;
};

class Hasher {
public:
    Hasher();
    ~Hasher();

    void add(std::string_view bytes);
    Digest finish();

private:
    struct State;
    std::unique_ptr<State> state_;
};

Digest digest_of(std::string_view bytes);

}  // namespace judge
