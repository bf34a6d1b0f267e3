#include "judge/engine/evaluate/trial.hpp"

#include <algorithm>
#include <set>

#include "judge/common/base/printable.hpp"
#include "judge/engine/evaluate/check.hpp"
#include "judge/engine/evaluate/decide.hpp"
#include "judge/engine/evaluate/pass.hpp"

namespace judge::evaluate {
namespace {

constexpr Bytes transcript_size = 4_KiB;
constexpr int most_runs = 3;

std::string last_part(std::string_view errors) {
    std::size_t start = errors.size() - std::min<std::size_t>(errors.size(), transcript_size.count);
    while (start > 0 && start < errors.size() && continues_character(errors[start])) ++start;
    return std::string(errors.substr(start));
}

std::string start_of(const os::Fd& output) { return output ? output.read_at({}, transcript_size) : ""; }

Transcript& add_transcript(Outcome& outcome, const TestData& test, const os::Fd& output) {
    Transcript& transcript = outcome.transcript ? *outcome.transcript : outcome.transcript.emplace();
    transcript.input = test.shown_input(transcript_size);
    transcript.expected = test.shown_answer(transcript_size);
    transcript.found = start_of(output);
    return transcript;
}

/// Students read a referee's words to the teacher only where it has none for them, so those that could quote
/// a secret file get some.
void keep_referee_discreet(Outcome& outcome, const Problem& problem, const TestData& test) {
    if (!test.display.is_secret || !problem.has_referee() || !outcome.discreet_message.empty()) return;
    if (outcome.verdict == Verdict::WA)
        outcome.discreet_message =
            problem.interactor ? "the interactor rejected it" : "the checker rejected it";
    if (outcome.verdict == Verdict::AC && (outcome.share || outcome.points))
        outcome.discreet_message = "it was accepted with a score";
}

const std::vector<exec::NamedBlob>& included_for(const PreparedProblem& prepared, const Language& language) {
    static const std::vector<exec::NamedBlob> none;
    const auto& all = prepared.equipment.working_files;
    const auto own = all.find(all.contains(language.name) ? language.name : "");
    return own != all.end() ? own->second : none;
}

/// An ICPC output validator runs among the included files too, but for any that would pass for its reply.
std::vector<exec::NamedBlob> files_for_referee(const PreparedProblem& prepared, const Language& language) {
    static const auto replies = split_words(
        "score.txt score_multiplier.txt nextpass.in judgemessage.txt teammessage.txt judgeerror.txt report");
    std::vector<exec::NamedBlob> files = included_for(prepared, language);
    std::erase_if(files, [](const exec::NamedBlob& file) { return contains(replies, file.name); });
    return files;
}

Outcome host_failure(const HostError& error) {
    return {.verdict = Verdict::JE,
            .message = error.what(),
            .discreet_message = "the judge failed; this is not your fault"};
}

/// One program on one test, through all its passes.
class Trial {
public:
    Trial(const toolchain::Program& program, const PreparedProblem& prepared, const TestData& test)
        : program_(program),
          prepared_(prepared),
          problem_(prepared.problem),
          test_(with_included_files(prepared, program.language(), test)),
          limits_(limits_for(problem_.limits, program.language(), test.answer.size())),
          shown_{test.input, test.answer, test.settings.referee_arguments,
                 files_for_referee(prepared, program.language())} {}

    Outcome run() {
        try {
            return run_passes();
        } catch (const HostError& error) {
            return host_failure(error);
        }
    }

    bool is_doubtful() const { return is_doubtful_; }

private:
    Outcome run_passes() {
        Outcome peak;
        for (int number = 1;; ++number) {
            Pass pass = run_pass(program_, prepared_, test_, shown_, limits_);
            for (int runs = 1; runs < most_runs && pass.is_doubtful; ++runs)
                pass = run_pass(program_, prepared_, test_, shown_, limits_);
            is_doubtful_ = pass.is_doubtful || (pass.failure && pass.failure->verdict == Verdict::TLE &&
                                                pass.failure->is_questionable);
            const sandbox::Facts& facts = pass.ran.facts;
            peak = {.time = std::max(peak.time, facts.cpu),
                    .wall = std::max(peak.wall, facts.wall),
                    .memory = std::max(peak.memory, facts.memory)};
            if (test_.keeps_dialogue) extend_dialogue(pass, number);

            Opinion opinion = judge(pass);
            if (opinion.next_input && number < problem_.most_passes) {
                shown_.input = *opinion.next_input;
                shown_.notes = std::move(opinion.notes);
                continue;
            }
            Outcome outcome = opinion.next_input ? too_many_passes() : std::move(opinion.outcome);
            keep_referee_discreet(outcome, problem_, test_);
            if (problem_.most_passes > 1 && outcome.verdict != Verdict::AC)
                outcome.message.insert(0, "pass " + std::to_string(number) + ": ");
            std::tie(outcome.time, outcome.wall, outcome.memory) =
                std::tie(peak.time, peak.wall, peak.memory);
            const bool has_said_more = !dialogue_.empty() || (test_.keeps_dialogue && !facts.printed.empty());
            if (outcome.verdict != Verdict::AC || outcome.share || outcome.points || has_said_more) {
                Transcript& transcript = add_transcript(outcome, test_, pass.ran.output);
                transcript.errors = last_part(facts.errors);
                transcript.printed = last_part(facts.printed);
                transcript.dialogue = std::move(dialogue_);
            }
            return outcome;
        }
    }

    Opinion judge(const Pass& pass) const {
        if (pass.failure) return {with_advice(*pass.failure, pass)};
        Opinion opinion =
            pass.opinion ? *pass.opinion : check(prepared_, test_.settings, shown_, pass.ran.output);
        Outcome& outcome = opinion.outcome;
        if (pass.opinion && !problem_.checkers.empty() && outcome.verdict == Verdict::AC && !outcome.share &&
            !outcome.points)
            return check(prepared_, test_.settings, shown_, opinion.report.open());
        if (outcome.verdict == Verdict::WA && problem_.function)
            advise_on_function(outcome, pass.ran.facts, test_.answer.read(transcript_size),
                               start_of(pass.ran.output));
        if (outcome.verdict == Verdict::WA)
            outcome = hidden_failure(pass.ran.facts, limits_, program_.language()).value_or(outcome);
        return opinion;
    }

    Outcome with_advice(Outcome failure, const Pass& pass) const {
        const sandbox::Facts& facts = pass.ran.facts;
        const bool only_exit_code_is_wrong =
            failure.verdict == Verdict::RE && facts.exit_code != 0 && facts.errors.empty() &&
            !problem_.has_referee() && pass.ran.output.size() > Bytes{} &&
            check(prepared_, test_.settings, shown_, pass.ran.output).outcome.verdict == Verdict::AC;
        if (only_exit_code_is_wrong) {
            for (std::string* message : {&failure.message, &failure.discreet_message})
                *message += "; main has to return 0";
        }
        return failure;
    }

    Outcome too_many_passes() const {
        return fault_of(problem_.interactor ? *problem_.interactor : problem_.checkers[0],
                        problem_.interactor ? "interactor" : "checker",
                        "asked for more than " + counted(problem_.most_passes, "pass"));
    }

    void extend_dialogue(const Pass& pass, int number) {
        if (!problem_.interactor && problem_.most_passes == 1) return;
        if (number > 1) dialogue_ += "---\n";
        dialogue_ += pass.ran.facts.dialogue;
        if (!dialogue_.empty() && !dialogue_.ends_with('\n')) dialogue_ += '\n';
        if (problem_.interactor) return;
        for (const auto& [mark, text] :
             {std::pair("< ", shown_.input.read(transcript_size)), {"> ", start_of(pass.ran.output)}}) {
            for (const std::string_view line : split(text, '\n')) dialogue_.append(mark).append(line) += '\n';
        }
    }

    const toolchain::Program& program_;
    const PreparedProblem& prepared_;
    const Problem& problem_;
    const TestData test_;
    const sandbox::Limits limits_;
    Case shown_;
    std::string dialogue_;
    bool is_doubtful_ = false;
};

Digest outcome_key(const toolchain::Program& program, const PreparedProblem& prepared, const TestData& test) {
    return key_of("outcome", program.executor().timing_identity(), program.key(), test.input.digest(),
                  test.answer.digest(), test.settings, test.files, test.keeps_dialogue, test.display,
                  limits_for(prepared.problem.limits, program.language(), test.answer.size()),
                  key_of_rules(prepared));
}

}  // namespace

sandbox::Limits limits_for(const ProblemLimits& limits, const Language& language, Bytes answer_size) {
    const Duration time = language.time_for(limits.time);
    return {.cpu = time,
            .wall = 2 * time + 1s,
            .memory = language.memory_for(limits.memory),
            .output = limits.output.value_or(std::max(64_MiB, answer_size * 2)),
            .processes = limits.processes};
}

TestData with_included_files(const PreparedProblem& prepared, const Language& language, TestData test) {
    std::set<std::string> taken{prepared.problem.input_file};
    for (const exec::NamedBlob& file : test.files) taken.insert(file.name);
    for (const exec::NamedBlob& file : included_for(prepared, language)) {
        if (taken.insert(file.name).second) test.files.push_back(file);
    }
    return test;
}

Digest key_of_rules(const PreparedProblem& prepared) {
    const Problem& problem = prepared.problem;
    std::vector<Digest> programs;
    for (const auto& checker : prepared.equipment.checkers) programs.push_back(checker->key());
    if (prepared.equipment.interactor) programs.push_back(prepared.equipment.interactor->key());
    std::vector<Digest> included;
    for (const auto& [language, files] : prepared.equipment.working_files)
        included.push_back(key_of(language, files));
    return key_of(problem.comparison, problem.checkers, problem.interactor, programs, problem.most_passes,
                  problem.input_file, problem.output_file, included);
}

Outcome try_on(const toolchain::Program& program, const PreparedProblem& prepared, const TestData& test) {
    return Trial(program, prepared, test).run();
}

Outcome outcome_on(const toolchain::Program& program, const PreparedProblem& prepared, const TestData& test) {
    exec::Executor& executor = program.executor();
    const Digest key = outcome_key(program, prepared, test);
    if (auto known = executor.reuses_results() ? executor.recall<Outcome>(key) : std::nullopt)
        return std::move(*known);
    Trial trial(program, prepared, test);
    Outcome outcome = trial.run();
    if (outcome.verdict != Verdict::JE && !trial.is_doubtful()) executor.remember(key, outcome);
    return outcome;
}

void remember_outcome(const toolchain::Program& program, const PreparedProblem& prepared,
                      const TestData& test, const Outcome& outcome) {
    program.executor().remember(outcome_key(program, prepared, test), outcome);
}

Outcome outcome_of_output(const PreparedProblem& prepared, const TestData& test, const store::Blob& output) {
    try {
        const os::Fd file = output.open();
        Outcome outcome =
            check(prepared, test.settings, {test.input, test.answer, test.settings.referee_arguments}, file)
                .outcome;
        keep_referee_discreet(outcome, prepared.problem, test);
        if (outcome.verdict != Verdict::AC) add_transcript(outcome, test, file);
        return outcome;
    } catch (const HostError& error) {
        return host_failure(error);
    }
}

}  // namespace judge::evaluate
