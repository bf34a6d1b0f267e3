#include "judge/engine/doctor/doctor.hpp"

#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/engine/evaluate/trial.hpp"
#include "judge/engine/toolchain/toolchain.hpp"

namespace judge::doctor {
namespace {

using sandbox::Barrier;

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
                throw HostError("a trial program does not compile: " + excerpt(build.messages, 3));
            const Outcome outcome =
                evaluate::try_on(*build.program, {}, {store::Blob(), store::Blob("hello\n")});
            if (outcome.verdict != Verdict::AC) throw HostError("a trial program fails: " + outcome.message);
        }
        check.is_available = true;
    } catch (const HostError& error) {
        check.message = error.what();
    }
    return check;
}

Strings advice_for(const sandbox::Protection& protection) {
    Strings advice;
    if (protection.barrier == Barrier::nothing) return {"Nothing is isolated. Leave out --no-sandbox."};
    if (protection.barrier != Barrier::namespaces) {
        advice.push_back("For full isolation, " + sandbox::namespace_remedy() + ". (" +
                         join(protection.refusals, "; ") + ")");
    }
    if (protection.barrier == Barrier::user_id) {
        advice.emplace_back(
            "Without Landlock, file permissions are all that hide a file. Keep problems and submissions in "
            "folders "
            "closed to other users; the judge refuses those that are not.");
    }
    if (!protection.cgroup_counts_cpu) {
        advice.emplace_back(
            "Limits hold by sampling. For exact CPU time of programs with child processes, start the judge "
            "in a "
            "delegated cgroup: systemd-run --user --scope -p Delegate=yes judge ...");
    }
    return advice;
}

}  // namespace

bool Checkup::is_sound() const {
    return refusal.empty() && std::ranges::all_of(guarantees, [](const Guarantee& one) {
               return one.holds || !one.is_expected;
           });
}

Checkup examine(const exec::Settings& settings, const Languages& languages) {
    Checkup checkup{.cache_folder = settings.cache_folder};
    std::optional<exec::Executor> executor;
    try {
        executor.emplace(settings);
        checkup.advice = advice_for(executor->protection());
    } catch (const sandbox::IsolationUnavailable& unavailable) {
        // Only our own probes run here, so they can show what --no-sandbox would give.
        checkup.refusal = unavailable.what();
        exec::Settings unconfined = settings;
        unconfined.sandbox.unconfined = true;
        executor.emplace(unconfined);
    }
    checkup.protection = executor->protection();
    checkup.jobs = executor->jobs();
    checkup.guarantees = probe_guarantees(*executor);
    toolchain::Toolchain toolchain(*executor, languages);
    checkup.languages.resize(languages.size());
    executor->for_each(languages.size(), [&](std::size_t index) {
        checkup.languages[index] = check_language(toolchain, languages[index]);
    });
    return checkup;
}

}  // namespace judge::doctor
