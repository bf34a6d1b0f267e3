#pragma once

#include "judge/common/base/user_message.hpp"
#include "judge/engine/harness/outline.hpp"

// The names that tests need, those that a submission has, and what to say when they differ. Lists are sorted.

namespace judge::harness {

/// The identifiers that test code uses and does not define itself.
Strings names_used(std::string_view tests, const Language& language);
/// The functions and classes that a source defines outside any class, but for `main`.
Strings names_defined(std::string_view source, const Language& language);
/// Whatever a source calls, declares or assigns, at any depth: where a near miss is sought.
Strings names_mentioned(std::string_view source, const Language& language);
/// The source with each of these identifiers, but for members, followed by `suffix`.
std::string with_suffix(const std::string& source, const Strings& names, std::string_view suffix,
                        const Language& language);
/// It keeps a library's name from standing in for one that a submission lacks. Errors are shown without it.
inline constexpr std::string_view missing_suffix = "$missing";
/// Both lists in one.
void add_names(Strings& names, const Strings& more);

/// Whether a compiler's or an interpreter's error says that a name is not there.
bool says_name_is_missing(std::string_view error);
/// What the error says is missing or cannot be called, with the near miss among `own`; empty if it says
/// neither. A program can choose its errors, so nothing is named but one of `used`, and anybody may read
/// this.
UserMessage explain_missing_name(std::string_view error, const Strings& used, const Strings& own);

}  // namespace judge::harness
