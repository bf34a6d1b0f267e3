#include "judge/course/classroom/intake.hpp"

#include <algorithm>

#include "judge/common/base/pattern.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/course/classroom/owners.hpp"
#include "judge/course/classroom/placement.hpp"
#include "judge/course/classroom/times.hpp"

namespace judge::classroom {
namespace {

Claims claims_in(const Download& download, const Assignment& assignment, const Languages& languages,
                 const Roster* roster, std::string& layout) {
    auto claims =
        assignment.names.empty() ? read_lms_names(download, assignment.time_zone, layout) : std::nullopt;
    if (claims) return std::move(*claims);
    layout = "plain";
    return assignment.names.empty() ? read_plain_names(download, assignment, languages, roster)
                                    : read_names_by_pattern(download, assignment);
}

void add_once(Strings& lines, const std::string& line) {
    if (!line.empty() && lines.size() < 10 && !contains(lines, line)) lines.push_back(line);
}

/// Lists the file, with each line of `place` that would settle it.
void leave_over(Intake& intake, const DownloadedFile& file, const Claim& claim, const Owner& owner) {
    if (file.is_in_clutter()) return intake.leftovers.push_back(as_clutter(file));
    const std::string& home = claim.home.empty() ? file.path : claim.home;
    Leftover leftover{.path = file.path, .reason = owner.trouble, .cause = owner.cause};
    for (const std::size_t index : owner.students) {
        add_once(intake.handins[index].doubts, file.path);
        add_once(leftover.remedies, place_line(home, "student", intake.handins[index].student.id));
    }
    if (owner.students.empty()) leftover.remedies.push_back(place_line(home, "student", "ID"));
    leftover.remedies.push_back(ignore_line(home));
    if (owner.may_be_anybodys) add_once(intake.unclaimed, home);
    intake.leftovers.push_back(std::move(leftover));
}

/// Gradescope's folders are named by numbers that would pass for students' ids.
void warn_of_lost_metadata(const Claims& claims, Intake& intake) {
    static const Pattern folder(R"((?:\A|/)submission_\d+\z)");
    const auto count =
        std::ranges::count_if(claims, [](const Claim& one) { return folder.find(one.home).has_value(); });
    if (intake.layout == "plain" && count * 2 > std::ssize(claims))
        intake.warnings.push_back({{},
                                   "the folders look like Gradescope's, but " +
                                       std::string(gradescope_metadata) +
                                       ", which says whose each is, is not beside them",
                                   "give the whole export",
                                   Severity::warning});
}

/// Canvas at least marks late work, and the others give times.
void warn_of_unknown_times(const Assignment& assignment, Intake& intake) {
    if (assignment.due && assignment.late.per_day > 0 &&
        (intake.layout == "plain" || intake.layout == "Moodle"))
        intake.warnings.push_back({{assignment.path},
                                   "'late' has no effect: this download does not say when work was handed in",
                                   intake.layout == "Moodle" ? "pass the grading worksheet as --times"
                                                             : "pass a file of times as --times",
                                   Severity::warning});
}

}  // namespace

Leftover as_clutter(const DownloadedFile& file) {
    return {file.clutter, "an editor, compiler or archiver made it", false};
}

void put_in_order(std::vector<Leftover>& leftovers) {
    std::ranges::sort(leftovers, [](const Leftover& a, const Leftover& b) {
        return a.path != b.path ? natural_less(a.path, b.path) : a.reason < b.reason;
    });
    const auto repeats = [](const Leftover& a, const Leftover& b) {
        return a.path == b.path && a.reason == b.reason;
    };
    leftovers.erase(std::unique(leftovers.begin(), leftovers.end(), repeats), leftovers.end());
}

Roster Intake::directory() const {
    std::vector<Person> people;
    for (const Handin& handin : handins) people.push_back(handin.student);
    return Roster(std::move(people));
}

Intake take_in(const Download& download, const Assignment& assignment, const Languages& languages) {
    Intake intake;
    const auto roster = assignment.roster.empty()
                            ? std::nullopt
                            : std::optional(read_roster(assignment.roster, intake.warnings));
    Claims claims = claims_in(download, assignment, languages, roster ? &*roster : nullptr, intake.layout);
    apply_placements(download, assignment, claims, intake.warnings);
    const Owners owners(claims, roster ? &*roster : nullptr);
    for (const Person& student : owners.students()) intake.handins.push_back({student});
    for (std::size_t index = 0; index < claims.size(); ++index) {
        const DownloadedFile& file = download.files()[index];
        const Claim& claim = claims[index];
        if (claim.is_bookkeeping || claim.is_ignored) {
            intake.leftovers.push_back(
                {file.path, claim.is_ignored ? "the teacher set it aside" : "it is the LMS's own record",
                 false});
            continue;
        }
        if (claim.owners.empty())
            leave_over(intake, file, claim,
                       {.trouble = file.refusal.empty() ? "its name does not say whose it is" : file.refusal,
                        .cause = Leftover::Cause::no_owner,
                        .may_be_anybodys = file.is_unopened || may_be_source(languages, file.path)});
        for (const Person& named : claim.owners) {
            const Owner owner = owners.of(claim, named);
            if (!owner.trouble.empty()) leave_over(intake, file, claim, owner);
            if (owner.trouble.empty() && owner.may_be_anybodys) add_once(intake.unclaimed, claim.home);
            for (const std::size_t student :
                 owner.trouble.empty() ? owner.students : std::vector<std::size_t>()) {
                Handin& handin = intake.handins[student];
                handin.files.push_back({&file, claim.inner, claim.attempt, claim.arrived,
                                        claim.is_marked_late, claim.placed, claim.may_be_renamed});
                for (const std::string& note : {claim.note, owner.note}) add_once(handin.notes, note);
                // Lines replace the owner that was found, so a group needs one for this member too.
                if (!owner.note.empty() && owner.may_be_anybodys)
                    add_once(handin.remedies, place_line(claim.home, "student", handin.student.id));
                if (!claim.note.empty() || !owner.note.empty())
                    add_once(handin.remedies, place_line(claim.home, "student", "ID"));
            }
        }
    }
    warn_of_lost_metadata(claims, intake);
    if (!roster)
        std::ranges::sort(intake.handins, natural_less,
                          [](const Handin& handin) { return handin.student.id; });
    assignment.times.empty() ? warn_of_unknown_times(assignment, intake) : read_times(assignment, intake);
    return intake;
}

Intake take_in_one(const Download& download, Person student, const std::optional<Moment>& arrived) {
    Intake intake{.layout = "plain", .handins = {{std::move(student)}}};
    for (const DownloadedFile& file : download.files()) {
        if (file.kind != DownloadedFile::Kind::clutter)
            intake.handins[0].files.push_back({.file = &file, .inner = file.path, .arrived = arrived});
    }
    return intake;
}

}  // namespace judge::classroom
