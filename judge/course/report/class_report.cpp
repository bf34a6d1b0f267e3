#include "judge/course/report/class_report.hpp"

#include "judge/common/os/folders.hpp"
#include "judge/course/report/class_page.hpp"
#include "judge/course/report/feedback_page.hpp"
#include "judge/course/report/grades_csv.hpp"
#include "judge/course/report/junit.hpp"

namespace judge::report {
namespace {

const std::string sheet_name = "upload.csv";

std::string page_of(const std::string& id) { return "feedback/" + feedback_file_name(id); }

/// Of anything with a `student`. Their pages come first, in their order.
Strings names_for(const auto& students, bool has_sheet) {
    Strings names;
    for (const auto& one : students) names.push_back(page_of(one.student.id));
    names.insert(names.end(), {"grades.csv", "junit.xml", "index.html", "results.json"});
    if (has_sheet) names.push_back(sheet_name);
    return names;
}

}  // namespace

ClassReport::ClassReport(const std::string& folder, ClassSummary& summary, os::Fd spool_file)
    : folder_(folder), summary_(summary), spool_(std::move(spool_file)), parts_(summary.grades.size()) {
    os::make_output_folder(folder);
}

void ClassReport::require_room(const std::string& folder, const classroom::SubmissionSet& submissions,
                               bool has_sheet) {
    OutputFolder(folder).require_free(names_for(submissions.by_student, has_sheet));
}

void ClassReport::add(std::size_t student, const classroom::GradedStudent& graded) {
    const classroom::FeedbackPolicy policy{summary_.assignment.feedback.releases_tests};
    add(student, graded, feedback_page(summary_.assignment, classroom::student_view(graded, policy)));
}

void ClassReport::add(std::size_t student, const classroom::GradedStudent& graded,
                      const std::string& own_page) {
    parts_[student] = {spool_.add(own_page),
                       spool_.add(class_page_row(student, graded.grade, Translator(summary_.language))),
                       spool_.add(class_page_section(student, graded, summary_)),
                       spool_.add(student_json(graded)), spool_.add(junit_suite(graded))};
    const std::lock_guard lock(mutex_);
    summary_.add(student, graded);
}

void ClassReport::write_framed(const std::string& name, const Frame& frame, std::initializer_list<Part> parts,
                               std::string_view separator) {
    os::PendingFile file(folder_.path());
    auto piece = frame.begin();
    for (const Part part : parts) {
        file.fd().write(*piece++);
        for (const auto& student : parts_)
            file.fd().write(std::string(&student == parts_.data() ? "" : separator) +
                            spool_.read(student[part]));
    }
    file.fd().write(*piece);
    folder_.commit(name, file);
}

void ClassReport::remove_outdated_sheet() {
    if (!folder_.has(sheet_name)) return;
    const bool is_outdated = !summary_.changes.empty() && folder_.is_untouched(sheet_name);
    if (is_outdated) folder_.remove(sheet_name);
    summary_.warnings.push_back({{folder_.path() + "/" + sheet_name},
                                 is_outdated ? "this held scores that have changed, and is removed"
                                             : "this is not from this grading, and may hold other scores",
                                 "pass --sheet to fill it in again",
                                 Severity::warning});
}

void ClassReport::write(const EarlierResults& earlier, const std::optional<std::string>& sheet) {
    const os::DeferredInterrupts whole_report;
    const Strings names = names_for(summary_.grades, sheet.has_value());
    folder_.keep_changed(names, summary_.warnings);
    os::make_output_folder(folder_.path() + "/feedback");
    for (std::size_t student = 0; student < parts_.size(); ++student)
        folder_.write(names[student], spool_.read(parts_[student][feedback]));
    const std::set<std::string> current(names.begin(), names.end());
    for (const auto& [id, grade] : earlier.grades) {
        if (!current.contains(page_of(id))) folder_.remove(page_of(id));
    }
    sheet ? folder_.write(sheet_name, *sheet) : remove_outdated_sheet();
    Strings problems;
    for (const classroom::Task& task : summary_.assignment.tasks) problems.push_back(task.problem.id);
    folder_.write("grades.csv", grades_csv(problems, summary_.grades));
    write_framed("junit.xml", junit_frame(summary_), {suite});
    write_framed("index.html", class_page(summary_), {row, section});
    // Last, so that a grading that is cut short is still compared with the one before it.
    write_framed("results.json", results_frame(summary_, earlier), {record}, ",\n");
    folder_.finish();
}

}  // namespace judge::report
