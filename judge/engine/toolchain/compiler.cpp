#include "judge/engine/toolchain/compiler.hpp"

#include <fcntl.h>

#include <csignal>

namespace judge::toolchain {
namespace {

using sandbox::Exceeded;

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

std::optional<Compiled> recall(exec::Executor& executor, const Digest& key) {
    const auto record = executor.recall<Record>(key);
    if (!record) return std::nullopt;
    Compiled compiled{record->succeeded, record->messages};
    for (std::size_t i = 0; i < record->names.size(); ++i) {
        const auto blob = executor.store().find(record->digests[i]);
        if (!blob) return std::nullopt;
        compiled.products.push_back({record->names[i], *blob});
    }
    return compiled;
}

void remember(exec::Executor& executor, const Digest& key, const Compiled& compiled) {
    Record record{compiled.succeeded, compiled.messages};
    for (const exec::NamedBlob& product : compiled.products) {
        executor.store().save(product.blob);
        record.names.push_back(product.name);
        record.digests.push_back(product.blob.digest());
    }
    executor.remember(key, record);
}

/// Empty unless the compiler met one of our limits.
std::string limit_met(const sandbox::Facts& facts) {
    const bool says_full =
        contains(facts.errors, "No space left on device") || contains(facts.errors, "File too large");
    switch (says_full && facts.exit_code != 0 ? Exceeded::scratch : facts.exceeded) {
        case Exceeded::cpu: return "time limit of " + to_string(compile_limits.cpu);
        case Exceeded::wall: return "wall-clock time limit of " + to_string(compile_limits.wall);
        case Exceeded::memory: return "memory limit of " + to_string(compile_limits.memory);
        case Exceeded::output: return "output limit of " + to_string(compile_limits.output);
        case Exceeded::scratch: return "file size limit of " + to_string(compile_limits.scratch);
        case Exceeded::processes: return "limit of " + counted(compile_limits.processes, "process");
        default: return "";
    }
}

}  // namespace

Compiled compile(exec::Executor& executor, const CompileJob& job, const std::optional<Digest>& key) {
    auto known = key ? recall(executor, *key) : std::nullopt;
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
    sandbox::Facts facts = executor.run(512_MiB, make_command);
    if (warm && !facts.succeeded() && facts.exceeded != Exceeded::cpu && facts.exceeded != Exceeded::wall) {
        warm.reset();
        facts = executor.run(512_MiB, make_command);
    }
    if (facts.start_error != 0)
        throw HostError("cannot start " + job.arguments[0] + ": " + describe_errno(facts.start_error));

    Compiled compiled{facts.succeeded(), std::string(trim_end(output.reopen().read(32_KiB) + facts.errors))};
    if (const std::string limit = limit_met(facts); !limit.empty()) {
        compiled.messages = "compiling went past the " + limit + "\n" + compiled.messages;
        compiled.has_met_limit = true;
        return compiled;  // not cached: on a quieter host it might fit
    }
    if (facts.signal == SIGKILL) throw HostError("something outside the judge killed the compiler");
    if (!facts.succeeded() && job.check_compiler) job.check_compiler();
    if (!job.language.is_interpreted) compiled.products = executor.collect(*products);
    // A source can print these words too, so they only keep the failure out of the cache.
    const bool may_be_passing = contains(facts.errors, " signal terminated program") ||
                                contains(facts.errors, "Cannot allocate memory");
    if (key && !may_be_passing) remember(executor, *key, compiled);
    return compiled;
}

}  // namespace judge::toolchain
