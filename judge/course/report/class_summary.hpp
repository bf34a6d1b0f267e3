#pragma once

#include <map>
#include <string>
#include <vector>

#include "judge/common/base/text.hpp"
#include "judge/course/classroom/alerts.hpp"
#include "judge/course/classroom/grader.hpp"
#include "judge/course/classroom/similar_pairs.hpp"
#include "judge/course/classroom/timeout_advice.hpp"

namespace judge::report {

struct GradeChange {
    std::string id;
    /// Empty for the total.
    std::string problem;
    std::optional<double> before;
    std::optional<double> after;
};

/// What the reports say of a class as a whole. It keeps little of each student.
struct ClassSummary {
    ClassSummary(const classroom::Assignment& graded_assignment,
                 const std::vector<evaluate::PreparedProblem>& prepared, std::size_t student_count,
                 std::string download_layout);

    /// Not for two threads at once.
    void add(std::size_t student, const classroom::GradedStudent& graded);
    /// Lists the changes, and sorts what the threads added in no fixed order.
    void finish(const std::map<std::string, classroom::EarlierGrade>& earlier);

    /// Warns of a recorded time limit that no longer holds, and of time that went on timeouts.
    void review_time_limits();

    /// What the teacher has to look at, one line each.
    Strings attention() const;
    Strings change_lines() const;
    /// "12 students, 1 missing".
    UserMessage head_count() const;
    std::optional<double> median() const;

    struct Cluster {
        std::size_t task = 0;
        Verdict verdict = Verdict::WA;
        std::string failure;
        std::vector<std::size_t> students;
    };

    const classroom::Assignment& assignment;
    const std::vector<evaluate::PreparedProblem>& problems;
    std::string layout;
    /// Of the class report.
    std::string language = assignment.feedback.language;
    std::string isolation;
    std::string accounting;
    std::vector<classroom::StudentGrade> grades;
    std::vector<classroom::SkippedFile> skipped_files;
    std::vector<GradeChange> changes;
    std::vector<classroom::SimilarPair> similar_pairs;
    Diagnostics warnings;
    classroom::AlertCounter alert_counter{assignment};
    /// Set by `finish`.
    std::vector<classroom::Alert> alerts;
    /// By task: how many programs ran, and for each test how many of them failed it.
    std::vector<std::size_t> programs;
    std::vector<std::vector<std::size_t>> failures;
    std::vector<classroom::TimeoutCounter> timeouts;
    /// Students who fail the same tests with the same verdicts.
    std::map<Digest, Cluster> clusters;
};

/// "20270001 sum: 40 -> 60".
std::string describe(const GradeChange& change);

/// A document too large to hold: the students' own parts go between each two of these pieces.
using Frame = Strings;

/// Cuts `text` at each marker in turn, and drops the markers.
inline Frame cut_at(std::string text, const Strings& markers) {
    Frame frame;
    for (const std::string& marker : markers) {
        const std::size_t at = text.find(marker);
        frame.push_back(text.substr(0, at));
        text.erase(0, at + marker.size());
    }
    frame.push_back(std::move(text));
    return frame;
}

}  // namespace judge::report
