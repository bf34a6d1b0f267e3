#pragma once

#include "judge/engine/toolchain/sources.hpp"

namespace judge::harness {

using toolchain::SourceFile;
using SourceFiles = std::vector<SourceFile>;

/// An error in one of the tests' files.
struct TestError {
    std::string file;
    int line = 0;
    /// On one line.
    std::string text;

    friend bool operator==(const TestError&, const TestError&) = default;
};

struct PlacedError : TestError {
    int column = 0;
};

/// Each error of gcc or javac, at the place in the tests that led to it. One that has none has no file.
std::vector<PlacedError> errors_in(std::string_view messages, const SourceFiles& tests);
/// The first error in a compiler's or a linker's words, on one line.
std::string first_error_in(std::string_view messages);

/// Shortened, and safe to print.
std::string on_one_line(std::string_view text);

}  // namespace judge::harness
