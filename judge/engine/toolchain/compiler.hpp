#pragma once

#include "judge/common/base/user_message.hpp"
#include "judge/engine/toolchain/tool.hpp"

namespace judge::toolchain {

struct CompileJob {
    const Language& language;
    const Tool& tool;
    Strings arguments;
    /// Seen at ../source and ../support.
    const std::vector<exec::NamedBlob>& sources;
    const std::vector<exec::NamedBlob>& support;
    /// Called before a failure is believed. It throws HostError if the compiler itself does not work.
    std::function<void()> check_compiler;
    /// It starts among copies of the sources, which then count as products.
    bool works_on_copies = false;
    /// Gives a folder to show at ../warm, or null. With one, `warm_arguments` are tried first.
    std::function<std::shared_ptr<const os::TemporaryFolder>()> warm_start;
    Strings warm_arguments;
};

struct Compiled {
    bool succeeded = false;
    std::string messages;
    /// What it left in its scratch folder.
    std::vector<exec::NamedBlob> products;
    /// The limit on time, memory or space that it failed for, if any.
    std::string exceeded_limit;
};

inline UserMessage past_compile_limit(const std::string& limit = "") {
    return tr("compiling went past the {1}", limit);
}

/// Compiles in the sandbox, or takes the result from the cache, if there is a `key` to name it.
/// Throws HostError when the failure is the host's.
Compiled compile(exec::Executor& executor, const CompileJob& job, const std::optional<Digest>& key);

}  // namespace judge::toolchain
