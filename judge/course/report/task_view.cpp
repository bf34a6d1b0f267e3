#include "judge/course/report/task_view.hpp"

#include <algorithm>
#include <set>

#include "judge/common/base/printable.hpp"
#include "judge/course/report/line_diff.hpp"
#include "judge/course/report/source_view.hpp"
#include "judge/engine/task_types/registry.hpp"
#include "judge/problem/model/points.hpp"

namespace judge::report {
namespace {

class TaskView {
public:
    enum class Audience { student, student_after_release, teacher };

    TaskView(const TemplateContext& fields, const ProblemSummary& summary, Audience audience,
             const Translator& translate)
        : fields_(fields), summary_(summary), audience_(audience), translate_(translate) {}

    void compare(std::string_view expected, std::string_view found) const {
        const LineChanges changes = changes_in(expected, found, 4_KiB, 0);
        const TemplateContext row = fields_.include("ROWS", "boxes.html");
        add_box(row, summary_.answer_heading(), expected, 4_KiB, changes.removed);
        add_box(row, summary_.output_heading(), found, 4_KiB, changes.added);
    }

    void fill(const TaskGrade& grade, const JudgedSubmission* judged) {
        fields_.set("TITLE", summary_.title)
            .set("SCORE", score_text(grade.score))
            .set("MAX", format_score(grade.max_score))
            .show_if(grade.max_score > 0 || grade.score != 0.0, "SCORED");
        fields_.set("KIND", style_of(grade)).set("STATUS", translate_.status_text(grade));
        const bool has_source =
            judged != nullptr && !judged->sources.files.empty() && !judged->sources.holds_outputs;
        const std::string source_name = has_source ? judged->sources.files[0].name : "";
        fields_.set("FILE", is_for_teacher() ? grade.file : source_name);
        for (const std::string& note : translate_.score_notes(grade)) fields_.set_optional("NOTE", note);
        if (!grade.score && !is_for_teacher())
            fields_.set_optional(
                "NOTE", translate_("This has no score yet. That is not your fault, and it is not a zero."));
        if (judged == nullptr) return;
        const Result& result = judged->result;
        if (result.verdict == Verdict::CE || is_for_teacher())
            fields_.set_optional("MESSAGE", excerpt(translate_(result.message), 60, 300));
        for (const GroupResult& group : result.groups)
            add_group(result, group, result.max_score > 0 ? grade.max_score / result.max_score : 0);
        if (judged->smallest) add_smallest(*judged->smallest);
        add_cases(*judged);
        add_checks(result);
        add_warnings(fields_, result, translate_);
        const UserMessage heading = judged->sources.holds_outputs ? tr("Your output") : tr("Your code");
        for (const toolchain::SourceFile& file : judged->sources.files) {
            const TemplateContext source = fields_.add("SOURCES");
            source.set("HEADING", is_for_teacher() ? "Source" : translate_(heading)).set("NAME", file.name);
            add_source_lines(source, file, result, translate_);
        }
    }

private:
    bool is_for_teacher() const { return audience_ == Audience::teacher; }
    bool is_shown(const TestResult& test) const { return test.is_visible || audience_ != Audience::student; }

    bool has_partial_score(const TestResult& test) const {
        return test.is_partial() && !summary_.has_open_scores;
    }
    std::string verdict_text(Verdict verdict, bool is_partial) const {
        return translate_(is_partial ? tr("part of the points") : in_words(verdict));
    }

    void add_group(const Result& result, const GroupResult& group, double scale) {
        const TemplateContext fields = fields_.add("GROUPS");
        fields.set("NAME", translate_.group_title(group.name))
            .set("PASSED", translate_("{1} of {2} passed", group.passed, group.tests));
        if (group.max_score > 0)
            fields.set("POINTS", score_text(group.score ? std::optional(round_score(*group.score * scale))
                                                        : std::nullopt) +
                                     " / " + format_score(round_score(group.max_score * scale)));
        Strings remarks;
        const auto add_remark = [&](const std::string& remark) {
            if (!contains(remarks, remark)) fields.set_optional("REMARK", remarks.emplace_back(remark));
        };
        for (const TestResult& test : result.tests) {
            const bool is_partial = has_partial_score(test);
            if (test.group != group.name || (is_for_teacher() && !test.has_failed() && !is_partial)) continue;
            if (test.is_skipped) {
                fields.add("CHIPS")
                    .set("VERDICT", "missing")
                    .set("MARK", "–")
                    .set("ABOUT", translate_("not run"));
                add_remark(translate_(
                    test.public_message.empty()
                        ? tr("Tests marked – were not run, because a test that they depend on failed.")
                        : test.public_message));
                continue;
            }
            const std::string words = verdict_text(test.verdict, is_partial);
            fields.add("CHIPS")
                .set("VERDICT", is_partial ? "undecided" : to_string(test.verdict))
                .set("MARK", test.has_failed() ? to_string(test.verdict)
                             : is_partial      ? "△"
                                               : "✓")
                .set("ABOUT", translate_.test_title(result, test, is_shown(test)) + ": " +
                                  (is_for_teacher() ? test.message : words));
            if ((!test.has_failed() && !is_partial) || test.is_visible) continue;
            if (!test.public_message.empty()) add_remark(words + ": " + translate_(test.public_message));
            if (!test.hint.empty()) add_remark(translate_("Hint") + ": " + test.hint);
        }
    }

    /// It was made apart from the hidden tests, so anybody may see all of it.
    void add_smallest(const authoring::StressResult& smallest) const {
        if (!smallest.found) {
            UserMessage why = tr("We have no smallest failing input to show for this problem.");
            if (smallest.obstacle.empty()) why = tr("We found no small input on which your program fails.");
            if (smallest.obstacle == authoring::out_of_time)
                why = tr("The search for a small failing input ran out of time.");
            if (!is_for_teacher()) fields_.set_optional("ASIDE", translate_(why));
            return;
        }
        const Outcome& outcome = smallest.found->outcome;
        const TemplateContext fields = fields_.add("CASES");
        if (!is_for_teacher()) fields.add("OPEN");
        fields.set("NAME", is_for_teacher()
                               ? translate_("Smallest failing input")
                               : translate_("The smallest input we found on which your program fails"));
        fields.set("VERDICT", to_string(outcome.verdict))
            .set("WORDS", verdict_text(outcome.verdict, outcome.share > 0.0));
        add_case(fields, {outcome}, {smallest.found->input, smallest.found->expected},
                 is_for_teacher() ? 1_KiB : 4_KiB);
    }

    /// Every visible test for a student, and the first failures of those that may be shown.
    void add_cases(const JudgedSubmission& judged) {
        const Result& result = judged.result;
        std::size_t failures = 0;
        for (std::size_t index = 0; index < judged.texts.size(); ++index) {
            const TestResult& test = result.tests[index];
            if (test.is_check) continue;
            const bool is_early_failure =
                test.has_failed() && is_shown(test) &&
                ++failures <= (is_for_teacher() ? 1 : classroom::max_failures_shown);
            if (!is_early_failure && (!test.is_visible || test.is_skipped || is_for_teacher())) continue;
            const TemplateContext fields = fields_.add("CASES");
            if (test.has_failed() && failures <= 2 && !is_for_teacher()) fields.add("OPEN");
            fields.set("NAME", translate_.test_title(result, test, true))
                .set("VERDICT", to_string(test.verdict))
                .set("WORDS", verdict_text(test.verdict, has_partial_score(test)));
            if (!test.hint.empty() && test.has_failed())
                fields.set_optional("REMARK", translate_("Hint") + ": " + test.hint);
            add_case(fields, test, judged.texts[index],
                     test.is_visible && !is_for_teacher() ? classroom::shown_of_visible_test
                                                          : classroom::shown_of_hidden_test);
        }
    }

    void add_checks(const Result& result) const {
        for (const TestResult& test : result.tests) {
            if (!test.is_check || test.is_skipped || (is_for_teacher() && test.public_message.empty()))
                continue;
            const TemplateContext fields = fields_.add("CASES");
            fields.show_if(test.has_failed() || test.is_partial(), "OPEN")
                .set("NAME", translate_.test_title(result, test, true))
                .set("VERDICT", test.is_partial() ? "undecided" : to_string(test.verdict))
                .set("WORDS", test.verdict == Verdict::WA ? translate_("not met")
                                                          : verdict_text(test.verdict, test.is_partial()))
                .set_optional("REMARK", test.verdict == Verdict::JE && is_for_teacher()
                                            ? test.message
                                            : translate_(test.public_message));
            if (!test.hint.empty() && test.score < test.max_score)
                fields.set_optional("REMARK", translate_("Hint") + ": " + test.hint);
            for (const Finding& finding : test.findings)
                fields.set_optional("FINDING", translate_(finding.with_place()));
        }
    }

    void add_case(const TemplateContext& fields, const TestResult& outcome, const classroom::TestText& test,
                  Bytes max) const {
        std::string_view input = test.input;
        std::string_view expected = test.answer;
        const TestDetails& details = outcome.transcript ? outcome.transcript->details : test.details;
        const auto difference = outcome.transcript ? outcome.transcript->difference : std::nullopt;
        const bool has_output_validator = summary_.has_output_validator;
        // A transcript has the calls in the student's language, and only up to the one that failed.
        if (outcome.transcript && (summary_.tests_are_code || !details.sections.empty()))
            std::tie(input, expected) = std::tie(outcome.transcript->input, outcome.transcript->expected);
        const bool shows_full_message =
            is_for_teacher() || (outcome.verdict == Verdict::RE && !translate_.translates());
        fields.set_optional("REMARK", shows_full_message ? outcome.message
                                                         : translate_(classroom::explanation_of(
                                                               outcome, has_output_validator)));
        if (difference && !is_for_teacher() && (difference->line > 1 || contains(trim(expected), "\n")))
            fields.set_optional("REMARK", translate_("First difference on line {1}", difference->line));
        std::optional<TemplateContext> more;
        for (const TestDetails::Section& section : details.sections) {
            if ((&section - details.sections.data()) % 3 == 0) more = fields.include("ROWS", "boxes.html");
            add_box(*more, section.heading, section.text, max + Bytes{4}, {}, true);
        }
        const TemplateContext row = fields.include("ROWS", "boxes.html");
        if ((!summary_.tests_are_code && details.sections.empty()) || !input.empty())
            add_box(row, summary_.input_heading(), input, max, {}, summary_.tests_are_code);
        const Bytes max_output = std::min(max, 4_KiB - Bytes{1});
        const LineChanges changes =
            difference ? changes_in(expected, outcome.transcript->found, max_output, difference->line)
                       : LineChanges();
        const bool has_dialogue = outcome.transcript && !outcome.transcript->dialogue.empty();
        if (!has_dialogue && !details.ignores_output &&
            ((!has_output_validator && !summary_.tests_are_code) || !expected.empty()))
            add_box(row, summary_.answer_heading(), expected, max, changes.removed);
        if (!outcome.transcript) return;
        if (has_dialogue) {
            add_box(row, tr("Transcript: < sent to the program, > printed by it"),
                    outcome.transcript->dialogue, std::min(max, 4_KiB));
        } else if (!summary_.tests_are_code || outcome.verdict == Verdict::WA) {
            add_box(row, is_for_teacher() ? tr("Output") : summary_.output_heading(),
                    outcome.transcript->found, max_output, changes.added);
        }
        for (const auto& [heading, text] : {std::pair(tr("What it printed"), &outcome.transcript->printed),
                                            {tr("Error output"), &outcome.transcript->errors}}) {
            if (text->empty()) continue;
            fields.include("ROWS", "boxes.html")
                .add("BOXES")
                .set("HEADING", translate_(heading))
                .show_if(text == &outcome.transcript->errors, "MESSAGES")
                .add("RUNS")
                .set("TEXT", *text);
        }
    }

    /// Where either is cut short, only the first difference is known.
    static LineChanges changes_in(std::string_view answer, std::string_view output, Bytes max,
                                  std::size_t first) {
        if (std::max(answer.size(), output.size()) > max.count) return {{}, {first}};
        return diff_outputs(answer, output, first);
    }

    /// White space is made visible for students, except in code, and the `marked` lines stand out.
    void add_box(const TemplateContext& row, const UserMessage& heading, std::string_view bytes, Bytes max,
                 const std::set<std::size_t>& marked = {}, bool is_code = false) const {
        const TemplateContext box = row.add("BOXES");
        box.set("HEADING", translate_(heading));
        std::string_view rest = clip(bytes, max.count);
        for (std::size_t line = 1; !rest.empty();) {
            const std::size_t end = is_for_teacher() || is_code
                                        ? rest.size()
                                        : std::min(rest.find_first_of(" \t\n"), rest.size());
            const char space = end < rest.size() ? rest[end] : '\0';
            const TemplateContext run = box.add("RUNS");
            run.set("TEXT", rest.substr(0, end))
                .set_optional("SIGN", space == ' '    ? "·"
                                      : space == '\t' ? "→"
                                      : space == '\n' ? "↵"
                                                      : "");
            if (marked.contains(line) && !is_for_teacher() && !is_code) run.add("MARKED");
            if (space == '\n') box.add("RUNS").set("TEXT", "\n");
            line += space == '\n' ? 1 : 0;
            rest.remove_prefix(std::min(end + 1, rest.size()));
        }
        if (bytes.empty() || bytes.size() > max.count)
            box.add("RUNS").set_optional("SIGN", bytes.empty() ? translate_("(nothing)") : "…");
    }

    TemplateContext fields_;
    const ProblemSummary& summary_;
    Audience audience_;
    const Translator& translate_;
};

}  // namespace

void add_warnings(const TemplateContext& fields, const Result& result, const Translator& translate) {
    if (const std::string warnings = translate.warnings(result); !warnings.empty())
        fields.add("WARNINGS")
            .set("HEADING", translate("Warnings, which may show the cause"))
            .set("TEXT", warnings);
}

std::string style_of(const TaskGrade& grade) {
    return std::string(grade.verdict ? to_string(*grade.verdict) : to_string(grade.status));
}

std::string describe(const classroom::Person& person) {
    return person.name.empty() || person.name == person.id ? person.id : person.id + " " + person.name;
}

ProblemSummary summary_of(const Problem& problem) {
    return {problem.title, problem.has_output_validator(), problem.has_open_scores,
            task_types::type_of(problem).capabilities().tests_are_code};
}

void add_compared_outputs(const TemplateContext& fields, const ProblemSummary& summary,
                          std::string_view expected, std::string_view found, const Translator& translate) {
    TaskView(fields, summary, TaskView::Audience::student, translate).compare(expected, found);
}

void add_task(const TemplateContext& page, const ProblemSummary& summary, const TaskGrade& grade,
              const std::optional<classroom::StudentResult>& result, const Translator& translate) {
    using enum TaskView::Audience;
    TaskView(page.add("TASKS").include("TASK", "task.html"), summary,
             result && result->has_hidden_tests() ? student_after_release : student, translate)
        .fill(grade, result ? &**result : nullptr);
}

void add_task_for_staff(const TemplateContext& page, const ProblemSummary& summary, const TaskGrade& grade,
                        const std::optional<JudgedSubmission>& judged, const Translator& translate) {
    TaskView(page.add("TASKS").include("TASK", "task.html"), summary, TaskView::Audience::teacher, translate)
        .fill(grade, judged ? &*judged : nullptr);
}

}  // namespace judge::report
