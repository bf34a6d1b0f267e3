#include "judge/apps/cli/flags.hpp"

#include "judge/common/base/printable.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/course/report/terminal.hpp"
#include "judge/engine/task_types/registry.hpp"

namespace judge::cli {

void reject_flag(const std::string& flag, const std::string& value, const std::string& remedy) {
    throw UserError({}, flag + " cannot be " + in_quotes(value), remedy);
}

Duration duration_flag(const std::string& flag, const std::string& value) {
    const auto duration = parse_duration(value);
    if (!duration || *duration < 1ms)
        reject_flag(flag, value, "write a time with its unit, like 1.5s or 500ms");
    return *duration;
}

void RunningFlags::declare_scheduling(Arguments& arguments) {
    arguments.option("--jobs N", jobs, "Run at most N programs at once (default: one per core)");
    arguments.flag("--fresh-processes", fresh_processes, "Start Python or Java anew for every test; slower");
}

void RunningFlags::declare(Arguments& arguments) {
    arguments.flag("--json", json, "Print one JSON object and nothing else");
    declare_scheduling(arguments);
    arguments.option("--seed TEXT", seed, "Make the hidden tests from this seed");
    arguments.flag("--no-cache", no_cache, "Generate and run everything again; compiles are kept");

    arguments.flag("--no-sandbox", no_sandbox, "Run with limits but no isolation; only for code you trust");
}

exec::Settings RunningFlags::settings(Strings secrets, const Strings& more) const {
    secrets.insert(secrets.end(), more.begin(), more.end());
    const auto count = jobs ? parse_integer(*jobs) : 0;
    if (jobs && count < 1) reject_flag("--jobs", *jobs, "write a whole number from 1 up");
    exec::Settings settings{.cache_folder = store::default_cache_folder(),
                            .cache_limit = store::default_cache_limit(),
                            .jobs = static_cast<std::size_t>(*count),
                            .reuses_results = !no_cache,
                            .keeps_runtimes = !fresh_processes,
                            .sandbox = {.hidden = secrets, .unconfined = no_sandbox}};
    // An exported judge is started through its own loader, which /proc/self/exe then names.
    if (const std::string own = os::environment_value("JUDGE_PROGRAM"); !own.empty())
        settings.sandbox.spawner = own;
    Strings& hidden = settings.sandbox.hidden;
    for (const std::string& path : secrets) {
        if (!os::is_folder(path)) hidden.push_back(os::parent_of(os::real_path(path)));
    }
    if (const std::string home = os::environment_value("HOME"); home.size() > 1) hidden.push_back(home);
    return settings;
}

Problem RunningFlags::load_problem(const std::string& name) const {
    Problem problem = task_types::load_problem(name);
    report::Terminal(stderr).diagnostics(problem.warnings);
    problem.seed = seed.value_or(problem.seed);
    return problem;
}

void JudgingFlags::declare(Arguments& arguments) {
    arguments.option("--time-limit TIME", time_limit,
                     "CPU time for each test, like 1.5s or auto, before a language's extra");
    arguments.option("--max-timeouts N", max_timeouts,
                     "Skip a submission's other tests once N have run out of time");
    arguments.option("--memory-limit SIZE", memory_limit,
                     "Memory for each test, like 256MiB, before a language's extra");
    arguments.option("--compare HOW", compare, "One of " + join(comparison_names(), ", "));
    arguments.option("--language NAME", language, "The submission's language, when its name does not tell");
}

Problem JudgingFlags::applied_to(Problem problem) const {
    if (time_limit == "auto") {
        if (!problem.reference)
            reject_flag("--time-limit", "auto", "this problem has no reference; state a time");
        problem.time_rule = automatic_time;
    } else if (time_limit) {
        problem.time_rule.reset();
        problem.limits.time = duration_flag("--time-limit", *time_limit);
    }
    if (max_timeouts) {
        const auto count = parse_integer(*max_timeouts);
        if (count < 1 || count > 1'000'000)
            reject_flag("--max-timeouts", *max_timeouts, "write a whole number from 1 up");
        problem.limits.max_timeouts = static_cast<int>(*count);
    }
    if (memory_limit) {
        const auto memory = parse_bytes(*memory_limit);
        if (!memory || *memory < 1_MiB)
            reject_flag("--memory-limit", *memory_limit,
                        "write a size of at least 1MiB with its unit, like 256MiB");
        problem.limits.memory = *memory;
    }
    if (compare) {
        const auto comparison = parse_comparison(*compare);
        if (!comparison) reject_flag("--compare", *compare, suggest(*compare, comparison_names()));
        if (problem.interactor || problem.max_passes > 1)
            throw UserError({problem.path}, "this problem has no one output to compare",
                            "leave out --compare");
        problem.comparison = task_types::type_of(problem).comparison(problem, comparison);
        problem.checkers.clear();
        for (TestSpec& test : problem.tests) test.settings.comparison.reset();
    }
    return problem;
}

std::string JudgingFlags::forced_language(const Languages& languages) const {
    return language ? require_language(languages, *language, {}).name : "";
}

}  // namespace judge::cli
