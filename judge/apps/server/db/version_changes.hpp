#pragma once

#include "judge/apps/server/db/postings.hpp"

namespace judge::server {

/// Fills in what a new version does not state, from the one in use. Returns a note on each setting
/// that does not follow it.
Strings inherit_unstated(Outline& outline, const Posting& posting);

/// The posting's settings, with those changed that the outline states otherwise than the one in use.
Settings settings_under(const Outline& outline, const Posting& posting);

/// How the outline differs from the one in use, apart from settings, in all that bears on points or times.
Strings outline_changes(const Outline& outline, const Posting& posting);

/// The same, with the settings.
Strings changes_under(const Outline& outline, const Posting& posting);

/// A warning for each extension or adjustment of the outline that is for no student.
Strings rules_for_nobody(Sql& sql, const Outline& outline);

}  // namespace judge::server
