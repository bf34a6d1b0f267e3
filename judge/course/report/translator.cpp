#include "judge/course/report/translator.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "judge/common/base/printable.hpp"
#include "judge/course/report/staff_phrases.hpp"
#include "judge/problem/model/points.hpp"

namespace judge::report {

std::string score_text(std::optional<double> score) { return score ? format_score(*score) : "?"; }

std::string Translator::warnings(const Result& result) const {
    const bool has_failed =
        result.verdict != Verdict::AC || std::ranges::any_of(result.tests, &TestResult::is_partial);
    return has_failed && result.verdict != Verdict::JE ? excerpt(result.warnings.in(language_), 60, 300) : "";
}

std::string Translator::phrase(const std::string& english) const {
    return translates() ? (*this)(recognize_phrase(english)) : english;
}

std::string Translator::phrases(const std::string& english) const {
    if (!translates()) return english;
    Strings parts;
    for (const std::string_view part : split(english, ';')) parts.push_back(phrase(std::string(trim(part))));
    return join(parts, "; ");
}

std::string Translator::adjustment(const classroom::AppliedAdjustment& adjustment) const {
    return (*this)(adjustment.sets ? tr("Set to {1} by your teacher: {2}", format_score(adjustment.amount),
                                        adjustment.reason)
                                   : tr("Adjusted by {1} by your teacher: {2}",
                                        fmt::format("{:+g}", adjustment.amount), adjustment.reason));
}

Strings Translator::score_notes(const classroom::TaskGrade& grade) const {
    const Translator& translate = *this;
    const classroom::Lateness& late = grade.lateness;
    const UserMessage how_late = late.days == 1 ? tr("1 day late") : tr("{1} days late", late.days);
    Strings notes;
    if (late.days > 0)
        notes.push_back(late.penalty == 0
                            ? translate(how_late)
                            : translate("{1}: {2}% off the {3} points that the tests gave", how_late,
                                        fmt::format("{:g}", late.penalty * 100), score_text(grade.earned)));
    if (late.excused_days > 0) notes.push_back(translate("Late days used: {1}", late.excused_days));
    if (grade.marks && grade.status != classroom::TaskGrade::Status::missing)
        notes.push_back(translate("Marked by hand: {1} of {2} points", score_text(grade.marks->earned),
                                  format_score(grade.marks->max_score)));
    if (!late.doubt.empty())
        notes.push_back(translate("This may have been late. No penalty has been applied."));
    for (const classroom::AppliedAdjustment& applied : grade.adjustments)
        notes.push_back(adjustment(applied));
    if (grade.keeps_earlier_score)
        notes.push_back(translate("The higher score of an earlier grading stands."));
    return notes;
}

std::string Translator::status_text(const classroom::TaskGrade& grade) const {
    const Translator& translate = *this;
    if (grade.verdict == Verdict::AC && grade.earned < grade.max_score)
        return translate("part of the points");
    if (grade.verdict) return translate(in_words(*grade.verdict));
    const bool is_missing = grade.status == classroom::TaskGrade::Status::missing;
    return is_missing ? translate("not submitted") : translate("waiting for the teacher");
}

std::string Translator::group_title(const std::string& name) const {
    static const std::vector ours{tr("samples"), tr("sample"), tr("tests"),
                                  tr("hidden"),  tr("secret"), tr("checks")};
    return contains(ours, UserMessage(name, {})) ? UserMessage(name, {}).in(language_) : name;
}

std::string Translator::test_title(const Result& result, const TestResult& test, bool is_shown) const {
    static const std::map<std::string, UserMessage> checks{{"leaks", tr("Memory")},
                                                           {"warnings", tr("Warnings")},
                                                           {"style", tr("Style")},
                                                           {"structure", tr("Structure")}};
    if (test.is_check) {
        const auto known = checks.find(test.name.substr(0, test.name.find('-')));
        return known != checks.end() ? (*this)(known->second) + test.name.substr(known->first.size())
                                     : test.name;
    }
    std::size_t number = 1;
    for (const TestResult* earlier = result.tests.data(); earlier != &test; ++earlier)
        number += earlier->group == test.group ? 1 : 0;
    if (test.group == "samples" || test.group == "sample") return (*this)(tr("Sample {1}", number));
    return is_shown ? test.label() : (*this)(tr("{1}: test {2}", group_title(test.group), number));
}

}  // namespace judge::report
