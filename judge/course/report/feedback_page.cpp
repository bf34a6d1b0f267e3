#include "judge/course/report/feedback_page.hpp"

#include "judge/common/base/printable.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/problem/model/scoring.hpp"

namespace judge::report {

std::string feedback_page(const classroom::Assignment& assignment,
                          const std::vector<evaluate::PreparedProblem>& problems,
                          const classroom::GradedStudent& graded, Audience audience) {
    const Wording say(assignment.feedback.language);
    const classroom::StudentGrade& grade = graded.grade;
    const Page page("feedback.html");
    const Fields fields = page.fields();
    fields.set("LANGUAGE", assignment.feedback.language)
        .set("TITLE", assignment.title)
        .set("STUDENT", describe(grade.student));
    fields.set("TOTAL", say("Total"))
        .set("SCORE", score_text(grade.score))
        .set("MAX", format_score(grade.max_score));
    fields.set("LEGEND", say("In the boxes, · is a space, → a tab and ↵ a line break."));
    for (const classroom::AppliedAdjustment& adjustment : grade.adjustments)
        fields.set_optional("NOTE", say.adjustment(adjustment));
    add_tasks(fields, graded, problems, audience, say);

    std::optional<Fields> list;
    for (const classroom::Leftover& leftover : graded.leftovers) {
        if (!leftover.is_unmatched) continue;
        if (!list) list = fields.add("LEFTOVERS").set("HEADING", say("Files that were not graded"));
        list->add("FILE")
            .set("PATH", os::name_of(leftover.path))
            .set("REASON", say(leftover.reason.substr(0, leftover.reason.find("; "))));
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
