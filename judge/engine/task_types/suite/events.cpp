#include "judge/engine/task_types/suite/events.hpp"

#include <utility>

namespace judge::task_types {

SuiteProcess read_events(sandbox::RunResult run, std::string_view output, const std::string& nonce) {
    const std::string mark = nonce + "\x1f";
    SuiteProcess process{.run = std::move(run)};
    const std::vector<sandbox::StepUsage> steps = std::exchange(process.run.steps, {});
    for (std::size_t step = 0; step < steps.size() || !output.empty(); ++step) {
        const std::size_t end = output.find(sandbox::step_separator);
        const std::string_view text = output.substr(0, end);
        output.remove_prefix(end == output.npos ? output.size() : end + 1);
        if (step < steps.size())
            process.rest = {process.rest.cpu + steps[step].cpu, process.rest.wall + steps[step].wall};
        const std::size_t start = text.find(mark);
        if (start == text.npos || end == output.npos) continue;
        const std::vector<std::string_view> fields = split(text.substr(start + mark.size()), '\x1f');
        process.events.push_back({{fields.begin(), fields.end()}, std::exchange(process.rest, {})});
    }
    return process;
}

}  // namespace judge::task_types
