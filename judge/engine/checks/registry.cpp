#include "judge/engine/checks/registry.hpp"

namespace judge::checks {

std::shared_ptr<const evaluate::Check> check_for(const CheckSpec& spec,
                                                 std::shared_ptr<const toolchain::Program> program) {
    if (!program && spec.kind == "leaks") return leak_check(spec);
    if (!program && spec.kind == "structure") return structure_check(spec);
    return linter_check(spec, std::move(program));
}

const toolchain::Tool& find_check_tool(toolchain::Toolchain& toolchain, const std::string& check,
                                       const CheckTool& definition, const Language& language) {
    if (definition.tool.names.empty()) return toolchain.tool_for(language);
    return toolchain.tool_for({.title = "the tool for '" + check + "' in " + language.title,
                               .tool = definition.tool,
                               .environment = definition.environment});
}

}  // namespace judge::checks
