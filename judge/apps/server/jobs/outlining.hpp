#pragma once

#include "judge/apps/server/jobs/shelf.hpp"

namespace judge::server {

/// Prepares each problem, and keeps in the course the files that students may fetch. Throws a Mistake.
Outline outline_of(const Shelf::Loaded& loaded, toolchain::Toolchain& toolchain, Course& course);

}  // namespace judge::server
