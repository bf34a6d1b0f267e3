#pragma once

#include "judge/course/classroom/dry_run.hpp"
#include "judge/problem/formats/languages_yaml.hpp"
#include "tests/support/fixture.hpp"
#include "tests/support/zip.hpp"

namespace judge::test {

using testing::Contains;

/// Sorts out a download of the problems `sum` and `maze`, or of `sum` alone.
class Downloads : public testing::Test, public Workspace {
protected:
    Downloads() {
        for (const char* id : {"sum", "maze"})
            write(std::string(id) + ".yaml", "format: 1\ntests: [{output: x}]");
    }

    /// For each student "id: files of each task", with "-" for missing and "?" for undecided, then " #
    /// flags".
    Strings sorted_out(const NamedTexts& files, const std::string& more = "") {
        using namespace classroom;
        const Assignment assignment =
            load_assignment(write("a.yaml", "format: 1\nproblems: " + problems + "\n" + more));
        const Download download(write("all.zip", zip_of(files)), os::memory_file());
        SubmissionSet submissions = match_submissions(download, assignment, formats::load_languages());
        bind_rules(assignment, submissions);
        found = dry_run(assignment, download, submissions, "");
        Strings lines;
        for (const DryRun::Student& student : found.students) {
            std::string line = student.grade.student.id + ":";
            for (std::size_t task = 0; task < student.files.size(); ++task) {
                const TaskGrade::Status status = student.grade.tasks[task].status;
                line += " " + (status == TaskGrade::Status::graded    ? join(student.files[task], "+")
                               : status == TaskGrade::Status::missing ? "-"
                                                                      : "?");
            }
            lines.push_back(line +
                            (student.grade.flags.empty() ? "" : " # " + join(student.grade.flags, "; ")));
        }
        return lines;
    }

    Strings with_roster(const std::string& csv, const NamedTexts& files, const std::string& more = "") {
        write("r.csv", csv);
        return sorted_out(files, "roster: r.csv\n" + more);
    }

    /// Each as "message: likely cause".
    Strings alerts() const {
        Strings lines;
        for (const classroom::Alert& alert : found.alerts)
            lines.push_back(alert.message + ": " + alert.likely_cause);
        return lines;
    }

    std::string problems = "[sum.yaml]";
    classroom::DryRun found;
    const std::string c = "int main() {}";
};

}  // namespace judge::test
