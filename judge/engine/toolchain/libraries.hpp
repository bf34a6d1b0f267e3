#pragma once

#include "judge/problem/model/language.hpp"

namespace judge::toolchain {

/// A language's flags, with those apart that a linker heeds only after the sources.
struct SplitFlags {
    Strings flags;
    Strings libraries;
};

/// The language's flags, and those that its problem's libraries need.
Strings flags_with_libraries(const Language& language);
/// How to find its tool, so that this has the problem's libraries in sight.
ToolSearch tool_with_libraries(const Language& language);

/// Nothing is set apart unless the language's compile command has a place for `{libraries}`.
SplitFlags split_flags(const Language& language);

/// The entries of the class path that Java's flags give, each after a colon.
std::string class_path_in(const Strings& flags);

/// The library files that the flags name by absolute paths, which the sandbox has to show. Never a folder: it
/// could hold a teacher's other files.
Strings library_files_in(const Strings& flags);

}  // namespace judge::toolchain
