#include "judge/course/report/translator.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/common/base/bundled.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/problem/model/scoring.hpp"

namespace judge::report {
namespace {

struct Translation {
    std::string_view start;
    Regex english;
    std::string_view korean;
};

/// Each line of the catalogue is "ENGLISH = KOREAN". The file says how its blanks are written.
Regex pattern_for(std::string_view english) {
    std::string pattern = replace_all(english, "{}", R"(\E(.+?)\Q)");
    pattern = replace_all(pattern, "{number}", R"(\E([-+]?[\d.]+)\Q)");
    pattern = replace_all(pattern, "{file}", R"(\E(\S+?|.+?\.\w+)\Q)");
    return Regex("\\A\\Q" + pattern + "\\E\\z");
}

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
        catalogue.push_back(
            {english.substr(0, english.find('{')), pattern_for(english), line.substr(equals + 3)});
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
        // In one pass, so that braces in what is quoted stay as they are.
        static const Regex blank(R"(\{(\d)(:ko)?\})");
        std::string korean;
        std::string_view rest = translation.korean;
        while (const auto found = blank.find(rest)) {
            const std::string_view part = match->at(found->at(1)[0] - '0');
            const std::size_t start = found->front().data() - rest.data();
            korean.append(rest.substr(0, start)) +=
                found->at(2).empty() ? std::string(part) : in_korean(part);
            rest.remove_prefix(start + found->front().size());
        }
        return korean.append(rest);
    }
    return std::string(line);
}

/// A compiler says where before it quotes anything, so all from such a line on is its words and the
/// student's.
bool starts_quotation(std::string_view line) {
    static const Regex place(
        R"(\A(?:\s|In file included |(?:error|warning)\b\S*: |[^:]*\.[\w+]+(?::\d+(?::|\z)|\(\d+[,)]|: (?:In|At) )))");
    return place.find(line.substr(0, 400)).has_value();
}

}  // namespace

std::string score_text(std::optional<double> score) { return score ? format_score(*score) : "?"; }

std::string Translator::warnings(const Result& result) const {
    const bool has_failed =
        result.verdict != Verdict::AC || std::ranges::any_of(result.tests, &TestResult::is_partial);
    return has_failed && result.verdict != Verdict::JE ? (*this)(excerpt(result.warnings, 60, 300)) : "";
}

std::string Translator::operator()(std::string_view english) const {
    if (!is_korean_) return std::string(english);
    Strings lines;
    bool is_quoting = false;
    for (const std::string_view line : split(english, '\n')) {
        is_quoting = is_quoting || starts_quotation(line);
        lines.push_back(is_quoting ? std::string(line) : in_korean(line));
    }
    return join(lines, "\n");
}

std::string Translator::adjustment(const classroom::AppliedAdjustment& adjustment) const {
    const std::string change = adjustment.sets ? "Set to " + format_score(adjustment.amount)
                                               : fmt::format("Adjusted by {:+g}", adjustment.amount);
    return (*this)(change + " by your teacher") + ": " + adjustment.reason;
}

Strings Translator::score_notes(const classroom::TaskGrade& grade) const {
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

std::string Translator::status_text(const classroom::TaskGrade& grade) const {
    if (grade.verdict == Verdict::AC && grade.earned < grade.max_score) return (*this)("part of the points");
    if (grade.verdict) return (*this)(in_words(*grade.verdict));
    return (*this)(grade.status == classroom::TaskGrade::Status::missing ? "not submitted"
                                                                         : "waiting for the teacher");
}

std::string Translator::test_title(const Result& result, const TestResult& test, bool is_shown) const {
    std::size_t number = 1;
    for (const TestResult* earlier = result.tests.data(); earlier != &test; ++earlier)
        number += earlier->group == test.group ? 1 : 0;
    if (test.group == "samples" || test.group == "sample") return (*this)(fmt::format("Sample {}", number));
    return is_shown ? test.label() : (*this)(test.group) + ": " + (*this)(fmt::format("test {}", number));
}

}  // namespace judge::report
