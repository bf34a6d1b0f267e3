#pragma once

#include <memory>

#include "judge/common/os/folders.hpp"

namespace judge::os {

/// Removes what this user's killed processes had unpacked.
void remove_abandoned_unpackings();

/// Unpacks an archive into a private temporary folder. Links become copies, so nothing in it leads outside.
/// Throws a UserError if it is damaged, holds more than `max` or over 200,000 entries, or has a path or link
/// that leaves it.
std::shared_ptr<TemporaryFolder> unpack(const std::string& path, Bytes max);

}  // namespace judge::os
