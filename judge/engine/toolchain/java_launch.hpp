#pragma once

#include "judge/engine/toolchain/layout.hpp"
#include "judge/engine/toolchain/retries.hpp"

namespace judge::toolchain {

struct JavaLaunch {
    ExtraFlags extra;
    /// Why this JDK cannot start the program.
    UserMessage defect;
};

/// A `main` other than `public static void main(String[])` needs Java 21, and until Java 25 is a preview.
/// `version` is what `javac -version` printed.
JavaLaunch plan_java_launch(const Layout& layout, const Language& java, const std::string& version);

}  // namespace judge::toolchain
