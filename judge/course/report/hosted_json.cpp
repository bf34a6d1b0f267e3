#include "judge/course/report/hosted_json.hpp"

#include <fmt/core.h>

#include "judge/common/os/files.hpp"
#include "judge/course/report/hosted_feedback.hpp"
#include "judge/course/report/result_json.hpp"
#include "judge/course/report/whole_scores.hpp"

namespace judge::report {
namespace {

bool is_perfect(const classroom::GradedStudent& graded, std::size_t task) {
    return graded.judged[task] && graded.judged[task]->result.is_perfect();
}

std::string text_of(const Json& document) {
    return document.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace

HostedMetadata read_hosted_metadata(const std::string& path) {
    const Json document = Json::parse(os::try_read(path).value_or(""), nullptr, false);
    const Json values = document.is_object() ? document.flatten() : Json::object();
    HostedMetadata metadata;
    for (const auto& [key, value] : values.items()) {
        const std::string text = value.is_string()   ? value.get<std::string>()
                                 : value.is_number() ? value.dump()
                                                     : "";
        if (key == "/created_at" && !text.empty()) metadata.arrived = classroom::parse_date_time(text);
        if (key.starts_with("/users/") && (key.ends_with("/sid") || key.ends_with("/email")))
            metadata.student.aliases.push_back(text);
    }
    return metadata;
}

std::string gradescope_json(const classroom::Assignment& assignment, const classroom::GradedStudent& graded) {
    Json tests = Json::array();
    for (std::size_t task = 0; task < assignment.tasks.size(); ++task) {
        const classroom::TaskGrade& grade = graded.grade.tasks[task];
        tests.push_back({{"name", assignment.tasks[task].problem.title},
                         {"score", score_json(grade.score)},
                         {"max_score", score_json(grade.max_score)},
                         {"status", is_perfect(graded, task) ? "passed" : "failed"},
                         {"output", feedback_text(assignment, graded, task)},
                         {"output_format", "text"},
                         {"visibility", "visible"}});
        if (graded.judged[task])
            tests.back()["extra_data"] = {{"isolation", graded.judged[task]->result.provenance.isolation}};
    }
    return text_of({{"score", score_json(graded.grade.score)},
                    {"output", general_remarks(assignment, graded)},
                    {"output_format", "text"},
                    {"visibility", "visible"},
                    {"stdout_visibility", "hidden"},
                    {"tests", std::move(tests)}});
}

std::string classroom50_json(const classroom::Assignment& assignment,
                             const classroom::GradedStudent& graded) {
    const WholeScores whole = whole_scores(graded.grade);
    Json tests = Json::array();
    for (std::size_t task = 0; task < assignment.tasks.size(); ++task) {
        const Problem& problem = assignment.tasks[task].problem;
        tests.push_back({{"test-name", problem.title.empty() ? problem.id : problem.title},
                         {"passed", is_perfect(graded, task)},
                         {"score", whole.task_scores[task]},
                         {"max-score", whole.task_maxima[task]},
                         {"output", feedback_text(assignment, graded, task)}});
    }
    return text_of({{"schema", "classroom50/result/v1"},
                    {"score", whole.score},
                    {"max-score", whole.max_score},
                    {"tests", std::move(tests)}});
}

std::string classroom50_markdown(const classroom::Assignment& assignment,
                                 const classroom::GradedStudent& graded) {
    const WholeScores whole = whole_scores(graded.grade);
    const bool is_exact = graded.grade.score == static_cast<double>(whole.score) &&
                          graded.grade.max_score == static_cast<double>(whole.max_score);
    return feedback_markdown(
        assignment, graded,
        is_exact ? ""
                 : fmt::format("Classroom 50 takes whole numbers up to full marks, so it records {} / {}.",
                               whole.score, whole.max_score));
}

}  // namespace judge::report
