#include "judge/engine/task_types/suite/suite_run.hpp"

#include <csignal>
#include <random>

#include "judge/engine/evaluate/decide.hpp"
#include "judge/engine/evaluate/test_run.hpp"

namespace judge::task_types {
namespace {

constexpr Duration time_to_start = 5s;
constexpr int max_tries = 3;

}  // namespace

SuiteRun::SuiteRun(SuiteProgram program, const sandbox::Limits& limits, std::size_t count,
                   const Strings& passed_over)
    : SuiteObservations(limits, passed_over), program_(std::move(program)), count_(count) {}

SuiteProcess SuiteRun::run_process() const {
    const toolchain::Program& program = *program_.built.build.program;
    exec::Executor& executor = program.executor();
    toolchain::Program::Call call = program_.call;
    const Digest key = key_of("suite", executor.timing_identity(), program.key(), call.given, call.shown,
                              call.arguments, program_.settings, done(), limits());
    if (auto known = program.reuses_results() ? executor.load_record<SuiteProcess>(key) : std::nullopt)
        return std::move(*known);
    call.step_limits = {evaluate::stopping_time(limits().cpu), limits().wall, time_to_start};
    call.limits = limits();
    call.limits.cpu = call.step_limits->cpu * (count_ + 1) + time_to_start;
    call.limits.wall = limits().wall * (count_ + 1) + time_to_start;
    call.likely_memory = std::min(limits().memory, 1_GiB);
    for (int tries = 1;; ++tries) {
        std::random_device device;
        const std::string nonce = key_of(device(), device(), device(), device()).hex().substr(0, 32);
        call.input = store::Blob(nonce + "\n" + program_.settings + "\n" + done());
        toolchain::Program::RunOutput ran = program.run(call);
        SuiteProcess process =
            read_events(std::move(ran.result), ran.output.read_at({}, ran.output.size()), nonce);
        bool is_doubtful =
            process.run.signal == SIGKILL && evaluate::deserves_another_run(process.run, call.limits);
        // The time before the first event is the start's, and no test's.
        for (std::size_t index = 1; index < process.events.size(); ++index) {
            const Duration cpu = process.events[index].usage.cpu;
            is_doubtful |= cpu > limits().cpu && cpu <= call.step_limits->cpu;
        }
        if (!is_doubtful) executor.save_record(key, process);
        if (!is_doubtful || tries == max_tries) return process;
    }
}

bool SuiteRun::advance() {
    if (is_finished()) return false;
    if (++processes_ > 2 * count_ + 10)
        throw HostError("the suite had to be started again more often than it has tests");
    observe(run_process(), program_.built.build.program->language());
    return true;
}

void SuiteRun::finish() {
    while (advance()) {
    }
}

}  // namespace judge::task_types
