#pragma once

#include <array>
#include <mutex>

#include "judge/report/class_json.hpp"

namespace judge::report {

/// Writes everything that `grade` leaves in its folder. Each student's parts go to a spool as they are
/// graded, and each file is put together at the end and replaced atomically.
class ClassReport {
public:
    ClassReport(std::string folder, ClassSummary& summary, os::Fd spool_file);

    /// Any thread may call this.
    void add(std::size_t student, const classroom::GradedStudent& graded);
    /// Also removes the pages of students whom the earlier grading had and this one has not.
    void write(const EarlierResults& earlier) const;

private:
    enum Part { feedback, row, section, record, suite, part_count };
    void write_framed(const std::string& name, const Frame& frame, std::initializer_list<Part> parts,
                      std::string_view separator = "") const;

    std::string folder_;
    ClassSummary& summary_;
    os::Spool spool_;
    std::mutex mutex_;
    std::vector<std::array<os::Spool::Extent, part_count>> parts_;
};

}  // namespace judge::report
