#pragma once

#include "judge/course/classroom/grader.hpp"
#include "judge/course/classroom/student_view.hpp"

// The result files of hosted graders. Students read them, so they hold nothing of a hidden test.
// The student's score has to be settled: a judge error is for the host to report as its own failure.

namespace judge::report {

struct HostedMetadata {
    classroom::Person student;
    std::optional<classroom::DateTime> arrived;
};

/// Reads Gradescope's submission_metadata.json. A missing key or file gives empty values.
HostedMetadata read_hosted_metadata(const std::string& path);

/// Gradescope's results.json.
std::string gradescope_json(const classroom::Assignment& assignment,
                            const classroom::StudentFeedback& feedback);

/// Classroom 50's result.json, in whole numbers, without the keys that its hook takes from the environment.
std::string classroom50_json(const classroom::Assignment& assignment,
                             const classroom::StudentFeedback& feedback);

/// Classroom 50's release-body.md, which is all that it shows to the student.
std::string classroom50_markdown(const classroom::Assignment& assignment,
                                 const classroom::StudentFeedback& feedback);

}  // namespace judge::report
