#include "judge/engine/evaluate/decide.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <csignal>

#include "judge/common/base/pattern.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/engine/toolchain/advice.hpp"
#include "judge/problem/compare/matchers.hpp"

namespace judge::evaluate {
namespace {

using sandbox::Exceeded;

Outcome failure(Verdict verdict, const std::string& message) {
    return {.verdict = verdict, .message = message, .discreet_message = message};
}

std::string describe_signal(int signal) {
    switch (signal) {
        case SIGSEGV: return "bad memory access (SIGSEGV)";
        case SIGBUS: return "bad memory access (SIGBUS)";
        case SIGFPE: return "division by zero, or another arithmetic fault (SIGFPE)";
        case SIGABRT: return "abort (SIGABRT), as after a failed assertion or an uncaught exception";
        case SIGILL:
            return "illegal instruction (SIGILL), as after undefined behaviour such as division by zero";
        case SIGTRAP: return "trap (SIGTRAP), as after undefined behaviour";
        case SIGKILL: return "killed (SIGKILL)";
        case SIGTERM: return "terminated (SIGTERM)";
        case SIGPIPE: return "wrote to a closed pipe (SIGPIPE)";
        case SIGALRM: return "an alarm went off (SIGALRM)";
        default: return "";
    }
}

/// The line of standard error that most likely says what went wrong.
std::string_view complaint_in(std::string_view errors) {
    static const Pattern telling(
        R"(^(Exception in thread .*|\s*what\(\):.*|[\w.]*(Error|Exception)\b.*|.*Assertion .* failed.*))");
    const auto lines = telling.captures(errors);
    return lines.empty() ? "" : trim(lines.back());
}

Outcome crash(const sandbox::Facts& facts, const Language& language) {
    const std::string known = describe_signal(facts.signal);
    Outcome outcome = failure(Verdict::RE, facts.signal == 0 ? "exited with an error"
                                           : known.empty()   ? "ended by a signal"
                                                             : known);
    if (facts.signal == 0) outcome.message = fmt::format("exited with code {}", facts.exit_code);
    if (facts.signal != 0 && known.empty()) outcome.message = fmt::format("ended by signal {}", facts.signal);
    if (const std::string_view complaint = complaint_in(facts.errors); !complaint.empty()) {
        outcome.message += ": " + printable_line(clip(complaint, 160));
    }
    if (const std::string advice = toolchain::advice_on_crash(language, facts.errors);
        !advice.empty() && facts.signal == 0) {
        for (std::string* message : {&outcome.message, &outcome.discreet_message}) *message += "; " + advice;
    }
    return outcome;
}

std::optional<Outcome> out_of_memory(const sandbox::Facts& facts, const sandbox::Limits& limits,
                                     const Language& language) {
    if (language.out_of_memory.empty() || !Pattern(language.out_of_memory).find(facts.errors))
        return std::nullopt;
    return failure(Verdict::MLE, "ran out of memory, under a limit of " + to_string(limits.memory));
}

Outcome idle(const sandbox::Facts& facts, const sandbox::Limits& limits) {
    Outcome outcome =
        failure(Verdict::TLE,
                fmt::format("sat idle past the wall-clock limit of {}: asleep, stopped or waiting for input",
                            to_string(limits.wall)));
    outcome.message += fmt::format(" (it used {} of CPU time)", to_string(facts.cpu));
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

std::optional<Outcome> decide(const sandbox::Facts& facts, const sandbox::Limits& limits,
                              const Language& language) {
    if (!facts.host_trouble.empty()) return failure(Verdict::JE, facts.host_trouble);
    if (facts.start_error != 0) {
        const std::string cause = facts.start_error == ENOENT ? "its interpreter is not installed"
                                                              : describe_errno(facts.start_error);
        return failure(Verdict::RE, "could not be started: " + cause);
    }
    switch (facts.exceeded) {
        case Exceeded::memory:
            return failure(Verdict::MLE, "used more than " + to_string(limits.memory) + " of memory");
        case Exceeded::output: return failure(Verdict::OLE, "printed more than " + to_string(limits.output));
        case Exceeded::scratch:
            return failure(Verdict::OLE,
                           "wrote too many files, or more than " + to_string(limits.scratch) + " of them");
        case Exceeded::processes:
            return failure(Verdict::RE,
                           fmt::format("started more than {} or {} threads",
                                       counted(std::max(limits.processes, language.processes), "process"),
                                       sandbox::thread_allowance));
        default: break;
    }
    if (facts.cpu > limits.cpu)
        return failure(Verdict::TLE, "used more than " + to_string(limits.cpu) + " of CPU time");
    if (facts.exceeded == Exceeded::wall) return idle(facts, limits);
    if (facts.signal == 0 && facts.exit_code == 0) return std::nullopt;
    return out_of_memory(facts, limits, language).value_or(crash(facts, language));
}

std::optional<Outcome> hidden_failure(const sandbox::Facts& facts, const sandbox::Limits& limits,
                                      const Language& language) {
    static const Pattern dead_thread("^Exception in thread ");
    if (!dead_thread.find(facts.errors)) return std::nullopt;
    Outcome outcome = failure(Verdict::RE, "a thread ended with an uncaught exception");
    outcome.message += ": " + printable_line(clip(complaint_in(facts.errors), 160));
    return out_of_memory(facts, limits, language).value_or(outcome);
}

void advise_on_function(Outcome& wrong, const sandbox::Facts& facts, std::string_view answer,
                        std::string_view returned) {
    const bool has_no_value =
        contains(std::vector<std::string_view>{"", "null", "undefined"}, trim(returned));
    const bool has_printed_it =
        has_no_value ? !trim(facts.printed).empty() : was_printed_instead(facts.printed, answer, returned);
    if (!has_printed_it && !has_no_value) return;
    const std::string hint(has_printed_it ? toolchain::printed_not_returned
                                          : "the function returned no value");
    if (!wrong.discreet_message.empty())
        wrong.message = replace_all(wrong.message, " (" + wrong.discreet_message + ")", "");
    wrong.message += " (" + hint + ")";
    wrong.discreet_message = hint;
}

bool deserves_another_run(const sandbox::Facts& facts, const sandbox::Limits& limits) {
    if (facts.exceeded == Exceeded::wall) return facts.starved * 5 > facts.wall;
    return facts.exceeded == Exceeded::nothing && (facts.cpu > limits.cpu || facts.signal == SIGKILL);
}

Duration stopping_time(Duration limit) { return limit + limit / 4 + 50ms; }

}  // namespace judge::evaluate
