#include "judge/engine/authoring/harden.hpp"

#include <algorithm>

#include "judge/common/os/files.hpp"
#include "judge/engine/authoring/mutants.hpp"
#include "judge/engine/evaluate/evaluate.hpp"
#include "judge/engine/evaluate/task_type.hpp"
#include "judge/problem/input/parse.hpp"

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
    while (true) {
        const auto best = std::ranges::max_element(caught_by, {}, &std::vector<Target*>::size);
        if (best == caught_by.end() || best->empty()) return;
        const std::string& input = found[best - caught_by.begin()].input;
        const NewTest& test = hardening.tests.emplace_back(
            NewTest{group_for(problem, input), "hardened-" + digest_of(input).hex().substr(0, 8), input});
        for (Target* target : *best)
            std::tie(target->status, target->test) =
                std::pair(Status::newly_caught, test.group + "/" + test.name);
        for (auto& list : caught_by)
            std::erase_if(list, [](const Target* target) { return target->status != Status::survived; });
    }
}

}  // namespace

std::vector<Target> own_targets(prepare::AuthorTools& tools) {
    std::vector<Target> targets;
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
                 const StressRequest& request,
                 const std::function<void(std::size_t, std::size_t)>& on_progress) {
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
            found[index] = stress(tools, prepared.problem, *build.program, request).found;
        }
        on_progress(++done, found.size());
    });
    std::vector<Counterexample> inputs;
    for (auto& one : found) {
        if (one) inputs.push_back(std::move(*one));
    }
    choose_tests(tools, toolchain, prepared, std::move(inputs), hardening);
    return hardening;
}

void write_new_tests(const std::vector<NewTest>& tests, const std::string& folder) {
    for (const NewTest& test : tests) {
        os::make_output_folder(folder + "/" + test.group);
        os::write_file(folder + "/" + test.group + "/" + test.name + ".in", test.input);
    }
}

}  // namespace judge::authoring
