#pragma once

#include <string>
#include <string_view>

#include "judge/common/base/text.hpp"

// Paths are strings in our headers, which keeps <filesystem> out of most of the build.

namespace judge::os {

/// `path` as seen from `folder`, unless it is absolute. It is normalised where no link is involved.
std::string resolve(const std::string& folder, const std::string& path);
/// Absolute, with links followed as far as the path exists.
std::string real_path(const std::string& path);
/// "." for a bare name.
std::string parent_of(const std::string& path);
std::string name_of(const std::string& path);
std::string stem_of(const std::string& path);
/// In lower case, with its dot.
std::string extension_of(const std::string& path);

/// Whether `path` is `folder` or lies below it. Both must be real paths.
bool is_within(std::string_view path, std::string_view folder);

bool exists(const std::string& path);
bool is_folder(const std::string& path);
bool is_plain_file(const std::string& path);
bool is_link(const std::string& path);

/// The paths that match a shell pattern below `folder`, whose own name is taken literally.
Strings expand(const std::string& folder, const std::string& pattern);

/// The value of an environment variable; empty if it is unset.
std::string environment_value(const char* name);

}  // namespace judge::os
