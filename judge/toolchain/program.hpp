#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "judge/exec/executor.hpp"
#include "judge/model/language.hpp"
#include "judge/toolchain/tool.hpp"

namespace judge::toolchain {

/// Something that can be run, whatever language it came from.
class Program {
public:
    struct Parts {
        Language language;
        Tool tool;
        /// Digest of everything that decides how it behaves.
        Digest key;
        std::vector<exec::NamedBlob> files;
        std::vector<exec::NamedBlob> support;
        /// The placeholders for sizes are still in it.
        Strings arguments;
        /// A function's driver writes the result to a descriptor of its own.
        bool has_driver = false;
    };

    Program(exec::Executor& executor, Parts parts) : executor_(executor), parts_(std::move(parts)) {}

    const Language& language() const { return parts_.language; }
    const Digest& key() const { return parts_.key; }
    /// The command line under this memory limit, which includes the language's extra.
    Strings arguments(Bytes memory) const;

    struct Call {
        sandbox::Limits limits;
        store::Blob input;
        Strings arguments;
        Strings environment;
        /// What to set aside of the host's memory, if less than the limit.
        std::optional<Bytes> likely_memory;
    };
    struct Ran {
        sandbox::Facts facts;
        os::Fd output;
    };
    /// Throws HostError if the host fails, and goes on failing.
    Ran run(const Call& call) const;

private:
    /// Files are written out only when it first runs, which a cached result never needs.
    std::vector<sandbox::Folder> folders() const;

    exec::Executor& executor_;
    Parts parts_;
    mutable std::mutex mutex_;
    mutable std::unique_ptr<os::TemporaryFolder> files_;
    mutable std::unique_ptr<os::TemporaryFolder> support_;
};

}  // namespace judge::toolchain
