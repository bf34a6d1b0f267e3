#include "judge/report/hosted_json.hpp"

#include <cmath>

#include "judge/base/printable.hpp"
#include "judge/os/files.hpp"
#include "judge/report/result_json.hpp"
#include "judge/report/wording.hpp"

namespace judge::report {
namespace {

void add_failure(const Result& result, const TestResult& test, bool is_shown, const Wording& say,
                 Strings& lines) {
    lines.push_back(say.test_title(result, test, is_shown) + ": " + say(in_words(test.verdict)) +
                    (test.discreet_message.empty() ? "" : " (" + say(test.discreet_message) + ")"));
    if (!test.hint.empty()) lines.push_back("  " + say("Hint") + ": " + test.hint);
    if (!is_shown || !test.transcript) return;
    const Transcript& seen = *test.transcript;
    for (const auto& [heading, text] :
         {std::pair("Input", &seen.input),
          {"Expected output", &seen.expected},
          {"Your output", &seen.found},
          {"Transcript: < sent to the program, > printed by it", &seen.dialogue},
          {"Error output", &seen.errors}}) {
        if (!text->empty())
            lines.push_back("  " + say(heading) + "\n    " + replace_all(excerpt(*text, 30), "\n", "\n    "));
    }
}

std::string feedback_text(const classroom::Assignment& assignment, const classroom::GradedStudent& graded,
                          std::size_t task) {
    const Wording say(assignment.feedback.language);
    Strings lines = say.score_notes(graded.grade.tasks[task]);
    lines.insert(lines.begin(), say.standing(graded.grade.tasks[task]));
    if (!graded.works[task]) return printable(join(lines, "\n"));
    const Result& result = graded.works[task]->result;
    if (result.verdict == Verdict::CE) lines.push_back(say(excerpt(result.message, 60, 300)));
    for (const GroupResult& group : result.groups)
        lines.push_back(say(group.name) + ": " +
                        say(std::to_string(group.passed) + " of " + std::to_string(group.tests) + " passed"));
    std::size_t failures = 0;
    for (const TestResult& test : result.tests) {
        if (test.has_failed() && ++failures <= 10)
            add_failure(result, test, test.is_visible || assignment.feedback.releases_tests, say, lines);
    }
    return printable(join(lines, "\n"));
}

std::string general_remarks(const classroom::Assignment& assignment, const classroom::GradedStudent& graded) {
    const Wording say(assignment.feedback.language);
    Strings lines;
    for (const classroom::AppliedAdjustment& adjustment : graded.grade.adjustments)
        lines.push_back(say.adjustment(adjustment));
    if (!graded.leftovers.empty()) lines.push_back(say("Files that were not graded"));
    for (const classroom::Leftover& leftover : graded.leftovers)
        lines.push_back("  " + leftover.path + ": " +
                        say(leftover.reason.substr(0, leftover.reason.find("; "))));
    return printable(join(lines, "\n"));
}

bool is_perfect(const classroom::GradedStudent& graded, std::size_t task) {
    return graded.works[task] && graded.works[task]->result.is_perfect();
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
        if (key == "/created_at" && !text.empty()) metadata.arrived = classroom::parse_moment(text);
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
        if (graded.works[task])
            tests.back()["extra_data"] = {{"isolation", graded.works[task]->result.provenance.isolation}};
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
    Json tests = Json::array();
    long total = 0;
    long most = 0;
    for (std::size_t task = 0; task < assignment.tasks.size(); ++task) {
        const classroom::TaskGrade& grade = graded.grade.tasks[task];
        const long points = std::lround(grade.max_score);
        // Rounding never turns a near miss into full marks.
        const long score = *grade.score < grade.max_score
                               ? std::max(0L, std::min(std::lround(*grade.score), points - 1))
                               : std::lround(*grade.score);
        tests.push_back({{"test-name", assignment.tasks[task].problem.title},
                         {"passed", is_perfect(graded, task)},
                         {"score", score},
                         {"max-score", points},
                         {"output", feedback_text(assignment, graded, task)}});
        total += score;
        most += points;
    }
    return text_of({{"schema", "classroom50/result/v1"},
                    {"score", total},
                    {"max-score", most},
                    {"tests", std::move(tests)}});
}

}  // namespace judge::report
