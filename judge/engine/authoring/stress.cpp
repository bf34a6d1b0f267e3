#include "judge/engine/authoring/stress.hpp"

#include <algorithm>

#include "judge/engine/authoring/search.hpp"
#include "judge/engine/evaluate/test_run.hpp"
#include "judge/engine/task_types/registry.hpp"

namespace judge::authoring {

Outcome run_on_new_input(const toolchain::Program& program, const evaluate::PreparedProblem& prepared,
                         evaluate::TestData test) {
    test.keeps_dialogue = true;
    Outcome outcome = evaluate::run_test_uncached(program, prepared, test);
    if (outcome.verdict == Verdict::AC && outcome.share.value_or(1) < 1) {
        outcome.verdict = Verdict::WA;
        outcome.message.insert(
            0, outcome.message.empty() ? "only part of the points" : "only part of the points: ");
    }
    return outcome;
}

std::string obstacle_to_stress(const Problem& problem, bool has_stand_in) {
    const auto type = task_types::type_of(problem).capabilities();
    if (type.takes_outputs) return "this problem takes outputs, so there is no program to try on a new input";
    if (!type.runs_new_input) return std::string(type.name) + " take no new input";
    const auto has_answer = [](const TestSpec& test) {
        return !std::holds_alternative<FromReference>(test.answer);
    };
    const bool needs_no_answer =
        problem.has_output_validator() && std::ranges::none_of(problem.tests, has_answer);
    if ((!problem.reference && !needs_no_answer && !has_stand_in) ||
        problem.comparison.mode == Comparison::Mode::regex)
        return "this problem has no reference to give the answer to a new input";
    return problem.input || !generator_calls(problem).empty() ? ""
                                                              : "this problem has no way to make new inputs";
}

StressResult stress(prepare::AuthorTools& tools, const Problem& rules, const toolchain::Program& program,
                    const StressRequest& request) {
    if (std::string obstacle = obstacle_to_stress(rules, request.solve != nullptr); !obstacle.empty())
        return {.obstacle = std::move(obstacle)};
    if (model_test(rules, request.hides_tests) == nullptr)
        return {.obstacle = "a new input would need the arguments or data files of a hidden test"};
    return search_for_failure(tools, rules, program, request);
}

std::optional<StressResult> smallest_failure(prepare::AuthorTools& tools, toolchain::Toolchain& toolchain,
                                             const Problem& rules, const toolchain::Sources& sources,
                                             const Result& result, Duration budget) {
    if (result.verdict == Verdict::JE || !result.falls_short_on_a_test()) return std::nullopt;
    if (std::string obstacle = obstacle_to_stress(rules); !obstacle.empty())
        return StressResult{.obstacle = std::move(obstacle)};
    try {
        exec::Executor& executor = toolchain.executor();
        const evaluate::PreparedProblem& prepared = tools.with_programs();
        const auto program = prepared.type().build(toolchain, prepared, sources).program;
        if (!program) return std::nullopt;
        std::vector<Digest> parts{evaluate::rules_digest({rules, {}, prepared.programs}),
                                  tools.rules_key(rules.input.get())};
        if (rules.reference) parts.push_back(tools.key_of(*tools.problem().reference));
        for (const AuthorProgram& call : generator_calls(rules)) parts.push_back(tools.key_of(call));
        if (const TestSpec* model = model_test(rules, true)) {
            const evaluate::TestData like = tools.blank_test(model->for_new_input());
            parts.push_back(key_of(like.settings, like.files, like.effects, like.open));
        }
        const Digest key =
            key_of("smallest failure", executor.timing_identity(), executor.keeps_runtimes(), program->key(),
                   parts, evaluate::limits_for(rules.limits, program->language()), budget);
        if (auto known = executor.reuses_results() ? executor.load_record<StressResult>(key) : std::nullopt)
            return known;
        StressResult searched =
            stress(tools, rules, *program, {budget, "for the student", 0, true, true, {sources}});
        if (searched.found) {
            for (std::string* text : {&searched.found->input, &searched.found->expected})
                text->resize(std::min<std::size_t>(text->size(), max_kept_of_smallest + 1));
        }
        if (searched.obstacle != out_of_time) executor.save_record(key, searched);
        return searched;
    } catch (const std::exception& error) {
        return StressResult{.obstacle = "the search could not be made", .warning = error.what()};
    }
}

}  // namespace judge::authoring
