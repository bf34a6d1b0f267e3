#pragma once

#include "judge/apps/server/db/data_folder.hpp"

namespace judge::server {

/// Writes a folder that can be served as it is. It gets its name only once it is complete. Throws a UserError
/// if `target` exists already.
void back_up(const DataFolder& data, const std::string& target);

/// Checks the backup, and makes `folder` hold exactly its course. Returns the folder that what was there is
/// moved to, or nothing if there was no course. Throws a UserError.
std::string restore(const std::string& backup, const std::string& folder);

}  // namespace judge::server
