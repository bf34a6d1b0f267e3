#include <algorithm>

#include "judge/apps/server/db/term.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/apps/server/web/student_filter.hpp"
#include "judge/course/report/grades_csv.hpp"
#include "judge/problem/model/points.hpp"

namespace judge::server {
namespace {

using report::Json;

constexpr std::size_t max_term_warnings = 30;

Term chosen_term(const RequestContext& context) {
    return term_of(
        context.sql, context.assignments(), *context.user,
        context.can(Permission::review_work) ? chosen_students(context) : std::vector{*context.user},
        context.at);
}

/// As an assignment's, with the assignments in the place of its problems.
std::vector<StudentGrade> as_grades(const Term& term) {
    std::vector<StudentGrade> grades;
    for (const TermGrade& own : term.grades) {
        StudentGrade& grade = grades.emplace_back(
            StudentGrade{.student = own.student.person(), .score = own.total, .max_score = 100});
        for (std::size_t index = 0; index < own.entries.size(); ++index) {
            const TermEntry& entry = own.entries[index];
            const std::string& title = term.assignments[index].manifest->title;
            const bool is_upcoming = entry.state == TermEntry::State::upcoming;
            grade.tasks.push_back({.problem = title,
                                   .status = entry.is_missing && !is_upcoming ? TaskGrade::Status::missing
                                                                              : TaskGrade::Status::graded,
                                   .score = is_upcoming ? std::nullopt : entry.score});
            if (entry.state == TermEntry::State::dropped) grade.flags.push_back(title + ": dropped");
            if (entry.state == TermEntry::State::weightless)
                grade.flags.push_back(title + ": does not count");
            for (const std::string& flag : entry.flags) grade.flags.push_back(title + ": " + flag);
        }
    }
    return grades;
}

/// What a teacher has to know before the totals leave the server.
std::vector<UserMessage> term_warnings(const RequestContext& context, const Term& term) {
    std::vector<UserMessage> warnings;
    for (const CourseAssignment& assignment : term.assignments) {
        const std::string& title = assignment.manifest->title;
        const Settings& settings = assignment.settings;
        const bool is_known =
            !settings.category.empty() && contains(term.categories, settings.category, &Category::name);
        if (!is_known && term.categories[0].weight == 0 && settings.weight != 0.0)
            warnings.push_back(tr("{1} is in no category, so it does not count.", title));
        if (assignment.end() >= context.at)
            warnings.push_back(tr("{1} is not over for everybody, so totals can still change.", title));
        const auto has_points = [](const auto& rubric) { return rubric.second.points > 0; };
        if (!settings.releases_marks && std::ranges::any_of(assignment.rubrics, has_points))
            warnings.push_back(tr("The marks of {1} count here, but students do not see them yet.", title));
    }
    for (const std::string& title : term.unpublished)
        warnings.push_back(tr("{1} has attempts, but is not published, so it does not count.", title));
    for (const TermGrade& grade : term.grades) {
        for (std::size_t index = 0; index < grade.entries.size(); ++index) {
            if (const Strings& flags = grade.entries[index].flags;
                !flags.empty() && warnings.size() < max_term_warnings)
                warnings.push_back(tr("{1}: {2}",
                                      grade.student.login + ", " + term.assignments[index].manifest->title,
                                      context.translate.phrases(join(flags, "; "))));
        }
    }
    if (warnings.size() >= max_term_warnings)
        warnings.push_back(tr("There may be more. The notes of totals.csv have them all."));
    return warnings;
}

Json term_json(const RequestContext& context, const Term& term) {
    Json document{{"late_days", context.course->late_days},
                  {"assignments", Json::array()},
                  {"students", Json::array()}};
    for (const CourseAssignment& assignment : term.assignments)
        document["assignments"].push_back({{"id", assignment.id},
                                           {"title", assignment.manifest->title},
                                           {"category", assignment.settings.category},
                                           {"weight", report::score_json(assignment.settings.weight)}});
    for (const TermGrade& grade : term.grades) {
        Json row{{"id", grade.student.login},
                 {"user", grade.student.id},
                 {"name", grade.student.name},
                 {"total", report::score_json(grade.total)},
                 {"late_days_used", grade.late_days_used},
                 {"scores", Json::array()}};
        for (const TermEntry& entry : grade.entries)
            row["scores"].push_back({{"score", report::score_json(entry.score)},
                                     {"max_score", report::score_json(entry.max_score)},
                                     {"state", to_string(entry.state)},
                                     {"late_days", entry.late_days}});
        document["students"].push_back(std::move(row));
    }
    return document;
}

std::string state_text(const RequestContext& context, const TermEntry& entry) {
    static const std::vector<UserMessage> words{
        {}, tr("dropped"), tr("not counted yet"), tr("does not count")};
    return context.translate(words.at(number_of(entry.state)));
}

void show_own_term(const RequestContext& context, const HtmlView& view, const Term& term) {
    const TermGrade& grade = term.grades[0];
    const TemplateContext own = view.add("OWN").set("TOTAL", report::score_text(grade.total));
    if (context.course->late_days > 0)
        own.set_optional("LATE_DAYS", context.translate("You have used {1} of your {2} late days.",
                                                        grade.late_days_used, context.course->late_days));
    for (std::size_t index = 0; index < grade.entries.size(); ++index) {
        const CourseAssignment& assignment = term.assignments[index];
        const TermEntry& entry = grade.entries[index];
        own.add("ENTRIES")
            .set("NAME", title_of(*assignment.manifest, context.language))
            .set("PATH", path_of(assignment.id))
            .set("CATEGORY", assignment.settings.category)
            .set_optional("WEIGHT",
                          assignment.settings.weight ? format_score(*assignment.settings.weight) : "")
            .set("SCORE", report::score_text(entry.score))
            .set("MAX", format_score(entry.max_score))
            .set("STATE", state_text(context, entry));
    }
}

void show_class_term(const RequestContext& context, const HtmlView& view, const Term& term) {
    view.use("WIDE");
    const TemplateContext table = view.add("CLASS").set("FIND", context.field("find"));
    show_section_choices(context, table);
    for (const UserMessage& warning : term_warnings(context, term))
        table.set_optional("NOTE", context.translate(warning));
    for (const CourseAssignment& assignment : term.assignments)
        table.add("COLUMNS")
            .set("NAME", title_of(*assignment.manifest, context.language))
            .set("PATH", path_of(assignment.id));
    for (const TermGrade& grade : term.grades) {
        const TemplateContext row = table.add("ROWS");
        row.set("LOGIN", grade.student.login)
            .set("NAME", grade.student.name)
            .set("TOTAL", report::score_text(grade.total))
            .set("LATE_DAYS", static_cast<std::size_t>(grade.late_days_used));
        for (const TermEntry& entry : grade.entries)
            row.add("CELLS")
                .set("SCORE", report::score_text(entry.score))
                .set_optional("STATE", state_text(context, entry));
    }
}

}  // namespace

Response term_page(RequestContext& context) {
    const Term term = chosen_term(context);
    const bool is_staff = context.can(Permission::review_work);
    if (context.is_api()) {
        if (is_staff) std::ranges::move(term_warnings(context, term), std::back_inserter(context.warnings));
        return json_document(term_json(context, term));
    }
    const HtmlView view(context, "term.html", context.translate("Totals"));
    for (const Category& category : term.categories) {
        if (category.weight == 0) continue;
        const UserMessage name = category.name.empty() ? tr("Assignments") : UserMessage(category.name);
        view.set_optional(
            "RULE", context.translate(category.drops > 0
                                          ? tr("{1}: weight {2}, without the lowest {3}.", name,
                                               format_score(category.weight), category.drops)
                                          : tr("{1}: weight {2}.", name, format_score(category.weight))));
    }
    is_staff ? show_class_term(context, view, term) : show_own_term(context, view, term);
    return view.respond();
}

Response term_file(RequestContext& context) {
    const Term term = chosen_term(context);
    if (context.is_api())
        std::ranges::move(term_warnings(context, term), std::back_inserter(context.warnings));
    Strings titles;
    for (const CourseAssignment& assignment : term.assignments) titles.push_back(assignment.manifest->title);
    return download("totals.csv", "text/csv; charset=utf-8", report::grades_csv(titles, as_grades(term)));
}

Response fill_term_sheet(RequestContext& context) {
    const Term term = chosen_term(context);
    std::ranges::move(term_warnings(context, term), std::back_inserter(context.warnings));
    return filled_sheet(context, {.title = context.course->name().english(), .tasks = {{.points = 100}}},
                        as_grades(term));
}

}  // namespace judge::server
