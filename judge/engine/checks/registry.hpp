#pragma once

#include "judge/engine/evaluate/checks.hpp"

namespace judge::checks {

/// `program` is the check's own, built; null if it has none.
std::shared_ptr<const evaluate::Check> check_for(const CheckSpec& spec,
                                                 std::shared_ptr<const toolchain::Program> program);

/// Throws MissingTool, which names the package to install.
const toolchain::Tool& find_check_tool(toolchain::Toolchain& toolchain, const std::string& check,
                                       const CheckTool& definition, const Language& language);

// The kinds.

std::shared_ptr<const evaluate::Check> linter_check(const CheckSpec& spec,
                                                    std::shared_ptr<const toolchain::Program> program);
std::shared_ptr<const evaluate::Check> structure_check(const CheckSpec& spec);
std::shared_ptr<const evaluate::Check> leak_check(const CheckSpec& spec);

}  // namespace judge::checks
