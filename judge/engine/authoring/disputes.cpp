#include "judge/engine/authoring/disputes.hpp"

#include <algorithm>
#include <atomic>
#include <set>

#include "judge/engine/evaluate/pass.hpp"
#include "judge/engine/evaluate/task_type.hpp"
#include "judge/engine/evaluate/test_run.hpp"
#include "judge/problem/input/test_plan.hpp"

namespace judge::authoring {
namespace {

using Voters = std::vector<std::size_t>;

constexpr int ranking_inputs = 12;
/// So many programs stand in for the reference during a search. Every program votes on what it finds.
constexpr std::size_t panel_size = 3;

struct Vote {
    store::Blob answer;
    Voters agreeing;
    /// Those that crash or run too long too.
    Voters dissenting;
};

class DisputeSearch {
public:
    DisputeSearch(prepare::AuthorTools& tools, const evaluate::PreparedProblem& prepared,
                  Hardening& hardening)
        : tools_(tools),
          prepared_(prepared),
          hardening_(hardening),
          model_(tools.blank_test(prepared.problem.tests.back().for_new_input())) {
        for (Target& target : hardening.targets) {
            if (target.status != Target::Status::survived) continue;
            targets_.push_back(&target);
            programs_.push_back(prepared.type().build(tools.toolchain(), prepared, target.sources).program);
            everybody_.push_back(everybody_.size());
        }
    }

    void run(const StressRequest& request, const OnProgress& on_progress) {
        if (everybody_.size() < 2) return;
        const Voters ranked = by_agreement(request.seed);
        std::vector<std::string> found(everybody_.size());
        std::vector<char> has_found(everybody_.size());
        std::atomic<std::size_t> done = 0;
        tools_.executor().for_each(found.size(), [&](std::size_t index) {
            if (auto failure = search(index, ranked, request)) {
                found[index] = std::move(failure->input);
                has_found[index] = 1;
            }
            on_progress(++done, found.size());
        });
        Voters order = everybody_;
        std::ranges::stable_sort(order, {}, [&](std::size_t index) { return found[index].size(); });
        std::set<std::string> voted_on;
        for (const std::size_t index : order) {
            if (has_found[index] != 0 && !explained_.contains(index) && voted_on.insert(found[index]).second)
                add_dispute(found[index]);
        }
    }

private:
    /// Empty if it fails to run.
    std::optional<store::Blob> output_of(std::size_t index, const evaluate::TestData& test) const {
        const toolchain::Program& program = *programs_[index];
        const evaluate::Pass pass = evaluate::run_pass(
            program, prepared_, evaluate::with_included_files(prepared_, program.language(), test),
            {test.input, {}, test.settings.output_validator_arguments},
            evaluate::limits_for(prepared_.problem.limits, program.language()));
        if (pass.failure && pass.failure->verdict == Verdict::JE) throw HostError(pass.failure->message);
        if (pass.ran.provisional && !pass.failure) pass.ran.provisional->keep();
        return pass.failure ? std::nullopt
                            : std::optional(tools_.executor().store().take_text(pass.ran.output));
    }

    /// Outputs agree if the problem's own comparison accepts one for the other.
    Vote vote(evaluate::TestData test, const Voters& voters) const {
        std::vector<std::optional<store::Blob>> outputs(voters.size());
        tools_.executor().for_each(voters.size(),
                                   [&](std::size_t at) { outputs[at] = output_of(voters[at], test); });
        std::vector<Vote> camps;
        for (std::size_t at = 0; at < voters.size(); ++at) {
            if (!outputs[at]) continue;
            const auto own = std::ranges::find_if(camps, [&](const Vote& camp) {
                test.answer = camp.answer;
                return camp.answer.digest() == outputs[at]->digest() ||
                       evaluate::outcome_of_output(prepared_, test, *outputs[at]).verdict == Verdict::AC;
            });
            (own != camps.end() ? *own : camps.emplace_back(Vote{*outputs[at]}))
                .agreeing.push_back(voters[at]);
        }
        Vote largest = camps.empty() ? Vote() : *std::ranges::max_element(camps, {}, [](const Vote& camp) {
            return camp.agreeing.size();
        });
        std::ranges::copy_if(voters, std::back_inserter(largest.dissenting),
                             [&](std::size_t one) { return !contains(largest.agreeing, one); });
        return largest;
    }

    evaluate::TestData test_on(const std::string& input) const {
        evaluate::TestData test = model_;
        test.input = store::Blob(input);
        return test;
    }

    /// Those that side with the others most often come first.
    Voters by_agreement(const std::string& seed) const {
        const InputSyntax& syntax = *prepared_.problem.input;
        input::TestPlan plan(syntax, key_of("disputes", seed).leading_bits());
        std::vector<int> dissents(everybody_.size());
        for (int round = 0; round < ranking_inputs; ++round) {
            const std::string input = input::render(syntax, input::draw(syntax, plan.next_small()));
            for (const std::size_t index : vote(test_on(input), everybody_).dissenting) ++dissents[index];
        }
        Voters ranked = everybody_;
        std::ranges::stable_sort(ranked, {}, [&](std::size_t index) { return dissents[index]; });
        return ranked;
    }

    std::optional<Counterexample> search(std::size_t index, Voters panel, StressRequest request) const {
        std::erase(panel, index);
        panel.resize(std::min(panel.size(), panel_size));
        request.sources = {targets_[index]->sources, targets_[panel[0]]->sources};
        request.solve = [&](evaluate::TestData& test) {
            // The third is needed only to break a tie.
            Vote result = vote(test, panel.size() > 2 ? Voters{panel[0], panel[1]} : panel);
            if (!result.dissenting.empty() && panel.size() > 2) result = vote(test, panel);
            test.answer = result.answer;
            return !result.agreeing.empty();
        };
        return stress(tools_, prepared_.problem, *programs_[index], request).found;
    }

    void add_dispute(const std::string& input) {
        const Vote result = vote(test_on(input), everybody_);
        const auto is_explained = [&](std::size_t index) { return explained_.contains(index); };
        if (result.agreeing.empty() || std::ranges::all_of(result.dissenting, is_explained)) return;
        Dispute& dispute = hardening_.disputes.emplace_back(
            Dispute{new_test_for(prepared_.problem, input), result.agreeing.size()});
        dispute.test.answer = result.answer.read();
        for (const std::size_t index : result.dissenting) {
            dispute.dissenters.push_back(targets_[index]->name);
            explained_.insert(index);
        }
        if (!dispute.has_majority() || dispute.test.group.empty()) return;
        hardening_.tests.emplace_back(dispute.test).catches = dispute.dissenters;
        for (const std::size_t index : result.dissenting) {
            Target& target = *targets_[index];
            if (std::exchange(target.status, Target::Status::newly_caught) == Target::Status::survived)
                target.test = dispute.test.group + "/" + dispute.test.name;
        }
    }

    prepare::AuthorTools& tools_;
    const evaluate::PreparedProblem& prepared_;
    Hardening& hardening_;
    const evaluate::TestData model_;
    std::vector<Target*> targets_;
    std::vector<std::shared_ptr<const toolchain::Program>> programs_;
    Voters everybody_;
    /// Those that some dispute lists.
    std::set<std::size_t> explained_;
};

}  // namespace

void find_disputes(prepare::AuthorTools& tools, const evaluate::PreparedProblem& prepared,
                   const StressRequest& request, const OnProgress& on_progress, Hardening& hardening) {
    DisputeSearch(tools, prepared, hardening).run(request, on_progress);
}

}  // namespace judge::authoring
