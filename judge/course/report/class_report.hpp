#pragma once

#include <array>
#include <mutex>

#include "judge/course/report/class_json.hpp"
#include "judge/course/report/output_folder.hpp"

namespace judge::report {

/// Writes everything that `grade` leaves in its folder. Each student's parts go to a spool as they are
/// graded, and each file is put together at the end and replaced atomically.
class ClassReport {
public:
    ClassReport(const std::string& folder, ClassSummary& summary, os::Fd spool_file);

    /// Throws a UserError if the report would overwrite somebody else's file.
    static void require_room(const std::string& folder, const classroom::SubmissionSet& submissions,
                             bool has_sheet);

    /// Any thread may call this.
    void add(std::size_t student, const classroom::GradedStudent& graded);
    /// The same, with the student's own page made by the caller.
    void add(std::size_t student, const classroom::GradedStudent& graded, const std::string& own_page);
    /// `sheet` becomes upload.csv. Also removes the pages of students whom the earlier grading had and this
    /// one has not, and a sheet whose scores no longer hold. Adds to the summary's warnings.
    void write(const EarlierResults& earlier, const std::optional<std::string>& sheet = std::nullopt);

private:
    enum Part { feedback, row, section, record, suite, part_count };
    void write_framed(const std::string& name, const Frame& frame, std::initializer_list<Part> parts,
                      std::string_view separator = "");
    void remove_outdated_sheet();

    OutputFolder folder_;
    ClassSummary& summary_;
    os::Spool spool_;
    std::mutex mutex_;
    std::vector<std::array<os::Spool::Extent, part_count>> parts_;
};

}  // namespace judge::report
