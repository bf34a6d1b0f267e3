#include "judge/engine/authoring/search.hpp"

#include <algorithm>
#include <set>

#include "judge/engine/authoring/guided.hpp"
#include "judge/engine/authoring/replay.hpp"
#include "judge/problem/input/parse.hpp"
#include "judge/problem/input/test_plan.hpp"

namespace judge::authoring {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t min_attempts = 20;
constexpr std::size_t unguided_attempts = 100;

class Search {
public:
    Search(prepare::AuthorTools& tools, const Problem& rules, const toolchain::Program& program,
           const StressRequest& request)
        : tools_(tools),
          rules_(rules),
          prepared_{rules, {}, tools.with_programs().programs},
          model_(tools.blank_test(model_test(rules, request.hides_tests)->for_new_input())),
          program_(program),
          request_(request),
          calls_(generator_calls(rules)),
          random_(key_of("stress", request.seed).leading_bits()) {
        tools.build_all();
        random_.shuffle(calls_);
        if (rules.input) small_inputs_.emplace(*rules.input, random_.bits());
        start_ = Clock::now();
    }

    StressResult run() {
        std::optional<input::Complexity> best;
        for (int round = 0; round <= request_.restarts; ++round) {
            // Later rounds may look several times as long as the first had to.
            const auto failure =
                find(round == 0 ? SIZE_MAX : attempts_ + std::max<std::size_t>(100, 4 * first_found_at_));
            if (!failure) break;
            if (round == 0) first_found_at_ = attempts_;
            if (round == 0) result_.tried_to_find = result_.tried;
            Counterexample smallest = failure->counterexample;
            const input::Complexity complexity = shrink(*failure, smallest);
            if (best && *best <= complexity) continue;
            best = complexity;
            result_.found = std::move(smallest);
            // What chance could not find once, it will not find again.
            if (has_guided_ && failure->plan.sample != nullptr) break;
        }
        if (!result_.found && request_.admits_lack_of_time && was_cut_short()) result_.obstacle = out_of_time;
        return std::move(result_);
    }

private:
    struct Plan {
        std::uint64_t seed = 0;
        std::optional<std::int64_t> scale;
        int ordinal = 0;
        const AuthorProgram* generator = nullptr;
        /// A sample, in place of anything new.
        const std::string* sample = nullptr;
        bool is_related = false;
    };
    struct Failure {
        Counterexample counterexample;
        Plan plan;
        Recording recording;
    };

    bool has_time() const { return Clock::now() - start_ < request_.budget; }

    /// Whether finding nothing says little: few inputs had their turn, or one step took much of the time.
    bool was_cut_short() const {
        return !has_time() && (attempts_ < min_attempts || 3 * longest_step_ > request_.budget);
    }

    void warn(const prepare::AuthorProgramError& fault) {
        const std::lock_guard lock(mutex_);
        if (result_.warning.empty() && !fault.culprit.empty())
            result_.warning = fault.culprit + " " + fault.complaint;
    }

    /// Nothing if the input is invalid, or the program passes.
    std::optional<Counterexample> judge(const std::string& text) {
        try {
            evaluate::TestData test = model_;
            test.input = store::Blob(text);
            test.scope = toolchain::RuntimeScope::search;
            test.input = tools_.validate(rules_.input.get(), test);
            if (!(request_.solve ? request_.solve(test) : tools_.solve_drawn(test))) return std::nullopt;
            Outcome outcome = run_on_new_input(program_, prepared_, test);
            if (outcome.verdict == Verdict::JE) throw HostError(outcome.message);
            const std::lock_guard lock(mutex_);
            ++result_.tried;
            if (outcome.verdict != Verdict::AC)
                return Counterexample{test.input.read(), test.answer.read(), std::move(outcome)};
        } catch (const prepare::AuthorProgramError& fault) {
            warn(fault);
        }
        return std::nullopt;
    }

    /// Mostly small inputs, which are quick. Full-sized ones start once those have had a turn, and get a
    /// third of the time.
    Plan next_plan() {
        while (rules_.input && next_sample_ < rules_.tests.size()) {
            const TestSpec& test = rules_.tests[next_sample_++];
            const auto* written = std::get_if<InlineText>(&test.input);
            if (test.is_visible && written != nullptr) return {.scale = 1, .sample = &written->text};
        }
        const auto attempt = static_cast<std::int64_t>(attempts_++);
        Plan plan{random_.bits()};
        const bool is_large = (attempt >= 30 || Clock::now() - start_ > request_.budget / 5) &&
                              attempt % 4 == 0 && 3 * time_on_large_ < Clock::now() - start_;
        if (!is_large)
            plan.scale = attempt % 4 == 3 ? random_.between(1, std::min<std::int64_t>(2 + attempt * 2, 1000),
                                                            kit::Lean::small)
                                          : std::min<std::int64_t>(1 + attempt / 5, random_.between(3, 8));
        if (!calls_.empty() && (!rules_.input || attempt % 3 == 2)) {
            plan.generator = &calls_[generated_++ % calls_.size()];
        } else if (attempt < 2) {
            plan.ordinal = attempt == 0 ? 1 : 6;
        } else if (is_large && extremes_ < 8) {
            plan.ordinal = ++extremes_;
        } else if (!is_large && attempt % 3 == 1) {
            plan.ordinal = input::scattered_ordinal;
        } else if (!is_large && attempt >= 5 && attempt % 4 != 3 && attempt % 6 != 0) {
            const input::DrawRequest planned = small_inputs_->next_small();
            plan = {.seed = planned.seed, .scale = planned.scale, .is_related = true};
        }
        return plan;
    }

    bool ignores_seed(const Plan& plan, const Recording& recording) {
        try {
            return plan.generator != nullptr && recording.choices.empty() &&
                   record(tools_, *plan.generator, ~plan.seed, plan.scale).input == recording.input;
        } catch (const prepare::AuthorProgramError&) {
            return false;
        }
    }

    Recording make_input(const Plan& plan) {
        if (plan.sample != nullptr) return {*plan.sample};
        if (plan.generator != nullptr) return record(tools_, *plan.generator, plan.seed, plan.scale);
        return {input::render(*rules_.input, input::draw(*rules_.input, {plan.seed, plan.ordinal, plan.scale,
                                                                         plan.is_related}))};
    }

    std::optional<Failure> try_plan(const Plan& plan) {
        Recording recording;
        try {
            recording = make_input(plan);
        } catch (const prepare::AuthorProgramError& fault) {
            if (!plan.scale) warn(fault);  // under a budget, a generator may well not find what it aims at
            return std::nullopt;
        } catch (const UserError&) {
            if (calls_.empty()) throw;
            return std::nullopt;
        }
        {
            const std::lock_guard lock(mutex_);
            repeats_ = seen_.insert(digest_of(recording.input)).second ? 0 : repeats_ + 1;
            if (repeats_ > 0) return std::nullopt;
        }
        auto counterexample = judge(recording.input);
        if (!counterexample || (request_.hides_tests && ignores_seed(plan, recording))) return std::nullopt;
        return Failure{std::move(*counterexample), plan, std::move(recording)};
    }

    /// Gives up early when a long run of draws brings nothing new: all of the few inputs were tried.
    bool goes_on() const { return !failure_ && attempts_ < last_attempt_ && repeats_ < 2000 && has_time(); }

    /// It lets go of `lock` while the input is made and judged.
    void take_step(const Plan& plan, std::unique_lock<std::mutex>& lock) {
        const auto started = Clock::now();
        lock.unlock();
        auto found = try_plan(plan);
        lock.lock();
        if (!plan.scale) time_on_large_ += Clock::now() - started;
        if (plan.scale) longest_step_ = std::max(longest_step_, Clock::now() - started);
        if (plan.sample == nullptr) time_on_chance_ += Clock::now() - started;
        if (found && (!failure_ || found->recording.input.size() < failure_->recording.input.size()))
            failure_ = std::move(found);
    }

    /// Once chance has had its turn, and only until the first failure.
    bool is_time_to_guide() const {
        return rules_.input && !request_.sources.empty() && !has_guided_ && !result_.found &&
               (attempts_ >= unguided_attempts || Clock::now() - start_ > request_.budget / 6);
    }

    /// Even on one thread, it leaves a third of the time to chance.
    void guide(std::uint64_t seed) {
        std::vector<toolchain::Sources> programs = request_.sources;
        if (rules_.reference) programs.push_back(tools_.sources_of(*tools_.problem().reference));
        auto started = Clock::now();
        const auto guided_goes_on = [&] {
            std::unique_lock lock(mutex_);
            while (goes_on() && 3 * time_on_chance_ < Clock::now() - started) take_step(next_plan(), lock);
            return goes_on();
        };
        const auto judge_input = [&](const std::string& text) {
            std::unique_lock lock(mutex_);
            take_step({.scale = 1, .sample = &text}, lock);
        };
        // A teacher's budget is for runs. A student's also bounds how long a class takes.
        const auto on_build = [&](Duration time) {
            const std::lock_guard lock(mutex_);
            started += time;
            if (!request_.hides_tests) start_ += time;
        };
        search_guided(tools_.toolchain(), prepared_, programs, model_, seed,
                      {guided_goes_on, judge_input, on_build, request_.hides_tests});
    }

    std::optional<Failure> find(std::size_t last_attempt) {
        last_attempt_ = last_attempt;
        tools_.executor().for_each(tools_.executor().jobs(), [&](std::size_t) {
            for (std::unique_lock lock(mutex_); goes_on();) {
                if (!is_time_to_guide()) {
                    take_step(next_plan(), lock);
                    continue;
                }
                has_guided_ = true;
                time_on_chance_ = {};
                const std::uint64_t seed = random_.bits();
                lock.unlock();
                try {
                    guide(seed);
                } catch (const UserError&) {
                    if (calls_.empty()) throw;  // otherwise only the generators can make inputs
                }
                lock.lock();
            }
        });
        return std::exchange(failure_, std::nullopt);
    }

    /// Keeps `smallest` at the last input that failed in the same way.
    input::Complexity shrink(const Failure& failure, Counterexample& smallest) {
        const Verdict verdict = smallest.outcome.verdict;
        std::map<Digest, Counterexample> small_failures{{digest_of(smallest.input), smallest}};
        const auto still_fails = [&](const std::string& text) {
            auto found = judge(text);
            if (!found || found->outcome.verdict != verdict) return false;
            if (text.size() < 65536) small_failures.emplace(digest_of(text), *found);
            smallest = std::move(*found);
            return true;
        };
        const input::ShrinkOracle oracle{still_fails, [&] { return has_time(); }};
        const input::Shrunk shrunk =
            rules_.input
                ? input::shrink(*rules_.input, input::parse(*rules_.input, smallest.input).document, oracle)
                : shrink_recording(tools_, *failure.plan.generator, failure.recording, oracle);
        // Shrinking may have gone back from a detour.
        if (const auto known = small_failures.find(digest_of(shrunk.input)); known != small_failures.end())
            smallest = known->second;
        return shrunk.complexity;
    }

    prepare::AuthorTools& tools_;
    const Problem& rules_;
    const evaluate::PreparedProblem prepared_;
    const evaluate::TestData model_;
    const toolchain::Program& program_;
    const StressRequest& request_;
    std::vector<AuthorProgram> calls_;
    kit::Random random_;
    Clock::time_point start_;
    std::mutex mutex_;
    std::optional<input::TestPlan> small_inputs_;
    StressResult result_;
    std::optional<Failure> failure_;
    std::size_t last_attempt_ = 0;
    bool has_guided_ = false;
    Clock::duration time_on_chance_{};
    std::set<Digest> seen_;
    std::size_t attempts_ = 0;
    std::size_t next_sample_ = 0;
    std::size_t first_found_at_ = 0;
    std::size_t generated_ = 0;
    std::size_t repeats_ = 0;
    int extremes_ = 1;
    Clock::duration time_on_large_{};
    /// On a small input.
    Clock::duration longest_step_{};
};

}  // namespace

std::vector<AuthorProgram> generator_calls(const Problem& problem) {
    std::vector<AuthorProgram> calls;
    std::set<Digest> seen;
    for (const TestSpec& test : problem.tests) {
        const auto* generated = std::get_if<Generated>(&test.input);
        if (generated != nullptr && generated->file.empty() &&
            seen.insert(key_of(generated->generator.path, generated->generator.arguments)).second)
            calls.push_back(generated->generator);
    }
    return calls;
}

const TestSpec* model_test(const Problem& problem, bool hides_tests) {
    const auto has_data = [](const TestSpec& test) { return test.has_arguments_or_files(); };
    if (!hides_tests || !has_data(problem.tests.back())) return &problem.tests.back();
    const auto found = std::find_if(problem.tests.rbegin(), problem.tests.rend(),
                                    [&](const TestSpec& test) { return test.is_visible && has_data(test); });
    return found != problem.tests.rend() ? &*found : nullptr;
}

StressResult search_for_failure(prepare::AuthorTools& tools, const Problem& rules,
                                const toolchain::Program& program, const StressRequest& request) {
    return Search(tools, rules, program, request).run();
}

}  // namespace judge::authoring
