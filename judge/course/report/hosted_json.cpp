#include "judge/course/report/hosted_json.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/common/os/files.hpp"
#include "judge/course/report/integer_scores.hpp"
#include "judge/course/report/result_json.hpp"
#include "judge/course/report/task_view.hpp"
#include "judge/course/report/translator.hpp"
#include "judge/problem/model/points.hpp"

namespace judge::report {
namespace {

using classroom::StudentFeedback;

/// GitHub takes 125,000 characters, and Classroom 50 adds some of its own.
constexpr std::size_t max_release_size = 100'000;

std::string markdown_text(std::string_view text) {
    std::string escaped;
    for (const char c : printable_line(clip(text, 200))) {
        if (contains("\\`*_[]<>&#|~$!@", {&c, 1})) escaped += '\\';
        escaped += c;
    }
    return escaped;
}

/// The fence is longer than any that the text could close it with.
std::string code_block(std::string_view whole, std::size_t max) {
    if (whole.empty()) return "";
    const std::string_view text = clip(whole, max);
    std::size_t longest = 2;
    std::size_t run = 0;
    for (const char c : text) longest = std::max(longest, run = c == '`' ? run + 1 : 0);
    return fmt::format("{0}text\n{1}{2}\n{0}\n\n", std::string(longest + 1, '`'), text,
                       text.size() < whole.size() ? "…" : "");
}

void add_failure(const Result& result, const TestResult& test, const ProblemSummary& summary, bool is_shown,
                 const Translator& translate, Strings& lines) {
    const UserMessage words = classroom::explanation_of(test, summary.has_output_validator);
    lines.push_back(translate.test_title(result, test, is_shown) + ": " +
                    translate(test.has_failed() ? in_words(test.verdict) : tr("part of the points")) +
                    (words.empty() ? "" : " (" + translate(words) + ")"));
    if (!test.hint.empty()) lines.push_back("  " + translate("Hint") + ": " + test.hint);
    for (std::size_t index = 0; index < std::min<std::size_t>(test.findings.size(), 30); ++index)
        lines.push_back("  " + translate(test.findings[index].with_place()));
    if (!test.transcript) return;
    const Transcript& seen = *test.transcript;
    for (const TestDetails::Section& section : seen.details.sections)
        lines.push_back("  " + translate(section.heading) + "\n    " +
                        replace_all(excerpt(section.text, 30), "\n", "\n    "));
    for (const auto& [heading, text] :
         {std::pair(summary.input_heading(), &seen.input),
          {summary.answer_heading(), &seen.expected},
          {summary.output_heading(), &seen.found},
          {tr("Transcript: < sent to the program, > printed by it"), &seen.dialogue},
          {tr("What it printed"), &seen.printed},
          {tr("Error output"), &seen.errors}}) {
        if (!text->empty())
            lines.push_back("  " + translate(heading) + "\n    " +
                            replace_all(excerpt(*text, 30), "\n", "\n    "));
    }
}

/// Plain text about one task.
std::string feedback_text(const classroom::Assignment& assignment, const StudentFeedback& feedback,
                          std::size_t task) {
    const Translator translate(assignment.feedback.language);
    Strings lines = translate.score_notes(feedback.grade.tasks[task]);
    lines.insert(lines.begin(), translate.status_text(feedback.grade.tasks[task]));
    if (!feedback.results[task]) return printable(join(lines, "\n"));
    const Result& result = (*feedback.results[task])->result;
    if (result.is_compile_error()) lines.push_back(excerpt(translate(result.message), 60, 300));
    for (const GroupResult& group : result.groups)
        lines.push_back(translate.group_title(group.name) + ": " +
                        translate("{1} of {2} passed", group.passed, group.tests));
    const Problem& problem = assignment.tasks[task].problem;
    std::size_t failures = 0;
    for (const TestResult& test : result.tests) {
        const bool falls_short = test.has_failed() || (test.is_partial() && !problem.has_open_scores);
        if (falls_short && (test.is_check || ++failures <= classroom::max_failures_shown))
            add_failure(result, test, summary_of(problem), feedback.results[task]->shows(test), translate,
                        lines);
    }
    return printable(join(lines, "\n"));
}

/// Plain text about the total, and about files that belong to no task.
std::string general_remarks(const classroom::Assignment& assignment, const StudentFeedback& feedback) {
    const Translator translate(assignment.feedback.language);
    Strings lines;
    for (const classroom::AppliedAdjustment& adjustment : feedback.grade.adjustments)
        lines.push_back(translate.adjustment(adjustment));
    if (!feedback.skipped_files.empty()) lines.push_back(translate("Files that were not graded"));
    for (const classroom::SkippedFile& file : feedback.skipped_files)
        lines.push_back("  " + file.path + ": " + translate(file.reason));
    return printable(join(lines, "\n"));
}

bool is_perfect(const StudentFeedback& feedback, std::size_t task) {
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

std::string gradescope_json(const classroom::Assignment& assignment, const StudentFeedback& feedback) {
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

std::string classroom50_json(const classroom::Assignment& assignment, const StudentFeedback& feedback) {
    const IntegerScores whole = integer_scores(feedback.grade);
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

std::string classroom50_markdown(const classroom::Assignment& assignment, const StudentFeedback& feedback) {
    const IntegerScores whole = integer_scores(feedback.grade);
    const bool is_exact = feedback.grade.score == static_cast<double>(whole.score) &&
                          feedback.grade.max_score == static_cast<double>(whole.max_score);
    const Translator translate(assignment.feedback.language);
    const std::size_t share = max_release_size / (assignment.tasks.size() + 1);
    const auto heading = [](const char* level, const std::string& title, const auto& grade) {
        return fmt::format("{} {}: {} / {}\n\n", level, markdown_text(title), score_text(grade.score),
                           format_score(grade.max_score));
    };
    std::string markdown = heading("##", translate("Total"), feedback.grade);
    const UserMessage rounding =
        tr("Classroom 50 takes whole numbers up to full marks, so it records {1} / {2}.", whole.score,
           whole.max_score);
    if (!is_exact) markdown += markdown_text(translate(rounding)) + "\n\n";
    markdown += code_block(general_remarks(assignment, feedback), share);
    for (std::size_t task = 0; task < assignment.tasks.size(); ++task) {
        markdown += heading("###", assignment.tasks[task].problem.title, feedback.grade.tasks[task]);
        markdown += code_block(feedback_text(assignment, feedback, task), share);
    }
    return markdown;
}

}  // namespace judge::report
