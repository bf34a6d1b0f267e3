#include "judge/engine/prepare/prepare.hpp"

#include <atomic>
#include <thread>

#include "judge/common/base/regex.hpp"
#include "judge/common/os/files.hpp"
#include "judge/engine/evaluate/check.hpp"
#include "judge/engine/evaluate/task_type.hpp"
#include "judge/engine/prepare/time_limit.hpp"
#include "judge/problem/input/test_plan.hpp"

namespace judge::prepare {
namespace {

using store::Blob;
using WallClock = std::chrono::system_clock;

constexpr int max_draws = 50;

/// Keeps, for each cause, the fault on the earliest test.
class Faults {
public:
    /// Whether an earlier test has shown this cause to fail, so that running it again would only cost time.
    bool is_known(const std::string& cause, std::size_t test) {
        const std::lock_guard lock(mutex_);
        const auto known = by_cause_.find(cause);
        return known != by_cause_.end() && known->second.first < test;
    }

    void add(const std::string& cause, std::size_t test, Diagnostic diagnostic) {
        const std::lock_guard lock(mutex_);
        const auto known = by_cause_.find(cause);
        if (known == by_cause_.end() || test < known->second.first)
            by_cause_[cause] = {test, std::move(diagnostic)};
    }

    void throw_if_any() const {
        std::multimap<std::size_t, Diagnostic> by_test;
        for (const auto& [cause, fault] : by_cause_) by_test.insert(fault);
        Diagnostics all;
        for (const auto& [test, diagnostic] : by_test) all.push_back(diagnostic);
        if (!all.empty()) throw UserError(std::move(all));
    }

private:
    std::mutex mutex_;
    std::map<std::string, std::pair<std::size_t, Diagnostic>> by_cause_;
};

class Preparation {
public:
    Preparation(AuthorTools& tools, const Options& options)
        : tools_(tools),
          executor_(tools.executor()),
          problem_(tools.problem()),
          options_(options),
          reuses_(executor_.reuses_results() && !options.rechecks),
          states_(problem_.tests.size()) {}

    std::vector<evaluate::TestData> run() {
        tools_.build_all();
        for (const auto& [language, files] : tools_.with_programs().programs.working_files)
            included_key_ = key_of(included_key_, language, files);
        executor_.for_each(states_.size(), [&](std::size_t index) {
            step(index, source_of(index), &Preparation::get_input);
        });
        if (!options_.trusts_generators) await_next_second();
        std::atomic<std::size_t> done = 0;
        executor_.for_each(states_.size(), [&](std::size_t index) {
            step(index, source_of(index), &Preparation::confirm_input);
            step(index, "reference", &Preparation::get_answer);
            step(index, source_of(index) + " answer", &Preparation::check_written_answer);
            if (options_.on_progress) options_.on_progress(++done, states_.size());
        });
        faults_.throw_if_any();
        return {states_.begin(), states_.end()};
    }

private:
    struct State : evaluate::TestData {
        bool has_failed = false;
        /// When a generator made the input, if that still has to be confirmed.
        std::optional<WallClock::time_point> generated_at;
    };

    /// What is to blame for a bad input.
    std::string source_of(std::size_t index) const {
        const TestSpec& test = problem_.tests[index];
        if (const auto* generated = std::get_if<Generated>(&test.input))
            return "generator " + generated->generator.name;
        return std::holds_alternative<Drawn>(test.input)
                   ? "random tests of " + problem_.groups[test.group].name
                   : problem_.label_of(test);
    }

    void step(std::size_t index, const std::string& cause,
              void (Preparation::*action)(const TestSpec&, State&)) {
        State& state = states_[index];
        const TestSpec& test = problem_.tests[index];
        state.has_failed = state.has_failed || faults_.is_known(cause, index);
        if (state.has_failed) return;
        try {
            (this->*action)(test, state);
        } catch (const AuthorProgramError& fault) {
            state.has_failed = true;
            faults_.add(cause, index, describe(fault, test));
        } catch (const UserError& error) {
            state.has_failed = true;
            faults_.add(cause, index, error.diagnostics().front());
        }
    }

    Diagnostic describe(const AuthorProgramError& fault, const TestSpec& test) const {
        const std::string label = "test " + problem_.label_of(test);
        if (!fault.culprit.empty())
            return {fault.location, "on " + label + ", " + fault.culprit + " " + fault.complaint,
                    fault.remedy};
        if (const auto* generated = std::get_if<Generated>(&test.input))
            return {test.location,
                    label + ", made by the generator " + generated->generator.name + ", " + fault.complaint,
                    "fix the generator, or the rule"};
        if (std::holds_alternative<Drawn>(test.input))
            return {
                test.location, label + " " + fault.complaint,
                "random tests know only the input's description: state the rule there, or use a generator"};
        return {test.location, label + " " + fault.complaint, fault.remedy};
    }

    template <class Written>
    std::optional<Blob> read_written(const Written& source) {
        if (const auto* text = std::get_if<InlineText>(&source)) return executor_.store().take(text->text);
        const auto* file = std::get_if<TextFile>(&source);
        if (file == nullptr) return std::nullopt;
        const os::Fd opened = os::open_user_file(file->path);
        return file->is_verbatim ? executor_.store().take(opened) : executor_.store().take_text(opened);
    }

    const InputSyntax* syntax_of(const TestSpec& test) const {
        return problem_.groups[test.group].input.get();
    }

    Digest generated_key(const TestSpec& test) {
        const auto& recipe = std::get<Generated>(test.input);
        return key_of("generated", tools_.key_of(recipe.generator), recipe.file, seed_of(problem_, test));
    }

    void get_input(const TestSpec& test, State& state) {
        state = {tools_.blank_test(test)};
        if (const auto written = read_written(test.input)) {
            state.input = *written;
        } else if (const auto* drawn = std::get_if<Drawn>(&test.input)) {
            state.input = draw_input(test, *drawn, state);
        } else if (const auto known = reuses_ ? executor_.load_blob(generated_key(test)) : std::nullopt) {
            state.input = *known;
        } else {
            state.input = tools_.generate(std::get<Generated>(test.input), seed_of(problem_, test));
            state.generated_at = WallClock::now();
        }
    }

    input::DrawRequest planned_draw(const TestSpec& test, const Drawn& drawn) {
        const std::lock_guard lock(plans_mutex_);
        const std::uint64_t seed = seed_of(problem_, {.group = test.group});
        return plans_.try_emplace(test.group, *syntax_of(test), seed).first->second.request(drawn.ordinal);
    }

    Blob draw_input(const TestSpec& test, const Drawn& drawn, evaluate::TestData data) {
        const InputSyntax& syntax = *syntax_of(test);
        const std::uint64_t seed = seed_of(problem_, test);
        // Only the reference knows which calls are allowed.
        const bool asks = syntax.is_calls && asks_reference(test);
        const Digest key = key_of("drawn", syntax.fingerprint, seed, drawn.ordinal, problem_.draw,
                                  asks ? tools_.key_of(*problem_.reference) : Digest());
        if (const auto known = reuses_ ? executor_.load_blob(key) : std::nullopt) return *known;
        for (int attempt = 0; attempt < max_draws; ++attempt) {
            const input::DrawRequest request =
                problem_.draw >= 2 && attempt == 0
                    ? planned_draw(test, drawn)
                    : input::DrawRequest{seed + attempt, attempt < 4 ? drawn.ordinal : 0};
            data.input = executor_.store().take(input::render(syntax, input::draw(syntax, request)));
            if (asks && !tools_.solve_drawn(data)) continue;
            executor_.save_blob(key, data.input);
            return data.input;
        }
        throw AuthorProgramError{"the reference " + problem_.reference->name,
                                 "threw on every call that was drawn", "fix it, or narrow the ranges",
                                 problem_.reference->location};
    }

    /// `srand(time(0))` gives the same bytes twice within one second, so each generator has to see another.
    void await_next_second() const {
        std::map<std::string, WallClock::time_point> first_runs;
        for (std::size_t index = 0; index < states_.size(); ++index) {
            if (states_[index].generated_at)
                first_runs.emplace(source_of(index), *states_[index].generated_at);
        }
        for (const auto& [generator, ran_at] : first_runs) {
            const auto remaining = std::chrono::ceil<std::chrono::seconds>(ran_at) + 20ms - WallClock::now();
            if (remaining < 2s) std::this_thread::sleep_for(remaining);
        }
    }

    /// Compares a fresh result with a second run and with what an earlier judge cached.
    void require_repeatable(const Digest& key, const Blob& first, const Blob& second,
                            const AuthorProgram& program, const std::string& role) {
        const auto earlier = executor_.load_record<Digest>(key);
        const bool differs = first.digest() != second.digest();
        if (differs || (earlier && *earlier != first.digest()))
            throw AuthorProgramError{
                "the " + role + " " + program.name,
                differs ? "gave different bytes on two runs" : "gave different bytes than it did before",
                role == "generator"
                    ? "draw everything from the seed, which is its last argument, and not from the clock"
                    : "make its output depend on its input alone",
                program.location};
        executor_.save_blob(key, first);
    }

    void confirm_input(const TestSpec& test, State& state) {
        if (state.generated_at) {
            const auto& recipe = std::get<Generated>(test.input);
            require_repeatable(generated_key(test), state.input,
                               tools_.generate(recipe, seed_of(problem_, test)), recipe.generator,
                               "generator");
        }
        if (problem_.trusts_tests || (syntax_of(test) == nullptr && problem_.validators.empty())) return;
        const Digest key = key_of("valid", tools_.rules_key(syntax_of(test)), state.input.digest(),
                                  state.settings.arguments, state.files);
        const auto tidy = reuses_ ? executor_.load_record<Digest>(key) : std::nullopt;
        std::optional<Blob> known;
        if (tidy) known = *tidy == state.input.digest() ? state.input : executor_.store().find(*tidy);
        state.input = known ? *known : tools_.validate(syntax_of(test), state);
        if (!known) executor_.save_blob(key, state.input);
    }

    bool asks_reference(const TestSpec& test) const {
        return tools_.makes_answers() &&
               (!problem_.trusts_tests || std::holds_alternative<FromReference>(test.answer));
    }

    void get_answer(const TestSpec& test, State& state) {
        if (!asks_reference(test)) return;
        const Digest key = key_of(
            "answer", tools_.key_of(*problem_.reference), state.input.digest(), problem_.input_file,
            problem_.output_file, problem_.type_fingerprint, state.settings, state.files, included_key_,
            problem_.interactor ? tools_.key_of(problem_.interactor->program) : Digest(), state.effects,
            state.open);
        const auto known = reuses_ ? executor_.load_blob(key) : std::nullopt;
        if (known && (!state.open.has_any() || load_effects(key, state))) {
            state.answer = *known;
            return;
        }
        const evaluate::TestData first = tools_.solve(state);
        const evaluate::TestData second = tools_.solve(state);
        if (state.open.has_any()) {
            require_repeatable(key_of(key, "effects"), Blob(pack(first.effects)), Blob(pack(second.effects)),
                               *problem_.reference, "reference");
            save_effects(key, first.effects);
        }
        require_repeatable(key, first.answer, second.answer, *problem_.reference, "reference");
        static_cast<evaluate::TestData&>(state) = first;
    }

    struct EffectsRecord {
        ExitRule exit;
        ErrorsRule errors;
        Strings names;
        std::vector<Digest> digests;

        static auto members(auto& self) { return std::tie(self.exit, self.errors, self.names, self.digests); }
    };

    void save_effects(const Digest& answer_key, const evaluate::Effects& effects) {
        EffectsRecord record{effects.exit, effects.errors};
        for (const exec::NamedBlob& file : effects.files) {
            executor_.store().save(file.blob);
            record.names.push_back(file.name);
            record.digests.push_back(file.blob.digest());
        }
        executor_.save_record(key_of(answer_key, "record"), record);
    }

    bool load_effects(const Digest& answer_key, State& state) {
        const auto record = executor_.load_record<EffectsRecord>(key_of(answer_key, "record"));
        if (!record) return false;
        std::vector<exec::NamedBlob> files;
        for (const Digest& digest : record->digests) {
            const auto blob = executor_.store().find(digest);
            if (!blob) return false;
            files.push_back({record->names[files.size()], *blob});
        }
        state.effects = {record->exit, record->errors, std::move(files), false, state.effects.typed};
        state.open = {};
        return true;
    }

    static void require_pattern(const std::optional<Blob>& answer) {
        if (!answer)
            throw AuthorProgramError{"", "has no pattern to match",
                                     "under 'compare: regex', write each test's output"};
        try {
            [[maybe_unused]] const Regex checked(trim(answer->read()));
        } catch (const std::invalid_argument& error) {
            throw AuthorProgramError{
                "", std::string("has an output that is no regular expression: ") + error.what(),
                "put a backslash before ( [ * + or ? to mean the symbol itself"};
        }
    }

    void check_written_answer(const TestSpec& test, State& state) {
        const auto written = read_written(test.answer);
        if (problem_.comparison.mode == Comparison::Mode::regex && !test.effects.ignores_output)
            require_pattern(written);
        if (!written) return;
        if (asks_reference(test)) {
            const evaluate::CheckerInput shown{state.input, *written,
                                               test.settings.output_validator_arguments};
            const Outcome outcome =
                evaluate::check_output(tools_.with_programs(), state, shown, state.answer.open()).outcome;
            if (outcome.verdict == Verdict::JE) throw HostError(outcome.message);
            if (outcome.verdict != Verdict::AC)
                throw AuthorProgramError{"the reference " + problem_.reference->name,
                                         "contradicts the written answer: " + outcome.message,
                                         "fix whichever of the two is wrong", test.location};
        }
        state.answer = *written;
    }

    AuthorTools& tools_;
    exec::Executor& executor_;
    const Problem& problem_;
    const Options& options_;
    const bool reuses_;
    Digest included_key_{};
    std::vector<State> states_;
    Faults faults_;
    std::mutex plans_mutex_;
    /// By group.
    std::map<std::size_t, input::TestPlan> plans_;
};

}  // namespace

std::uint64_t seed_of(const Problem& problem, const TestSpec& test) {
    // Spelt out as text, because packed bytes differ between processors.
    return digest_of(std::to_string(problem.seed.size()) + ":" + problem.seed + problem.label_of(test))
        .leading_bits();
}

evaluate::PreparedProblem prepare(AuthorTools& tools, const Options& options) {
    evaluate::PreparedProblem prepared{options.rules != nullptr ? *options.rules : tools.problem(),
                                       Preparation(tools, options).run(), tools.with_programs().programs};
    for (std::size_t index = 0; index < prepared.data.size(); ++index)
        prepared.data[index].settings = prepared.problem.tests[index].settings;
    const Problem& own = tools.problem();
    const bool has_use_for_reference = own.reference && prepared.type().capabilities().tests_are_code;
    prepared.type().complete(
        prepared, {tools.toolchain(),
                   has_use_for_reference ? std::optional(tools.sources_of(*own.reference)) : std::nullopt,
                   own.limits, options.rechecks});
    if (prepared.problem.time_rule) derive_time_limit(tools, prepared, options.rechecks);
    return prepared;
}

}  // namespace judge::prepare
