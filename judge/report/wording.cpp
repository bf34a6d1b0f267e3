#include "judge/report/wording.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/base/bundled.hpp"
#include "judge/base/pattern.hpp"
#include "judge/model/scoring.hpp"

namespace judge::report {
namespace {

struct Translation {
    std::string_view start;
    Pattern english;
    std::string_view korean;
};

/// Each line of the catalogue is "ENGLISH = KOREAN". `{}` in the English is `{1}`, `{2}`... in the Korean.
std::vector<Translation> read_catalogue() {
    std::vector<Translation> catalogue;
    std::vector<std::string_view> lines;
    for (const BundledFile& file : bundled_files()) {
        if (file.name.ends_with("/korean.txt"))
            std::ranges::copy(split(file.text, '\n'), std::back_inserter(lines));
    }
    for (const std::string_view line : lines) {
        const std::size_t equals = line.find(" = ");
        if (equals == line.npos || line.starts_with('#')) continue;
        const std::string_view english = line.substr(0, equals);
        catalogue.push_back({english.substr(0, english.find('{')),
                             Pattern("\\A\\Q" + replace_all(english, "{}", "\\E(.+?)\\Q") + "\\E\\z"),
                             line.substr(equals + 3)});
    }
    return catalogue;
}

std::string in_korean(std::string_view line) {
    static const std::vector<Translation> catalogue = read_catalogue();
    for (const Translation& translation : catalogue) {
        const auto match = line.size() < 400 && line.starts_with(translation.start)
                               ? translation.english.find(line)
                               : std::nullopt;
        if (!match) continue;
        std::string korean(translation.korean);
        for (std::size_t part = 1; part < match->size(); ++part)
            korean = replace_all(korean, fmt::format("{{{}}}", part), in_korean(match->at(part)));
        return korean;
    }
    return std::string(line);
}

}  // namespace

std::string score_text(std::optional<double> score) { return score ? format_score(*score) : "?"; }

std::string Wording::operator()(std::string_view english) const {
    if (!is_korean_) return std::string(english);
    Strings lines;
    for (const std::string_view line : split(english, '\n')) lines.push_back(in_korean(line));
    return join(lines, "\n");
}

std::string Wording::adjustment(const classroom::AppliedAdjustment& adjustment) const {
    const std::string change = adjustment.sets ? "Set to " + format_score(adjustment.amount)
                                               : fmt::format("Adjusted by {:+g}", adjustment.amount);
    return (*this)(change + " by your teacher") + ": " + adjustment.reason;
}

Strings Wording::score_notes(const classroom::TaskGrade& grade) const {
    Strings notes;
    const classroom::Lateness& late = grade.lateness;
    if (late.days > 0) {
        const std::string how_late = counted(late.days, "day") + " late";
        notes.push_back((*this)(late.penalty == 0
                                    ? how_late
                                    : fmt::format("{}: {:g}% off the {} points that the tests gave", how_late,
                                                  late.penalty * 100, score_text(grade.earned))));
    }
    if (!late.doubt.empty())
        notes.push_back((*this)("This may have been late. No penalty has been applied."));
    for (const classroom::AppliedAdjustment& applied : grade.adjustments)
        notes.push_back(adjustment(applied));
    if (grade.keeps_earlier_score) notes.push_back((*this)("The higher score of an earlier grading stands."));
    return notes;
}

std::string Wording::standing(const classroom::TaskGrade& grade) const {
    if (grade.verdict == Verdict::AC && grade.earned < grade.max_score) return (*this)("part of the points");
    if (grade.verdict) return (*this)(in_words(*grade.verdict));
    return (*this)(grade.status == classroom::TaskGrade::Status::missing ? "not submitted"
                                                                         : "waiting for the teacher");
}

std::string Wording::test_title(const Result& result, const TestResult& test, bool is_shown) const {
    std::size_t number = 1;
    for (const TestResult* earlier = result.tests.data(); earlier != &test; ++earlier)
        number += earlier->group == test.group ? 1 : 0;
    if (test.group == "samples" || test.group == "sample") return (*this)(fmt::format("Sample {}", number));
    return is_shown ? test.label() : (*this)(test.group) + ": " + (*this)(fmt::format("test {}", number));
}

}  // namespace judge::report
