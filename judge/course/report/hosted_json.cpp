#include "judge/course/report/hosted_json.hpp"

#include "judge/common/os/files.hpp"
#include "judge/course/report/hosted_feedback.hpp"
#include "judge/course/report/result_json.hpp"
#include "judge/course/report/whole_scores.hpp"

namespace judge::report {
namespace {

bool is_perfect(const classroom::StudentFeedback& feedback, std::size_t task) {
    return feedback.results[task] && (*feedback.results[task])->result.is_perfect();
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

std::string gradescope_json(const classroom::Assignment& assignment,
                            const classroom::StudentFeedback& feedback) {
    Json tests = Json::array();
    for (std::size_t task = 0; task < assignment.tasks.size(); ++task) {
        const classroom::TaskGrade& grade = feedback.grade.tasks[task];
        tests.push_back({{"name", assignment.tasks[task].problem.title},
                         {"score", score_json(grade.score)},
                         {"max_score", score_json(grade.max_score)},
                         {"status", is_perfect(feedback, task) ? "passed" : "failed"},
                         {"output", feedback_text(assignment, feedback, task)},
                         {"output_format", "text"},
                         {"visibility", "visible"}});
        if (feedback.results[task])
            tests.back()["extra_data"] = {
                {"isolation", (*feedback.results[task])->result.provenance.isolation}};
    }
    return text_of({{"score", score_json(feedback.grade.score)},
                    {"output", general_remarks(assignment, feedback)},
                    {"output_format", "text"},
                    {"visibility", "visible"},
                    {"stdout_visibility", "hidden"},
                    {"tests", std::move(tests)}});
}

std::string classroom50_json(const classroom::Assignment& assignment,
                             const classroom::StudentFeedback& feedback) {
    const WholeScores whole = whole_scores(feedback.grade);
    Json tests = Json::array();
    for (std::size_t task = 0; task < assignment.tasks.size(); ++task) {
        const Problem& problem = assignment.tasks[task].problem;
        tests.push_back({{"test-name", problem.title.empty() ? problem.id : problem.title},
                         {"passed", is_perfect(feedback, task)},
                         {"score", whole.task_scores[task]},
                         {"max-score", whole.task_maxima[task]},
                         {"output", feedback_text(assignment, feedback, task)}});
    }
    return text_of({{"schema", "classroom50/result/v1"},
                    {"score", whole.score},
                    {"max-score", whole.max_score},
                    {"tests", std::move(tests)}});
}

std::string classroom50_markdown(const classroom::Assignment& assignment,
                                 const classroom::StudentFeedback& feedback) {
    const WholeScores whole = whole_scores(feedback.grade);
    const bool is_exact = feedback.grade.score == static_cast<double>(whole.score) &&
                          feedback.grade.max_score == static_cast<double>(whole.max_score);
    return feedback_markdown(
        assignment, feedback,
        is_exact ? UserMessage()
                 : tr("Classroom 50 takes whole numbers up to full marks, so it records {1} / {2}.",
                      whole.score, whole.max_score));
}

}  // namespace judge::report
