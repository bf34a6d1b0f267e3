#include "judge/prepare/workbench.hpp"

#include <algorithm>
#include <csignal>

#include "judge/base/printable.hpp"
#include "judge/evaluate/decide.hpp"
#include "judge/evaluate/trial.hpp"
#include "judge/input/parse.hpp"

namespace judge::prepare {
namespace {

constexpr sandbox::Limits tool_limits{
    .cpu = 10s, .wall = 12s, .memory = 2_GiB, .output = 2_GiB, .processes = 16};
constexpr int icpc_valid = 42;

AuthorFault failure_of(const AuthorProgram& program, std::string_view role, const Outcome& outcome,
                       const sandbox::Facts& facts) {
    const std::string verb = outcome.verdict == Verdict::TLE  ? "did not finish"
                             : outcome.verdict == Verdict::RE ? "crashed"
                                                              : "went past a limit";
    const std::string said = excerpt(trim(facts.errors), 12);
    return {"the " + std::string(role) + " " + program.name,
            verb + ": " + outcome.message + (said.empty() ? "" : "\n" + said), "mend it, or its arguments",
            program.location};
}

}  // namespace

toolchain::Sources Workbench::sources_of(const AuthorProgram& program) const {
    const Languages& languages = toolchain_.languages();
    const Language* forced =
        program.language.empty() ? nullptr : &require_language(languages, program.language, program.location);
    return toolchain::read_author_program(program.path, languages, forced);
}

const toolchain::Program& Workbench::built(const AuthorProgram& program) {
    const bool is_reference = problem_.reference && &program == &*problem_.reference;
    return *programs_.get({program.path, is_reference}, [&] {
        const toolchain::Build build = toolchain_.build(
            sources_of(program),
            {.function = is_reference ? problem_.function : std::nullopt, .has_kit = !is_reference});
        if (!build.program)
            throw Mistake(program.location,
                          program.name + " does not compile\n" + excerpt(build.messages, 20), "mend it");
        return build.program;
    });
}

void Workbench::build_all() {
    const std::vector<AuthorProgram> generators = problem_.generators();
    std::vector<const AuthorProgram*> programs;
    programs.reserve(generators.size() + problem_.validators.size() + 1);
    for (const AuthorProgram& program : generators) programs.push_back(&program);
    for (const AuthorProgram& program : problem_.validators) programs.push_back(&program);
    if (problem_.reference) programs.push_back(&*problem_.reference);
    std::vector<Diagnostics> found(programs.size());
    executor().for_each(programs.size(), [&](std::size_t index) {
        try {
            built(*programs[index]);
        } catch (const Mistake& mistake) {
            found[index] = mistake.diagnostics();
        }
    });
    Diagnostics all;
    for (const Diagnostics& some : found) all.insert(all.end(), some.begin(), some.end());
    if (!all.empty()) throw Mistake(std::move(all));
}

Digest Workbench::key_of(const AuthorProgram& program) {
    return judge::key_of(built(program).key(), program.arguments);
}

Digest Workbench::rules_key(const InputSyntax* syntax) {
    std::vector<Digest> validators;
    for (const AuthorProgram& validator : problem_.validators) validators.push_back(key_of(validator));
    return judge::key_of(syntax != nullptr ? syntax->fingerprint : "", validators);
}

store::Blob Workbench::output_of(const AuthorProgram& program, std::string_view role,
                                 toolchain::Program::Call call) {
    const toolchain::Program& runnable = built(program);
    call.likely_memory = 512_MiB;
    const toolchain::Program::Ran ran = runnable.run(call);
    if (const auto failure = evaluate::decide(ran.facts, call.limits, runnable.language()))
        throw failure_of(program, role, *failure, ran.facts);
    return executor().store().take_text(ran.output);
}

store::Blob Workbench::generate(const AuthorProgram& generator, std::uint64_t seed, const store::Blob& input,
                                const Strings& environment) {
    // 31 bits fit the plain integer of every language.
    const std::string short_seed = std::to_string(seed >> 33);
    toolchain::Program::Call call{tool_limits, input, generator.arguments, environment};
    const bool places_seed = std::ranges::any_of(
        call.arguments, [](const std::string& argument) { return contains(argument, "{seed}"); });
    for (std::string& argument : call.arguments) argument = replace_all(argument, "{seed}", short_seed);
    if (!places_seed) call.arguments.push_back(short_seed);
    call.limits.cpu *= built(generator).language().time_factor;
    call.limits.wall = std::max(call.limits.wall, call.limits.cpu + 2s);
    return output_of(generator, "generator", std::move(call));
}

store::Blob Workbench::validate(const InputSyntax* syntax, const store::Blob& input) {
    store::Blob tidy = input;
    try {
        const auto parsed =
            syntax != nullptr ? std::optional(input::parse(*syntax, input.read())) : std::nullopt;
        if (parsed && (parsed->was_untidy || syntax->is_json))
            tidy = executor().store().take(input::render(*syntax, parsed->document));
    } catch (const input::Invalid& invalid) {
        throw AuthorFault{"", std::string("breaks the input's description: ") + invalid.what(),
                          "mend the input, or the description"};
    }
    for (const AuthorProgram& validator : problem_.validators) {
        const toolchain::Program& runnable = built(validator);
        const auto ran = runnable.run({.limits = tool_limits,
                                       .input = tidy,
                                       .arguments = validator.arguments,
                                       .likely_memory = 512_MiB});
        const auto failure = evaluate::decide(ran.facts, tool_limits, runnable.language());
        if (!failure || (failure->verdict == Verdict::RE && ran.facts.exit_code == icpc_valid)) continue;
        // A failed assertion is a common way to reject.
        if (failure->verdict != Verdict::RE || (ran.facts.signal != 0 && ran.facts.signal != SIGABRT)) {
            throw failure_of(validator, "validator", *failure, ran.facts);
        }
        const std::string said = excerpt(trim(ran.facts.errors + ran.output.read_at({}, 1_KiB)), 12);
        throw AuthorFault{"",
                          "is rejected by the validator " + validator.name + ": " +
                              (said.empty() ? failure->message : said),
                          "mend the input, or the validator"};
    }
    return tidy;
}

store::Blob Workbench::solve(const store::Blob& input) {
    // Generous, so that answers do not depend on the host's speed. `verify` holds the reference to the real
    // limits.
    sandbox::Limits limits = evaluate::limits_for(problem_.limits, built(*problem_.reference).language());
    limits.cpu = std::max<Duration>(3 * limits.cpu, 10s);
    limits.wall = limits.cpu + 2s;
    limits.memory = std::max(limits.memory * 2, tool_limits.memory);
    limits.output = tool_limits.output;
    return output_of(*problem_.reference, "reference", {limits, input});
}

}  // namespace judge::prepare
