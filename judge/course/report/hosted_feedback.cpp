#include "judge/course/report/hosted_feedback.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/course/report/translator.hpp"
#include "judge/course/report/validator_message.hpp"
#include "judge/problem/model/scoring.hpp"

namespace judge::report {
namespace {

/// GitHub takes 125,000 characters, and Classroom 50 adds some of its own.
constexpr std::size_t longest_release = 100'000;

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

void add_failure(const Result& result, const TestResult& test, bool has_output_validator, bool is_shown,
                 const Translator& translate, Strings& lines) {
    const std::string& words = has_output_validator ? validator_message(test, is_shown) : test.public_message;
    lines.push_back(translate.test_title(result, test, is_shown) + ": " +
                    translate(test.has_failed() ? in_words(test.verdict) : "part of the points") +
                    (words.empty() ? "" : " (" + translate(words) + ")"));
    if (!test.hint.empty()) lines.push_back("  " + translate("Hint") + ": " + test.hint);
    if (!is_shown || !test.transcript) return;
    const Transcript& seen = *test.transcript;
    for (const auto& [heading, text] :
         {std::pair("Input", &seen.input),
          {has_output_validator ? "One right output" : "Expected output", &seen.expected},
          {"Your output", &seen.found},
          {"Transcript: < sent to the program, > printed by it", &seen.dialogue},
          {"What it printed", &seen.printed},
          {"Error output", &seen.errors}}) {
        if (!text->empty())
            lines.push_back("  " + translate(heading) + "\n    " +
                            replace_all(excerpt(*text, 30), "\n", "\n    "));
    }
}

}  // namespace

std::string feedback_text(const classroom::Assignment& assignment, const classroom::GradedStudent& graded,
                          std::size_t task) {
    const Translator translate(assignment.feedback.language);
    Strings lines = translate.score_notes(graded.grade.tasks[task]);
    lines.insert(lines.begin(), translate.status_text(graded.grade.tasks[task]));
    if (!graded.judged[task]) return printable(join(lines, "\n"));
    const Result& result = graded.judged[task]->result;
    if (result.verdict == Verdict::CE) lines.push_back(translate(excerpt(result.message, 60, 300)));
    for (const GroupResult& group : result.groups)
        lines.push_back(
            translate(group.name) + ": " +
            translate(std::to_string(group.passed) + " of " + std::to_string(group.tests) + " passed"));
    const Problem& problem = assignment.tasks[task].problem;
    std::size_t failures = 0;
    for (const TestResult& test : result.tests) {
        const bool falls_short = test.has_failed() || (test.is_partial() && !problem.has_open_scores);
        if (falls_short && ++failures <= classroom::max_failures_shown)
            add_failure(result, test, problem.has_output_validator(),
                        test.is_visible || assignment.feedback.releases_tests, translate, lines);
    }
    return printable(join(lines, "\n"));
}

std::string general_remarks(const classroom::Assignment& assignment, const classroom::GradedStudent& graded) {
    const Translator translate(assignment.feedback.language);
    Strings lines;
    for (const classroom::AppliedAdjustment& adjustment : graded.grade.adjustments)
        lines.push_back(translate.adjustment(adjustment));
    if (!graded.skipped_files.empty()) lines.push_back(translate("Files that were not graded"));
    for (const classroom::SkippedFile& skipped_file : graded.skipped_files)
        lines.push_back("  " + skipped_file.path + ": " +
                        translate(skipped_file.reason.substr(0, skipped_file.reason.find("; "))));
    return printable(join(lines, "\n"));
}

std::string feedback_markdown(const classroom::Assignment& assignment, const classroom::GradedStudent& graded,
                              const std::string& remark) {
    const Translator translate(assignment.feedback.language);
    const std::size_t share = longest_release / (assignment.tasks.size() + 1);
    const auto heading = [](const char* level, const std::string& title, const auto& grade) {
        return fmt::format("{} {}: {} / {}\n\n", level, markdown_text(title), score_text(grade.score),
                           format_score(grade.max_score));
    };
    std::string markdown = heading("##", translate("Total"), graded.grade);
    if (!remark.empty()) markdown += markdown_text(translate(remark)) + "\n\n";
    markdown += code_block(general_remarks(assignment, graded), share);
    for (std::size_t task = 0; task < assignment.tasks.size(); ++task) {
        markdown += heading("###", assignment.tasks[task].problem.title, graded.grade.tasks[task]);
        markdown += code_block(feedback_text(assignment, graded, task), share);
    }
    return markdown;
}

}  // namespace judge::report
