#include <algorithm>
#include <atomic>
#include <thread>

#include "judge/common/base/regex.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/engine/checks/memcheck_report.hpp"
#include "judge/engine/checks/registry.hpp"
#include "judge/engine/evaluate/task_type.hpp"
#include "judge/engine/evaluate/test_run.hpp"
#include "judge/engine/toolchain/imports.hpp"
#include "judge/engine/toolchain/project.hpp"

namespace judge::checks {
namespace {

using toolchain::SourceFile;

/// Of the tests' own CPU time. Valgrind takes some 30 times as long.
constexpr Duration budget = 3s;
/// The lines that a program is faulted for are its own choice, and so could spell out a hidden test.
constexpr std::size_t max_memory_findings = 5;
constexpr std::string_view report_name = ".judge-memcheck.xml";

/// Links the pointer into a list that a global holds. The drivers use it for arguments and returned values.
constexpr const char* keep_macro =
    "-DJUDGE_KEEP(p)=__extension__({ static void* judge_all; void** judge_cell = "
    "(void**)__builtin_malloc(16); "
    "judge_cell[0] = (void*)(p); judge_cell[1] = judge_all; judge_all = judge_cell; (void)0; })";

/// The quickest tests that ran to an end, in the problem's order.
std::vector<std::size_t> tests_to_rerun(const evaluate::PreparedProblem& prepared, const Result& tested) {
    // A test that is code stops at a failed assertion, before it frees what it has made.
    const bool takes_wrong = !prepared.type().capabilities().tests_are_code;
    std::vector<std::size_t> chosen;
    for (std::size_t index = 0; index < tested.tests.size(); ++index) {
        const TestResult& test = tested.tests[index];
        if (!test.is_skipped && (test.verdict == Verdict::AC || test.verdict == Verdict::RE ||
                                 (test.verdict == Verdict::WA && takes_wrong)))
            chosen.push_back(index);
    }
    std::ranges::stable_sort(chosen, {}, [&](std::size_t index) { return tested.tests[index].time; });
    Duration total{};
    bool has_passed = false;
    std::erase_if(chosen, [&](std::size_t index) {
        const TestResult& test = tested.tests[index];
        const bool is_first_pass = test.verdict == Verdict::AC && !std::exchange(has_passed, true);
        return (total += test.time) > budget && !is_first_pass;
    });
    std::ranges::sort(chosen);
    return chosen;
}

/// Built to be debugged, and run under Valgrind.
Language under_valgrind(Language language, const CheckTool& definition, const toolchain::Tool& valgrind) {
    static const Regex in_the_way(R"(\A-(?:static(?:-pie)?|s|fsanitize=.*|flto.*|Werror.*)\z)");
    std::erase_if(language.flags, [](const std::string& flag) { return in_the_way.find(flag).has_value(); });
    // Each thread's stack is as large as this limit, and Valgrind takes a quarter of that in real memory.
    Strings prefix{"/bin/sh", "-c", R"(ulimit -Ss 32768; exec "$@")", "sh"};
    for (const std::string& word : definition.run) {
        if (word == "{flags}") std::ranges::copy(definition.flags, std::back_inserter(prefix));
        if (word != "{flags}")
            prefix.push_back(
                replace_all(replace_all(word, "{tool}", valgrind.path), "{report}", report_name));
    }
    for (CommandTemplates* commands : {&language.program, &language.function}) {
        // The optimiser removes an allocation that nothing uses.
        if (!commands->compile.empty())
            commands->compile.insert(commands->compile.end(), {"-g", "-O0", keep_macro});
        if (!commands->run.empty()) commands->run.insert(commands->run.begin(), prefix.begin(), prefix.end());
    }
    language.warm_start.make.clear();
    language.tool.files.insert(language.tool.files.end(), valgrind.reads.begin(), valgrind.reads.end());
    return language;
}

/// One submission, on its tests again, under Valgrind.
class MemcheckRuns {
public:
    MemcheckRuns(const evaluate::PreparedProblem& prepared, const toolchain::Sources& sources,
                 const Result& tested, std::vector<std::size_t> chosen)
        : slowed_(prepared), sources_(sources), tested_(tested), chosen_(std::move(chosen)) {
        Duration slowest{};
        for (const std::size_t index : chosen_) slowest = std::max(slowest, tested.tests[index].time);
        ProblemLimits& limits = slowed_.problem.limits;
        limits.time = std::min<Duration>(20s + 200 * slowest, 300s);
        limits.memory = limits.memory * 3 + 512_MiB;
        slowed_.problem.source_rules.clear();
        for (std::size_t index = 0; index < tested.tests.size(); ++index)
            slowed_.problem.tests[index].is_disabled = !std::ranges::binary_search(chosen_, index);
        for (const auto& [language, files] : prepared.programs.included) {
            for (const SourceFile& file : files) teachers_files_.push_back(os::name_of(file.name));
        }
        for (const std::string& path : prepared.problem.type_paths)
            teachers_files_.push_back(os::name_of(path));
    }

    evaluate::CheckReport run(toolchain::Toolchain& toolchain, const CheckTool& definition,
                              const toolchain::Tool& valgrind) {
        auto languages = std::make_shared<Languages>(*slowed_.problem.languages);
        const auto observer = std::make_shared<RunObserver>(
            RunObserver{std::string(report_name), [this](const std::string& xml) { take(xml); }});
        for (Language& language : *languages) {
            if (language.name != sources_.language->name &&
                !contains(language.also_compiles, sources_.language->extensions.front()))
                continue;
            language = under_valgrind(language, definition, valgrind);
            language.observer = observer;
        }
        slowed_.problem.languages = languages;
        sources_.language = find_language(*languages, sources_.language->name);
        Result built;
        const evaluate::TaskType::TestRunner run_test =
            slowed_.type().start(toolchain, slowed_, sources_, built);
        if (!run_test && built.message.has(toolchain::not_instrumented().id))
            return {{{.message = built.message}}};
        if (!run_test)
            throw HostError("it does not compile for Valgrind: " + built.message.english().substr(0, 600));

        std::vector<Run> runs(chosen_.size());
        std::atomic<std::size_t> first_faulty = SIZE_MAX;
        const auto run_one = [&](std::size_t at) {
            if (at > first_faulty) return;
            runs[at] = observed([&] { return run_test(chosen_[at]); });
            for (std::size_t known = first_faulty; !runs[at].findings.empty() && at < known;)
                first_faulty.compare_exchange_weak(known, at);
        };
        // A suite runs all its tests in one process, as soon as any is asked for.
        if (slowed_.type().capabilities().brings_own_tests) {
            for (std::size_t at = 0; at < runs.size(); ++at) run_one(at);
        } else {
            toolchain.executor().for_each(runs.size(), run_one);
        }
        return first_faulty < runs.size() ? report_fault(chosen_[first_faulty], runs[first_faulty])
                                          : report_clean(runs);
    }

private:
    struct Run {
        Outcome outcome;
        std::vector<Finding> findings;
        bool is_cut_short = false;
    };

    Run observed(const std::function<Outcome()>& test) {
        Run run;
        const auto thread = std::this_thread::get_id();
        std::unique_lock lock(mutex_);
        running_[thread] = &run;
        lock.unlock();
        run.outcome = test();
        lock.lock();
        running_.erase(thread);
        return run;
    }

    void take(const std::string& xml) {
        const MemcheckReport report = read_memcheck_report(
            xml,
            [this](const std::string& folder, const std::string& file) { return own_name_of(folder, file); });
        const std::lock_guard lock(mutex_);
        Run& run = *running_.at(std::this_thread::get_id());
        run.is_cut_short |= !report.is_complete;
        for (const Finding& finding : report.findings) {
            if (!contains(run.findings, finding)) run.findings.push_back(finding);
        }
    }

    std::string own_name_of(const std::string& folder, const std::string& file) const {
        static const Regex in_build(R"(/(?:source|scratch)(?:/|\z))");
        const std::string path =
            toolchain::path_from("", folder.substr(std::min<std::size_t>(1, folder.size())) + "/" + file);
        if (file.empty() || !in_build.find("/" + path) || contains(path, "/.") ||
            contains(teachers_files_, os::name_of(file)))
            return "";
        std::string best;
        for (const SourceFile& own : sources_.files) {
            const bool is_better =
                best.empty() || (path.ends_with("/" + own.name) && own.name.size() > best.size());
            if (lower_case(os::name_of(own.name)) == lower_case(os::name_of(file)) && is_better)
                best = own.name;
        }
        // A lone file is compiled under another name.
        return best.empty() && sources_.files.size() == 1 ? sources_.files[0].name : best;
    }

    evaluate::CheckReport report_fault(std::size_t index, const Run& run) const {
        evaluate::CheckReport report{run.findings};
        // A crash leaves unfreed whatever was in use.
        const auto is_leak = [](const Finding& one) { return contains(one.message.id, "never freed"); };
        if (run.outcome.verdict == Verdict::RE && !std::ranges::all_of(report.findings, is_leak))
            std::erase_if(report.findings, is_leak);
        report.findings.resize(std::min(report.findings.size(), max_memory_findings));
        if (tested_.tests[index].is_visible && !slowed_.type().capabilities().brings_own_tests)
            report.remark = tr("seen on the test {1}", tested_.tests[index].label());
        return report;
    }

    evaluate::CheckReport report_clean(const std::vector<Run>& runs) const {
        std::size_t clean = 0;
        std::string obstacle;
        for (std::size_t at = 0; at < runs.size(); ++at) {
            const Outcome& outcome = runs[at].outcome;
            if (outcome.verdict == Verdict::JE) throw HostError(outcome.message);
            if (tested_.tests[chosen_[at]].verdict != Verdict::AC) continue;
            if (outcome.verdict == Verdict::AC && !runs[at].is_cut_short) {
                ++clean;
            } else if (outcome.verdict == Verdict::AC || outcome.verdict == Verdict::WA) {
                throw HostError("the test " + tested_.tests[chosen_[at]].label() +
                                " passes, but under Valgrind " +
                                (outcome.verdict == Verdict::AC ? "it leaves no whole report"
                                                                : "it does not: " + outcome.message));
            } else {
                // Past a limit. Unoptimised, a deep tail recursion overflows the stack too.
                obstacle = outcome.message;
            }
        }
        if (clean == 0) throw HostError("no test could be finished under Valgrind: " + obstacle);
        const auto passed = static_cast<std::size_t>(std::ranges::count_if(
            tested_.tests, [](const TestResult& test) { return !test.is_skipped && !test.has_failed(); }));
        return {.remark = clean < passed
                              ? tr("{1} of the {2} tests that pass could be checked", clean, passed)
                              : UserMessage()};
    }

    evaluate::PreparedProblem slowed_;
    toolchain::Sources sources_;
    const Result& tested_;
    const std::vector<std::size_t> chosen_;
    Strings teachers_files_;
    std::mutex mutex_;
    std::map<std::thread::id, Run*> running_;
};

class Leaks final : public evaluate::Check {
public:
    explicit Leaks(CheckSpec spec) : spec_(std::move(spec)) {}

    evaluate::CheckReport run(toolchain::Toolchain& toolchain, const evaluate::PreparedProblem& prepared,
                              const toolchain::Sources& sources, const Result& tested) const override {
        exec::Executor& executor = toolchain.executor();
        const CheckTool& definition = spec_.tools.at(sources.language->name);
        const toolchain::Tool& valgrind =
            find_check_tool(toolchain, spec_.kind, definition, *sources.language);
        const std::vector<std::size_t> chosen = tests_to_rerun(prepared, tested);
        Digest key =
            key_of("memcheck", executor.timing_identity(), definition, valgrind.identity, sources.files,
                   toolchain.tool_for(*sources.language).identity, tested.provenance.compile_command,
                   tested.provenance.tests_digest, evaluate::rules_digest(prepared), chosen);
        for (const auto& [language, files] : prepared.programs.included) key = key_of(key, language, files);
        for (std::size_t index = 0; index < prepared.data.size(); ++index)
            key = key_of(key, prepared.data[index].settings, prepared.data[index].files,
                         tested.tests[index].verdict, tested.tests[index].is_visible,
                         tested.tests[index].label());
        if (auto known =
                executor.reuses_results() ? executor.load_record<evaluate::CheckReport>(key) : std::nullopt)
            return std::move(*known);
        evaluate::CheckReport report =
            MemcheckRuns(prepared, sources, tested, chosen).run(toolchain, definition, valgrind);
        if (!report.findings.empty() || report.remark.empty()) executor.save_record(key, report);
        return report;
    }

private:
    CheckSpec spec_;
};

}  // namespace

std::shared_ptr<const evaluate::Check> leak_check(const CheckSpec& spec) {
    return std::make_shared<Leaks>(spec);
}

}  // namespace judge::checks
