#pragma once

#include "judge/course/classroom/assignment.hpp"

namespace judge::classroom {

/// The tasks that a path within one student's work could be for, by its name or that of a folder above it.
/// A task's own patterns come first; tasks with none go by their id, title or a distinctive word of it, and
/// last by their position, as in `p2.c` or `hw3_2.c`. More than one means doubt.
std::vector<std::size_t> tasks_named_by(const Assignment& assignment, const std::string& path);

/// Without the extension of a source file or archive.
std::string bare_name(const std::string& step);

/// Without the `-1` or UUID that Canvas adds to a name that was used before, or a browser's ` (1)`.
std::string without_copy_number(const std::string& name);

/// The name to look for among the tests. An LMS adds a copy's number to a name, and a test's own name may
/// end the same way.
std::string output_name(const Problem& problem, const std::string& name);

/// The number of the attempt that a folder in the path is named for, as in `try2/`; or empty.
std::string attempt_in(const std::string& path);

}  // namespace judge::classroom
