#pragma once

#include <array>
#include <memory>
#include <mutex>

#include "judge/engine/toolchain/runtime_lease.hpp"
#include "judge/engine/toolchain/tool.hpp"

namespace judge::toolchain {

struct ResidentPlan;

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
        /// Its text is CP949, so its input is converted to that and its output back to UTF-8.
        bool uses_cp949 = false;
        /// The identifiers in its source, where a driver may find one of them missing.
        Strings identifiers;
        Strings java_drivers;
    };

    Program(exec::Executor& executor, Parts parts) : executor_(executor), parts_(std::move(parts)) {}

    const Language& language() const { return parts_.language; }
    exec::Executor& executor() const { return executor_; }
    const Digest& key() const { return parts_.key; }
    /// Whether a run may be taken from the cache.
    bool reuses_results() const {
        return executor_.reuses_results() && parts_.language.reuses_results && !parts_.language.observer;
    }
    const Strings& identifiers() const { return parts_.identifiers; }
    /// The command line under this memory limit, which includes the language's extra.
    Strings arguments(Bytes memory) const;

    struct Call {
        sandbox::Limits limits;
        store::Blob input;
        Strings arguments;
        Strings environment;
        /// What to set aside of the host's memory, if less than the limit.
        std::optional<Bytes> likely_memory;
        /// Copied into the folder where it runs.
        std::vector<exec::NamedBlob> given;
        /// Seen, read-only, in `../test`.
        std::vector<exec::NamedBlob> shown;
        /// Whether the files that it leaves are wanted.
        bool keeps_files = false;
        std::optional<sandbox::StepLimits> step_limits;
        /// Files that it is to leave. They are kept, and the result describes them.
        Strings wanted_files;
        /// With any but `none`, the run may be `provisional`.
        RuntimeScope scope = RuntimeScope::none;
    };
    struct RunOutput {
        sandbox::RunResult result;
        os::Fd output;
        std::vector<exec::NamedBlob> files;
        /// Set if it ran in a JVM that other runs share. The run then stands only if it did all that was
        /// asked of it: call `keep` if so, and otherwise run it again with no scope.
        std::unique_ptr<RuntimeGroup::Lease> provisional;
        bool is_from_resident_runtime = false;
    };
    /// Throws HostError if the host fails, and goes on failing.
    RunOutput run(const Call& call) const;

    struct Interactor {
        const Program& program;
        Call call;
        /// If this is set and it ends in any other way, this program is stopped.
        std::optional<int> accepting_exit_code;
    };
    /// Runs both at once, each reading what the other prints. This program's run comes first.
    std::pair<RunOutput, RunOutput> interact(const Call& call, const Interactor& partner,
                                             bool keeps_dialogue) const;

private:
    class Staging;

    RunOutput run_unconverted(const Call& call) const;
    /// Empty if the call needs a fresh process.
    std::optional<RunOutput> run_resident(const Call& call) const;
    /// Null if the program can have no resident runtime.
    const ResidentPlan* resident_plan() const;
    /// Files are written out only when it first runs, which a cached result never needs.
    std::vector<sandbox::Folder> folders() const;

    exec::Executor& executor_;
    Parts parts_;
    mutable std::mutex mutex_;
    mutable std::unique_ptr<os::TemporaryFolder> files_;
    mutable std::unique_ptr<os::TemporaryFolder> support_;
    mutable std::once_flag has_planned_;
    mutable std::shared_ptr<const ResidentPlan> plan_;
    mutable std::unique_ptr<os::TemporaryFolder> resident_support_;
    /// By scope.
    mutable std::array<RuntimeGroup, 4> runtimes_;
};

}  // namespace judge::toolchain
