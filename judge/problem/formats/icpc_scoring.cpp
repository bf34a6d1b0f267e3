#include <algorithm>
#include <numeric>
#include <utility>

#include "judge/common/base/printable.hpp"
#include "judge/problem/formats/icpc.hpp"
#include "judge/problem/model/points.hpp"

namespace judge::formats {
namespace {

void read_grader_flags(Package& package, const IcpcSettings& settings, Group& group) {
    const Node* flags = settings.inherited("grader_flags");
    const bool is_custom = package.reader.choice(settings.inherited("grading"), "default custom") == 1U;
    group.verdict_policy = VerdictPolicy::worst_error;
    if (is_custom) group.scoring = Scoring::by_grader;
    if (is_custom && !package.problem.grader)
        package.reader.error(group.location, "'grading' is 'custom', and the package has no grader",
                             "add it under graders/");
    for (const std::string& flag : read_icpc_words(package, flags)) {
        static const auto scorings = split_words("sum - min max avg");
        static const auto policies = split_words("first_error worst_error always_accept");
        if (is_custom) {
            group.grader_arguments.emplace_back(flag);
        } else if (contains(scorings, flag)) {
            group.scoring = static_cast<Scoring>(std::ranges::find(scorings, flag) - scorings.begin());
        } else if (contains(policies, flag)) {
            group.verdict_policy =
                static_cast<VerdictPolicy>(std::ranges::find(policies, flag) - policies.begin());
        } else if (flag == "accept_if_any_accepted") {
            group.accept_if_any_accepted = true;
        } else if (flag == "ignore_sample") {
            group.ignores_samples = true;
        } else if (flag != "no_errors") {
            package.warn(flags->location,
                         "the grader flag " + in_quotes(flag) + " is not supported, and has no effect");
        }
    }
}

/// Nothing if it is unbounded.
std::optional<double> top_of_range(Package& package, const Node* range) {
    const Strings ends = read_icpc_words(package, range);
    return ends.size() == 2 ? parse_real(ends[1]) : std::nullopt;
}

double best_of(Scoring scoring, const std::vector<double>& parts) {
    const double sum = std::accumulate(parts.begin(), parts.end(), 0.0);
    if (parts.empty()) return 0;
    if (scoring == Scoring::minimum) return std::ranges::min(parts);
    if (scoring == Scoring::maximum) return std::ranges::max(parts);
    return scoring == Scoring::average ? sum / static_cast<double>(parts.size()) : sum;
}

/// The drafts of 2025-09 had these under `scoring`, by other names.
const Node* scoring_key(const IcpcSettings& settings, std::string_view key, std::string_view draft_key) {
    const Node* draft = settings.own("scoring");
    return settings.own(key) != nullptr || draft == nullptr ? settings.own(key) : draft->find(draft_key);
}

void read_required_groups(Package& package, const Node* required, std::size_t index) {
    std::vector<Group>& groups = package.problem.groups;
    for (const Node& name : Reader::list(required)) {
        const auto is_it = [&](const Group& other) {
            return other.name == name.text || other.name == "secret/" + name.text;
        };
        const std::size_t needed = std::ranges::find_if(groups, is_it) - groups.begin();
        if (needed < index && !package.problem.is_within(index, needed)) {
            groups[index].needs.push_back(needed);
        } else if (name.text != "sample") {
            package.reader.error(name.location,
                                 in_quotes(name.text) + " is not a group that comes before this one",
                                 "check its name");
        }
    }
}

}  // namespace

const Node* IcpcSettings::inherited(std::string_view keys) const {
    for (auto file = files.rbegin(); file != files.rend(); ++file) {
        for (const std::string_view key : split_words(keys)) {
            if (const Node* node = (*file)->find(key); node != nullptr && node->kind != Node::Kind::nothing)
                return node;
        }
    }
    return nullptr;
}

void score_as_legacy(Package& package, const IcpcConfig& config, const std::vector<IcpcSettings>& settings) {
    Problem& problem = package.problem;
    const std::size_t root = problem.groups.size();
    problem.has_open_scores = true;
    std::vector<std::vector<double>> bests(root + 1);
    // Subgroups come after their parents, and the root takes its turn last.
    for (std::size_t turn = 0; turn <= root; ++turn) {
        const std::size_t index = turn < root ? root - 1 - turn : root;
        Group& group = index < root ? problem.groups[index] : problem.root;
        read_grader_flags(package, settings[index], group);
        group.reject_score =
            package.reader.points(settings[index].inherited("reject_score"), true).value_or(0);
        const auto top = top_of_range(package, settings[index].inherited("range"));
        const double accepted =
            package.reader.points(settings[index].inherited("accept_score"), true).value_or(1);
        const auto count = static_cast<double>(std::ranges::count(problem.tests, index, &TestSpec::group));
        const bool has_only_accept_score =
            settings[index].own("accept_score") != nullptr && settings[index].own("range") == nullptr;
        const bool uses_range = config.validator_scores && top && !has_only_accept_score;
        for (TestSpec& test : problem.tests) {
            if (test.group != index) continue;
            test.points = uses_range ? *top / (group.scoring == Scoring::sum ? count : 1) : accepted;
            bests[index].push_back(*test.points);
        }
        const bool is_open = group.scoring == Scoring::by_grader || (config.validator_scores && count > 0);
        const double best = best_of(group.scoring, bests[index]);
        group.points =
            group.scoring == Scoring::by_grader ? top.value_or(best) : std::min(best, top.value_or(best));
        if (is_open && !top && !top_of_range(package, settings[root].own("range")))
            problem.has_full_marks = false;
        if (index == root)
            group.points = top_of_range(package, settings[root].own("range")).value_or(*group.points);
        if (index == root) break;
        const bool is_ignored =
            !group.parent && group.is_samples &&
            contains(read_icpc_words(package, settings[root].own("grader_flags")), "ignore_sample");
        if (is_ignored) group.points = 0;
        if (!is_ignored) bests[group.parent.value_or(root)].push_back(*group.points);
    }
}

void score_as_2025(Package& package, const std::vector<IcpcSettings>& settings) {
    Problem& problem = package.problem;
    std::vector<std::pair<std::size_t, Scoring>> of_subgroups;
    for (std::size_t index = 0; index < problem.groups.size(); ++index) {
        Group& group = problem.groups[index];
        if (group.is_samples) continue;
        const auto chosen = package.reader.choice(
            scoring_key(settings[index], "score_aggregation", "aggregation"), "sum pass-fail min");
        group.scoring = static_cast<Scoring>(chosen.value_or(group.parent ? 1 : 0));
        const Node* max = scoring_key(settings[index], "max_score", "score");
        const bool is_unbounded = max != nullptr && max->text == "unbounded";
        problem.has_open_scores |= is_unbounded;
        problem.has_full_marks &= !is_unbounded;
        if (!is_unbounded) group.points = package.reader.points(max);
        read_required_groups(package, scoring_key(settings[index], "require_pass", "require_pass"), index);
        // Subgroups have maxima of their own, whatever their parent makes of them.
        if (contains(problem.groups, index, &Group::parent))
            of_subgroups.emplace_back(index, std::exchange(group.scoring, Scoring::sum));
    }
    for (const Diagnostic& found : assign_points(problem)) {
        if (of_subgroups.empty() || of_subgroups[0].second == Scoring::sum)
            package.warn(found.location, found.message);
    }
    for (const auto& [index, scoring] : of_subgroups) {
        problem.groups[index].scoring = scoring;
        std::vector<double> parts;
        for (const Group& group : problem.groups) {
            if (group.parent == index) parts.push_back(*group.points);
        }
        if (scoring == Scoring::minimum) problem.groups[index].points = best_of(scoring, parts);
    }
}

}  // namespace judge::formats
