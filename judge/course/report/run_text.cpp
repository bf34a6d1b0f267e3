#include "judge/course/report/run_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/course/report/translator.hpp"
#include "judge/engine/task_types/registry.hpp"
#include "judge/problem/model/points.hpp"

namespace judge::report {
namespace {

constexpr std::size_t max_transcripts = 3;

void print_title(const Terminal& terminal, std::string_view title) {
    terminal.line("  " + terminal.paint(TextColor::faint, title));
}

void print_section(const Terminal& terminal, std::string_view title, std::string_view bytes) {
    print_title(terminal, title);
    terminal.block(bytes.empty() ? terminal.paint(TextColor::faint, "(nothing)") : excerpt(bytes, 20, 120),
                   4);
}

/// Spaces show as dots, so that a difference in them can be seen.
std::string with_visible_spaces(std::string_view bytes) {
    return replace_all(printable_line(bytes), " ", "·");
}

void print_marked(const Terminal& terminal, std::string_view title, std::string_view line,
                  std::size_t column) {
    const std::string before = with_visible_spaces(clip(line, column));
    terminal.line("    " + padded(title, 10) + with_visible_spaces(line));
    terminal.line(std::string(14 + display_width(before), ' ') + terminal.paint(TextColor::bad, "^"));
}

}  // namespace

void print_transcript(const Terminal& terminal, const Transcript& transcript, bool is_code) {
    for (const TestDetails::Section& section : transcript.details.sections) {
        std::string heading = section.heading.english();
        heading[0] = lower_case(heading[0]);
        print_section(terminal, printable_line(heading), section.text);
    }
    if (!transcript.input.empty() || transcript.details.sections.empty())
        print_section(terminal, is_code ? "test" : "input", transcript.input);
    if (is_code) {
        if (!transcript.expected.empty()) print_section(terminal, "expected", transcript.expected);
        if (!transcript.found.empty() || transcript.errors.empty())
            print_section(terminal, "found", transcript.found);
    } else if (transcript.dialogue.empty()) {
        if (!transcript.details.ignores_output) print_section(terminal, "expected", transcript.expected);
        print_section(terminal, "found", transcript.found);
    } else {
        print_title(terminal, "transcript (< sent to the program, > printed by it)");
        terminal.block(excerpt(transcript.dialogue, 60, 120), 4);
    }
    if (const auto& difference = transcript.difference) {
        print_title(terminal, fmt::format("first difference, on line {}", difference->line));
        print_marked(terminal, "expected", difference->expected, difference->expected_column);
        print_marked(terminal, "found", difference->found, difference->found_column);
    }
    if (!transcript.printed.empty()) print_section(terminal, "printed", transcript.printed);
    if (!transcript.errors.empty()) print_section(terminal, "standard error", transcript.errors);
}

std::string describe_protection(std::string_view isolation, std::string_view accounting) {
    if (accounting == "cgroup-cpu") accounting = "cgroup for CPU time and sampling for memory";
    if (accounting == "cgroup-memory") accounting = "cgroup for memory and sampling for CPU time";
    return fmt::format("isolation: {}; accounting by {}", isolation, accounting);
}

void RunText::fit(const Problem& problem) {
    tests_are_code_ = task_types::type_of(problem).capabilities().tests_are_code;
    for (std::size_t index = 0; index < problem.tests.size() + problem.checks.size(); ++index)
        name_width_ = std::max(name_width_, display_width(printable_line(problem.label_at(index))));
}

void RunText::test(const TestResult& test) const {
    const std::string name = padded(printable_line(test.label()), name_width_);
    if (test.is_skipped)
        return terminal_.line(
            "  " + name + "  " +
            terminal_.paint(TextColor::faint, test.message.empty() ? "skipped" : "skipped: " + test.message));
    const std::string points = format_score(test.score) + " / " + format_score(test.max_score) + " points  ";
    const std::string usage = fmt::format("{:>5} ms  {:>6.1f} MiB", whole_milliseconds(test.time),
                                          static_cast<double>(test.memory.kib()) / 1024);
    const bool lists_findings = test.is_check && test.verdict != Verdict::JE;
    terminal_.line(
        fmt::format("  {}  {}  {}  {}{}", name,
                    terminal_.paint(color_of(test.verdict), padded(to_string(test.verdict), 3)),
                    test.is_check ? std::string(usage.size(), ' ') : usage, test.is_partial() ? points : "",
                    printable_line(lists_findings ? test.public_message.english() : test.message)));
}

void RunText::details(const Result& result) const {
    std::size_t shown = 0;
    for (const TestResult& test : result.tests) {
        if (!test.transcript || shown == max_transcripts) continue;
        if (!test.has_failed() && (!test.is_visible || test.transcript->dialogue.empty() || shown > 0))
            continue;
        const bool has_errors = &test == result.deciding_test() && test.verdict == Verdict::RE &&
                                !test.transcript->errors.empty();
        if (!test.is_visible && !has_errors && test.hint.empty()) continue;
        ++shown;
        terminal_.line();
        terminal_.line(terminal_.paint(TextColor::strong, printable_line(test.label())) + ": " +
                       in_words(test.verdict).english());
        if (!test.hint.empty() && test.has_failed()) terminal_.line("  hint: " + printable_line(test.hint));
        if (test.is_visible) {
            print_transcript(terminal_, *test.transcript, tests_are_code_);
        } else if (has_errors) {
            print_section(terminal_, "standard error", test.transcript->errors);
        }
    }
}

void RunText::findings(const Result& result) const {
    for (const TestResult& test : result.tests) {
        if (test.findings.empty()) continue;
        terminal_.line();
        terminal_.line(terminal_.paint(TextColor::strong, printable_line(test.label())) + ": " +
                       test.public_message.english());
        if (!test.hint.empty()) terminal_.line("  hint: " + printable_line(test.hint));
        Strings lines;
        for (const Finding& finding : test.findings) lines.push_back(finding.with_place().english());
        terminal_.block(excerpt(join(lines, "\n"), 20, 300), 2);
    }
}

void RunText::groups(const Result& result) const {
    std::size_t width = 0;
    for (const GroupResult& group : result.groups)
        width = std::max(width, display_width(printable_line(group.name)));
    terminal_.line();
    for (const GroupResult& group : result.groups) {
        const std::string points =
            fmt::format("{} / {}", score_text(group.score), format_score(group.max_score));
        terminal_.line(fmt::format("  {}  {:>13}  {} of {} passed", padded(printable_line(group.name), width),
                                   points, group.passed, group.tests));
    }
}

void RunText::conclusion(const Result& result) const {
    details(result);
    findings(result);
    if (const std::string warnings = Translator("en").warnings(result); !warnings.empty()) {
        terminal_.heading(TextColor::strong, "warnings, which may show the cause");
        terminal_.block(warnings, 2);
    }
    if (!result.groups.empty()) groups(result);
    if (!result.message.empty()) {
        terminal_.line();
        terminal_.block(excerpt(result.message.english(), 60, 400), 2);
    }
    const TestResult* deciding = result.deciding_test();
    const std::string verdict =
        fmt::format("{} ({})", to_string(result.verdict), in_words(result.verdict).english());
    const std::string points = score_text(result.score) + " / " + format_score(result.max_score) + " points";
    terminal_.line(fmt::format("\n{}{}: {}", terminal_.paint(color_of(result.verdict), verdict),
                               deciding != nullptr ? " on " + printable_line(deciding->label()) : "",
                               result.score ? points : "no score"));
    terminal_.line(TextColor::faint,
                   describe_protection(result.provenance.isolation, result.provenance.accounting));
}

}  // namespace judge::report
