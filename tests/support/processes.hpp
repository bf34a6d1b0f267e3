#pragma once

#include <functional>
#include <string>
#include <vector>

#include "judge/common/base/units.hpp"

namespace judge::test {

/// The live processes below `ancestor`, optionally only those with this name.
std::vector<int> processes_below(int ancestor, const std::string& name = "");

/// Whether it exists and is not a zombie.
bool is_alive(int process);

/// Polls until the condition holds. False if it still does not after `timeout`.
bool eventually(const std::function<bool()>& condition, Duration timeout = 60s);

}  // namespace judge::test
