#include "judge/engine/toolchain/resident_plan.hpp"

#include <algorithm>

#include "judge/common/base/bundled.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/engine/toolchain/compiler.hpp"
#include "judge/engine/toolchain/shared_jvm.hpp"
#include "judge/engine/toolchain/toolchain.hpp"

namespace judge::toolchain {
namespace {

std::optional<ResidentPlan> plan_forks(const Program::Parts& parts) {
    if (!contains(parts.support, "sitecustomize.py", &exec::NamedBlob::name)) return std::nullopt;
    ResidentPlan plan{sandbox::ResidentKind::forks, parts.arguments, 0, {"JUDGE_FORKS=1"}, parts.support};
    plan.support.push_back(support_files({"judge_forks.py"})[0]);
    return plan;
}

bool can_share_jvm(const Program::Parts& parts) {
    std::vector<ClassFile> classes;
    for (const exec::NamedBlob& file : parts.files) {
        auto read = file.blob.size() < 1_MiB ? read_class_file(file.blob.read()) : std::nullopt;
        if (!read || read->name + ".class" != file.name) return false;
        classes.push_back(std::move(*read));
    }
    return obstacle_to_shared_jvm(classes, parts.java_drivers).empty();
}

std::optional<ResidentPlan> plan_shared_jvm(exec::Executor& executor, const Program::Parts& parts) {
    const auto option = std::ranges::find(parts.arguments, "-cp");
    const Strings rest(option, parts.arguments.end());
    if (rest.size() < 3 || rest[1] != "../program" || rest[2].starts_with('-') || !can_share_jvm(parts))
        return std::nullopt;

    const auto sources = support_files({"JudgeResident.java"});
    const Strings command{parts.tool.path,
                          "-J-XX:-UsePerfData",
                          "-J-XX:+UseSerialGC",
                          "-J-XX:TieredStopAtLevel=1",
                          "-proc:none",
                          "-d",
                          ".",
                          "../source/JudgeResident.java"};
    Compiled driver = compile(executor, {parts.language, parts.tool, command, sources, {}},
                              key_of("resident JVM", parts.tool.identity, parts.language.environment));
    if (!driver.succeeded) return std::nullopt;

    ResidentPlan plan{.kind = sandbox::ResidentKind::in_place,
                      .arguments = {parts.arguments.begin(), option},
                      .test_arguments = rest.size() - 3,
                      .support = std::move(driver.products)};
    // The optimising compiler would not repay its work in tests this short.
    plan.arguments.insert(plan.arguments.end(), {"-XX:TieredStopAtLevel=1", "-cp", "../support",
                                                 "judge.driver.JudgeResident", "../program/"});
    plan.arguments.insert(plan.arguments.end(), rest.begin() + 2, rest.end());
    return plan;
}

}  // namespace

bool ResidentPlan::takes(Bytes input_size) const {
    return kind == sandbox::ResidentKind::forks || input_size <= sandbox::max_in_place_stream;
}

Duration ResidentPlan::time_to_allow(const sandbox::Limits& limits) const {
    if (kind == sandbox::ResidentKind::forks) return limits.cpu;
    // A fresh JVM has yet to compile the library, so it may take several times as long.
    return std::clamp<Duration>((limits.cpu - 300ms) / 5, 1ms, 500ms);
}

bool ResidentPlan::stands(const sandbox::RunResult& run, const sandbox::Limits& limits) const {
    if (run.has_runtime_failed) return false;
    if (kind == sandbox::ResidentKind::forks) {
        // A child has touched fewer pages than a fresh process, and is charged a slightly longer start. One
        // that had to be stopped for time is far past its limit.
        const bool is_close_in_time =
            run.exceeded != sandbox::ExceededLimit::cpu && 4 * (run.cpu + 50ms) > 3 * limits.cpu;
        return !is_close_in_time && run.memory + 16_MiB < limits.memory;
    }
    return run.succeeded() && run.cpu <= time_to_allow(limits) &&
           run.memory <= std::min(Bytes{limits.memory.count / 2}, 128_MiB);
}

std::optional<ResidentPlan> plan_resident(exec::Executor& executor, const Program::Parts& parts) {
    return parts.language.has_java_layout ? plan_shared_jvm(executor, parts) : plan_forks(parts);
}

Strings java_drivers_in(const Strings& compile_command, const Layout& layout) {
    Strings classes;
    if (contains(compile_command, "../support/JudgeDriver.java"))
        classes.emplace_back("judge/driver/JudgeDriver");
    for (const char* driver :
         {"engine/toolchain/languages/JudgeDriver.java", "engine/harness/drivers/JudgeCalls.java",
          "engine/harness/drivers/JudgeRecords.java"}) {
        const auto is_it = [&](const SourceFile& file) {
            return file.bytes == bundled_text(driver) && contains(compile_command, "../source/" + file.name);
        };
        if (std::ranges::any_of(layout.files, is_it))
            classes.push_back("judge/driver/" + os::stem_of(driver));
    }
    return classes;
}

}  // namespace judge::toolchain
