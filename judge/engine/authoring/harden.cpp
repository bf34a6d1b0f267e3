#include "judge/engine/authoring/harden.hpp"

#include <algorithm>

#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/engine/authoring/disputes.hpp"
#include "judge/engine/authoring/mutants.hpp"
#include "judge/engine/evaluate/evaluate.hpp"
#include "judge/engine/prepare/prepare.hpp"
#include "judge/engine/task_types/registry.hpp"
#include "judge/problem/formats/problem_yaml.hpp"
#include "judge/problem/input/parse.hpp"
#include "judge/problem/model/points.hpp"

namespace judge::authoring {
namespace {

using Status = Target::Status;

constexpr std::size_t max_mutants = 200;

/// The last scored group whose bounds allow the input, if any: later groups are commonly the harder ones.
std::string group_for(const Problem& problem, const std::string& input) {
    for (const bool needs_points : {true, false}) {
        for (auto group = problem.groups.rbegin(); group != problem.groups.rend(); ++group) {
            const bool has_subgroups = std::ranges::any_of(problem.groups, [&](const Group& other) {
                return other.name.starts_with(group->name + "/");
            });
            if (has_subgroups || group->is_samples || (needs_points && group->points == 0.0)) continue;
            try {
                if (group->input) input::parse(*group->input, input);
                return group->name;
            } catch (const input::Invalid&) {
                continue;
            }
        }
    }
    return "";
}

/// Greedy set cover: again and again, the input that fails most of the targets that are left.
void choose_tests(prepare::AuthorTools& tools, toolchain::Toolchain& toolchain,
                  const evaluate::PreparedProblem& prepared, std::vector<Counterexample> found,
                  Hardening& hardening) {
    const Problem& problem = prepared.problem;
    std::erase_if(found, [&](const Counterexample& one) { return group_for(problem, one.input).empty(); });
    std::ranges::sort(found, {}, [](const Counterexample& one) {
        return std::pair(one.input.size(), std::string_view(one.input));
    });
    found.erase(std::unique(found.begin(), found.end(),
                            [](const auto& a, const auto& b) { return a.input == b.input; }),
                found.end());
    std::vector<std::vector<Target*>> caught_by(found.size());
    toolchain.executor().for_each(found.size(), [&](std::size_t index) {
        evaluate::TestData test = tools.blank_test(problem.tests.back().for_new_input());
        test.input = store::Blob(found[index].input);
        test.answer = store::Blob(found[index].expected);
        if (test.open.has_any()) test = tools.solve(test);
        for (Target& target : hardening.targets) {
            if (target.status != Status::survived) continue;
            const auto program = prepared.type().build(toolchain, prepared, target.sources).program;
            if (!program) continue;
            const Verdict verdict = run_on_new_input(*program, prepared, test).verdict;
            if (verdict != Verdict::AC && verdict != Verdict::JE) caught_by[index].push_back(&target);
        }
    });
    const std::vector<std::vector<Target*>> all_caught_by = caught_by;
    while (true) {
        const auto best = std::ranges::max_element(caught_by, {}, &std::vector<Target*>::size);
        if (best == caught_by.end() || best->empty()) return;
        const std::string& input = found[best - caught_by.begin()].input;
        NewTest& test = hardening.tests.emplace_back(new_test_for(problem, input));
        for (const Target* target : all_caught_by[best - caught_by.begin()])
            test.catches.push_back(target->name);
        for (Target* target : *best)
            std::tie(target->status, target->test) =
                std::pair(Status::newly_caught, test.group + "/" + test.name);
        for (auto& list : caught_by)
            std::erase_if(list, [](const Target* target) { return target->status != Status::survived; });
    }
}

}  // namespace

NewTest new_test_for(const Problem& problem, const std::string& input) {
    return {group_for(problem, input), "hardened-" + digest_of(input).hex().substr(0, 8), input};
}

std::string obstacle_to_hardening(const Problem& problem) {
    const std::string obstacle = obstacle_to_stress(problem);
    if (!obstacle.empty() && !problem.reference && !problem.input &&
        task_types::type_of(problem).runs_whole_program())
        return "this problem has no reference and no input description; 'judge new DIR --from TESTS' infers "
               "one";
    // Only a reference or an interactor can say which calls or replies are allowed.
    const bool can_vote =
        problem.input && !problem.input->is_calls && !problem.interactor && problem.max_passes == 1;
    return obstacle_to_stress(problem, can_vote);
}

std::vector<Target> own_targets(prepare::AuthorTools& tools) {
    std::vector<Target> targets;
    if (!tools.problem().reference) return targets;
    for (Mutant& mutant : mutants_of(tools.sources_of(*tools.problem().reference), max_mutants))
        targets.push_back({Target::Kind::mutant, std::move(mutant.name), std::move(mutant.sources)});
    for (const ListedSolution& listed : tools.problem().solutions) {
        if (!contains(listed.expected, Verdict::AC))
            targets.push_back({Target::Kind::listed, listed.program.name, tools.sources_of(listed.program)});
    }
    return targets;
}

Hardening harden(prepare::AuthorTools& tools, toolchain::Toolchain& toolchain,
                 const evaluate::PreparedProblem& prepared, std::vector<Target> targets,
                 const StressRequest& request, const OnProgress& on_progress) {
    Hardening hardening{std::move(targets)};
    std::vector<std::optional<Counterexample>> found(hardening.targets.size());
    std::atomic<std::size_t> done = 0;
    toolchain.executor().for_each(found.size(), [&](std::size_t index) {
        Target& target = hardening.targets[index];
        const Result result = evaluate::evaluate(toolchain, prepared, target.sources,
                                                 {.skips = evaluate::Skips::after_any_failure});
        if (result.verdict == Verdict::JE) throw HostError(result.message.english());
        target.status = result.is_perfect()         ? Status::survived
                        : result.is_compile_error() ? Status::does_not_compile
                                                    : Status::caught;
        if (result.deciding_test() != nullptr) target.test = result.deciding_test()->label();
        if (target.status == Status::survived && obstacle_to_stress(prepared.problem).empty()) {
            const toolchain::Build build = prepared.type().build(toolchain, prepared, target.sources);
            StressRequest own = request;
            own.sources = {target.sources};
            found[index] = stress(tools, prepared.problem, *build.program, own).found;
        }
        on_progress(++done, found.size());
    });
    if (!obstacle_to_stress(prepared.problem).empty() && obstacle_to_hardening(prepared.problem).empty())
        find_disputes(tools, prepared, request, on_progress, hardening);
    std::vector<Counterexample> inputs;
    for (auto& one : found) {
        if (one) inputs.push_back(std::move(*one));
    }
    choose_tests(tools, toolchain, prepared, std::move(inputs), hardening);
    return hardening;
}

std::string yaml_file_of(const Problem& problem) {
    if (problem.trusts_tests) return "";
    const Strings files =
        problem.whole_folder.empty() ? Strings{problem.path} : os::expand(problem.whole_folder, "*.y*ml");
    const auto usual = std::ranges::find(files, "problem", os::stem_of);
    const std::string file = files.empty() ? "" : usual != files.end() ? *usual : files[0];
    return os::extension_of(file).starts_with(".y") ? file : "";
}

std::vector<ScoreChange> changed_scores(toolchain::Toolchain& toolchain,
                                        const evaluate::PreparedProblem& before, const Hardening& hardening) {
    const std::string file = yaml_file_of(before.problem);
    if (!contains(hardening.targets, Target::Kind::submission, &Target::kind) || hardening.tests.empty() ||
        file.empty())
        return {};
    const auto folder = toolchain.executor().stage({});
    write_new_tests(hardening.tests, folder->path());
    Problem problem = formats::read_problem_yaml(file, task_types::readers(), folder->path());
    problem.seed = before.problem.seed;
    problem.draw = before.problem.draw;
    // What flags or an assignment have changed.
    if (before.problem.is_scored_per_test) score_per_test(problem);
    Problem rules = problem;
    rules.limits = before.problem.limits;
    rules.comparison = before.problem.comparison;
    rules.languages = before.problem.languages;
    rules.allowed_languages = before.problem.allowed_languages;
    rules.time_rule.reset();
    prepare::AuthorTools tools(toolchain, problem);
    const evaluate::PreparedProblem after = prepare::prepare(tools, {.rules = &rules});
    std::vector<ScoreChange> changes(hardening.targets.size());
    toolchain.executor().for_each(changes.size(), [&](std::size_t index) {
        const Target& target = hardening.targets[index];
        if (target.kind != Target::Kind::submission) return;
        changes[index] = {target.name, evaluate::evaluate(toolchain, before, target.sources).score,
                          evaluate::evaluate(toolchain, after, target.sources).score};
    });
    std::erase_if(changes, [](const ScoreChange& change) { return change.before == change.after; });
    return changes;
}

void write_new_tests(const std::vector<NewTest>& tests, const std::string& folder) {
    for (const NewTest& test : tests) {
        os::make_output_folder(folder + "/" + test.group);
        os::write_file(folder + "/" + test.group + "/" + test.name + ".in", test.input);
        if (test.answer) os::write_file(folder + "/" + test.group + "/" + test.name + ".ans", *test.answer);
    }
}

}  // namespace judge::authoring
