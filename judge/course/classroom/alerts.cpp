#include "judge/course/classroom/alerts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"

namespace judge::classroom {
namespace {

using Cause = SkippedFile::Cause;
using Status = TaskGrade::Status;

bool is_most(std::size_t part, std::size_t whole) { return part >= 2 && part * 2 > whole; }

/// What went wrong, without the file and line that differ from student to student.
std::string detail_of(const Result& result) {
    static const Regex first_error(R"((?:error: |(?=undefined reference))(.+))");
    const TestResult* test = result.deciding_test();
    const std::string message = test != nullptr ? test->message : result.message.english();
    const auto error = test == nullptr ? first_error.find(message) : std::nullopt;
    const std::string_view words = error ? error->at(1) : std::string_view(message);
    return printable_line(clip(words.substr(0, words.find('\n')), 160));
}

std::string likely_cause_of(Verdict verdict) {
    switch (verdict) {
        case Verdict::CE:
            return "the problem may lack a file that the students were given, allow other languages, or ask "
                   "for another function than the statement did";
        case Verdict::TLE:
        case Verdict::MLE: return "the limit may be too tight, or the tests larger than the statement said";
        case Verdict::RE: return "the tests' input may have another form than the statement said";
        case Verdict::JE:
            return "the problem or this machine is at fault: try 'judge verify' and 'judge doctor'";
        default:
            return "the answers may be wrong, or have another form than the statement asked for (see "
                   "'compare'), or the work is for another assignment";
    }
}

/// Goes by what most of the files that were not graded have in common.
std::string likely_cause_of_missing(const std::string& layout, const std::vector<SkippedFile>& all) {
    std::map<Cause, std::vector<const SkippedFile*>> by_cause;
    for (const SkippedFile& skipped : all) {
        if (skipped.is_unmatched && skipped.cause != Cause::other)
            by_cause[skipped.cause].push_back(&skipped);
    }
    if (by_cause.size() > 1) by_cause.erase(Cause::not_source);  // a report beside each program
    const auto usual =
        std::ranges::max_element(by_cause, {}, [](const auto& one) { return one.second.size(); });
    if (usual == by_cause.end())
        return "the work may be another section's, or from before the deadline, or the roster a larger "
               "class's";
    const std::string files = fmt::format("{}, such as {}, ", counted(usual->second.size(), "file"),
                                          in_quotes(usual->second[0]->path, 120));
    switch (usual->first) {
        case Cause::not_on_roster:
            return "the owner of " + files + "is not on the roster. It may be another class's roster, or " +
                   (layout == "Canvas"   ? "lack Canvas's ids: give the gradebook as the roster"
                    : layout == "Moodle" ? "lack Moodle's ids: give the grading worksheet as the roster"
                                         : "have other ids than the download");
        case Cause::no_problem:
            return "no problem fits the name of " + files + "so give each problem 'files'";
        case Cause::not_source:
            return "there is no source code in " + files + "so this may be another assignment's download";
        default: return "the owner of " + files + "cannot be told: give 'names', or a roster with their ids";
    }
}

/// How many folders or files could each be one more student's work.
std::size_t count_unowned(const std::vector<SkippedFile>& skipped_files) {
    std::set<Strings> homes;
    for (const SkippedFile& skipped : skipped_files) {
        if (skipped.cause == Cause::no_owner || skipped.cause == Cause::not_on_roster)
            homes.insert(skipped.remedies);
    }
    return homes.size();
}

}  // namespace

std::string AlertCounter::Count::usual_detail() const {
    const auto usual = std::ranges::max_element(details, {}, [](const auto& one) { return one.second; });
    return usual != details.end() && is_most(usual->second, students - 1) ? usual->first : "";
}

void AlertCounter::add(const GradedStudent& graded) {
    ++students_;
    wholly_missing_ += graded.grade.is_missing() ? 1 : 0;
    for (std::size_t index = 0; index < tasks_.size(); ++index) {
        const TaskGrade& grade = graded.grade.tasks[index];
        const std::optional<JudgedSubmission>& judged = graded.judged[index];
        TaskCounts& task = tasks_[index];
        task.problem = grade.problem;
        if (grade.status == Status::missing) {
            ++task.missing;
        } else if (grade.status == Status::undecided) {
            ++task.undecided;
        } else if (judged && judged->result.verdict != Verdict::AC && grade.earned.value_or(0) <= 0) {
            Count& count = task.failed[judged->result.verdict];
            ++count.students;
            ++count.details[detail_of(judged->result)];
        } else if (grade.lateness.penalty > 0) {
            ++task.too_late;
        }
    }
}

void AlertCounter::add_failures(const TaskCounts& task, std::vector<Alert>& alerts) const {
    const std::size_t handed_in = students_ - task.missing;
    const auto add = [&](std::size_t count, const std::string& what, const std::string& cause) {
        if (is_most(count, handed_in))
            alerts.push_back(
                {fmt::format("{}: {} of the {} who handed it in {}", task.problem, count, handed_in, what),
                 cause});
    };
    add(task.undecided, "have no score",
        "their files could not be read or told apart: see the reasons, and give the problem 'files'");
    add(task.too_late, "lose points for lateness", "'due' or 'time_zone' may be wrong");
    std::size_t with_nothing = 0;
    bool has_usual_verdict = false;
    for (const auto& [verdict, count] : task.failed) {
        with_nothing += count.students;
        has_usual_verdict |= is_most(count.students, handed_in);
        std::string what = fmt::format("get {} and no points", to_string(verdict));
        if (const std::string detail = count.usual_detail(); !detail.empty()) what += ": " + detail;
        add(count.students, what, likely_cause_of(verdict));
    }
    // Many fail a hard problem in different ways, but seldom all.
    if (!has_usual_verdict && with_nothing == handed_in && handed_in >= 4)
        add(with_nothing, "get no points", "the statement and the tests may disagree on what is asked for");
}

std::vector<Alert> AlertCounter::alerts(const std::string& layout,
                                        const std::vector<SkippedFile>& skipped_files) const {
    std::vector<Alert> alerts;
    const auto add_missing = [&](const std::string& message) {
        alerts.push_back({message, likely_cause_of_missing(layout, skipped_files)});
    };
    const std::size_t found = students_ - wholly_missing_;
    if (students_ == 0 && !skipped_files.empty()) {
        add_missing("no student was found");
    } else if (is_most(wholly_missing_, students_)) {
        add_missing(
            fmt::format("{} of {} students handed in nothing that was found", wholly_missing_, students_));
    } else if (const std::size_t unowned = count_unowned(skipped_files); is_most(unowned, unowned + found)) {
        add_missing(fmt::format("{} hand-ins are nobody's, and only {} somebody's", unowned, found));
    }
    for (const TaskCounts& task : tasks_) {
        if (const std::size_t without = task.missing - wholly_missing_; is_most(without, found))
            add_missing(fmt::format("{}: {} of the {} who handed in something have no file for it",
                                    task.problem, without, found));
        add_failures(task, alerts);
    }
    return alerts;
}

}  // namespace judge::classroom
