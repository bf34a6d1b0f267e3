// The part of AuthorTools that makes a test: its files, its input, their validation, and its answer.

#include <algorithm>
#include <csignal>

#include "judge/common/base/printable.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/folders.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/engine/evaluate/decide.hpp"
#include "judge/engine/evaluate/effects.hpp"
#include "judge/engine/evaluate/pass.hpp"
#include "judge/engine/evaluate/test_run.hpp"
#include "judge/engine/prepare/author_tools.hpp"
#include "judge/engine/task_types/registry.hpp"
#include "judge/problem/input/parse.hpp"

namespace judge::prepare {
namespace {

constexpr sandbox::Limits tool_limits{
    .cpu = 10s, .wall = 12s, .memory = 2_GiB, .output = 2_GiB, .processes = 16};
constexpr int icpc_valid = 42;

AuthorProgramError failure_of(const AuthorProgram& program, std::string_view role, const Outcome& outcome,
                              const sandbox::RunResult& run) {
    std::string verb = "went past a limit";
    if (outcome.verdict == Verdict::TLE) verb = "did not finish";
    if (outcome.verdict == Verdict::RE) verb = "crashed";
    if (outcome.verdict == Verdict::WA) verb = "is wrong";
    const std::string said = excerpt(trim(run.errors), 12);
    return {"the " + std::string(role) + " " + program.name,
            verb + ": " + outcome.message + (said.empty() ? "" : "\n" + said), "fix it, or its arguments",
            program.location};
}

}  // namespace

evaluate::TestData AuthorTools::blank_test(const TestSpec& test) const {
    evaluate::TestData data{.settings = test.settings,
                            .keeps_dialogue = test.is_visible || test.is_shown_after_failure,
                            .display = test.display};
    for (const std::string& name :
         test.files_folder.empty() ? Strings() : os::user_files_below(test.files_folder, 1000))
        data.files.push_back(
            {name, executor().store().take(os::open_user_file(os::resolve(test.files_folder, name)))});
    const StatedEffects& stated = test.effects;
    data.effects = {stated.exit.value_or(ExitRule()),
                    stated.errors.value_or(ErrorsRule()),
                    {},
                    stated.ignores_output,
                    test.typed};
    data.open = {!stated.exit, !stated.errors, {}, stated.more_files};
    const auto add = [&](const StatedFile& file, std::vector<exec::NamedBlob>& files) {
        if (const auto* text = std::get_if<InlineText>(&file.contents))
            add_unless_named(files, {file.name, executor().store().take(text->text)});
        if (const auto* stored = std::get_if<TextFile>(&file.contents))
            add_unless_named(files, {file.name, executor().store().take(os::open_user_file(stored->path))});
        if (std::holds_alternative<FromReference>(file.contents)) data.open.files.push_back(file.name);
    };
    for (const StatedFile& file : test.given_files) add(file, data.files);
    for (const StatedFile& file : stated.files) add(file, data.effects.files);
    return data;
}

store::Blob AuthorTools::run_generator(const AuthorProgram& generator, toolchain::Program::Call call,
                                       const std::string& file) {
    const toolchain::Program& runnable = *built(generator);
    call.likely_memory = 512_MiB;
    call.limits.cpu *= runnable.language().time_factor;
    call.limits.wall = std::max(call.limits.wall, call.limits.cpu + 2s);
    call.keeps_files = !file.empty();
    if (call.keeps_files) call.limits.scratch = 1_GiB;
    const toolchain::Program::RunOutput ran = runnable.run(call);
    if (const auto failure = evaluate::decide(ran.result, call.limits, runnable.language()))
        throw failure_of(generator, "generator", *failure, ran.result);
    if (file.empty()) return executor().store().take_text(ran.output);
    const auto found = std::ranges::find(ran.files, file, &exec::NamedBlob::name);
    if (found == ran.files.end())
        throw AuthorProgramError{"the generator " + generator.name, "wrote no file named " + in_quotes(file),
                                 "fix it", generator.location};
    return executor().store().take_text(found->blob.open());
}

store::Blob AuthorTools::generate(const Generated& recipe, std::uint64_t seed) {
    if (recipe.takes_seed) return generate(recipe.generator, seed);
    return run_generator(recipe.generator, {.limits = tool_limits, .arguments = recipe.generator.arguments},
                         recipe.file);
}

store::Blob AuthorTools::generate(const AuthorProgram& generator, std::uint64_t seed,
                                  const store::Blob& input, const Strings& environment) {
    // 31 bits fit the plain integer of every language.
    const std::string short_seed = std::to_string(seed >> 33);
    toolchain::Program::Call call{tool_limits, input, generator.arguments, environment};
    for (std::string& argument : call.arguments) argument = replace_all(argument, "{seed}", short_seed);
    const bool places_seed = call.arguments != generator.arguments;
    if (!places_seed) call.arguments.push_back(short_seed);
    return run_generator(generator, std::move(call), "");
}

store::Blob AuthorTools::validate(const InputSyntax* syntax, const evaluate::TestData& test) {
    evaluate::TestData tidy = test;
    try {
        const auto parsed =
            syntax != nullptr ? std::optional(input::parse(*syntax, test.input.read())) : std::nullopt;
        if (parsed && (parsed->was_untidy || syntax->is_json))
            tidy.input = executor().store().take(input::render(*syntax, parsed->document));
    } catch (const input::Invalid& invalid) {
        throw AuthorProgramError{"", std::string("breaks the input's description: ") + invalid.what(),
                                 "fix the input, or the description"};
    }
    for (const InputValidator& validator : problem_.validators)
        validate_with(validator, tidy, test.settings.arguments);
    return tidy.input;
}

void AuthorTools::validate_with(const InputValidator& validator, const evaluate::TestData& test,
                                const Strings& more_arguments) {
    const toolchain::Program& runnable = *built(validator.program);
    toolchain::Program::Call call{.limits = tool_limits,
                                  .input = test.input,
                                  .arguments = validator.program.arguments,
                                  .likely_memory = 512_MiB,
                                  .given = test.files};
    for (const exec::NamedBlob& file : files_of(validator)) add_unless_named(call.given, file);
    call.arguments.insert(call.arguments.end(), more_arguments.begin(), more_arguments.end());
    if (problem_.trusts_tests) call.limits.cpu = call.limits.wall = 60s;
    const auto ran = runnable.run(call);
    const sandbox::RunResult& run = ran.result;
    const auto failure = evaluate::decide(run, call.limits, runnable.language());
    if (failure ? failure->verdict == Verdict::RE && run.exit_code == icpc_valid
                : !validator.must_exit_with_42)
        return;
    // A failed assertion is a common way to reject.
    if (failure && (failure->verdict != Verdict::RE || (run.signal != 0 && run.signal != SIGABRT)))
        throw failure_of(validator.program, "validator", *failure, run);
    std::string said = excerpt(trim(run.errors + ran.output.read_at({}, 1_KiB)), 12);
    if (said.empty()) said = failure ? failure->message : "it exited with 0, not 42";
    throw AuthorProgramError{"", "is rejected by the validator " + validator.program.name + ": " + said,
                             "fix the input, or the validator"};
}

bool AuthorTools::makes_answers() const {
    return problem_.reference && problem_.max_passes == 1 &&
           task_types::type_of(problem_).makes_answers(problem_);
}

evaluate::TestData AuthorTools::solve(const evaluate::TestData& test) {
    evaluate::TestData solved = test;
    if (const std::string refusal = run_reference(solved); !refusal.empty())
        throw AuthorProgramError{"",
                                 "is one on which the reference " + problem_.reference->name + " " + refusal,
                                 "fix whichever of the two is wrong"};
    return solved;
}

bool AuthorTools::solve_drawn(evaluate::TestData& test) {
    while (!run_reference(test).empty()) {
        if (test.input.size() == Bytes{}) return false;
    }
    return true;
}

std::string AuthorTools::run_reference(evaluate::TestData& test) {
    test.answer = store::Blob();
    if (!makes_answers()) return "";
    const toolchain::Program& reference = *built(*problem_.reference);
    const sandbox::Limits limits = evaluate::generous_limits_for(problem_.limits, reference.language());
    evaluate::TestData given = evaluate::with_included_files(with_programs(), reference.language(), test);
    given.keeps_dialogue = false;

    evaluate::Pass pass =
        evaluate::run_pass(reference, with_programs(), given,
                           {test.input, {}, test.settings.output_validator_arguments}, limits, 512_MiB);
    if (pass.interactor_result && !pass.failure) {
        const Outcome& outcome = pass.interactor_result->outcome;
        if (outcome.verdict == Verdict::JE) throw HostError(outcome.message);
        if (outcome.verdict == Verdict::WA) pass.failure = outcome;
    }
    if (pass.failure) throw failure_of(*problem_.reference, "reference", *pass.failure, pass.ran.result);
    if (const auto wrong = evaluate::check_effects(problem_, test, pass.ran))
        throw failure_of(*problem_.reference, "reference", *wrong, pass.ran.result);
    if (const std::string lacking = evaluate::take_effects(problem_, pass.ran, given.files, test);
        !lacking.empty())
        throw failure_of(*problem_.reference, "reference",
                         evaluate::failure(Verdict::WA, "it wrote no file named " + in_quotes(lacking)),
                         pass.ran.result);
    if (pass.ran.provisional) pass.ran.provisional->keep();
    test.answer = pass.interactor_result ? pass.interactor_result->report
                                         : executor().store().take_text(pass.ran.output);
    return with_programs().type().take_answer(problem_, test);
}

}  // namespace judge::prepare
