#include "judge/runner/exec/executor.hpp"

#include <fcntl.h>

#include "judge/common/base/bundled.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::exec {
namespace {

sandbox::Options sandbox_options(const Settings& settings) {
    sandbox::Options options = settings.sandbox;
    options.hidden.push_back(settings.cache_folder);
    options.fallback_folder = settings.cache_folder;
    return options;
}

}  // namespace

Executor::Executor(const Settings& settings) : Executor(settings, os::host_capacity()) {}

Executor::Executor(const Settings& settings, os::Capacity capacity)
    : store_(settings.cache_folder, settings.cache_limit),
      slots_(slot_count(capacity, settings.jobs), capacity.memory - 128_MiB),
      thread_pool_(slots_.count()),
      sandbox_(sandbox_options(settings), slots_.count()),
      reuses_results_(settings.reuses_results),
      keeps_runtimes_(settings.keeps_runtimes &&
                      protection().file_isolation == sandbox::FileIsolation::namespaces),
      judge_identity_(key_of(judge_version(), os::build_id())),
      timing_identity_(key_of(judge_identity_, os::host_identity(), protection().file_isolation,
                              protection().accounting())) {}

sandbox::RunResult Executor::run(Bytes memory, const std::function<sandbox::Command()>& make) {
    return run_in_slot(memory, [&](std::size_t) { return make(); });
}

sandbox::RunResult Executor::run_in_slot(Bytes memory,
                                         const std::function<sandbox::Command(std::size_t)>& make) {
    return run_together(memory, [&](std::size_t slot) {
        std::vector<sandbox::Command> commands;
        commands.push_back(make(slot));
        return commands;
    })[0];
}

std::vector<sandbox::RunResult> Executor::run_together(
    Bytes memory, const std::function<std::vector<sandbox::Command>(std::size_t)>& make) {
    for (int attempt = 1;; ++attempt) {
        try {
            // The last try has the host to itself, in case our own other runs are the trouble.
            const Slots::Lease lease(slots_, attempt < 3 ? memory : 1024_GiB * 1024);
            std::vector<sandbox::RunResult> results = sandbox_.run(lease.index(), make(lease.index()));
            for (const sandbox::RunResult& result : results) {
                if (!result.host_error.empty()) throw HostError(result.host_error);
            }
            return results;
        } catch (const HostError&) {
            if (attempt == 3) throw;
        }
    }
}

os::Fd Executor::output_file(Bytes max) const {
    return max <= 64_MiB ? os::memory_file() : store_.spool_file();
}

std::unique_ptr<os::TemporaryFolder> Executor::stage(const std::vector<NamedBlob>& files) {
    // The serial number keeps a path from ever standing for two different folders.
    auto folder = std::make_unique<os::TemporaryFolder>(sandbox_.private_folder() + "/" +
                                                        std::to_string(staged_++) + "-");
    for (const NamedBlob& file : files) {
        const std::string path = folder->path() + "/" + file.name;
        os::make_folders(os::parent_of(path));
        const os::Fd copy = os::open(path, O_CREAT | O_EXCL | O_WRONLY, 0500);
        file.blob.write_to(copy);
        os::check(fchmod(copy.get(), 0555), "cannot stage a file");
    }
    return folder;
}

std::vector<NamedBlob> Executor::collect(const os::TemporaryFolder& folder) {
    std::vector<NamedBlob> files;
    os::walk(os::open(folder.path(), O_RDONLY | O_DIRECTORY), [&](const os::TreeEntry& entry) {
        if (S_ISREG(entry.status.st_mode))
            files.push_back({entry.relative_path,
                             store_.take(os::open(folder.path() + "/" + entry.relative_path, O_RDONLY))});
        return true;
    });
    return files;
}

std::optional<store::Blob> Executor::load_blob(const Digest& key) const {
    const auto digest = load_record<Digest>(key);
    return digest ? store_.find(*digest) : std::nullopt;
}

void Executor::save_blob(const Digest& key, const store::Blob& blob) {
    store_.save(blob);
    save_record(key, blob.digest());
}

}  // namespace judge::exec
