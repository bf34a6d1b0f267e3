#include "judge/engine/evaluate/test_run.hpp"

#include <algorithm>
#include <set>

#include "judge/common/base/encoding.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/engine/evaluate/check.hpp"
#include "judge/engine/evaluate/decide.hpp"
#include "judge/engine/evaluate/effects.hpp"
#include "judge/engine/evaluate/pass.hpp"
#include "judge/engine/evaluate/task_type.hpp"

namespace judge::evaluate {
namespace {

constexpr int max_runs = 3;

std::string start_of(const os::Fd& output) { return output ? output.read_at({}, transcript_size) : ""; }

Transcript& add_transcript(Outcome& outcome, const TestData& test, const os::Fd& output) {
    Transcript& transcript = outcome.transcript ? *outcome.transcript : outcome.transcript.emplace();
    transcript.input = test.shown_input(transcript_size);
    transcript.expected = test.shown_answer(transcript_size);
    transcript.found = start_of(output);
    if (!test.effects.typed.empty()) {
        const std::string printed = decode_text(transcript.found).value_or(transcript.found);
        transcript.found = align_dialogue({test.answer.read(), test.effects.typed}, printed).transcript();
        transcript.found.resize(clip(transcript.found, transcript_size.count).size());
    }
    return transcript;
}

/// Students read an output validator's words to the teacher only where it has none for them, so those that
/// could quote a secret file get some.
void hide_validator_messages(Outcome& outcome, const Problem& problem, const TestData& test) {
    if (!test.display.is_secret || !problem.has_output_validator() || !outcome.public_message.empty()) return;
    if (outcome.verdict == Verdict::WA)
        outcome.public_message =
            problem.interactor ? tr("the interactor rejected it") : tr("the checker rejected it");
    if (outcome.verdict == Verdict::AC && (outcome.share || outcome.points))
        outcome.public_message = tr("it was accepted with a score");
}

const std::vector<exec::NamedBlob>& included_for(const PreparedProblem& prepared, const Language& language) {
    static const std::vector<exec::NamedBlob> none;
    const auto& all = prepared.programs.working_files;
    const auto own = all.find(all.contains(language.name) ? language.name : "");
    return own != all.end() ? own->second : none;
}

/// An ICPC output validator runs among the included files too, but for any that would pass for its reply.
std::vector<exec::NamedBlob> files_for_validator(const PreparedProblem& prepared, const Language& language) {
    static const auto replies = split_words(
        "score.txt score_multiplier.txt nextpass.in judgemessage.txt teammessage.txt judgeerror.txt report");
    std::vector<exec::NamedBlob> files = included_for(prepared, language);
    std::erase_if(files, [](const exec::NamedBlob& file) { return contains(replies, file.name); });
    return files;
}

Outcome host_failure(const HostError& error) {
    return {.verdict = Verdict::JE, .message = error.what(), .public_message = judge_error_notice()};
}

/// One program on one test, through all its passes.
class TestRun {
public:
    TestRun(const toolchain::Program& program, const PreparedProblem& prepared, const TestData& test)
        : program_(program),
          prepared_(prepared),
          problem_(prepared.problem),
          own_(test),
          test_(with_included_files(prepared, program.language(), test)),
          limits_(limits_for(problem_.limits, program.language(), test.answer.size())),
          shown_{test.input, test.answer, test.settings.output_validator_arguments,
                 files_for_validator(prepared, program.language())} {}

    Outcome execute() {
        try {
            Outcome outcome = run_passes();
            outcome.is_from_resident_runtime = was_resident_;
            if (!provisional_) return outcome;
            const bool has_passed = outcome.verdict == Verdict::AC && !outcome.share && !outcome.points;
            if (has_passed) provisional_->keep();
            provisional_.reset();
            test_.scope = toolchain::RuntimeScope::none;
            return has_passed ? outcome : run_passes();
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
            for (int runs = 1; runs < max_runs && pass.is_doubtful; ++runs)
                pass = run_pass(program_, prepared_, test_, shown_, limits_);
            is_doubtful_ = pass.is_doubtful || (pass.failure && pass.failure->verdict == Verdict::TLE &&
                                                pass.failure->needs_review);
            provisional_ = std::move(pass.ran.provisional);
            was_resident_ = pass.ran.is_from_resident_runtime;
            const sandbox::RunResult& run = pass.ran.result;
            peak = {.time = std::max(peak.time, run.cpu),
                    .wall = std::max(peak.wall, run.wall),
                    .memory = std::max(peak.memory, run.memory)};
            if (auto own = prepared_.type().judge(program_, problem_, test_, pass)) {
                std::tie(own->time, own->wall, own->memory) = std::tie(peak.time, peak.wall, peak.memory);
                return std::move(*own);
            }
            if (test_.keeps_dialogue) extend_dialogue(pass, number);

            CheckerResult checked = judge(pass);
            if (checked.next_input && number < problem_.max_passes) {
                shown_.input = *checked.next_input;
                shown_.notes = std::move(checked.notes);
                continue;
            }
            Outcome outcome = checked.next_input ? too_many_passes() : std::move(checked.outcome);
            hide_validator_messages(outcome, problem_, test_);
            if (problem_.max_passes > 1 && outcome.verdict != Verdict::AC)
                outcome.message.insert(0, "pass " + std::to_string(number) + ": ");
            std::tie(outcome.time, outcome.wall, outcome.memory) =
                std::tie(peak.time, peak.wall, peak.memory);
            const bool has_said_more =
                !dialogue_.empty() ||
                (test_.keeps_dialogue && (!run.printed.empty() || !test_.effects.typed.empty()));
            if (outcome.verdict != Verdict::AC || outcome.share || outcome.points || has_said_more) {
                Transcript& transcript = add_transcript(outcome, test_, pass.ran.output);
                transcript.errors = last_part(run.errors);
                transcript.printed = last_part(run.printed);
                transcript.dialogue = std::move(dialogue_);
                transcript.details = details_of(own_, transcript_size);
                add_found_details(own_, pass.ran, transcript.details);
            }
            return outcome;
        }
    }

    CheckerResult judge(const Pass& pass) const {
        if (pass.failure) return {with_advice(*pass.failure, pass)};
        CheckerResult checked = pass.interactor_result
                                    ? *pass.interactor_result
                                    : check_output(prepared_, test_, shown_, pass.ran.output);
        Outcome& outcome = checked.outcome;
        if (pass.interactor_result && !problem_.checkers.empty() && outcome.verdict == Verdict::AC &&
            !outcome.share && !outcome.points)
            return check(prepared_, test_.settings, shown_, checked.report.open());
        const sandbox::RunResult& run = pass.ran.result;
        if (auto wrong =
                outcome.verdict == Verdict::AC ? check_effects(problem_, test_, pass.ran) : std::nullopt)
            return {hidden_failure(run, limits_, program_.language()).value_or(*wrong)};
        if (outcome.verdict == Verdict::WA)
            prepared_.type().advise(outcome, run, test_.answer.read(transcript_size),
                                    start_of(pass.ran.output));
        if (outcome.verdict == Verdict::WA)
            outcome = hidden_failure(run, limits_, program_.language()).value_or(outcome);
        return checked;
    }

    Outcome with_advice(Outcome failure, const Pass& pass) const {
        const sandbox::RunResult& run = pass.ran.result;
        const bool only_exit_code_is_wrong =
            failure.verdict == Verdict::RE && run.exit_code != 0 && run.errors.empty() &&
            !problem_.has_output_validator() && pass.ran.output.size() > Bytes{} &&
            check(prepared_, test_.settings, shown_, pass.ran.output).outcome.verdict == Verdict::AC;
        if (only_exit_code_is_wrong) add_advice(failure, tr("main has to return 0"));
        return failure;
    }

    Outcome too_many_passes() const {
        return validator_error(problem_.interactor ? *problem_.interactor : problem_.checkers[0],
                               problem_.interactor ? "interactor" : "checker",
                               "asked for more than " + counted(problem_.max_passes, "pass"));
    }

    void extend_dialogue(const Pass& pass, int number) {
        if (!problem_.interactor && problem_.max_passes == 1) return;
        if (number > 1) dialogue_ += "---\n";
        dialogue_ += pass.ran.result.dialogue;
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
    const TestData& own_;
    TestData test_;
    const sandbox::Limits limits_;
    CheckerInput shown_;
    std::string dialogue_;
    bool is_doubtful_ = false;
    bool was_resident_ = false;
    std::unique_ptr<toolchain::RuntimeGroup::Lease> provisional_;
};

/// A runtime that has seen a hidden test runs nothing whose output a student may read.
toolchain::RuntimeScope scope_of(const TestSpec& test) {
    using enum toolchain::RuntimeScope;
    return test.is_visible ? visible_tests : test.is_shown_after_failure ? none : hidden_tests;
}

bool repays_a_runtime(const Problem& problem, toolchain::RuntimeScope scope) {
    int count = 0;
    return std::ranges::any_of(problem.tests,
                               [&](const TestSpec& test) { return scope_of(test) == scope && ++count == 3; });
}

Digest outcome_key(const toolchain::Program& program, const PreparedProblem& prepared, const TestData& test) {
    return key_of("outcome", program.executor().timing_identity(), program.executor().keeps_runtimes(),
                  program.key(), test.input.digest(), test.answer.digest(), test.settings, test.files,
                  test.keeps_dialogue, test.display, test.effects,
                  limits_for(prepared.problem.limits, program.language(), test.answer.size()),
                  rules_digest(prepared));
}

}  // namespace

std::string last_part(std::string_view errors) {
    std::size_t start = errors.size() - std::min<std::size_t>(errors.size(), transcript_size.count);
    while (start > 0 && start < errors.size() && continues_character(errors[start])) ++start;
    return std::string(errors.substr(start));
}

sandbox::Limits generous_limits_for(const ProblemLimits& problem_limits, const Language& language) {
    sandbox::Limits limits = limits_for(problem_limits, language);
    limits.cpu = std::max<Duration>(3 * limits.cpu, 10s);
    limits.wall = stopping_time(limits.cpu);
    limits.memory = std::max(limits.memory * 2, 2_GiB);
    limits.output = 2_GiB;
    return limits;
}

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

Digest rules_digest(const PreparedProblem& prepared) {
    const Problem& problem = prepared.problem;
    std::vector<Digest> programs;
    for (const auto& checker : prepared.programs.checkers) programs.push_back(checker->key());
    if (prepared.programs.interactor) programs.push_back(prepared.programs.interactor->key());
    std::vector<Digest> included;
    for (const auto& [language, files] : prepared.programs.working_files)
        included.push_back(key_of(language, files));
    return key_of(problem.limits.output, problem.comparison, problem.checkers, problem.interactor, programs,
                  problem.max_passes, problem.input_file, problem.output_file, included,
                  problem.type_fingerprint);
}

Outcome run_test_uncached(const toolchain::Program& program, const PreparedProblem& prepared,
                          const TestData& test) {
    return TestRun(program, prepared, test).execute();
}

Outcome run_test(const toolchain::Program& program, const PreparedProblem& prepared, const TestData& test) {
    exec::Executor& executor = program.executor();
    const Digest key = outcome_key(program, prepared, test);
    if (auto known = program.reuses_results() && !prepared.needs_exact_times
                         ? executor.load_record<Outcome>(key)
                         : std::nullopt)
        return std::move(*known);
    TestRun run(program, prepared, test);
    Outcome outcome = run.execute();
    if (outcome.verdict != Verdict::JE && !run.is_doubtful() && !program.language().observer)
        executor.save_record(key, outcome);
    return outcome;
}

Outcome run_test_at(const toolchain::Program& program, const PreparedProblem& prepared, std::size_t index) {
    TestData test = prepared.data[index];
    const toolchain::RuntimeScope scope = scope_of(prepared.problem.tests[index]);
    if (!prepared.needs_exact_times && repays_a_runtime(prepared.problem, scope)) test.scope = scope;
    return run_test(program, prepared, test);
}

void cache_outcome(const toolchain::Program& program, const PreparedProblem& prepared, const TestData& test,
                   const Outcome& outcome) {
    program.executor().save_record(outcome_key(program, prepared, test), outcome);
}

Outcome outcome_of_output(const PreparedProblem& prepared, const TestData& test, const store::Blob& output) {
    try {
        const os::Fd file = output.open();
        Outcome outcome = check(prepared, test.settings,
                                {test.input, test.answer, test.settings.output_validator_arguments}, file)
                              .outcome;
        hide_validator_messages(outcome, prepared.problem, test);
        if (outcome.verdict != Verdict::AC) add_transcript(outcome, test, file);
        return outcome;
    } catch (const HostError& error) {
        return host_failure(error);
    }
}

}  // namespace judge::evaluate
