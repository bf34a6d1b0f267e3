#include "judge/course/report/feedback_page.hpp"

#include "judge/common/base/printable.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/problem/model/points.hpp"
#include "judge/problem/statement/title.hpp"

namespace judge::report {

std::string feedback_page(const classroom::Assignment& assignment,
                          const classroom::StudentFeedback& feedback) {
    const Translator translate(assignment.feedback.language);
    const classroom::StudentGrade& grade = feedback.grade;
    const Page page("feedback.html");
    page.set("LANGUAGE", assignment.feedback.language)
        .set("TITLE", assignment.title)
        .set("STUDENT", describe(grade.student));
    page.set("TOTAL", translate("Total"))
        .set("SCORE", score_text(grade.score))
        .set("MAX", format_score(grade.max_score));
    page.set("LEGEND", translate("In the boxes, · is a space, → a tab and ↵ a line break."));
    for (const classroom::AppliedAdjustment& adjustment : grade.adjustments)
        page.set_optional("NOTE", translate.adjustment(adjustment));
    for (std::size_t task = 0; task < assignment.tasks.size(); ++task) {
        ProblemSummary summary = summary_of(assignment.tasks[task].problem);
        if (translate.translates()) summary.title = statement::korean_title(assignment.tasks[task].problem);
        add_task(page, summary, grade.tasks[task], feedback.results[task], translate);
    }

    std::optional<TemplateContext> list;
    for (const classroom::SkippedFile& file : feedback.skipped_files) {
        if (!file.is_unmatched) continue;
        if (!list) list = page.add("SKIPPED_FILES").set("HEADING", translate("Files that were not graded"));
        list->add("FILE").set("PATH", os::name_of(file.path)).set("REASON", translate(file.reason));
    }
    return page.render();
}

std::string feedback_file_name(const std::string& id) {
    std::string name(clip(id, 100));
    for (char& c : name) {
        if (static_cast<unsigned char>(c) < ' ' || contains("/\\:*?\"<>|\x7f", {&c, 1}) ||
            (&c == name.data() && c == '.'))
            c = '_';
    }
    return name + (name == id && !id.empty() ? "" : "-" + digest_of(id).hex().substr(0, 8)) + ".html";
}

}  // namespace judge::report
