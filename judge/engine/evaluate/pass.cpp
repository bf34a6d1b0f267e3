#include "judge/engine/evaluate/pass.hpp"

#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/engine/evaluate/decide.hpp"
#include "judge/engine/evaluate/effects.hpp"
#include "judge/engine/evaluate/task_type.hpp"

namespace judge::evaluate {
namespace {

using toolchain::Program;

void take_output_file(Pass& pass, const std::string& name, const sandbox::Limits& limits) {
    const auto file = std::ranges::find(pass.ran.files, name, &exec::NamedBlob::name);
    if (file == pass.ran.files.end()) {
        const bool has_printed = std::exchange(pass.ran.output, store::Blob().open()).size() > Bytes{};
        const UserMessage defect = defect_of_file(pass.ran.result, name, in_quotes(name));
        if (!pass.failure)
            pass.failure =
                failure(Verdict::WA,
                        !defect.empty() ? defect
                        : has_printed ? tr("printed its output, and wrote no file named {1}", in_quotes(name))
                                      : tr("wrote no file named {1}", in_quotes(name)));
        return;
    }
    pass.ran.output = file->blob.open();
    if (file->blob.size() > limits.output)
        pass.failure = failure(Verdict::OLE, tr("printed more than {1}", to_string(limits.output)));
}

}  // namespace

Pass run_alone(const Program& program, const Problem& problem, const PassRequest& request) {
    Program::Call call = request.call;
    const sandbox::Limits& limits = request.limits;
    if (!problem.input_file.empty())
        call.given.push_back({problem.input_file, std::exchange(call.input, store::Blob())});
    ask_for_effects(request.test, problem, limits, call);
    Pass pass{program.run(call)};
    pass.failure = check_sizes(problem, request.test, pass.ran.result);
    if (!pass.failure) pass.failure = decide_exit(pass.ran.result, limits, program.language(), request.test);
    pass.is_doubtful = deserves_another_run(pass.ran.result, limits);
    if (!problem.output_file.empty()) take_output_file(pass, problem.output_file, limits);
    return pass;
}

Pass run_pass(const Program& program, const PreparedProblem& prepared, const TestData& test,
              const CheckerInput& shown, const sandbox::Limits& limits, std::optional<Bytes> likely_memory) {
    Program::Call call{.limits = limits,
                       .input = shown.input,
                       .arguments = test.settings.arguments,
                       .likely_memory = likely_memory,
                       .given = test.files,
                       // Nothing but the validator's notes may get from one pass to the next.
                       .scope = prepared.problem.max_passes > 1 ? toolchain::RuntimeScope::none : test.scope};
    call.limits.cpu = stopping_time(limits.cpu);
    return prepared.type().run(program, prepared, {std::move(call), shown, limits, test});
}

}  // namespace judge::evaluate
