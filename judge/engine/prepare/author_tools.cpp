#include "judge/engine/prepare/author_tools.hpp"

#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/folders.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/engine/checks/registry.hpp"
#include "judge/engine/prepare/libraries.hpp"
#include "judge/engine/task_types/registry.hpp"
#include "judge/engine/toolchain/notebook.hpp"
#include "judge/engine/toolchain/scripted.hpp"
#include "judge/problem/model/input_syntax.hpp"

namespace judge::prepare {
namespace {

std::vector<toolchain::SourceFile> files_at(const std::string& path, const Problem& problem) {
    std::vector<toolchain::SourceFile> files = toolchain::read_files(path);
    for (toolchain::SourceFile& file : files) file.bytes = problem.with_constants(file.bytes);
    return files;
}

bool is_source(const Languages& languages, const std::string& name) {
    const std::string extension = os::extension_of(name);
    return std::ranges::any_of(languages, [&](const Language& language) {
        return contains(language.extensions, extension) || contains(language.also_compiles, extension) ||
               (!language.is_interpreted && contains(language.companions, extension));
    });
}

}  // namespace

void AuthorTools::add_unless_named(std::vector<exec::NamedBlob>& files, exec::NamedBlob file) {
    if (std::ranges::find(files, file.name, &exec::NamedBlob::name) == files.end())
        files.push_back(std::move(file));
}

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

}  // namespace judge::prepare
