#pragma once

#include "judge/apps/server/jobs/assignment_cache.hpp"

namespace judge::server {

/// Prepares each problem, and keeps in the course the files that students may fetch. Throws a UserError.
Manifest manifest_of(const AssignmentCache::Loaded& loaded, toolchain::Toolchain& toolchain, Course& course);

}  // namespace judge::server
