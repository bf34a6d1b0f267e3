#pragma once

#include "judge/engine/task_types/suite/suite.hpp"

namespace judge::task_types {

/// The suite as students may have it: the visible tests, and the set-up, helpers and data that those name.
/// Lines keep their numbers. A test that shares its source with a hidden one is left out. The suite has been
/// marked.
Suite visible_part(const Suite& suite, const Language& language);

/// Each test's own source. It is empty for a visible test that shares it with a hidden one.
Strings sources_of_tests(const Suite& suite, const Language& language);

}  // namespace judge::task_types
