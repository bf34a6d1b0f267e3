#include "judge/course/classroom/submission_set.hpp"

#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/course/classroom/owners.hpp"

namespace judge::classroom {
namespace {

PathInfos read_paths(const Download& download, const Assignment& assignment, const Languages& languages,
                     const Roster* roster, std::string& layout) {
    auto infos =
        assignment.names.empty() ? read_lms_names(download, assignment.time_zone, layout) : std::nullopt;
    if (infos) return std::move(*infos);
    layout = "plain";
    return assignment.names.empty() ? read_plain_names(download, assignment, languages, roster)
                                    : read_names_by_pattern(download, assignment);
}

void add_once(Strings& lines, const std::string& line) {
    if (!line.empty() && lines.size() < 10 && !contains(lines, line)) lines.push_back(line);
}

/// Lists the file, with each line of `place` that would settle it.
void skip_unowned(SubmissionSet& submissions, const DownloadedFile& file, const PathInfo& info,
                  const Owner& owner) {
    if (file.is_in_clutter()) return submissions.skipped_files.push_back(as_clutter(file));
    const std::string& home = info.home.empty() ? file.path : info.home;
    SkippedFile skipped{.path = file.path, .reason = owner.error, .cause = owner.cause};
    for (const std::size_t index : owner.students) {
        add_once(submissions.by_student[index].doubts, file.path);
        add_once(skipped.remedies, place_line(home, "student", submissions.by_student[index].student.id));
    }
    if (owner.students.empty()) skipped.remedies.push_back(place_line(home, "student", "ID"));
    skipped.remedies.push_back(ignore_line(home));
    if (owner.may_be_anyones) add_once(submissions.unclaimed, home);
    submissions.skipped_files.push_back(std::move(skipped));
}

void give_to_owner(SubmissionSet& submissions, const DownloadedFile& file, const PathInfo& info,
                   const Owner& owner) {
    if (owner.may_be_anyones) add_once(submissions.unclaimed, info.home);
    for (const std::size_t student : owner.students) {
        StudentFiles& own = submissions.by_student[student];
        own.files.push_back({&file, info.inner, info.attempt, info.arrived, info.is_marked_late, info.placed,
                             info.may_be_renamed});
        for (const std::string& note : {info.note, owner.note}) add_once(own.notes, note);
        // Lines replace the owner that was found, so a group needs one for this member too.
        if (!owner.note.empty() && owner.may_be_anyones)
            add_once(own.remedies, place_line(info.home, "student", own.student.id));
        if (!info.note.empty() || !owner.note.empty())
            add_once(own.remedies, place_line(info.home, "student", "ID"));
    }
}

/// Gradescope's folders are named by numbers that would pass for students' ids.
void warn_of_lost_metadata(const PathInfos& infos, SubmissionSet& submissions) {
    static const Regex folder(R"((?:\A|/)submission_\d+\z)");
    const auto count =
        std::ranges::count_if(infos, [](const PathInfo& one) { return folder.find(one.home).has_value(); });
    if (submissions.layout != "plain" || count * 2 <= std::ssize(infos)) return;
    const std::string message = "the folders look like Gradescope's, but " +
                                std::string(gradescope_metadata) +
                                ", which says whose each is, is not beside them";
    submissions.warnings.push_back({{}, message, "give the whole export", Severity::warning});
}

/// Canvas at least marks late work, and the others give times.
void warn_of_unknown_times(const Assignment& assignment, SubmissionSet& submissions) {
    const bool is_moodle = submissions.layout == "Moodle";
    if (assignment.due && assignment.late.per_day > 0 && (submissions.layout == "plain" || is_moodle))
        submissions.warnings.push_back(
            {{assignment.path},
             "'late' has no effect: this download does not say when work was handed in",
             is_moodle ? "pass the grading worksheet as --times" : "pass a file of times as --times",
             Severity::warning});
}

}  // namespace

SkippedFile as_clutter(const DownloadedFile& file) {
    return {file.clutter, tr("an editor, compiler or archiver made it"), false};
}

void sort_skipped_files(std::vector<SkippedFile>& skipped_files) {
    std::ranges::sort(skipped_files, [](const SkippedFile& a, const SkippedFile& b) {
        return a.path != b.path ? natural_less(a.path, b.path) : a.reason.english() < b.reason.english();
    });
    const auto repeats = [](const SkippedFile& a, const SkippedFile& b) {
        return a.path == b.path && a.reason == b.reason;
    };
    skipped_files.erase(std::unique(skipped_files.begin(), skipped_files.end(), repeats),
                        skipped_files.end());
}

Roster SubmissionSet::as_roster() const {
    std::vector<Person> people;
    for (const StudentFiles& submission : by_student) people.push_back(submission.student);
    return Roster(std::move(people));
}

SubmissionSet match_submissions(const Download& download, const Assignment& assignment,
                                const Languages& languages) {
    SubmissionSet submissions;
    const auto roster = assignment.roster.empty()
                            ? std::nullopt
                            : std::optional(read_roster(assignment.roster, submissions.warnings));
    const Roster* listed = roster ? &*roster : nullptr;
    PathInfos infos = read_paths(download, assignment, languages, listed, submissions.layout);
    apply_placements(download, assignment, infos, submissions.warnings);
    const Owners owners(infos, listed);
    for (const Person& student : owners.students()) submissions.by_student.push_back({student});
    for (std::size_t index = 0; index < infos.size(); ++index) {
        const DownloadedFile& file = download.files()[index];
        const PathInfo& info = infos[index];
        if (info.is_bookkeeping || info.is_ignored) {
            submissions.skipped_files.push_back(
                {file.path,
                 info.is_ignored ? tr("the teacher set it aside") : tr("it is the LMS's own record"), false});
            continue;
        }
        if (info.owners.empty())
            skip_unowned(
                submissions, file, info,
                {.error = file.refusal.empty() ? "its name does not say whose it is" : file.refusal.english(),
                 .cause = SkippedFile::Cause::no_owner,
                 .may_be_anyones = file.is_unopened || may_be_source(languages, file.path)});
        for (const Person& named : info.owners) {
            const Owner owner = owners.of(info, named);
            if (owner.error.empty()) {
                give_to_owner(submissions, file, info, owner);
            } else {
                skip_unowned(submissions, file, info, owner);
            }
        }
    }
    warn_of_lost_metadata(infos, submissions);
    if (!roster)
        std::ranges::sort(submissions.by_student, natural_less,
                          [](const StudentFiles& submission) { return submission.student.id; });
    assignment.times.empty() ? warn_of_unknown_times(assignment, submissions)
                             : read_times(assignment, submissions);
    return submissions;
}

void bind_rules(const Assignment& assignment, SubmissionSet& submissions) {
    const Roster students = submissions.as_roster();
    const auto bind = [&](const auto& rules, auto list) {
        for (const auto& rule : rules) {
            const std::vector<std::size_t> found = students.find({rule.student, rule.student});
            const std::string who = found.empty() ? "no student is " : "several students are ";
            found.size() == 1 ? (submissions.by_student[found[0]].rules.*list).push_back(rule)
                              : submissions.warnings.push_back(
                                    {rule.location, "this has no effect: " + who + in_quotes(rule.student),
                                     "use an id from grades.csv", Severity::warning});
        }
    };
    bind(assignment.extensions, &StudentRules::extensions);
    bind(assignment.adjustments, &StudentRules::adjustments);
}

SubmissionSet single_submission(const Download& download, Person student,
                                const std::optional<DateTime>& arrived) {
    SubmissionSet submissions{.layout = "plain", .by_student = {{std::move(student)}}};
    for (const DownloadedFile& file : download.files()) {
        if (file.kind != DownloadedFile::Kind::clutter)
            submissions.by_student[0].files.push_back(
                {.file = &file, .inner = file.path, .arrived = arrived});
    }
    return submissions;
}

}  // namespace judge::classroom
