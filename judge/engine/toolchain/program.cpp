#include "judge/engine/toolchain/program.hpp"

#include <fcntl.h>
#include <algorithm>

#include "judge/common/base/encoding.hpp"
#include "judge/engine/toolchain/resident_plan.hpp"

namespace judge::toolchain {
namespace {

constexpr Bytes max_size_to_convert = 32_MiB;
constexpr Bytes max_size_of_small_files = 128_KiB;

/// What cannot be converted stays as it is.
store::Blob in_cp949(const store::Blob& blob) {
    if (blob.size() > max_size_to_convert) return blob;
    try {
        return store::Blob(convert_from_utf8(blob.read(), Encoding::cp949));
    } catch (const HostError&) {
        return blob;
    }
}

std::optional<store::Blob> in_utf8(const os::Fd& file) {
    if (file.size() > max_size_to_convert) return std::nullopt;
    const auto text = convert_to_utf8(file.read_at({}, file.size()), Encoding::cp949);
    return text ? std::optional(store::Blob(*text)) : std::nullopt;
}

Strings with_sizes(Strings arguments, Bytes memory, const Language& language) {
    // The language's extra memory is for its runtime, and the rest for the heap: a garbage collector that
    // knows its bound collects before the limit is reached.
    const Bytes heap = std::max(memory - language.extra_memory, 8_MiB);
    const Bytes stack = std::min(heap, 1_GiB);
    for (std::string& argument : arguments) {
        argument = replace_all(argument, "{heap_mib}", std::to_string(heap.mib()));
        argument = replace_all(argument, "{stack_kib}", std::to_string(stack.kib()));
    }
    return arguments;
}

}  // namespace

Strings Program::arguments(Bytes memory) const {
    return with_sizes(parts_.arguments, memory, parts_.language);
}

std::vector<sandbox::Folder> Program::folders() const {
    const std::lock_guard lock(mutex_);
    if (!files_) files_ = executor_.stage(parts_.files);
    if (parts_.support.empty()) return {{"program", files_->path()}};
    if (!support_) support_ = executor_.stage(parts_.support);
    return {{"program", files_->path()}, {std::string(sandbox::support_folder), support_->path()}};
}

/// The command for one try at one call, and the folders that have to last while it runs.
class Program::Staging {
public:
    Staging(const Program& program, const Call& call) : program_(program), call_(call) {}

    sandbox::Command command() {
        const Parts& parts = program_.parts_;
        sandbox::Command command{.arguments = program_.arguments(call_.limits.memory),
                                 .environment = environment_for(parts.language, parts.tool),
                                 .folders = program_.folders(),
                                 .toolchain = parts.tool.reads,
                                 .limits = call_.limits,
                                 .step_limits = call_.step_limits,
                                 .output_descriptor = parts.has_driver ? 3 : 1,
                                 .keeps_after_failure = true};
        command.arguments.insert(command.arguments.end(), call_.arguments.begin(), call_.arguments.end());
        command.environment.insert(command.environment.end(), call_.environment.begin(),
                                   call_.environment.end());
        command.limits.processes = std::max(command.limits.processes, parts.language.processes);
        give_files(command);
        if (!call_.shown.empty()) command.folders.push_back({"test", stage(call_.shown)});
        command.wanted_files = call_.wanted_files;
        if (const auto& observer = parts.language.observer) command.wanted_files.push_back(observer->file);
        if (call_.keeps_files) {
            command.wanted_files.clear();
            command.keep = os::open(stage({}), O_RDONLY | O_DIRECTORY);
        } else if (!command.wanted_files.empty()) {
            kept_ = program_.executor_.output_file(call_.limits.output);
            command.keep = kept_.duplicate();
        }
        return command;
    }

    /// `output` becomes the file that it writes to.
    sandbox::Command command_with_streams(os::Fd& output) {
        output = program_.executor_.output_file(call_.limits.output);
        sandbox::Command made = command();
        made.input = call_.input.open();
        made.output = output.duplicate();
        return made;
    }

    /// Turns it into a command for a resident runtime.
    void make_resident(sandbox::Command& command, const ResidentPlan& plan, std::uint64_t id) const {
        command.resident = {id, plan.kind, plan.test_arguments + call_.arguments.size()};
        command.arguments = with_sizes(plan.arguments, call_.limits.memory, program_.language());
        command.arguments.insert(command.arguments.end(), call_.arguments.begin(), call_.arguments.end());
        command.environment.insert(command.environment.end(), plan.environment.begin(),
                                   plan.environment.end());
        std::erase_if(command.folders,
                      [](const auto& folder) { return folder.name == sandbox::support_folder; });
        command.folders.push_back({std::string(sandbox::support_folder), program_.resident_support_->path()});
        command.limits.cpu = plan.time_to_allow(call_.limits);
    }

    RunOutput finish(sandbox::RunResult result, os::Fd output = {}) const {
        if (result.start_error != 0 && !program_.parts_.tool.path.empty())
            throw HostError("cannot start " + program_.parts_.arguments[0] + ": " +
                            describe_errno(result.start_error));
        RunOutput ran{std::move(result), std::move(output)};
        if (call_.keeps_files) ran.files = program_.executor_.collect(*folders_.back());
        for (const sandbox::LeftFile& file : ran.result.left_files) {
            if (!file.kept_at) continue;
            ran.files.push_back(
                {file.name, program_.executor_.store().take(kept_, *file.kept_at, file.size)});
        }
        if (const auto& observer = program_.language().observer) {
            const auto report = std::ranges::find(ran.files, observer->file, &exec::NamedBlob::name);
            observer->on_report(report != ran.files.end() ? report->blob.read(16_MiB) : "");
        }
        return ran;
    }

private:
    void give_files(sandbox::Command& command) {
        Bytes total;
        for (const exec::NamedBlob& file : call_.given) total = total + file.blob.size() + 4_KiB;
        // In whole MiB, so that tests whose files differ a little can share an init process.
        command.limits.scratch = 1_MiB * (command.limits.scratch + total + 1_MiB - Bytes{1}).mib();
        if (total > max_size_of_small_files) {
            command.folders.push_back({std::string(sandbox::given_folder), stage(call_.given)});
        } else {
            for (const exec::NamedBlob& file : call_.given)
                command.small_files.push_back({file.name, file.blob.read()});
        }
    }

    std::string stage(const std::vector<exec::NamedBlob>& files) {
        return folders_.emplace_back(program_.executor_.stage(files))->path();
    }

    const Program& program_;
    const Call& call_;
    std::vector<std::unique_ptr<os::TemporaryFolder>> folders_;
    os::Fd kept_;
};

Program::RunOutput Program::run(const Call& call) const {
    if (!parts_.uses_cp949) return run_unconverted(call);
    Call converted = call;
    converted.input = in_cp949(call.input);
    for (exec::NamedBlob& file : converted.given) file.blob = in_cp949(file.blob);
    RunOutput ran = run_unconverted(converted);
    if (const auto output = in_utf8(ran.output)) ran.output = output->open();
    for (exec::NamedBlob& file : ran.files) file.blob = in_utf8(file.blob.open()).value_or(file.blob);
    for (std::string* text : {&ran.result.errors, &ran.result.printed})
        *text = convert_to_utf8(*text, Encoding::cp949).value_or(*text);
    return ran;
}

const ResidentPlan* Program::resident_plan() const {
    std::call_once(has_planned_, [&] {
        auto plan = plan_resident(executor_, parts_);
        if (!plan) return;
        resident_support_ = executor_.stage(plan->support);
        plan_ = std::make_shared<ResidentPlan>(std::move(*plan));
    });
    return plan_.get();
}

std::optional<Program::RunOutput> Program::run_resident(const Call& call) const {
    const Language& language = parts_.language;
    if (call.scope == RuntimeScope::none || !executor_.keeps_runtimes() || !language.has_resident_runtime ||
        call.step_limits || std::max(call.limits.processes, language.processes) > 1)
        return std::nullopt;
    const ResidentPlan* plan = resident_plan();
    RuntimeGroup& group = runtimes_.at(static_cast<std::size_t>(call.scope));
    if (plan == nullptr || !plan->takes(call.input.size()) || !group.is_worth_trying()) return std::nullopt;

    Staging staging(*this, call);
    os::Fd output;
    std::unique_ptr<RuntimeGroup::Lease> lease;
    sandbox::RunResult result =
        executor_.run_in_slot(call.likely_memory.value_or(call.limits.memory), [&](std::size_t slot) {
            lease = std::make_unique<RuntimeGroup::Lease>(group, slot);
            sandbox::Command command = staging.command_with_streams(output);
            staging.make_resident(command, *plan, lease->id());
            return command;
        });
    if (!plan->stands(result, call.limits)) return std::nullopt;
    RunOutput ran = staging.finish(std::move(result), std::move(output));
    ran.is_from_resident_runtime = true;
    if (plan->kind == sandbox::ResidentKind::forks) {
        lease->keep();
    } else {
        ran.provisional = std::move(lease);
    }
    return ran;
}

Program::RunOutput Program::run_unconverted(const Call& call) const {
    if (auto ran = run_resident(call)) return std::move(*ran);
    Staging staging(*this, call);
    os::Fd output;
    sandbox::RunResult result = executor_.run(call.likely_memory.value_or(call.limits.memory),
                                              [&] { return staging.command_with_streams(output); });
    return staging.finish(std::move(result), std::move(output));
}

std::pair<Program::RunOutput, Program::RunOutput> Program::interact(const Call& call,
                                                                    const Interactor& partner,
                                                                    bool keeps_dialogue) const {
    Staging own(*this, call);
    Staging other(partner.program, partner.call);
    const Bytes memory = call.likely_memory.value_or(call.limits.memory) +
                         partner.call.likely_memory.value_or(partner.call.limits.memory);
    std::vector<sandbox::RunResult> results = executor_.run_together(memory, [&](std::size_t) {
        std::vector<sandbox::Command> commands;
        commands.emplace_back(own.command()).pipe_mode =
            keeps_dialogue ? sandbox::PipeMode::recorded : sandbox::PipeMode::direct;
        commands.emplace_back(other.command()).accepting_exit_code = partner.accepting_exit_code;
        return commands;
    });
    return {own.finish(std::move(results[0])), other.finish(std::move(results[1]))};
}

}  // namespace judge::toolchain
