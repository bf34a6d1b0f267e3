#include "judge/classroom/intake.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "judge/base/printable.hpp"
#include "judge/classroom/times.hpp"
#include "judge/os/archive.hpp"
#include "judge/os/paths.hpp"

namespace judge::classroom {
namespace {

/// Applies what the teacher said under `place`. Returns the task of each file that was given one.
std::map<std::size_t, std::size_t> apply_placements(const Download& download, const Assignment& assignment,
                                                    Claims& claims, Diagnostics& warnings) {
    std::map<std::size_t, std::size_t> tasks;
    for (const Placement& placement : assignment.placements) {
        const std::string placed = os::readable_name(placement.path);
        bool is_used = false;
        for (std::size_t index = 0; index < claims.size(); ++index) {
            const std::string& path = download.files()[index].path;
            if (!os::is_within(path, placed)) continue;
            is_used = true;
            Claim& claim = claims[index];
            if (placement.task) tasks[index] = *placement.task;
            if (placement.student.empty()) continue;
            claim.owners = {{placement.student}};
            claim.label.clear();
            if (claim.inner.empty()) claim.inner = os::name_of(path);
        }
        if (!is_used)
            warnings.push_back({placement.location,
                                "the download has no file " + in_quotes(placement.path, 200),
                                "copy the path from the report", Severity::warning});
    }
    return tasks;
}

class Matcher {
public:
    Matcher(const std::optional<Roster>& roster, Intake& intake) : roster_(roster), intake_(intake) {
        for (std::size_t index = 0; roster && index < roster->people().size(); ++index)
            intake.handins.push_back({roster->people()[index]});
    }

    /// In an LMS's download, two accounts that fit one student by name are two people.
    void note_rivals(const Claims& claims) {
        for (const Claim& claim : claims) {
            for (const Person& owner : claim.owners) {
                const std::vector<std::size_t> found = roster_ && claim.label.empty() && !owner.name.empty()
                                                           ? roster_->find(owner)
                                                           : std::vector<std::size_t>();
                if (found.size() == 1) accounts_[found[0]].insert(owner.id);
            }
        }
    }

    /// Returns why the file is nobody's, or nothing.
    std::string give(const Claim& claim, const Person& owner, const OwnFile& file) {
        if (!roster_) {
            const auto [known, is_new] = by_id_.emplace(owner.id, intake_.handins.size());
            if (is_new) intake_.handins.push_back({owner});
            Handin& handin = intake_.handins[known->second];
            if (handin.student.name.empty()) handin.student.name = owner.name;
            handin.files.push_back(file);
            return "";
        }
        const std::vector<std::size_t> found =
            claim.label.empty() ? roster_->find(owner) : roster_->find_in(claim.label);
        if (found.empty())
            return in_quotes(trim(claim.label.empty() ? owner.name + " " + owner.id : claim.label)) +
                   " is not on the roster";
        const bool is_by_name =
            claim.label.empty() && roster_->find({owner.id, "", owner.aliases, owner.participant}).empty();
        if (found.size() == 1 && !(is_by_name && accounts_[found[0]].size() > 1)) {
            intake_.handins[found[0]].files.push_back(file);
            return "";
        }
        Strings candidates;
        for (const std::size_t index : found) {
            intake_.handins[index].doubts.push_back(file.file->path);
            candidates.push_back(roster_->people()[index].id);
        }
        return (found.size() == 1 ? "several people in the download have the name of " + candidates[0]
                                  : "it could belong to " + join(candidates, " or ")) +
               "; say whose it is under 'place'";
    }

private:
    const std::optional<Roster>& roster_;
    Intake& intake_;
    std::map<std::string, std::size_t> by_id_;
    std::map<std::size_t, std::set<std::string>> accounts_;
};

}  // namespace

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
    auto claims = assignment.names.empty() ? read_lms_names(download, assignment.time_zone, intake.layout)
                                           : std::nullopt;
    if (!claims) {
        intake.layout = "plain";
        claims = read_plain_names(download, assignment, languages, roster ? &*roster : nullptr);
    }
    const auto placed = apply_placements(download, assignment, *claims, intake.warnings);
    Matcher matcher(roster, intake);
    matcher.note_rivals(*claims);
    for (std::size_t index = 0; index < claims->size(); ++index) {
        const DownloadedFile& file = download.files()[index];
        const Claim& claim = (*claims)[index];
        if (file.kind == DownloadedFile::Kind::clutter || claim.is_bookkeeping) {
            intake.leftovers.push_back({file.path,
                                        claim.is_bookkeeping ? "it is the LMS's own record"
                                                             : "an editor, compiler or archiver made it",
                                        false});
            continue;
        }
        if (claim.owners.empty())
            intake.leftovers.push_back(
                {file.path, file.refusal.empty() ? "its name does not say whose it is" : file.refusal});
        const auto task = placed.contains(index) ? std::optional(placed.at(index)) : std::nullopt;
        for (const Person& owner : claim.owners) {
            const std::string trouble = matcher.give(
                claim, owner, {&file, claim.inner, claim.attempt, claim.arrived, claim.is_marked_late, task});
            if (!trouble.empty()) intake.leftovers.push_back({file.path, trouble});
        }
    }
    if (!roster)
        std::ranges::sort(intake.handins, natural_less,
                          [](const Handin& handin) { return handin.student.id; });
    if (!assignment.times.empty()) read_times(assignment, intake);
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
