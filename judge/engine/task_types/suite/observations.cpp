#include "judge/engine/task_types/suite/observations.hpp"

#include <algorithm>

#include "judge/engine/evaluate/decide.hpp"
#include "judge/engine/evaluate/test_run.hpp"

namespace judge::task_types {
namespace {

std::string printed_by(const std::string& id, std::string_view printed) {
    const std::string mark = sandbox::step_separator + id + "\n";
    const std::size_t start = printed.find(mark);
    if (start == printed.npos) return "";
    printed.remove_prefix(start + mark.size());
    return evaluate::last_part(printed.substr(0, printed.find(sandbox::step_separator)));
}

}  // namespace

SuiteObservations::SuiteObservations(const sandbox::Limits& limits, const Strings& passed_over)
    : limits_(limits) {
    for (const std::string& id : passed_over) done_ += "+" + id + "\n";
}

void SuiteObservations::add(Observation test) {
    done_ += (test.status == "stopped" ? "!" : "+") + test.id + "\n";
    const auto [entry, is_new] = index_.emplace(test.id, tests.size());
    if (is_new) return tests.push_back(std::move(test));
    // Overloads share an id, and all of them have to pass.
    if (tests[entry->second].status == "pass" && test.status != "skip")
        tests[entry->second] = std::move(test);
}

void SuiteObservations::observe(const SuiteProcess& process, const Language& language) {
    const std::size_t known = tests.size();
    std::optional<Observation> open;
    std::optional<std::string> group;
    for (const SuiteProcess::Event& event : process.events) {
        const std::string kind = event.at(0);
        if (open)
            std::tie(open->outcome.time, open->outcome.wall) =
                std::pair(open->outcome.time + event.usage.cpu, open->outcome.wall + event.usage.wall);
        if (kind == "start" || kind == "skipped") {
            Observation test{.id = event.at(1),
                             .name = event.at(2),
                             .file = event.at(3),
                             .line = static_cast<int>(parse_integer(event.at(4)).value_or(0))};
            test.outcome.memory = process.run.memory;
            test.printed = printed_by(test.id, process.run.printed);
            if (kind == "skipped") test.status = "skip";
            kind == "start" ? void(open = std::move(test)) : add(std::move(test));
        } else if (kind == "fault" && open) {
            if (open->status == "pass")
                std::tie(open->status, open->words, open->trace) =
                    std::tuple(event.at(1), event.at(2), event.at(3));
        } else if (kind == "fault") {
            groups.push_back({group.value_or(""), event.at(1), event.at(2), event.at(3)});
        } else if (kind == "broken") {
            groups.push_back({event.at(1), event.at(2), event.at(3), event.at(4), "", event.at(5),
                              static_cast<int>(parse_integer(event.at(6)).value_or(0))});
        } else if (kind == "score" && open) {
            open->share = parse_real(event.at(1));
        } else if (kind == "end" && open) {
            if (const auto late = evaluate::decide({.cpu = open->outcome.time}, limits_, language)) {
                open->status = "stopped";
                open->outcome = {late->verdict,        open->outcome.time, open->outcome.wall,
                                 open->outcome.memory, late->message,      late->public_message};
            }
            add(*std::exchange(open, std::nullopt));
        } else if (kind == "enter") {
            group = event.at(1);
        } else if (kind == "leave") {
            group.reset();
        } else if (kind == "passed") {
            done_ += "+" + event.at(1) + "\n";
        } else if (kind == "done") {
            is_finished_ = !open;
        } else {
            notes[kind].push_back(event.at(1));
        }
    }
    if (!is_finished_) conclude(process, language, std::move(open), group, tests.size() - known);
}

void SuiteObservations::conclude(const SuiteProcess& process, const Language& language,
                                 std::optional<Observation> open, const std::optional<std::string>& group,
                                 std::size_t ended) {
    using sandbox::ExceededLimit;
    sandbox::RunResult run = process.run;
    const bool is_for_time = run.exceeded == ExceededLimit::cpu || run.exceeded == ExceededLimit::wall;
    const bool was_slow = process.rest.cpu > limits_.cpu || process.rest.wall > limits_.wall;
    // Memory and files add up over the tests, so one is blamed for them only if it has had a process to
    // itself.
    const bool may_be_others = is_for_time ? !was_slow : run.exceeded != ExceededLimit::nothing;
    if (ended > 0 && (may_be_others || (!open && !group))) return;
    run.cpu = process.rest.cpu + (open ? open->outcome.time : Duration{});
    if (run.exceeded == ExceededLimit::cpu) run.cpu = std::max(run.cpu, limits_.cpu + 1ms);
    if (!open && !is_for_time) run.cpu = {};

    Observation stopped = open.value_or(Observation{group.value_or("")});
    if (stopped.status != "left_out") {
        stopped.status = "stopped";
        stopped.trace = evaluate::last_part(run.errors);
        stopped.outcome =
            evaluate::decide(run, limits_, language)
                .value_or(evaluate::failure(Verdict::RE, tr("it exited before the test was done")));
        std::tie(stopped.outcome.time, stopped.outcome.wall, stopped.outcome.memory) =
            std::tie(run.cpu, process.rest.wall, run.memory);
    }
    if (open) return add(std::move(stopped));
    if (contains(done_, "!" + stopped.id + "\n")) stopped.id.clear();
    done_ += "!" + stopped.id + "\n";
    is_finished_ = stopped.id.empty();
    groups.push_back(std::move(stopped));
}

const Observation* SuiteObservations::find(const std::string& id) const {
    const auto found = index_.find(id);
    return found != index_.end() ? &tests[found->second] : nullptr;
}

const Observation* SuiteObservations::group_failure(const std::string& id) const {
    const std::string nested = replace_all(id, "$", ".") + "\t";
    const auto found = std::ranges::find_if(groups, [&](const Observation& group) {
        return nested.starts_with(replace_all(group.id, "$", "."));
    });
    return found != groups.end() ? &*found : nullptr;
}

}  // namespace judge::task_types
