#pragma once

#include "judge/apps/server/db/courses.hpp"
#include "judge/apps/server/db/data_folder.hpp"

// A course as one zip: `judge.db`, a database in the server's own schema that holds only this course, and
// `files/`. It has no password, link or token.

namespace judge::server {

/// Writes the zip to `out`. `work` is an empty folder.
void export_course(DataFolder& data, CourseId course, const std::string& work, const os::Fd& out);

/// `folder` holds what was in the zip, which may be of an earlier schema. People are matched by their IDs,
/// and `author` becomes a teacher unless they are a member. All or nothing. Throws an HttpError.
CourseId import_course(DataFolder& data, const std::string& folder, const User& author);

}  // namespace judge::server
