#include "judge/engine/toolchain/scripted.hpp"

#include <algorithm>

#include "judge/common/os/paths.hpp"
#include "judge/engine/toolchain/compiler.hpp"

namespace judge::toolchain {
namespace {

/// Through a shell, which also runs a script that has no `#!` line.
constexpr const char* build_script = "[ ! -f build ] || ./build";

/// Whichever of the usual tools this host has.
Tool usual_tools(Toolchain& toolchain, Language& language) {
    Tool all{.path = "/bin/sh"};
    std::string path = "PATH=";
    for (const char* name : {"cpp", "python"}) {
        try {
            const Tool& tool = toolchain.tool_for(require_language(toolchain.languages(), name, {}));
            all.reads.insert(all.reads.end(), tool.reads.begin(), tool.reads.end());
            all.identity = key_of(all.identity, tool.identity);
            path += os::parent_of(tool.path) + ":";
        } catch (const MissingTool&) {
            continue;
        }
    }
    language.environment = {path + "/usr/bin:/bin", "PYTHONDONTWRITEBYTECODE=1"};
    return all;
}

}  // namespace

bool is_scripted(const std::string& path) {
    return os::is_plain_file(path + "/build") || os::is_plain_file(path + "/run");
}

Build build_scripted(Toolchain& toolchain, const std::vector<SourceFile>& sources) {
    exec::Executor& executor = toolchain.executor();
    Language language{.name = "script", .title = "a script", .processes = 16};
    const Tool tool = usual_tools(toolchain, language);
    std::vector<exec::NamedBlob> files;
    files.reserve(sources.size());
    for (const SourceFile& file : sources) files.push_back({file.name, executor.store().take(file.bytes)});
    const Digest key = key_of("scripted", files, tool.identity);
    const Compiled compiled =
        compile(executor, {language, tool, {"/bin/sh", "-c", build_script}, files, {}, nullptr, true}, key);
    if (!compiled.succeeded) return {.messages = compiled.messages};
    if (std::ranges::find(compiled.products, "run", &exec::NamedBlob::name) == compiled.products.end())
        return {.messages = std::string("'build' left no file named 'run'")};
    Program::Parts parts{.language = language,
                         .tool = tool,
                         .key = key,
                         .files = compiled.products,
                         .arguments = {"/bin/sh", "-c", R"(exec ../program/run "$@")", "run"}};
    return {std::make_shared<Program>(executor, std::move(parts))};
}

}  // namespace judge::toolchain
