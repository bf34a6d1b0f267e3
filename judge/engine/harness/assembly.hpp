#pragma once

#include "judge/engine/harness/compile_errors.hpp"
#include "judge/engine/harness/outline.hpp"
#include "judge/engine/toolchain/toolchain.hpp"

namespace judge::harness {

/// A submission and a teacher's tests, laid out to be built as one program.
struct Assembly {
    /// With the flags that the drivers need.
    Language language;
    SourceFiles submission;
    /// What does not compile with this submission can be left out of these.
    SourceFiles tests;
    /// Drivers, and the problem's other files.
    SourceFiles support;
    /// Its `files` are ignored.
    toolchain::Layout layout;
    bool has_driver = false;
    /// The submission's files that the tests call.
    Strings entries;
    /// In Java, the driver's class that has `leftOut`.
    std::string driver_class = "judge.driver.JudgeRecords";
    /// For each of the tests' files that the compiler needs under another name, the teacher's name for it.
    std::map<std::string, std::string> own_names;
};

/// A declaration of the tests that is gone altogether. A function that has only lost its body stays, and
/// fails with its cause when it is called.
struct Removal {
    std::string file;
    int first_line = 0;
    int last_line = 0;
    std::string cause;
};

struct PartialBuild {
    toolchain::Build build;
    std::vector<Removal> removals;
    /// Of the first compile, and the first in each declaration.
    std::vector<TestError> errors;
};

/// Throws HostError.
toolchain::Build build_whole(toolchain::Toolchain& toolchain, const Assembly& assembly);
/// In Java, C or C++: builds it, leaving out whatever part of the tests does not compile or link with this
/// submission. There is no program if the fault lies in the submission's own files. Throws HostError.
PartialBuild build_what_compiles(toolchain::Toolchain& toolchain, Assembly assembly);
/// An error that the tests have whatever is handed in. `alone` has an empty submission, and `seen` are the
/// errors with some other, if any was tried. Throws HostError.
std::optional<TestError> fault_of_tests(toolchain::Toolchain& toolchain, const Assembly& alone,
                                        const std::vector<TestError>& seen);

/// A file of engine/harness/drivers, or of the folder that `name` has before it.
SourceFile driver_file(const std::string& name, const std::string& folder = ".judge/");

}  // namespace judge::harness
