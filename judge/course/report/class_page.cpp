#include "judge/course/report/class_page.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/common/base/bundled.hpp"
#include "judge/course/report/distribution.hpp"
#include "judge/course/report/feedback_page.hpp"
#include "judge/course/report/grades_csv.hpp"
#include "judge/course/report/run_text.hpp"
#include "judge/course/report/source_view.hpp"
#include "judge/course/report/task_view.hpp"
#include "judge/problem/model/points.hpp"

namespace judge::report {
namespace {

void add_list(const TemplateContext& page, const std::string& section, const Strings& lines) {
    constexpr std::size_t max = 200;
    if (lines.empty()) return;
    const TemplateContext list = page.add(section);
    for (std::size_t i = 0; i < std::min(lines.size(), max); ++i) list.set_optional("ITEM", lines[i]);
    if (lines.size() > max)
        list.set_optional("ITEM", fmt::format("and {} more, in results.json", lines.size() - max));
}

void add_distribution(const TemplateContext& page, const ClassSummary& summary) {
    Distribution distribution;
    for (const classroom::StudentGrade& grade : summary.grades) {
        if (grade.score && !grade.is_missing()) distribution.add(*grade.score, grade.max_score);
    }
    distribution.show(page);
}

void add_hardest_tests(const TemplateContext& page, const ClassSummary& summary) {
    std::vector<std::pair<std::size_t, std::size_t>> tests;
    for (std::size_t task = 0; task < summary.failures.size(); ++task) {
        for (std::size_t test = 0; test < summary.failures[task].size(); ++test) {
            if (summary.failures[task][test] > 0) tests.emplace_back(task, test);
        }
    }
    std::ranges::stable_sort(tests, std::greater(),
                             [&](const auto& one) { return summary.failures[one.first][one.second]; });
    // A few of each problem, or one hard problem would fill the list.
    std::vector<std::size_t> shown(summary.failures.size());
    for (const auto& [task, test] : tests) {
        if (++shown[task] > std::max<std::size_t>(2, 6 / shown.size())) continue;
        const Problem& problem = summary.problems[task].problem;
        page.add("HARD")
            .set("PROBLEM", problem.title)
            .set("TEST", problem.label_at(test))
            .set("FAILED", summary.failures[task][test])
            .set("RAN", summary.programs[task]);
    }
}

void add_clusters(const TemplateContext& page, const ClassSummary& summary) {
    std::vector<const ClassSummary::Cluster*> clusters;
    for (const auto& [key, cluster] : summary.clusters) {
        if (cluster.students.size() > 1) clusters.push_back(&cluster);
    }
    std::ranges::stable_sort(clusters, std::greater(),
                             [](const ClassSummary::Cluster* cluster) { return cluster->students.size(); });
    for (const ClassSummary::Cluster* cluster : clusters) {
        const TemplateContext row = page.add("CLUSTERS");
        row.set("PROBLEM", summary.problems[cluster->task].problem.title)
            .set("VERDICT", to_string(cluster->verdict))
            .set("FAILURE", Translator(summary.language).phrase(cluster->failure));
        for (const std::size_t student : cluster->students)
            row.add("WHO").set("INDEX", student).set("ID", summary.grades[student].student.id);
    }
}

std::string as_link(const std::string& file_name) {
    return replace_all(replace_all(file_name, "%", "%25"), "#", "%23");
}

std::string sort_key(std::optional<double> score) { return fmt::format("{}", score.value_or(-1)); }

}  // namespace

void add_pairs(const TemplateContext& page, const std::vector<classroom::SimilarPair>& pairs,
               const SubmissionLink& link) {
    const TemplateContext list = page.include("PAIRS", "pairs.html");
    if (pairs.empty()) list.add("NONE");
    for (const classroom::SimilarPair& pair : pairs) {
        if (pair.files_of_a.empty()) continue;
        const TemplateContext fields = list.add("PAIRS");
        fields.set("PERCENT", static_cast<std::size_t>(pair.score * 100))
            .set("A", describe(pair.a))
            .set("B", describe(pair.b))
            .set("PROBLEM", pair.problem);
        for (const auto& [who, files, position] : {std::tuple(&pair.a, &pair.files_of_a, pair.position_of_a),
                                                   {&pair.b, &pair.files_of_b, pair.position_of_b}}) {
            const TemplateContext side = fields.add("SIDES");
            if (link) side.add("LINK").set("PATH", link(position, pair.problem)).set("WHO", describe(*who));
            for (const classroom::MarkedFile& file : *files) {
                add_source_lines(side.add("FILES").set("WHO", who->id).set("NAME", file.name), file);
            }
        }
    }
}

Frame class_page(const ClassSummary& summary) {
    const Page page("class.html", summary.language);
    const Translator translate(summary.language);
    page.set("LANGUAGE", summary.language)
        .set("TITLE", summary.assignment.title)
        .set("SUMMARY", translate(summary.head_count()))
        .set("MEDIAN", score_text(summary.median()));
    page.set("MAX", format_score(summary.assignment.max_score()));
    page.set("FOOTER", fmt::format("judge {}; {}", judge_version(),
                                   describe_protection(summary.isolation, summary.accounting)));
    for (const classroom::Alert& alert : summary.alerts)
        page.add("ALERT").set("MESSAGE", alert.message).set("CAUSE", alert.likely_cause);
    Strings attention = summary.attention();
    for (const Diagnostic& warning : summary.warnings) attention.push_back(to_string(warning));
    add_list(page, "ATTENTION", attention);
    add_list(page, "CHANGES", summary.change_lines());

    page.set_optional("HEADING", translate("ID")).set_optional("HEADING", translate("Name"));
    for (const classroom::Task& task : summary.assignment.tasks)
        page.set_optional("HEADING", task.problem.title + " (" + format_score(task.points) + ")");
    page.set_optional("HEADING", translate("Total")).set_optional("HEADING", translate("Notes"));
    add_distribution(page, summary);
    add_hardest_tests(page, summary);
    add_clusters(page, summary);
    add_pairs(page, summary.similar_pairs,
              [](std::size_t student, const std::string&) { return "#s" + std::to_string(student); });
    if (!summary.skipped_files.empty()) {
        const TemplateContext list =
            page.add("SKIPPED_FILES").set("COUNT", counted(summary.skipped_files.size(), "file"));
        for (const classroom::SkippedFile& file : summary.skipped_files) {
            list.add("FILE")
                .set("PATH", file.path)
                .set("REASON", file.reason_for_teacher())
                .set_optional("PLACE", join(file.remedies, "\n"));
        }
    }
    return cut_at(page.render(), {"<!--rows-->", "<!--students-->"});
}

std::string class_page_row(std::size_t student, const classroom::StudentGrade& grade,
                           const Translator& translate) {
    const Page page("row.html");
    page.set("INDEX", student)
        .set("ID", grade.student.id)
        .set("NAME", grade.student.name)
        .set("NOTES", translate.phrases(notes_on(grade)));
    page.set("SCORE", score_text(grade.score)).set("SORT", sort_key(grade.score));
    for (const TaskGrade& task : grade.tasks) {
        page.add("CELLS")
            .set("KIND", style_of(task))
            .set("SHORT", translate.phrase(style_of(task)))
            .set("SCORE", score_text(task.score))
            .set("SORT", sort_key(task.score));
    }
    return page.render();
}

std::string class_page_section(std::size_t student, const classroom::GradedStudent& graded,
                               const ClassSummary& summary) {
    const classroom::StudentGrade& grade = graded.grade;
    const std::vector<evaluate::PreparedProblem>& problems = summary.problems;
    const Page page("student.html", summary.language);
    page.set("INDEX", student)
        .set("STUDENT", describe(grade.student))
        .set("PAGE", as_link(feedback_file_name(grade.student.id)))
        .set("SCORE", score_text(grade.score))
        .set("MAX", format_score(grade.max_score));
    for (std::size_t task = 0; task < problems.size(); ++task)
        add_task_for_staff(page, summary_of(problems[task].problem), graded.grade.tasks[task],
                           graded.judged[task], Translator(summary.language));
    return page.render();
}

bool is_similar_page(std::string_view start) { return contains(start, "<title>Similar submissions</title>"); }

std::string similar_page(const std::vector<classroom::SimilarPair>& pairs) {
    const Page page("similar.html");
    add_pairs(page, pairs, nullptr);
    return page.render();
}

}  // namespace judge::report
