#include "judge/engine/doctor/doctor.hpp"

#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/engine/evaluate/test_run.hpp"
#include "judge/engine/task_types/registry.hpp"
#include "judge/engine/task_types/suite/frameworks.hpp"
#include "judge/engine/toolchain/toolchain.hpp"

namespace judge::doctor {
namespace {

using sandbox::FileIsolation;

LanguageCheck check_language(toolchain::Toolchain& toolchain, const Language& language) {
    LanguageCheck check{language.name, language.title};
    try {
        const toolchain::Tool& tool = toolchain.tool_for(language);
        check.version = tool.version;
        check.path = tool.path;
        if (!language.hello.empty()) {
            const toolchain::Build build =
                toolchain.build({&language, {{"hello" + language.extensions.front(), language.hello}}});
            if (!build.program)
                throw HostError("a trial program does not compile: " + excerpt(build.messages.english(), 3));
            const evaluate::PreparedProblem standard{.programs = {&task_types::type_of({})}};
            const Outcome outcome = evaluate::run_test_uncached(*build.program, standard,
                                                                {store::Blob(), store::Blob("hello\n")});
            if (outcome.verdict != Verdict::AC) throw HostError("a trial program fails: " + outcome.message);
        }
        check.is_available = true;
    } catch (const HostError& error) {
        check.message = error.what();
    }
    return check;
}

LanguageCheck check_framework(toolchain::Toolchain& toolchain, const task_types::Framework& framework) {
    LanguageCheck check{std::string(framework.name), std::string(framework.title)};
    try {
        const Language& language =
            *std::ranges::find(toolchain.languages(), framework.syntax, harness::syntax_of);
        const task_types::FoundFramework found = task_types::find_framework(toolchain, language, framework);
        return {check.name, check.title, true, found.version, found.path};
    } catch (const HostError& error) {
        check.message = error.what();
    }
    return check;
}

Strings advice_for(const sandbox::Protection& protection) {
    Strings advice;
    if (protection.file_isolation == FileIsolation::nothing)
        return {"Nothing is isolated. Leave out --no-sandbox."};
    if (protection.file_isolation != FileIsolation::namespaces)
        advice.push_back("For full isolation, " + sandbox::namespace_remedy() + ". (" +
                         join(protection.refusals, "; ") + ")");
    if (protection.file_isolation == FileIsolation::user_id)
        advice.emplace_back(
            "Without Landlock, file permissions are all that hide a file. Keep problems and submissions in "
            "folders closed to other users; the judge refuses those that are not.");
    if (!protection.cgroup_counts_cpu)
        advice.emplace_back(
            "Limits hold by sampling. For exact CPU time of programs with child processes, start the judge "
            "in a delegated cgroup: systemd-run --user --scope -p Delegate=yes judge ...");
    return advice;
}

}  // namespace

bool DoctorReport::is_sound() const {
    const auto is_broken = [](const Guarantee& one) { return one.is_expected && !one.holds; };
    return refusal.empty() && std::ranges::none_of(guarantees, is_broken);
}

DoctorReport run_checks(const exec::Settings& settings, const Languages& languages) {
    DoctorReport report{.cache_folder = settings.cache_folder};
    std::optional<exec::Executor> executor;
    try {
        executor.emplace(settings);
        report.advice = advice_for(executor->protection());
    } catch (const sandbox::IsolationUnavailable& unavailable) {
        // Only our own probes run here, so they can show what --no-sandbox would give.
        report.refusal = unavailable.what();
        exec::Settings unconfined = settings;
        unconfined.sandbox.unconfined = true;
        executor.emplace(unconfined);
    }
    report.protection = executor->protection();
    report.jobs = executor->jobs();
    report.guarantees = probe_guarantees(*executor);
    toolchain::Toolchain toolchain(*executor, languages);
    report.languages.resize(languages.size());
    executor->for_each(languages.size(), [&](std::size_t index) {
        report.languages[index] = check_language(toolchain, languages[index]);
    });
    for (const task_types::Framework& framework : task_types::frameworks())
        report.frameworks.push_back(check_framework(toolchain, framework));
    return report;
}

}  // namespace judge::doctor
