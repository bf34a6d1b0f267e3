#pragma once

#include <cstdint>

#include "judge/problem/model/language.hpp"

namespace judge::similarity {

using Hash = std::uint32_t;

/// A short run of tokens, and the bytes of the source that it spans.
struct Gram {
    Hash hash = 0;
    std::size_t begin = 0;
    std::size_t end = 0;
    /// Long enough to be worth marking for a reader.
    bool is_long = false;
};

/// Names, layout, comments, imports and the order of functions make no difference to the hashes.
std::vector<Gram> grams_of(std::string_view source, const Language& language);

/// Sorted, each once.
using Fingerprint = std::vector<Hash>;

void add_to_fingerprint(Fingerprint& fingerprint, std::string_view source, const Language& language);

}  // namespace judge::similarity
