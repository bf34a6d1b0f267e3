#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "judge/common/base/packing.hpp"
#include "judge/common/os/folders.hpp"
#include "judge/runner/exec/slots.hpp"
#include "judge/runner/exec/thread_pool.hpp"
#include "judge/runner/sandbox/sandbox.hpp"
#include "judge/runner/store/store.hpp"

namespace judge::exec {

struct Settings {
    std::string cache_folder;
    Bytes cache_limit = 2_GiB;
    /// 0 for as many as the host has room for.
    std::size_t jobs = 0;
    /// False to generate and run everything again. Compiles are reused either way.
    bool reuses_results = true;
    /// False to start a process for every test.
    bool keeps_runtimes = true;
    sandbox::Options sandbox;
};

struct NamedBlob {
    std::string name;  // a relative path
    store::Blob blob;

    static auto members(const auto& self) { return std::tie(self.name, self.blob.digest()); }
};

/// The sandbox, the core slots and the cache, for everything that one command of the judge does.
/// Make it before starting threads; then any thread may use it.
class Executor {
public:
    explicit Executor(const Settings& settings);

    const sandbox::Protection& protection() const { return sandbox_.protection(); }
    const sandbox::Sandbox& sandbox() const { return sandbox_; }
    store::Store& store() { return store_; }
    ThreadPool& thread_pool() { return thread_pool_; }
    std::size_t jobs() const { return slots_.count(); }
    bool reuses_results() const { return reuses_results_; }
    /// Whether commands may ask for a resident runtime.
    bool keeps_runtimes() const { return keeps_runtimes_; }

    /// Of the judge, the host and the isolation, for the key of anything that was timed.
    const Digest& timing_identity() const { return timing_identity_; }

    /// Runs the command that `make` gives in one core slot, with `memory` set aside for it. If the host or
    /// the sandbox fails, it tries again with a fresh command, and after the third failure throws HostError.
    sandbox::RunResult run(Bytes memory, const std::function<sandbox::Command()>& make);
    /// The same, where the command depends on the slot's index.
    sandbox::RunResult run_in_slot(Bytes memory, const std::function<sandbox::Command(std::size_t)>& make);
    /// The same for several commands that run at once.
    std::vector<sandbox::RunResult> run_together(
        Bytes memory, const std::function<std::vector<sandbox::Command>(std::size_t)>& make);

    void for_each(std::size_t count, const std::function<void(std::size_t)>& job) {
        thread_pool_.for_each(count, job);
    }

    /// An empty file with no name, for output of up to `max` bytes.
    os::Fd output_file(Bytes max) const;
    /// A new folder that holds these files, to show to commands.
    std::unique_ptr<os::TemporaryFolder> stage(const std::vector<NamedBlob>& files);
    /// The files that a command left in a folder made by `stage`.
    std::vector<NamedBlob> collect(const os::TemporaryFolder& folder);

    /// The record saved under this key, whether or not results are being reused.
    template <class Record>
    std::optional<Record> load_record(const Digest& key) const {
        const auto bytes = store_.load_record(key_of(judge_identity_, key));
        return bytes ? std::optional(unpack<Record>(*bytes)) : std::nullopt;
    }
    template <class Record>
    void save_record(const Digest& key, const Record& record) {
        store_.save_record(key_of(judge_identity_, key), pack(record));
    }
    std::optional<store::Blob> load_blob(const Digest& key) const;
    void save_blob(const Digest& key, const store::Blob& blob);

private:
    Executor(const Settings& settings, os::Capacity capacity);

    store::Store store_;
    Slots slots_;
    ThreadPool thread_pool_;
    sandbox::Sandbox sandbox_;
    bool reuses_results_;
    bool keeps_runtimes_;
    Digest judge_identity_;
    Digest timing_identity_;
    std::atomic<std::uint64_t> staged_ = 0;
};

}  // namespace judge::exec
