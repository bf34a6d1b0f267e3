#include "judge/engine/task_types/suite/suite_program.hpp"

#include "judge/common/base/printable.hpp"
#include "judge/engine/harness/names.hpp"

namespace judge::task_types {
namespace {

harness::Assembly assemble_suite(const SuiteJob& job, toolchain::Program::Call& call) {
    find_framework(job.toolchain, job.language, *job.suite.framework);
    return job.language.has_java_layout ? assemble_java_suite(job, call) : assemble_cpp_suite(job);
}

}  // namespace

SuiteProgram build_suite(const SuiteJob& job) {
    SuiteProgram program;
    if (job.language.is_interpreted) {
        program = build_python_suite(job);
    } else if (harness::Assembly assembly = assemble_suite(job, program.call);
               !assembly.layout.defect.empty()) {
        program.built.build.messages = assembly.layout.defect;
    } else {
        program.built = harness::build_what_compiles(job.toolchain, std::move(assembly));
        program.settings = job.suite.runs_skipped ? "1" : "0";
        if (!program.built.errors.empty() && !job.suite.is_confirmed)
            check_suite_compiles(job, job.lists ? std::vector<harness::TestError>() : program.built.errors);
    }
    for (const toolchain::SourceFile& file : job.suite.data)
        program.call.given.push_back({file.name, job.toolchain.executor().store().take(file.bytes)});
    for (const toolchain::SourceFile& file : job.submission)
        harness::add_names(program.own_names, harness::names_mentioned(file.bytes, job.language));
    return program;
}

void check_suite_compiles(const SuiteJob& job, const std::vector<harness::TestError>& seen) {
    if (const auto newer = std::ranges::find_if(seen, needs_newer_assertj);
        newer != seen.end() && job.suite.mentions(R"(org\.assertj\.)"))
        throw UserError(job.suite.location_of(newer->file, newer->line),
                        "the installed AssertJ has no such method: " + newer->text, "use another assertion");
    toolchain::Program::Call unused;
    if (const auto fault = harness::fault_of_tests(
            job.toolchain,
            assemble_suite({job.toolchain, job.suite, job.language, {}, job.included, true}, unused), seen))
        throw UserError(job.suite.location_of(fault->file, fault->line),
                        "this suite does not compile, whatever is handed in: " + fault->text,
                        "fix it, or install the library that it needs");
}

void ask_about(const Dependency& dependency, const Suite& suite) {
    const std::string name = in_quotes(dependency.name);
    throw UserError(dependency.location.file.empty() ? suite.location_of("", 0) : dependency.location,
                    dependency.has_copy ? "cannot tell whether students hand in " + name +
                                              ", or are given the one beside the suite"
                                        : name + " is neither installed nor handed in",
                    std::string(dependency.has_copy ? "" : "install it, or ") +
                        "write a problem file that lists what students hand in under 'submit'" +
                        (dependency.has_copy ? ", and what they are given under 'include'" : ""));
}

}  // namespace judge::task_types
