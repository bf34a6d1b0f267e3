// What a teacher gets from an LMS, or from an earlier grading.

#include <algorithm>

#include "judge/common/base/units.hpp"
#include "judge/course/classroom/date_time.hpp"
#include "judge/course/classroom/sheet.hpp"
#include "judge/course/classroom/submission_set.hpp"
#include "judge/course/report/class_json.hpp"
#include "judge/problem/formats/languages_yaml.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/zip.hpp"

namespace judge::fuzz {
namespace {

const classroom::Assignment& plain_assignment() {
    static const classroom::Assignment plain = classroom::load_assignment(
        saved("plain.yaml", "format: 1\ntitle: Week\nproblems: [sum.yaml, tetris-bar]"));
    return plain;
}

void read_cell(std::string_view text) {
    parse_integer(text);
    parse_real(text);
    parse_duration(text);
    parse_bytes(text);
    const std::string zone = "America/New_York";
    std::optional<classroom::DateTime> time;
    if (!is_taken<std::invalid_argument>([&] { time = classroom::parse_date_time(text, zone); })) return;
    require(classroom::parse_date_time(classroom::format_date_time(time->utc, zone), zone).utc == time->utc,
            "a time reads back as it was");
}

}  // namespace

/// Each line is the name of a file in a download. After `%` comes what each file holds, which also serves as
/// the roster or the table of times.
void lms_names(std::string_view bytes) try {
    const auto [names, roster] = halves(bytes);
    test::NamedTexts files;
    for (const std::string_view name : split(names, '\n')) {
        // libarchive cannot write an entry with no name.
        if (!name.empty() && name != "@" && name.front() != '\0' && files.size() < 20)
            files.emplace_back(name, roster);
    }
    classroom::Assignment assignment = plain_assignment();
    if (bytes.ends_with("\n\n")) assignment.names = "{id}_{name}_{problem}*";
    if (!roster.empty() && !contains(names, ".yml"))
        (contains(roster, "time") ? assignment.times : assignment.roster) = saved("table.csv", roster);
    const classroom::Download download(saved("download.zip", test::zip_of(files)), os::memory_file());
    const classroom::SubmissionSet submissions =
        classroom::match_submissions(download, assignment, formats::load_languages());
    for (const classroom::DownloadedFile& file : download.files()) {
        const auto has_it = [&](const classroom::StudentFiles& student_files) {
            return std::ranges::count(student_files.files, &file, &classroom::SubmittedFile::file) > 0;
        };
        // A folder of clutter is listed once for all its files.
        const auto lists_it = [&](const classroom::SkippedFile& skipped) {
            return skipped.path == file.path || (file.is_in_clutter() && skipped.path == file.clutter);
        };
        require(std::ranges::any_of(submissions.by_student, has_it) ||
                    std::ranges::any_of(submissions.skipped_files, lists_it),
                "no file is dropped in silence");
    }
} catch (const UserError&) {
    return;
}

void spreadsheet(std::string_view bytes) {
    for (const std::string_view line : split(bytes, '\n')) read_cell(line);
    if (bytes.starts_with("PK")) return;  // Python reads workbooks
    const std::string path = saved("sheet.csv", bytes);
    is_taken<UserError>([&] { report::read_results(path, "1"); });
    Diagnostics warnings;
    std::vector<classroom::StudentGrade> grades;
    is_taken<UserError>([&] {
        const classroom::Roster roster = classroom::read_roster(path, warnings);
        for (const classroom::Person& person : roster.people())
            grades.push_back({person, {{.status = classroom::TaskGrade::Status::graded}}, {}, 7.5, 200});
    });
    std::optional<classroom::Sheet> sheet;
    if (!is_taken<UserError>([&] { sheet.emplace(path, "", plain_assignment()); })) return;
    require(sheet->filled({}, warnings) == bytes, "a sheet with no new score keeps every byte");
    sheet->filled(grades, warnings);
}

}  // namespace judge::fuzz
