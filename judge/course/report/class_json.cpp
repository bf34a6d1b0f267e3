#include "judge/course/report/class_json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "judge/common/base/bundled.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/course/report/feedback_page.hpp"
#include "judge/course/report/result_json.hpp"

namespace judge::report {
namespace {

Json adjustments_json(const std::vector<classroom::AppliedAdjustment>& adjustments) {
    Json list = Json::array();
    for (const auto& one : adjustments)
        list.push_back({{one.sets ? "set" : "add", score_json(one.amount)}, {"reason", one.reason}});
    return list;
}

Json days_late_json(const classroom::Lateness& late) { return late.doubt.empty() ? Json(late.days) : Json(); }

Json task_json(const TaskGrade& task, const std::optional<JudgedSubmission>& judged) {
    const classroom::Lateness& late = task.lateness;
    return {{"problem", task.problem},
            {"file", text_or_null(task.file)},
            {"verdict", verdict_json(task.verdict)},
            {"score", score_json(task.score)},
            {"max_score", score_json(task.max_score)},
            {"status", to_string(task.status)},
            {"earned", score_json(task.earned)},
            {"arrived", text_or_null(late.arrived)},
            {"days_late", days_late_json(late)},
            {"penalty", score_json(late.penalty)},
            {"adjustments", adjustments_json(task.adjustments)},
            {"kept_earlier_score", task.keeps_earlier_score},
            {"smallest_input", judged && judged->smallest ? to_json(*judged->smallest) : Json()},
            {"result", judged ? to_json(judged->result) : Json()}};
}

Json record_of(const classroom::GradedStudent& graded) {
    const classroom::StudentGrade& grade = graded.grade;
    Json tasks = Json::array();
    for (std::size_t task = 0; task < grade.tasks.size(); ++task)
        tasks.push_back(task_json(grade.tasks[task], graded.judged[task]));
    return {{"id", grade.student.id},
            {"name", grade.student.name},
            {"score", score_json(grade.score)},
            {"max_score", score_json(grade.max_score)},
            {"missing", grade.is_missing()},
            {"flags", grade.flags},
            {"adjustments", adjustments_json(grade.adjustments)},
            {"feedback", "feedback/" + feedback_file_name(grade.student.id)},
            {"problems", std::move(tasks)}};
}

Json pairs_json(const std::vector<classroom::SimilarPair>& pairs) {
    Json list = Json::array();
    for (const classroom::SimilarPair& pair : pairs) {
        list.push_back({{"a", pair.a.id}, {"b", pair.b.id}, {"score", pair.score}});
        if (!pair.problem.empty()) list.back()["problem"] = pair.problem;
    }
    return list;
}

/// The keys that a grading and a dry run share.
Json about_download(const std::vector<classroom::SkippedFile>& skipped_files,
                    const std::vector<classroom::Alert>& alerts) {
    Json about{{"alerts", Json::array()}, {"unmatched", Json::array()}, {"not_graded", Json::array()}};
    for (const classroom::Alert& alert : alerts)
        about["alerts"].push_back({{"message", alert.message}, {"likely_cause", alert.likely_cause}});
    for (const classroom::SkippedFile& one : skipped_files) {
        if (one.is_unmatched) about["unmatched"].push_back(one.path);
        about["not_graded"].push_back(
            {{"path", one.path}, {"reason", one.reason_for_teacher()}, {"place", one.remedies}});
    }
    return about;
}

/// The floors that this grading has no score in place of.
Json earlier_scores_json(const ClassSummary& summary, std::map<std::string, classroom::EarlierGrade> floors) {
    for (const classroom::StudentGrade& grade : summary.grades) {
        const auto floor = floors.find(grade.student.id);
        if (floor == floors.end()) continue;
        auto& scores = floor->second.by_problem;
        for (const TaskGrade& task : grade.tasks) {
            const bool has_lost_file = task.status == TaskGrade::Status::missing &&
                                       task.adjustments.empty() && scores.contains(task.problem) &&
                                       task.score < scores.at(task.problem);
            if (task.score && !has_lost_file) scores.erase(task.problem);
        }
        const bool has_gap = std::ranges::any_of(
            grade.tasks, [&](const TaskGrade& task) { return scores.contains(task.problem); });
        if (grade.score && !has_gap) floor->second.total.reset();
    }
    Json list = Json::array();
    for (const auto& [id, floor] : floors) {
        if (floor.total || !floor.by_problem.empty())
            list.push_back({{"id", id}, {"score", score_json(floor.total)}, {"problems", floor.by_problem}});
    }
    return list;
}

std::optional<double> score_in(const Json& object) {
    return object.at("score").is_null() ? std::nullopt : std::optional(object.at("score").get<double>());
}

void keep_student(const Json& student, const std::string& student_to_keep, EarlierResults& earlier) {
    classroom::EarlierGrade& grade = earlier.grades[student.at("id")];
    grade.total = score_in(student);
    for (const Json& task : student.at("problems")) {
        if (const auto score = score_in(task)) grade.by_problem[task.at("problem")] = *score;
    }
    if (student.at("id") == student_to_keep) earlier.record = student.dump();
}

}  // namespace

std::string student_json(const classroom::GradedStudent& graded) {
    return record_of(graded).dump(-1, ' ', false, Json::error_handler_t::replace);
}

Frame results_frame(const ClassSummary& summary, const EarlierResults& earlier) {
    Json document{{"students", 0}};
    document.update(about_download(summary.skipped_files, summary.alerts));
    document.update({{"changed", Json::array()},
                     {"earlier_scores", earlier_scores_json(summary, earlier.floors)},
                     {"problems", Json::array()}});
    for (const GradeChange& change : summary.changes) {
        document["changed"].push_back({{"id", change.id},
                                       {"problem", text_or_null(change.problem)},
                                       {"before", score_json(change.before)},
                                       {"after", score_json(change.after)}});
    }
    for (const classroom::Task& task : summary.assignment.tasks) {
        const Problem& problem = task.problem;
        document["problems"].push_back({{"id", problem.id},
                                        {"title", problem.title},
                                        {"points", score_json(task.points)},
                                        {"seed", problem.seed},
                                        {"draw", problem.draw},
                                        {"tests_per_student", summary.assignment.has_tests_per_student}});
        const Problem& as_graded = summary.problems.at(document["problems"].size() - 1).problem;
        if (as_graded.has_automatic_time())
            document["problems"].back()["automatic_time_ms"] = whole_milliseconds(as_graded.limits.time);
    }
    document.update({{"similar", pairs_json(summary.similar_pairs)},
                     {"title", summary.assignment.title},
                     {"layout", summary.layout},
                     {"isolation", summary.isolation},
                     {"accounting", summary.accounting},
                     {"judge_version", judge_version()},
                     {"diagnostics", to_json(summary.warnings)}});
    Frame frame = cut_at(dump(std::move(document)) + "\n", {"0"});
    frame[0] += "[\n";
    frame[1].insert(0, "\n  ]");
    return frame;
}

std::string dry_run_json(const classroom::Assignment& assignment, const classroom::DryRun& run) {
    Json document{{"dry_run", true}, {"students", Json::array()}};
    for (const auto& [grade, files, remedies] : run.students) {
        Json tasks = Json::array();
        for (const TaskGrade& task : grade.tasks) {
            const bool is_found = task.status == TaskGrade::Status::graded;
            tasks.push_back({{"problem", task.problem},
                             {"status", is_found ? "found" : to_string(task.status)},
                             {"file", text_or_null(task.file)},
                             {"files", files[tasks.size()]},
                             {"arrived", text_or_null(task.lateness.arrived)},
                             {"days_late", days_late_json(task.lateness)}});
        }
        document["students"].push_back({{"id", grade.student.id},
                                        {"name", grade.student.name},
                                        {"missing", grade.is_missing()},
                                        {"flags", grade.flags},
                                        {"place", remedies},
                                        {"problems", std::move(tasks)}});
    }
    document.update(about_download(run.skipped_files, run.alerts));
    document.update(
        {{"title", assignment.title}, {"layout", run.layout}, {"diagnostics", to_json(run.warnings)}});
    return dump(std::move(document));
}

std::string similar_json(const std::vector<classroom::SimilarPair>& pairs) {
    return dump({{"pairs", pairs_json(pairs)}});
}

EarlierResults read_results(const std::string& path, const std::string& student_to_keep) {
    EarlierResults earlier;
    if (!os::exists(path)) return earlier;
    // Each student is dropped as soon as they are read, so that a large class costs no memory.
    std::string section;
    const auto on_event = [&](int depth, Json::parse_event_t event, Json& value) {
        if (depth == 1 && event == Json::parse_event_t::key) section = value;
        if (depth != 2 || event != Json::parse_event_t::object_end || section != "students") return true;
        keep_student(value, student_to_keep, earlier);
        return false;
    };
    try {
        const Json document = Json::parse(std::ifstream(path), on_event);
        if (document.at("format") > json_format)
            throw UserError({path}, "a newer judge wrote these results",
                            "update judge, or choose another folder with --out");
        for (const Json& problem : document.at("problems")) {
            auto& recipe = earlier.recipes[problem.at("id")] = {problem.at("seed"), problem.at("draw")};
            if (const int time = problem.value("automatic_time_ms", 0); time > 0)
                recipe.automatic_time = 1ms * time;
        }
        earlier.floors = earlier.grades;
        for (const Json& student : document.value("earlier_scores", Json::array())) {
            classroom::EarlierGrade& floor = earlier.floors[student.at("id")];
            if (score_in(student)) floor.total = score_in(student);
            for (const auto& [problem, score] : student.at("problems").items())
                floor.by_problem[problem] = score;
        }
    } catch (const Json::exception&) {
        throw UserError({path},
                        "this is not the results.json of an earlier grading, and would be overwritten",
                        "move it away, or choose another folder with --out");
    }
    return earlier;
}

Strings differences_from(const std::string& record, const classroom::GradedStudent& replayed) {
    const Json before = Json::parse(record).flatten();
    const Json after = Json::parse(student_json(replayed)).flatten();
    Json all = before;
    all.update(after);
    Strings differences;
    for (const auto& [path, value] : all.items()) {
        const std::string key = path.substr(path.rfind('/') + 1);
        const bool matters = contains(path, "/made_by/") ||
                             (contains(split_words("score verdict file isolation penalty"), key) &&
                              !contains(path, "/smallest_input"));
        const Json was = before.value(path, Json());
        const Json is = after.value(path, Json());
        if (matters && was != is)
            differences.push_back(fmt::format("{}: was {}, is {}", path, was.dump(), is.dump()));
    }
    return differences;
}

std::string replay_json(const classroom::GradedStudent& replayed, const Strings& differences) {
    Json unmatched = Json::array();
    for (const classroom::SkippedFile& file : replayed.skipped_files) {
        if (file.is_unmatched) unmatched.push_back(file.path);
    }
    return dump({{"students", Json::array({record_of(replayed)})},
                 {"unmatched", std::move(unmatched)},
                 {"differences", differences}});
}

}  // namespace judge::report
