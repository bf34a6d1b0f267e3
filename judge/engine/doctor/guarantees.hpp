#pragma once

#include <string>
#include <vector>

#include "judge/runner/exec/executor.hpp"

namespace judge::doctor {

struct Guarantee {
    std::string name;
    /// What a submission cannot do, in plain words.
    std::string promise;
    bool holds = false;
    /// Whether the file isolation in force is meant to give it.
    bool is_expected = true;
};

/// Runs a real program against each guarantee.
std::vector<Guarantee> probe_guarantees(exec::Executor& executor);

}  // namespace judge::doctor
