#include "judge/course/report/hosted_feedback.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/course/report/translator.hpp"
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
    const UserMessage words = classroom::explanation_of(test, has_output_validator);
    lines.push_back(translate.test_title(result, test, is_shown) + ": " +
                    translate(test.has_failed() ? in_words(test.verdict) : tr("part of the points")) +
                    (words.empty() ? "" : " (" + translate(words) + ")"));
    if (!test.hint.empty()) lines.push_back("  " + translate("Hint") + ": " + test.hint);
    if (!test.transcript) return;
    const Transcript& seen = *test.transcript;
    for (const auto& [heading, text] :
         {std::pair(tr("Input"), &seen.input),
          {has_output_validator ? tr("One right output") : tr("Expected output"), &seen.expected},
          {tr("Your output"), &seen.found},
          {tr("Transcript: < sent to the program, > printed by it"), &seen.dialogue},
          {tr("What it printed"), &seen.printed},
          {tr("Error output"), &seen.errors}}) {
        if (!text->empty())
            lines.push_back("  " + translate(heading) + "\n    " +
                            replace_all(excerpt(*text, 30), "\n", "\n    "));
    }
}

}  // namespace

std::string feedback_text(const classroom::Assignment& assignment, const classroom::StudentFeedback& feedback,
                          std::size_t task) {
    const Translator translate(assignment.feedback.language);
    Strings lines = translate.score_notes(feedback.grade.tasks[task]);
    lines.insert(lines.begin(), translate.status_text(feedback.grade.tasks[task]));
    if (!feedback.results[task]) return printable(join(lines, "\n"));
    const Result& result = (*feedback.results[task])->result;
    if (result.verdict == Verdict::CE) lines.push_back(excerpt(translate(result.message), 60, 300));
    for (const GroupResult& group : result.groups)
        lines.push_back(translate.group_title(group.name) + ": " +
                        translate("{1} of {2} passed", group.passed, group.tests));
    const Problem& problem = assignment.tasks[task].problem;
    std::size_t failures = 0;
    for (const TestResult& test : result.tests) {
        const bool falls_short = test.has_failed() || (test.is_partial() && !problem.has_open_scores);
        if (falls_short && ++failures <= classroom::max_failures_shown)
            add_failure(result, test, problem.has_output_validator(), feedback.results[task]->shows(test),
                        translate, lines);
    }
    return printable(join(lines, "\n"));
}

std::string general_remarks(const classroom::Assignment& assignment,
                            const classroom::StudentFeedback& feedback) {
    const Translator translate(assignment.feedback.language);
    Strings lines;
    for (const classroom::AppliedAdjustment& adjustment : feedback.grade.adjustments)
        lines.push_back(translate.adjustment(adjustment));
    if (!feedback.skipped_files.empty()) lines.push_back(translate("Files that were not graded"));
    for (const classroom::SkippedFile& skipped_file : feedback.skipped_files)
        lines.push_back("  " + skipped_file.path + ": " + translate(skipped_file.reason));
    return printable(join(lines, "\n"));
}

std::string feedback_markdown(const classroom::Assignment& assignment,
                              const classroom::StudentFeedback& feedback, const UserMessage& remark) {
    const Translator translate(assignment.feedback.language);
    const std::size_t share = longest_release / (assignment.tasks.size() + 1);
    const auto heading = [](const char* level, const std::string& title, const auto& grade) {
        return fmt::format("{} {}: {} / {}\n\n", level, markdown_text(title), score_text(grade.score),
                           format_score(grade.max_score));
    };
    std::string markdown = heading("##", translate("Total"), feedback.grade);
    if (!remark.empty()) markdown += markdown_text(translate(remark)) + "\n\n";
    markdown += code_block(general_remarks(assignment, feedback), share);
    for (std::size_t task = 0; task < assignment.tasks.size(); ++task) {
        markdown += heading("###", assignment.tasks[task].problem.title, feedback.grade.tasks[task]);
        markdown += code_block(feedback_text(assignment, feedback, task), share);
    }
    return markdown;
}

}  // namespace judge::report
