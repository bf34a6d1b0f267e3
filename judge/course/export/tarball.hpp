#pragma once

#include "judge/course/export/bundle.hpp"

namespace judge::exporting {

enum class Compression { gzip, xz };

/// The bundle as a compressed tar file. Nothing, and early, if that is larger than `max`. Throws HostError.
std::optional<std::string> tarball_of(const Bundle& bundle, Compression compression, Bytes max);

}  // namespace judge::exporting
