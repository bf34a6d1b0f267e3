#pragma once

#include <map>

#include "judge/course/classroom/dry_run.hpp"
#include "judge/course/report/class_summary.hpp"

// results.json, which `grade --json` also prints. The keys are a contract: add to them, and change none.

namespace judge::report {

/// What an earlier results.json says that a regrade or a replay needs.
struct EarlierResults {
    struct Recipe {
        std::string seed;
        int draw = 0;
        /// What `time: auto` came to.
        std::optional<Duration> automatic_time;
    };
    /// By problem.
    std::map<std::string, Recipe> recipes;
    /// By student.
    std::map<std::string, classroom::EarlierGrade> grades;
    /// What --never-lower keeps: the same, but with the last score that there was in place of one that is
    /// blank, missing or no longer listed.
    std::map<std::string, classroom::EarlierGrade> floors;
    /// The whole record of the one student that was asked for, or empty.
    std::string record;
};

/// Around the students, who go one to a line with commas between.
Frame results_frame(const ClassSummary& summary, const EarlierResults& earlier);
std::string student_json(const classroom::GradedStudent& graded);

std::string dry_run_json(const classroom::Assignment& assignment, const classroom::DryRun& run);
std::string similar_json(const std::vector<classroom::SimilarPair>& pairs);

/// Empty if there is no such file. Throws a UserError if it is unreadable, rather than have it overwritten.
EarlierResults read_results(const std::string& path, const std::string& student_to_keep);

/// How a student's record differs from the same grading done again, one line for each difference.
Strings differences_from(const std::string& record, const classroom::GradedStudent& replayed);
std::string replay_json(const classroom::GradedStudent& replayed, const Strings& differences);

}  // namespace judge::report
