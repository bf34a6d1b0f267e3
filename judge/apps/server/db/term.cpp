#include "judge/apps/server/db/term.hpp"

#include <algorithm>

#include "judge/problem/model/points.hpp"

namespace judge::server {
namespace {

using EntryState = TermEntry::State;

TermEntry entry_for(const CourseAssignment& assignment, const User& student, Scorecard card,
                    const Disclosure& disclosure, Instant at) {
    const StudentDeadlines times = assignment.deadlines_for(student);
    const auto end = times.due ? times.due : times.closes;
    const bool is_missing =
        card.grade.is_missing() &&
        std::ranges::none_of(card.tasks,
                             [](const TaskScorecard& task) { return task.override.has_value(); }) &&
        card.grade.adjustments.empty();
    const bool is_upcoming = !disclosure.results || !times.has_opened(at) || (is_missing && end >= at);
    return {is_upcoming ? EntryState::upcoming : EntryState::counted,
            card.grade.score,
            card.grade.max_score,
            card.late_days_used(),
            is_missing,
            std::move(card.grade.flags)};
}

/// The share that the category's entries earn together. Absent if one is not settled.
std::optional<double> share_of_category(std::vector<std::pair<TermEntry*, double>> weighted, int drops) {
    if (std::ranges::any_of(weighted, [](const auto& one) { return !one.first->score; })) return std::nullopt;
    const auto kept = weighted.size() - std::min<std::size_t>(drops, weighted.size() - 1);
    // With unequal weights, the lowest share is not always the best to drop. This is Dinkelbach's method.
    double best = -1;
    for (double share = 0; share > best;) {
        best = share;
        std::ranges::stable_sort(weighted, std::greater(), [&](const auto& one) {
            return one.second * (*one.first->score / one.first->max_score - best);
        });
        double earned = 0;
        double whole = 0;
        for (std::size_t index = 0; index < kept; ++index) {
            const auto [entry, weight] = weighted[index];
            earned += weight * *entry->score / entry->max_score;
            whole += weight;
        }
        share = earned / whole;
    }
    for (std::size_t index = kept; index < weighted.size(); ++index)
        weighted[index].first->state = EntryState::dropped;
    return best;
}

}  // namespace

std::string to_string(TermEntry::State state) {
    return Strings{"counted", "dropped", "upcoming", "weightless"}.at(number_of(state));
}

void add_up_term(TermGrade& grade, const std::vector<CourseAssignment>& assignments,
                 const std::vector<Category>& categories) {
    std::map<const Category*, std::vector<std::pair<TermEntry*, double>>> parts;
    for (std::size_t index = 0; index < assignments.size(); ++index) {
        TermEntry& entry = grade.entries[index];
        const Settings& settings = assignments[index].settings;
        auto category = std::ranges::find(categories, settings.category, &Category::name);
        if (category == categories.end()) category = std::ranges::find(categories, "", &Category::name);
        const double weight = settings.weight.value_or(entry.max_score);
        if (weight == 0 || category->weight == 0 || entry.max_score == 0)
            entry.state = EntryState::weightless;
        if (entry.state == EntryState::counted) parts[&*category].emplace_back(&entry, weight);
    }
    std::optional<double> earned = 0;
    double whole = 0;
    for (const auto& [category, weighted] : parts) {
        const auto share = share_of_category(weighted, category->drops);
        earned = earned && share ? std::optional(*earned + *share * category->weight) : std::nullopt;
        whole += category->weight;
    }
    grade.total = earned && whole > 0 ? std::optional(round_score(100 * *earned / whole)) : std::nullopt;
}

Term term_of(Sql& sql, CourseAssignments& assignments, const User& viewer, const std::vector<User>& students,
             Instant at) {
    // Late days also go to assignments that are not shown.
    std::vector<CourseAssignment> all = assignments.all(sql, viewer.course);
    std::ranges::reverse(all);
    Term term{.categories = categories_of(sql, viewer.course)};
    std::vector<Disclosure> disclosures;
    std::vector<std::optional<std::size_t>> columns;
    std::vector<std::map<UserId, StudentRecords>> records;
    for (const CourseAssignment& assignment : all) {
        const bool is_shown = disclosures.emplace_back(disclosure_to(viewer, assignment, at)).assignment &&
                              assignment.is_ready() && assignment.settings.is_published;
        columns.push_back(is_shown ? std::optional(term.assignments.size()) : std::nullopt);
        if (is_shown) term.assignments.push_back(assignment);
        records.push_back(students.size() == 1
                              ? std::map<UserId, StudentRecords>{{students[0].id, records_of(sql, assignment,
                                                                                             students[0].id)}}
                              : class_records_of(sql, assignment));
        const auto has_attempts = [&](const User& student) {
            return !records.back()[student.id].attempts.empty();
        };
        if (!is_shown && disclosures.back().assignment && std::ranges::any_of(students, has_attempts))
            term.unpublished.push_back(assignment.manifest->title);
    }
    for (const User& student : students) {
        TermGrade& grade =
            term.grades.emplace_back(TermGrade{student, std::vector<TermEntry>(term.assignments.size())});
        int spent = 0;
        for (const CourseAssignment* assignment : in_order_of_due(all, student)) {
            const auto index = static_cast<std::size_t>(assignment - all.data());
            const Disclosure& disclosure = disclosures[index];
            Scorecard card = scorecard_from(sql, *assignment, student, std::move(records[index][student.id]),
                                            {disclosure.marks, assignment->late_days - spent});
            spent += card.late_days_used();
            if (!columns[index]) continue;
            TermEntry& entry = grade.entries[*columns[index]];
            entry = entry_for(*assignment, student, disclosed(std::move(card), disclosure), disclosure, at);
            grade.late_days_used += entry.late_days;
        }
        add_up_term(grade, term.assignments, term.categories);
    }
    return term;
}

}  // namespace judge::server
