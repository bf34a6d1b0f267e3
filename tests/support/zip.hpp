#pragma once

#include <string>
#include <utility>
#include <vector>

namespace judge::test {

using NamedTexts = std::vector<std::pair<std::string, std::string>>;

/// A zip with these names as raw bytes and no UTF-8 flag, as Windows and macOS write them.
/// A name that ends with `@` becomes a link to its text.
std::string zip_of(const NamedTexts& files);

}  // namespace judge::test
