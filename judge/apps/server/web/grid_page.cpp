#include <algorithm>

#include "judge/apps/server/db/queue.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/apps/server/web/student_filter.hpp"
#include "judge/course/report/grades_csv.hpp"
#include "judge/problem/model/points.hpp"

namespace judge::server {
namespace {

constexpr std::size_t rows_per_page = 200;

using GridRow = StudentScorecard;

struct GridFilter {
    std::string key;
    UserMessage label;
    bool (*admits)(const StudentGrade&);
};

std::vector<GridFilter> grid_filters() {
    return {
        {"", tr("Everybody"), [](const StudentGrade&) { return true; }},
        {"missing", tr("Sent nothing"), [](const StudentGrade& grade) { return grade.is_missing(); }},
        {"partial", tr("Below full marks"),
         [](const StudentGrade& grade) { return !grade.is_missing() && grade.score < grade.max_score; }},
        {"full", tr("Full marks"), [](const StudentGrade& grade) { return grade.score >= grade.max_score; }},
        {"late", tr("Late"),
         [](const StudentGrade& grade) {
             return std::ranges::any_of(grade.tasks,
                                        [](const TaskGrade& task) { return task.lateness.days > 0; });
         }},
        {"flagged", tr("Needs your attention"),
         [](const StudentGrade& grade) { return !grade.flags.empty(); }}};
}

/// `sort` is a column's key, after a minus for descending order. Rows come by ID, which settles ties.
void sort_rows(std::vector<GridRow>& rows, const Manifest& manifest, const std::string& sort) {
    const bool descends = sort.starts_with('-');
    const std::string key = sort.substr(descends ? 1 : 0);
    const auto task = key.starts_with("problem:") ? manifest.find_task(key.substr(8)) : std::nullopt;
    const auto is_less = [&](const GridRow& a, const GridRow& b) {
        if (task) return a.card.grade.tasks[*task].score < b.card.grade.tasks[*task].score;
        if (key == "total") return a.card.grade.score < b.card.grade.score;
        if (key == "name") return natural_less(lower_case(a.student.name), lower_case(b.student.name));
        if (key == "section") return natural_less(a.student.section(), b.student.section());
        return natural_less(a.student.login, b.student.login);
    };
    std::ranges::stable_sort(
        rows, [&](const GridRow& a, const GridRow& b) { return descends ? is_less(b, a) : is_less(a, b); });
}

/// Of the grid with the request's filters.
std::string grid_address(const RequestContext& context, const std::string& sort, std::size_t page) {
    std::string address = path_of(context.assignment->id) + "/grid?sort=" + percent_encoded(sort);
    for (const std::string field : {"find", "section", "show"}) {
        if (!context.field(field).empty())
            address += "&" + field + "=" + percent_encoded(context.field(field));
    }
    return page > 0 ? address + "&page=" + std::to_string(page) : address;
}

void show_headings(const RequestContext& context, const HtmlView& view, const std::string& sort) {
    const auto add = [&](const std::string& key, const std::string& label) {
        return view.add("COLUMNS")
            .set("LABEL", label)
            .set("ADDRESS", grid_address(context, sort == key ? "-" + key : key, 0))
            .set_optional("ORDER", sort == key         ? "ascending"
                                   : sort == "-" + key ? "descending"
                                                       : "");
    };
    add("id", context.translate("ID"));
    add("name", context.translate("Name"));
    add("section", context.translate("Section"));
    for (const TaskManifest& task : context.assignment->manifest->tasks)
        add("problem:" + task.id, task.id)
            .set_optional("POINTS", format_score(context.assignment->points_of(task)))
            .set("ABOUT", title_of(task, context.language));
    add("total", context.translate("Total"));
}

void show_row(const RequestContext& context, const TemplateContext& fields, const GridRow& row) {
    const auto& [student, card] = row;
    fields.set("LOGIN", student.login)
        .set("NAME", student.name)
        .set("SECTION", student.section())
        .set("PATH", path_of(context.assignment->id, student.id))
        .set("TOTAL", report::score_text(card.grade.score))
        .set("NOTES",
             card.grade.is_unmarked() ? "" : context.translate.phrases(report::notes_on(card.grade)));
    for (std::size_t task = 0; task < card.tasks.size(); ++task) {
        const TaskGrade& grade = card.grade.tasks[task];
        const auto& counted = card.tasks[task].counted;
        fields.add("CELLS")
            .set("KIND", report::style_of(grade))
            .set("SHORT", counted && counted->is_pending ? context.translate("judging")
                                                         : context.translate.phrase(report::style_of(grade)))
            .set("SCORE", report::score_text(grade.score))
            .set("LINK", counted ? path_of(counted->id) : path_of(context.assignment->id, student.id));
    }
}

}  // namespace

Response grid_page(RequestContext& context) {
    const HtmlView view(context, "grid.html", context.translate("Grades"));
    view.use("WIDE");
    std::vector<GridRow> rows =
        disclosed_scorecards(context.sql, *context.assignment, chosen_students(context), context.disclosure);
    for (const GridFilter& filter : grid_filters()) {
        const bool is_chosen = filter.key == context.field("show");
        view.add("FILTERS")
            .set("KEY", filter.key)
            .set("LABEL", context.translate(filter.label))
            .show_if(is_chosen, "CHOSEN");
        if (is_chosen)
            std::erase_if(rows, [&](const GridRow& row) { return !filter.admits(row.card.grade); });
    }
    const std::string sort = context.field("sort").empty() ? "id" : context.field("sort");
    sort_rows(rows, *context.assignment->manifest, sort);
    show_section_choices(context, view);
    show_headings(context, view, sort);
    const std::size_t queued = count_unfinished(context.sql);
    view.set("FIND", context.field("find"))
        .set("SORT", sort)
        .set("COUNT", rows.size() == 1
                          ? context.translate("1 student; {1} in the queue.", queued)
                          : context.translate("{1} students; {2} in the queue.", rows.size(), queued));
    const auto first = static_cast<std::size_t>(context.count("page", 1'000'000)) * rows_per_page;
    for (std::size_t index = first; index < std::min(rows.size(), first + rows_per_page); ++index)
        show_row(context, view.add("ROWS"), rows[index]);
    for (std::size_t start = 0; rows.size() > rows_per_page && start < rows.size(); start += rows_per_page)
        view.add("PAGES")
            .set("ADDRESS", grid_address(context, sort, start / rows_per_page))
            .set("FROM", start + 1)
            .set("TO", std::min(rows.size(), start + rows_per_page))
            .show_if(start == first, "CURRENT");
    return view.respond();
}

}  // namespace judge::server
