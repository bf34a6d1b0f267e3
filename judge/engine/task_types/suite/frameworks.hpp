#pragma once

#include <span>

#include "judge/engine/harness/assembly.hpp"

namespace judge::task_types {

/// A test framework that a suite may be written for.
struct Framework {
    std::string_view name;
    std::string_view title;
    harness::Syntax syntax;
    /// A pattern for a file that holds its tests.
    std::string_view sign;
    /// Debian's, beyond the language's own.
    std::string_view packages;
    /// What has to be installed: a module of Python's, jars in /usr/share/java, or a header. Empty if a suite
    /// brings it.
    std::string_view needs;
};

/// The first whose sign a file has is its framework.
std::span<const Framework> frameworks();
const Framework& framework_named(std::string_view name);
/// Null if the file holds no tests.
const Framework* framework_of(const toolchain::SourceFile& file, const Languages& languages);

/// The language with what the framework needs. Its tool is then the first on the PATH that has the framework.
Language with_framework(Language language, const Framework& framework);
/// The jars of these names that are installed.
Strings installed_jars(std::string_view names);

struct FoundFramework {
    std::string version;
    /// Of the interpreter, the first jar or the header.
    std::string path;
};

/// Throws MissingTool, which names the package to install.
FoundFramework find_framework(toolchain::Toolchain& toolchain, const Language& language,
                              const Framework& framework);

}  // namespace judge::task_types
