#include "judge/apps/server/db/lms_roster.hpp"

#include "judge/apps/server/db/user_changes.hpp"

namespace judge::server {

RosterChanges import_lms_roster(Sql& sql, const Provider& provider, const std::vector<LmsMember>& members,
                                const User& author) {
    RosterChanges changes;
    Strings doubtful;
    std::set<UserId> listed;
    const auto set_active = [&](User student, bool is_active) {
        student.is_active = is_active;
        change_user(sql, {}, student, author.id);
        ++changes.changed;
    };
    for (const auto& [person, role] : members) {
        UserId id = linked_account(sql, provider.id, person.subject);
        if (id == UserId{} && role == Role::student)
            id = link_or_add_student(sql, provider, person, author.course);
        if (id == UserId{}) {
            doubtful.push_back(person.name.empty() ? person.subject : person.name);
            continue;
        }
        listed.insert(id);
        const std::optional<User> was = find_user(sql, author.course, id);
        // Only a launch changes a role: Moodle's roster lists as learners some whom it launches as teachers.
        if (!was) enrol(sql, author.course, id, role, author.id);
        changes.added += was ? 0 : 1;
        if (was && !was->is_active && was->is_student()) set_active(*was, true);
    }
    std::size_t unlinked = 0;
    for (const User& member : all_users(sql, author.course)) {
        if (!member.is_active || listed.contains(member.id)) continue;
        if (subject_of(sql, provider.id, member.id).empty()) {
            unlinked += member.is_student() ? 1 : 0;
        } else if (member.is_student()) {
            set_active(member, false);
        } else {
            changes.warnings.push_back(
                tr("{1} is not in the LMS's course, and is still on the staff here.", member.login));
        }
    }
    changes.left_out = doubtful.size();
    if (!doubtful.empty())
        changes.warnings.push_back(
            tr("These may have an account here already, so they are left out until they open the course from "
               "the LMS: {1}",
               join(doubtful, ", ")));
    if (unlinked > 0)
        changes.warnings.push_back(
            tr("Students who are not linked to the LMS, and stay as they are: {1}", unlinked));
    return changes;
}

}  // namespace judge::server
