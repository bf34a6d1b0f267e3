#pragma once

#include <string>
#include <string_view>

namespace judge::server {

// Structures as CBOR, for the database and for workers. This is a stored format: a key may be added, with a
// default that suits old records, and none may change.

template <class Record>
std::string encode(const Record& record);

/// Throws HostError on bytes that `encode` did not write.
template <class Record>
Record decode(std::string_view bytes);

}  // namespace judge::server
