#include "judge/engine/toolchain/compiler.hpp"

#include <fcntl.h>

#include <csignal>

namespace judge::toolchain {
namespace {

using sandbox::ExceededLimit;

constexpr sandbox::Limits compile_limits{
    .cpu = 30s, .wall = 45s, .memory = 1536_MiB, .output = 8_MiB, .scratch = 256_MiB, .processes = 32};

struct Record {
    bool succeeded = false;
    std::string messages;
    Strings names;
    std::vector<Digest> digests;

    static auto members(auto& self) {
        return std::tie(self.succeeded, self.messages, self.names, self.digests);
    }
};

std::optional<Compiled> load_record(exec::Executor& executor, const Digest& key) {
    const auto record = executor.load_record<Record>(key);
    if (!record) return std::nullopt;
    Compiled compiled{record->succeeded, record->messages};
    for (std::size_t i = 0; i < record->names.size(); ++i) {
        const auto blob = executor.store().find(record->digests[i]);
        if (!blob) return std::nullopt;
        compiled.products.push_back({record->names[i], *blob});
    }
    return compiled;
}

void save_record(exec::Executor& executor, const Digest& key, const Compiled& compiled) {
    Record record{compiled.succeeded, compiled.messages};
    for (const exec::NamedBlob& product : compiled.products) {
        executor.store().save(product.blob);
        record.names.push_back(product.name);
        record.digests.push_back(product.blob.digest());
    }
    executor.save_record(key, record);
}

/// Empty unless the compiler met one of our limits.
std::string exceeded_limit_of(const sandbox::RunResult& run) {
    const bool says_full =
        contains(run.errors, "No space left on device") || contains(run.errors, "File too large");
    switch (says_full && run.exit_code != 0 ? ExceededLimit::scratch : run.exceeded) {
        case ExceededLimit::cpu: return "time limit of " + to_string(compile_limits.cpu);
        case ExceededLimit::wall: return "wall-clock time limit of " + to_string(compile_limits.wall);
        case ExceededLimit::memory: return "memory limit of " + to_string(compile_limits.memory);
        case ExceededLimit::output: return "output limit of " + to_string(compile_limits.output);
        case ExceededLimit::scratch: return "file size limit of " + to_string(compile_limits.scratch);
        case ExceededLimit::processes: return "limit of " + counted(compile_limits.processes, "process");
        default: return "";
    }
}

}  // namespace

Compiled compile(exec::Executor& executor, const CompileJob& job, const std::optional<Digest>& key) {
    auto known = key ? load_record(executor, *key) : std::nullopt;
    if (known && (known->succeeded || executor.reuses_results())) return std::move(*known);
    const auto sources = executor.stage(job.sources);
    const auto support = executor.stage(job.support);
    std::unique_ptr<os::TemporaryFolder> products;
    os::Fd output;
    auto warm = job.warm_start ? job.warm_start() : nullptr;
    const auto make_command = [&] {
        products = executor.stage({});
        output = os::memory_file();
        sandbox::Command command{
            .arguments = warm ? job.warm_arguments : job.arguments,
            .environment = environment_for(job.language, job.tool),
            .folders = {{job.works_on_copies ? std::string(sandbox::given_folder) : "source",
                         sources->path()},
                        {"support", support->path()}},
            .toolchain = job.tool.reads,
            .limits = compile_limits,
            .is_build_step = true,
            .output = output.duplicate(),
            .keep = os::open(products->path(), O_RDONLY | O_DIRECTORY)};
        if (warm) command.folders.push_back({"warm", warm->path()});
        return command;
    };
    sandbox::RunResult run = executor.run(512_MiB, make_command);
    if (warm && !run.succeeded() && run.exceeded != ExceededLimit::cpu &&
        run.exceeded != ExceededLimit::wall) {
        warm.reset();
        run = executor.run(512_MiB, make_command);
    }
    if (run.start_error != 0)
        throw HostError("cannot start " + job.arguments[0] + ": " + describe_errno(run.start_error));

    Compiled compiled{run.succeeded(), std::string(trim_end(output.reopen().read(32_KiB) + run.errors))};
    compiled.exceeded_limit = exceeded_limit_of(run);
    if (!compiled.exceeded_limit.empty()) return compiled;  // not cached: on a quieter host it might fit
    if (run.signal == SIGKILL) throw HostError("something outside the judge killed the compiler");
    if (!run.succeeded() && job.check_compiler) job.check_compiler();
    if (!job.language.is_interpreted) compiled.products = executor.collect(*products);
    // A source can print these words too, so they only keep the failure out of the cache.
    const bool may_be_transient =
        contains(run.errors, " signal terminated program") || contains(run.errors, "Cannot allocate memory");
    if (key && !may_be_transient) save_record(executor, *key, compiled);
    return compiled;
}

}  // namespace judge::toolchain
