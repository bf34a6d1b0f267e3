#include "judge/engine/evaluate/decide.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <csignal>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/engine/toolchain/advice.hpp"

namespace judge::evaluate {
namespace {

using sandbox::ExceededLimit;

UserMessage describe_signal(int signal) {
    switch (signal) {
        case SIGSEGV: return tr("bad memory access (SIGSEGV)");
        case SIGBUS: return tr("bad memory access (SIGBUS)");
        case SIGFPE: return tr("division by zero, or another arithmetic fault (SIGFPE)");
        case SIGABRT: return tr("abort (SIGABRT), as after a failed assertion or an uncaught exception");
        case SIGILL:
            return tr("illegal instruction (SIGILL), as after undefined behaviour such as division by zero");
        case SIGTRAP: return tr("trap (SIGTRAP), as after undefined behaviour");
        case SIGKILL: return tr("killed (SIGKILL)");
        case SIGTERM: return tr("terminated (SIGTERM)");
        case SIGPIPE: return tr("wrote to a closed pipe (SIGPIPE)");
        case SIGALRM: return tr("an alarm went off (SIGALRM)");
        default: return {};
    }
}

/// The line of standard error that most likely says what went wrong.
std::string_view error_line_in(std::string_view errors) {
    static const Regex error_line(
        R"(^(Exception in thread .*|\s*what\(\):.*|[\w.]*(Error|Exception)\b.*|.*Assertion .* failed.*))");
    const auto lines = error_line.captures(errors);
    return lines.empty() ? "" : trim(lines.back());
}

Outcome crash(const sandbox::RunResult& run, const Language& language) {
    const std::string_view line = error_line_in(run.errors);
    const std::string detail = line.empty() ? "" : ": " + printable_line(clip(line, 160));
    if (run.signal == 0) {
        Outcome outcome = failure(Verdict::RE, tr("exited with an error"));
        outcome.message = fmt::format("exited with code {}{}", run.exit_code, detail);
        add_advice(outcome, toolchain::advice_on_crash(language, run.errors));
        return outcome;
    }
    const UserMessage known = describe_signal(run.signal);
    Outcome outcome = failure(Verdict::RE, known.empty() ? tr("ended by a signal") : known);
    if (known.empty()) outcome.message = fmt::format("ended by signal {}", run.signal);
    outcome.message += detail;
    return outcome;
}

std::optional<Outcome> out_of_memory(const sandbox::RunResult& run, const sandbox::Limits& limits,
                                     const Language& language) {
    if (language.out_of_memory.empty() || !Regex(language.out_of_memory).find(run.errors))
        return std::nullopt;
    return failure(Verdict::MLE, tr("ran out of memory, under a limit of {1}", to_string(limits.memory)));
}

Outcome idle(const sandbox::RunResult& run, const sandbox::Limits& limits) {
    Outcome outcome = failure(
        Verdict::TLE, tr("sat idle past the wall-clock limit of {1}: asleep, stopped or waiting for input",
                         to_string(limits.wall)));
    outcome.message += fmt::format(" (it used {} of CPU time)", to_string(run.cpu));
    return outcome;
}

}  // namespace

void add_advice(Outcome& outcome, const UserMessage& advice) {
    if (advice.empty()) return;
    outcome.message += "; " + advice.english();
    outcome.public_message = tr("{1}; {2}", outcome.public_message, advice);
}

std::optional<Outcome> decide(const sandbox::RunResult& run, const sandbox::Limits& limits,
                              const Language& language) {
    if (!run.host_error.empty()) return failure(Verdict::JE, run.host_error);
    if (run.start_error != 0) {
        const std::string cause =
            run.start_error == ENOENT ? "its interpreter is not installed" : describe_errno(run.start_error);
        return failure(Verdict::RE, tr("could not be started: {1}", cause));
    }
    switch (run.exceeded) {
        case ExceededLimit::memory:
            return failure(Verdict::MLE, tr("used more than {1} of memory", to_string(limits.memory)));
        case ExceededLimit::output:
            return failure(Verdict::OLE, tr("printed more than {1}", to_string(limits.output)));
        case ExceededLimit::scratch:
            return failure(Verdict::OLE,
                           tr("wrote too many files, or more than {1} of them", to_string(limits.scratch)));
        case ExceededLimit::processes:
            return failure(Verdict::RE, tr("started more than {1} or {2} threads",
                                           counted(std::max(limits.processes, language.processes), "process"),
                                           sandbox::thread_allowance));
        default: break;
    }
    if (run.cpu > limits.cpu)
        return failure(Verdict::TLE, tr("used more than {1} of CPU time", to_string(limits.cpu)));
    if (run.exceeded == ExceededLimit::wall) return idle(run, limits);
    if (run.signal == 0 && run.exit_code == 0) return std::nullopt;
    return out_of_memory(run, limits, language).value_or(crash(run, language));
}

std::optional<Outcome> hidden_failure(const sandbox::RunResult& run, const sandbox::Limits& limits,
                                      const Language& language) {
    static const Regex dead_thread("^Exception in thread ");
    static const Regex failed_cell(R"(^Code cell \d+ failed, )");
    const bool is_cell = !language.notebook.run.empty() && failed_cell.find(run.errors);
    if (!is_cell && !dead_thread.find(run.errors)) return std::nullopt;
    Outcome outcome =
        failure(Verdict::RE, is_cell ? tr("the output is wrong, and a cell of the notebook failed")
                                     : tr("a thread ended with an uncaught exception"));
    outcome.message += ": " + printable_line(clip(error_line_in(run.errors), 160));
    return out_of_memory(run, limits, language).value_or(outcome);
}

bool deserves_another_run(const sandbox::RunResult& run, const sandbox::Limits& limits) {
    if (run.exceeded == ExceededLimit::wall) return run.starved * 5 > run.wall;
    return run.exceeded == ExceededLimit::nothing && (run.cpu > limits.cpu || run.signal == SIGKILL);
}

Duration stopping_time(Duration limit) { return limit + limit / 4 + 50ms; }

}  // namespace judge::evaluate
