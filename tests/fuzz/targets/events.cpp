// What a driver reports from inside a submission's process.

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "judge/engine/authoring/tracing.hpp"
#include "judge/engine/task_types/suite/observations.hpp"
#include "judge/engine/task_types/suite/suite.hpp"
#include "judge/problem/formats/languages_yaml.hpp"
#include "tests/fuzz/targets.hpp"

namespace judge::fuzz {
namespace {

/// One process. The first byte says how it ended, and each line is an event, with `|` between its fields.
task_types::SuiteProcess process_from(std::string_view text) {
    using enum sandbox::ExceededLimit;
    const auto ending = static_cast<unsigned char>(text.empty() ? 0 : text[0]);
    std::string stream(text.substr(text.empty() ? 0 : 1));
    std::ranges::replace(stream, '|', '\x1f');
    std::ranges::replace(stream, '\n', sandbox::step_separator);
    sandbox::RunResult run;
    run.exceeded = std::array{nothing, cpu, wall, memory}.at(ending % 4);
    run.printed = stream;
    for (const std::string_view event : split(stream, sandbox::step_separator))
        run.steps.push_back({event.size() * 10ms, event.size() * 20ms});
    return task_types::read_events(std::move(run), stream, "N");
}

}  // namespace

/// Lines of `%` stand between the processes of one suite.
void suite_events(std::string_view bytes) {
    const Language& language = require_language(formats::load_languages(), "cpp", {});
    sandbox::Limits limits;
    std::tie(limits.cpu, limits.wall) = std::pair(1s, 3s);
    task_types::SuiteObservations seen(limits);
    std::size_t ends = 0;
    for (std::string_view rest = bytes; !rest.empty() && !seen.is_finished(); rest = halves(rest).second) {
        const task_types::SuiteProcess process = process_from(halves(rest).first);
        require(process.events.empty() || contains(halves(rest).first, "N"), "an event has the nonce");
        ends += std::ranges::count(process.events, "end", [](const auto& event) { return event.at(0); });
        seen.observe(process, language);
    }
    std::size_t passes = 0;
    for (const task_types::Observation& test : seen.tests) {
        require(seen.find(test.id) == &test, "a test is seen once");
        require(test.status != "pass" || test.outcome.time <= limits.cpu, "a slow test does not pass");
        require(std::isfinite(test.share.value_or(0)), "a share is a number");
        passes += test.status == "pass" ? 1 : 0;
        seen.group_failure(test.id);
    }
    require(passes <= ends, "a test that has not ended does not pass");
    for (const std::string& about : seen.notes["about"])
        is_taken<nlohmann::json::exception>(
            [&] { task_types::suite_test_from(nlohmann::json::parse(about)); });
    for (const auto& [site, comparison] : authoring::read_trace(bytes).closest)
        require(std::isfinite(comparison.distance()), "a traced distance is a number");
}

}  // namespace judge::fuzz
