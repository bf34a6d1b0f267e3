#include "judge/engine/prepare/author_tools.hpp"

#include <algorithm>
#include <csignal>

#include "judge/common/base/printable.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/folders.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/engine/checks/registry.hpp"
#include "judge/engine/evaluate/decide.hpp"
#include "judge/engine/evaluate/effects.hpp"
#include "judge/engine/evaluate/pass.hpp"
#include "judge/engine/evaluate/test_run.hpp"
#include "judge/engine/prepare/libraries.hpp"
#include "judge/engine/task_types/registry.hpp"
#include "judge/engine/toolchain/notebook.hpp"
#include "judge/engine/toolchain/scripted.hpp"
#include "judge/problem/input/parse.hpp"

namespace judge::prepare {
namespace {

constexpr sandbox::Limits tool_limits{
    .cpu = 10s, .wall = 12s, .memory = 2_GiB, .output = 2_GiB, .processes = 16};
constexpr int icpc_valid = 42;

std::vector<toolchain::SourceFile> files_at(const std::string& path, const Problem& problem) {
    std::vector<toolchain::SourceFile> files = toolchain::read_files(path);
    for (toolchain::SourceFile& file : files) file.bytes = problem.with_constants(file.bytes);
    return files;
}

void add_unless_named(std::vector<exec::NamedBlob>& files, exec::NamedBlob file) {
    if (std::ranges::find(files, file.name, &exec::NamedBlob::name) == files.end())
        files.push_back(std::move(file));
}

bool is_source(const Languages& languages, const std::string& name) {
    const std::string extension = os::extension_of(name);
    return std::ranges::any_of(languages, [&](const Language& language) {
        return contains(language.extensions, extension) || contains(language.also_compiles, extension) ||
               (!language.is_interpreted && contains(language.companions, extension));
    });
}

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

toolchain::Sources AuthorTools::read_program(const AuthorProgram& program, const Languages& languages) const {
    const Language* forced =
        program.language.empty() ? nullptr : &require_language(languages, program.language, program.location);
    if (program.text)
        return toolchain::identify({{program.name, *program.text}}, languages, forced, program.path);
    toolchain::Sources sources =
        toolchain::read_author_program(program.path, languages, forced, program.resources);
    for (toolchain::SourceFile& file : sources.files) file.bytes = problem_.with_constants(file.bytes);
    return sources;
}

/// A folder keeps its other files, which the program may include, or look for beside itself.
toolchain::Sources AuthorTools::read_tool(const AuthorProgram& program) const {
    toolchain::Sources sources = read_program(program, toolchain_.languages());
    if (sources.language == nullptr || !os::is_folder(program.path)) return sources;
    for (const exec::NamedBlob& file : data_files_at(program.path)) {
        const bool is_known =
            std::ranges::find(sources.files, file.name, &toolchain::SourceFile::name) != sources.files.end();
        if (!is_known && !is_source(toolchain_.languages(), file.name) &&
            !os::extension_of(file.name).empty())
            sources.files.push_back({file.name, file.blob.read()});
    }
    return sources;
}

std::vector<exec::NamedBlob> AuthorTools::data_files_at(const std::string& path) const {
    const bool is_folder = os::is_folder(path);
    std::vector<exec::NamedBlob> files;
    for (const std::string& name :
         is_folder ? os::user_files_below(path, toolchain::max_source_files, toolchain::is_clutter)
                   : Strings{os::name_of(path)}) {
        const std::string bytes = os::read_user_file(is_folder ? os::resolve(path, name) : path, 256_MiB);
        files.push_back({name, executor().store().take(problem_.with_constants(bytes))});
    }
    return files;
}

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

toolchain::Sources AuthorTools::sources_of(const AuthorProgram& solution) const {
    const Languages& languages = *problem_.languages;
    // It is handed in as a student's is: what lies beside it is the tests, or another solution.
    if (const evaluate::TaskType& type = task_types::type_of(problem_);
        !solution.text && type.loads_solution(problem_, solution.path)) {
        const toolchain::Sources sources = type.load(problem_, solution.path, solution.language);
        return toolchain::has_raw_cells(sources) ? toolchain::clean_cells(toolchain_, sources).sources
                                                 : sources;
    }
    const bool is_outputs = task_types::takes_outputs(problem_) && solution.language.empty() &&
                            toolchain::language_by_name(languages, solution.path) == nullptr;
    if (!is_outputs) return read_program(solution, languages);
    toolchain::Sources outputs = task_types::type_of(problem_).load(problem_, solution.path, "");
    return outputs.defect.empty() || !os::is_folder(solution.path) ? outputs
                                                                   : read_program(solution, languages);
}

const std::shared_ptr<const toolchain::Program>& AuthorTools::built(const AuthorProgram& program) {
    const bool is_reference = problem_.reference && &program == &*problem_.reference;
    return programs_.get({program.path, is_reference}, [&] {
        // The flags that a teacher sets for students are not for the author's tools.
        const toolchain::Build build =
            is_reference ? with_programs().type().build(toolchain_, with_programs(), sources_of(program))
            : toolchain::is_scripted(program.path)
                ? toolchain::build_scripted(toolchain_, files_at(program.path, problem_))
                : toolchain_.build(read_tool(program), {.has_kit = true});
        if (!build.program)
            throw UserError(program.location,
                            program.name + " does not compile\n" + excerpt(build.messages.english(), 20),
                            is_reference && problem_.languages.get() != &toolchain_.languages()
                                ? "fix it; any flags under 'languages' apply to the reference too"
                                : "fix it");
        return build.program;
    });
}

const evaluate::PreparedProblem& AuthorTools::with_programs() {
    return with_programs_.get(true, [&] {
        evaluate::JudgePrograms programs{&task_types::type_of(problem_)};
        for (const OutputValidator& checker : problem_.checkers)
            programs.checkers.push_back(built(checker.program));
        if (problem_.interactor) programs.interactor = built(problem_.interactor->program);
        if (problem_.grader) programs.grader = built(*problem_.grader);
        for (const CheckSpec& check : problem_.checks)
            programs.checks.push_back(
                checks::check_for(check, check.program ? built(*check.program) : nullptr));
        require_libraries(toolchain_, problem_);
        for (const IncludedFiles& included : problem_.included_files) {
            std::vector<exec::NamedBlob>& working_files = programs.working_files[included.language];
            for (const std::string& path : included.paths) {
                std::ranges::move(files_at(path, problem_),
                                  std::back_inserter(programs.included[included.language]));
                for (exec::NamedBlob& file : data_files_at(path)) {
                    if (included.shows_sources || !is_source(*problem_.languages, file.name))
                        add_unless_named(working_files, std::move(file));
                }
            }
        }
        return evaluate::PreparedProblem{.problem = problem_, .programs = std::move(programs)};
    });
}

void AuthorTools::build_all() {
    const std::vector<AuthorProgram> generators = problem_.generators();
    std::vector<const AuthorProgram*> programs;
    programs.reserve(generators.size());
    for (const AuthorProgram& program : generators) programs.push_back(&program);
    for (const InputValidator& validator : problem_.validators) {
        if (!problem_.trusts_tests) programs.push_back(&validator.program);
    }
    for (const OutputValidator& checker : problem_.checkers) programs.push_back(&checker.program);
    if (problem_.interactor) programs.push_back(&problem_.interactor->program);
    const auto lacks_answer = [](const TestSpec& test) {
        return std::holds_alternative<FromReference>(test.answer);
    };
    const evaluate::TaskType& type = task_types::type_of(problem_);
    const bool builds_reference = !type.capabilities().tests_are_code || type.makes_answers(problem_);
    if (problem_.reference && builds_reference &&
        (!problem_.trusts_tests || std::ranges::any_of(problem_.tests, lacks_answer)))
        programs.push_back(&*problem_.reference);

    std::vector<Diagnostics> found(programs.size());
    executor().for_each(programs.size(), [&](std::size_t index) {
        try {
            built(*programs[index]);
        } catch (const UserError& error) {
            found[index] = error.diagnostics();
        }
    });
    Diagnostics all;
    for (const Diagnostics& some : found) {
        // The reference fails with the words of a checker that does.
        if (!some.empty() && std::ranges::find(all, some[0].message, &Diagnostic::message) == all.end())
            all.insert(all.end(), some.begin(), some.end());
    }
    if (!all.empty()) throw UserError(std::move(all));
}

Digest AuthorTools::key_of(const AuthorProgram& program) {
    return judge::key_of(built(program)->key(), program.arguments);
}

const std::vector<exec::NamedBlob>& AuthorTools::files_of(const InputValidator& validator) {
    const std::string& path = validator.program.path;
    return validator_files_.get(
        path, [&] { return problem_.trusts_tests ? data_files_at(path) : std::vector<exec::NamedBlob>(); });
}

Digest AuthorTools::key_of(const InputValidator& validator) {
    return judge::key_of(key_of(validator.program), files_of(validator));
}

Digest AuthorTools::rules_key(const InputSyntax* syntax) {
    std::vector<Digest> validators;
    for (const InputValidator& validator : problem_.validators) validators.push_back(key_of(validator));
    return judge::key_of(syntax != nullptr ? syntax->fingerprint : "", validators);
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
