#pragma once

#include "judge/course/classroom/path_info.hpp"

namespace judge::classroom {

/// The long numbers in a name that cannot be dates. A student's number can look like one, too.
Strings student_numbers_in(std::string_view name);

/// Turns each PathInfo's label, which is the name of a folder or file, into its owner. A label that may be of
/// several people, or one person's that may be another's, gets a note. `roster` may be null.
void read_labels(PathInfos& infos, const Assignment& assignment, const Roster* roster);

}  // namespace judge::classroom
