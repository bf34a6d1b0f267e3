#pragma once

#include "judge/engine/toolchain/program.hpp"
#include "judge/engine/toolchain/warm_starts.hpp"
#include "judge/runner/exec/memoizer.hpp"

namespace judge::toolchain {

struct BuildOptions {
    /// Adds the driver that calls this function.
    std::optional<Signature> function;
    /// Lets the source include the kit.
    bool has_kit = false;
    /// In place of the one that the sources would get, when they hold a driver of the caller's.
    std::optional<Layout> layout;
    /// That driver writes its results to a descriptor of its own.
    bool has_driver = false;
    /// For `Program::identifiers`.
    Strings identifiers;
};

struct Build {
    /// Null after a compile error.
    std::shared_ptr<const Program> program;
    /// Why it does not compile, as raw bytes: any advice, and then the compiler's words.
    UserMessage messages;
    std::string compiler;
    Strings command;
    /// The same for a source that compiles. Neither quotes the problem's own files.
    UserMessage warnings;
    /// All that the compiler said, which may quote any file.
    std::string raw_messages;
};

/// These files of engine/toolchain/languages, and perhaps the kit, for the folder `../support`.
std::vector<exec::NamedBlob> support_files(const Strings& names, bool has_kit = false);

/// Turns sources into programs. Any thread may call it.
class Toolchain {
public:
    Toolchain(exec::Executor& executor, const Languages& languages)
        : executor_(executor), languages_(languages) {}

    exec::Executor& executor() const { return executor_; }
    const Languages& languages() const { return languages_; }

    /// Throws MissingTool.
    const Tool& tool_for(const Language& language);
    /// Throws HostError when the failure is not the source's.
    Build build(const Sources& sources, const BuildOptions& options = {});

private:
    void require_working_compiler(const Language& language);
    Build adopt_executable(const SourceFile& file);

    exec::Executor& executor_;
    const Languages& languages_;
    exec::Memoizer<Digest, Tool> tools_;
    exec::Memoizer<std::string, bool> working_;
    WarmStarts warm_starts_{executor_};
};

}  // namespace judge::toolchain
