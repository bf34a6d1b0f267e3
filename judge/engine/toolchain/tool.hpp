#pragma once

#include "judge/problem/model/language.hpp"
#include "judge/runner/exec/executor.hpp"

namespace judge::toolchain {

/// A compiler or interpreter that has been seen to work in the sandbox.
struct Tool {
    std::string path;
    /// The folder above the one that holds it.
    std::string prefix;
    std::string version;
    /// What the sandbox has to show of it.
    Strings reads;
    /// Of the virtual environment that it was found in; empty for none.
    std::string packages_folder;
    /// Changes when it is upgraded or replaced.
    Digest identity;
};

class MissingTool : public HostError {
public:
    using HostError::HostError;
};

/// The first of the language's tools on the PATH that works in the sandbox, looking through version managers.
/// Throws MissingTool, naming the package to install.
Tool find_tool(exec::Executor& executor, const Language& language);

/// The variables that every program of the language starts with. None of the teacher's are among them.
Strings environment_for(const Language& language, const Tool& tool);

}  // namespace judge::toolchain
