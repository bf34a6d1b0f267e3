#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "judge/course/export/icpc.hpp"
#include "judge/problem/model/scoring.hpp"

// Every group reports its first error and goes on, which gives the verdicts and scores that we give.

namespace judge::exporting {
namespace {

using Indices = std::vector<std::size_t>;

class DataWriter {
public:
    DataWriter(Bundle& bundle, const evaluate::PreparedProblem& prepared)
        : bundle_(bundle), prepared_(prepared), problem_(prepared.problem) {}

    void write() {
        const Indices reported = reported_groups(problem_);
        std::set<std::size_t> groups;
        for (const TestSpec& test : problem_.tests) groups.insert(reported[test.group]);
        double total = 0;
        int number = 0;
        for (const std::size_t index : groups) {
            const Group& group = problem_.groups[index];
            const std::string folder = fmt::format("data/secret/{:02}-{}", ++number, icpc_name(group.name));
            if (group.is_samples && !add_samples(index) && group.points == 0.0) continue;
            is_pass_or_fail(problem_) ? add_tests(folder, tests_within(index)) : add_group(folder, index);
            total += round_score(*group.points);
        }
        if (is_pass_or_fail(problem_)) return;
        bundle_.add_text(
            "data/testdata.yaml",
            fmt::format("on_reject: continue\ngrader_flags: first_error\nrange: 0 {}\n", round_score(total)));
    }

private:
    Indices tests_within(std::size_t group) const {
        Indices tests;
        for (std::size_t index = 0; index < problem_.tests.size(); ++index) {
            if (problem_.is_within(problem_.tests[index].group, group)) tests.push_back(index);
        }
        return tests;
    }

    /// Returns whether it left out any that students may not see.
    bool add_samples(std::size_t group) {
        Indices tests = tests_within(group);
        const bool has_hidden =
            std::erase_if(tests, [&](std::size_t test) { return !problem_.tests[test].is_visible; }) > 0;
        add_tests("data/sample", tests);
        add_settings("data/sample", "continue", "sum", 0);
        return has_hidden;
    }

    void add_tests(const std::string& folder, const Indices& tests) {
        for (const std::size_t index : tests) {
            const TestSpec& test = problem_.tests[index];
            const std::size_t digits = std::to_string(problem_.tests.size()).size();
            const std::string stem =
                fmt::format("{}/{:0{}}-{}", folder, index + 1, digits, icpc_name(test.name));
            for (const auto& [ending, blob] :
                 {std::pair(".in", prepared_.data[index].input), {".ans", prepared_.data[index].answer}}) {
                // The format wants every line ended, and only an exact comparison could tell.
                const bool is_unended =
                    blob.is_in_memory() && blob.size() > Bytes{} && !blob.read().ends_with('\n');
                const bool adds_newline = is_unended && problem_.comparison.mode != Comparison::Mode::exact;
                bundle_.add(stem + ending, adds_newline ? store::Blob(blob.read() + "\n") : blob);
            }
            if (!test.hint.empty()) bundle_.add_text(stem + ".hint", test.hint + "\n");
        }
    }

    void add_settings(const std::string& folder, std::string_view on_reject, std::string_view way,
                      double worth, const std::string& more_flags = "") {
        if (is_pass_or_fail(problem_)) return;
        std::string text = fmt::format("on_reject: {}\ngrader_flags: first_error {}\naccept_score: {:.12f}\n",
                                       on_reject, way, worth);
        if (needs_output_validator(problem_))
            text += fmt::format("output_validator_flags: worth={:.12f}{}\n", worth, more_flags);
        bundle_.add_text(folder + "/testdata.yaml", text);
    }

    void collect_needs(std::size_t group, std::set<std::size_t>& tests) const {
        for (std::optional at = group; at; at = problem_.groups[*at].parent) {
            const auto parent = problem_.groups[*at].parent;
            for (const std::size_t test :
                 parent&& problem_.groups[*parent].stops_at_failure ? tests_within(*parent) : Indices()) {
                if (test < tests_within(*at)[0] && tests.insert(test).second)
                    collect_needs(problem_.tests[test].group, tests);
            }
            for (const std::size_t needed : problem_.groups[*at].needs) {
                for (const std::size_t test : tests_within(needed)) {
                    if (tests.insert(test).second) collect_needs(problem_.tests[test].group, tests);
                }
            }
        }
    }

    /// The format has no dependencies, so the tests that are needed run again first, for no points.
    void add_group(const std::string& folder, std::size_t index) {
        std::set<std::size_t> needed;
        for (const std::size_t test : tests_within(index)) collect_needs(problem_.tests[test].group, needed);
        for (const std::size_t test : tests_within(index)) needed.erase(test);
        if (needed.empty()) return add_own_tests(folder, index);
        add_settings(folder, "break", "sum", 0);
        add_settings(folder + "/1-needed", "break", "sum", 0);
        add_tests(folder + "/1-needed", {needed.begin(), needed.end()});
        add_own_tests(folder + "/2-own", index);
    }

    void add_own_tests(const std::string& folder, std::size_t index) {
        const Group& group = problem_.groups[index];
        const Indices tests = tests_within(index);
        const double points = round_score(*group.points);
        const auto is_worth_all = [&](std::size_t test) {
            return problem_.tests[test].points == group.points;
        };
        if (group.scoring == Scoring::minimum && !std::ranges::all_of(tests, is_worth_all))
            throw UserError(group.location,
                            "a minimum over subgroups that add up their tests cannot be exported",
                            "give the subgroups 'scoring: min'");
        // A folder's tests are all worth the same.
        std::vector<Indices> runs;
        for (const std::size_t test : tests) {
            if (runs.empty() || problem_.tests[runs.back()[0]].points != problem_.tests[test].points)
                runs.emplace_back();
            runs.back().push_back(test);
        }
        const bool adds_up = group.scoring == Scoring::sum;
        const char* on_reject = group.stops_at_failure || !adds_up ? "break" : "continue";
        if (runs.size() > 1) add_settings(folder, on_reject, adds_up ? "sum" : "min", 0);
        for (std::size_t run = 0; run < runs.size(); ++run) {
            const std::string inner = runs.size() > 1 ? fmt::format("{}/{:04}", folder, run + 1) : folder;
            const double own = *problem_.tests[runs[run][0]].points;
            add_settings(inner, on_reject, adds_up ? "sum" : "min", adds_up ? own : points,
                         group.scoring == Scoring::all_or_nothing ? fmt::format(" needs={:.12f}", own) : "");
            add_tests(inner, runs[run]);
        }
    }

    Bundle& bundle_;
    const evaluate::PreparedProblem& prepared_;
    const Problem& problem_;
};

}  // namespace

void add_icpc_data(Bundle& bundle, const evaluate::PreparedProblem& prepared) {
    DataWriter(bundle, prepared).write();
}

}  // namespace judge::exporting
