#include "judge/engine/evaluate/decide.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <csignal>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/engine/toolchain/advice.hpp"
#include "judge/problem/compare/matchers.hpp"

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
std::string_view complaint_in(std::string_view errors) {
    static const Regex telling(
        R"(^(Exception in thread .*|\s*what\(\):.*|[\w.]*(Error|Exception)\b.*|.*Assertion .* failed.*))");
    const auto lines = telling.captures(errors);
    return lines.empty() ? "" : trim(lines.back());
}

Outcome crash(const sandbox::RunResult& run_result, const Language& language) {
    const UserMessage known = describe_signal(run_result.signal);
    Outcome outcome = failure(Verdict::RE, run_result.signal == 0 ? tr("exited with an error")
                                           : known.empty()        ? tr("ended by a signal")
                                                                  : known);
    if (run_result.signal == 0) outcome.message = fmt::format("exited with code {}", run_result.exit_code);
    if (run_result.signal != 0 && known.empty())
        outcome.message = fmt::format("ended by signal {}", run_result.signal);
    if (const std::string_view complaint = complaint_in(run_result.errors); !complaint.empty()) {
        outcome.message += ": " + printable_line(clip(complaint, 160));
    }
    if (run_result.signal == 0) add_advice(outcome, toolchain::advice_on_crash(language, run_result.errors));
    return outcome;
}

std::optional<Outcome> out_of_memory(const sandbox::RunResult& run_result, const sandbox::Limits& limits,
                                     const Language& language) {
    if (language.out_of_memory.empty() || !Regex(language.out_of_memory).find(run_result.errors))
        return std::nullopt;
    return failure(Verdict::MLE, tr("ran out of memory, under a limit of {1}", to_string(limits.memory)));
}

Outcome idle(const sandbox::RunResult& run_result, const sandbox::Limits& limits) {
    Outcome outcome = failure(
        Verdict::TLE, tr("sat idle past the wall-clock limit of {1}: asleep, stopped or waiting for input",
                         to_string(limits.wall)));
    outcome.message += fmt::format(" (it used {} of CPU time)", to_string(run_result.cpu));
    return outcome;
}

/// The words and numbers of a value, as any language might print it.
Strings bare_words(std::string_view text) {
    std::string spaced = lower_case(text);
    std::ranges::replace_if(
        spaced,
        [](char c) {
            return contains("[](){},\"'", {&c, 1});
        },
        ' ');
    Strings words;
    for (const std::string_view word : split_words(spaced))
        words.emplace_back(word == "true" ? "1" : word == "false" ? "0" : word);
    return words;
}

/// A print for debugging can end in the answer by chance. So the answer has to be all that was printed, or
/// stand last beside a returned value that only fills the place.
bool was_printed_instead(std::string_view printed, std::string_view answer, std::string_view returned) {
    const Strings wanted = bare_words(answer);
    const Strings found = bare_words(printed);
    const auto agree = [](const std::string& a, const std::string& b) {
        return a == b || (contains(a + b, ".") && compare::numbers_agree(a, b, 1e-6));
    };
    const bool is_placeholder = std::ranges::all_of(
        bare_words(returned), [&](const std::string& word) { return agree(word, "0") || word == "-1"; });
    return !wanted.empty() && wanted.size() <= found.size() &&
           (is_placeholder || wanted.size() == found.size()) &&
           std::equal(wanted.rbegin(), wanted.rend(), found.rbegin(), agree);
}

}  // namespace

void add_advice(Outcome& outcome, const UserMessage& advice) {
    if (advice.empty()) return;
    outcome.message += "; " + advice.english();
    outcome.public_message = tr("{1}; {2}", outcome.public_message, advice);
}

std::optional<Outcome> decide(const sandbox::RunResult& run_result, const sandbox::Limits& limits,
                              const Language& language) {
    if (!run_result.host_error.empty()) return failure(Verdict::JE, run_result.host_error);
    if (run_result.start_error != 0) {
        const std::string cause = run_result.start_error == ENOENT ? "its interpreter is not installed"
                                                                   : describe_errno(run_result.start_error);
        return failure(Verdict::RE, tr("could not be started: {1}", cause));
    }
    switch (run_result.exceeded) {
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
    if (run_result.cpu > limits.cpu)
        return failure(Verdict::TLE, tr("used more than {1} of CPU time", to_string(limits.cpu)));
    if (run_result.exceeded == ExceededLimit::wall) return idle(run_result, limits);
    if (run_result.signal == 0 && run_result.exit_code == 0) return std::nullopt;
    return out_of_memory(run_result, limits, language).value_or(crash(run_result, language));
}

std::optional<Outcome> hidden_failure(const sandbox::RunResult& run_result, const sandbox::Limits& limits,
                                      const Language& language) {
    static const Regex dead_thread("^Exception in thread ");
    if (!dead_thread.find(run_result.errors)) return std::nullopt;
    Outcome outcome = failure(Verdict::RE, tr("a thread ended with an uncaught exception"));
    outcome.message += ": " + printable_line(clip(complaint_in(run_result.errors), 160));
    return out_of_memory(run_result, limits, language).value_or(outcome);
}

void advise_on_function(Outcome& wrong, const sandbox::RunResult& run_result, std::string_view answer,
                        std::string_view returned) {
    const bool has_no_value =
        contains(std::vector<std::string_view>{"", "null", "undefined"}, trim(returned));
    const bool has_printed_it = has_no_value ? !trim(run_result.printed).empty()
                                             : was_printed_instead(run_result.printed, answer, returned);
    if (!has_printed_it && !has_no_value) return;
    const UserMessage hint =
        has_printed_it ? toolchain::printed_not_returned() : tr("the function returned no value");
    if (!wrong.public_message.empty())
        wrong.message = replace_all(wrong.message, " (" + wrong.public_message.english() + ")", "");
    wrong.message += " (" + hint.english() + ")";
    wrong.public_message = hint;
}

bool deserves_another_run(const sandbox::RunResult& run_result, const sandbox::Limits& limits) {
    if (run_result.exceeded == ExceededLimit::wall) return run_result.starved * 5 > run_result.wall;
    return run_result.exceeded == ExceededLimit::nothing &&
           (run_result.cpu > limits.cpu || run_result.signal == SIGKILL);
}

Duration stopping_time(Duration limit) { return limit + limit / 4 + 50ms; }

}  // namespace judge::evaluate
