#pragma once

#include <string>
#include <vector>

#include "judge/course/classroom/assignment.hpp"

namespace judge::classroom {

/// The tasks that a path within one student's work could be for, by its name or that of a folder above it.
/// A task's own patterns come first; tasks with none go by their id, title or a telling word of it, and last
/// by their position, as in `p2.c` or `hw3_2.c`. More than one means doubt.
std::vector<std::size_t> tasks_named_by(const Assignment& assignment, const std::string& path);

/// Without the extension of a source file or archive.
std::string bare_name(const std::string& step);

/// Without the `-1` or UUID that Canvas adds, or the ` (1)` that a browser does, when a name has been used
/// before.
std::string without_copy_number(const std::string& name);

/// The number of the attempt that a folder in the path is named for, as in `try2/`; or empty.
std::string attempt_in(const std::string& path);

}  // namespace judge::classroom
