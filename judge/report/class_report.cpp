#include "judge/report/class_report.hpp"

#include <unistd.h>

#include <set>

#include "judge/os/files.hpp"
#include "judge/os/folders.hpp"
#include "judge/report/class_page.hpp"
#include "judge/report/feedback_page.hpp"
#include "judge/report/grades_csv.hpp"
#include "judge/report/junit.hpp"

namespace judge::report {

ClassReport::ClassReport(std::string folder, ClassSummary& summary, os::Fd spool_file)
    : folder_(std::move(folder)),
      summary_(summary),
      spool_(std::move(spool_file)),
      parts_(summary.grades.size()) {
    os::make_output_folder(folder_);
}

void ClassReport::add(std::size_t student, const classroom::GradedStudent& graded) {
    parts_[student] = {spool_.add(feedback_page(summary_.assignment, summary_.problems, graded)),
                       spool_.add(class_page_row(student, graded.grade)),
                       spool_.add(class_page_section(student, graded, summary_.problems)),
                       spool_.add(student_json(graded)), spool_.add(junit_suite(graded))};
    const std::lock_guard lock(mutex_);
    summary_.add(student, graded);
}

void ClassReport::write_framed(const std::string& name, const Frame& frame, std::initializer_list<Part> parts,
                               std::string_view separator) const {
    os::PendingFile file(folder_);
    auto piece = frame.begin();
    for (const Part part : parts) {
        file.fd().write(*piece++);
        for (const auto& student : parts_)
            file.fd().write(std::string(&student == parts_.data() ? "" : separator) +
                            spool_.read(student[part]));
    }
    file.fd().write(*piece);
    file.commit(folder_ + "/" + name);
}

void ClassReport::write(const EarlierResults& earlier) const {
    const os::DeferredInterrupts whole_report;
    const std::string pages = folder_ + "/feedback/";
    os::make_output_folder(pages);
    std::set<std::string> current;
    for (std::size_t student = 0; student < parts_.size(); ++student) {
        os::write_file(pages + *current.insert(feedback_file_name(summary_.grades[student].student.id)).first,
                       spool_.read(parts_[student][feedback]));
    }
    for (const auto& [id, grade] : earlier.grades) {
        if (!current.contains(feedback_file_name(id))) unlink((pages + feedback_file_name(id)).c_str());
    }
    Strings problems;
    for (const classroom::Task& task : summary_.assignment.tasks) problems.push_back(task.problem.id);
    os::write_file(folder_ + "/grades.csv", grades_csv(problems, summary_.grades));
    write_framed("junit.xml", junit_frame(summary_), {suite});
    write_framed("index.html", class_page(summary_), {row, section});
    // Last, so that a grading that is cut short is still compared with the one before it.
    write_framed("results.json", results_frame(summary_), {record}, ",\n");
}

}  // namespace judge::report
