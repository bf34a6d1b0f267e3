#include "judge/toolchain/program.hpp"

#include <algorithm>

namespace judge::toolchain {

Strings Program::arguments(Bytes memory) const {
    // The language's extra memory is for its runtime, and the rest for the heap: a garbage collector that
    // knows its bound collects before the limit is reached.
    const Bytes heap = std::max(memory - parts_.language.extra_memory, 8_MiB);
    const Bytes stack = std::min(heap, 1_GiB);
    Strings arguments = parts_.arguments;
    for (std::string& argument : arguments) {
        argument = replace_all(argument, "{heap_mib}", std::to_string(heap.mib()));
        argument = replace_all(argument, "{stack_kib}", std::to_string(stack.kib()));
    }
    return arguments;
}

std::vector<sandbox::Folder> Program::folders() const {
    const std::lock_guard lock(mutex_);
    if (!files_) files_ = executor_.stage(parts_.files);
    if (parts_.support.empty()) return {{"program", files_->path()}};
    if (!support_) support_ = executor_.stage(parts_.support);
    return {{"program", files_->path()}, {"support", support_->path()}};
}

Program::Ran Program::run(const Call& call) const {
    Ran ran;
    ran.facts = executor_.run(call.likely_memory.value_or(call.limits.memory), [&] {
        ran.output = executor_.output_file(call.limits.output);
        sandbox::Command command{.arguments = arguments(call.limits.memory),
                                 .environment = environment_for(parts_.language, parts_.tool),
                                 .folders = folders(),
                                 .toolchain = parts_.tool.reads,
                                 .limits = call.limits,
                                 .output_descriptor = parts_.has_driver ? 3 : 1,
                                 .input = call.input.open(),
                                 .output = ran.output.duplicate()};
        command.arguments.insert(command.arguments.end(), call.arguments.begin(), call.arguments.end());
        command.environment.insert(command.environment.end(), call.environment.begin(),
                                   call.environment.end());
        command.limits.processes = std::max(command.limits.processes, parts_.language.processes);
        return command;
    });
    if (ran.facts.start_error != 0 && !parts_.tool.path.empty()) {
        throw HostError("cannot start " + parts_.arguments[0] + ": " + describe_errno(ran.facts.start_error));
    }
    return ran;
}

}  // namespace judge::toolchain
