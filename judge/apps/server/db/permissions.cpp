#include "judge/apps/server/db/permissions.hpp"

#include <map>

#include "judge/apps/server/db/users.hpp"

namespace judge::server {

bool can(const User& user, Permission permission) {
    using enum Permission;
    using enum Role;
    // clang-format off
    static const std::map<Permission, std::vector<Role>> table{
        {review_work,        {teacher, assistant}},
        {mark_work,          {teacher, assistant}},
        {grant_access,       {teacher, assistant}},
        {be_exempt,          {teacher, assistant}},
        {oversee_everybody,  {teacher}},
        {overrule_staff,     {teacher}},
        {manage_assignments, {teacher}},
        {manage_people,      {teacher}},
        {manage_course,      {teacher}},
        {read_log,           {teacher}},
    };
    // clang-format on
    if (user.is_trying) return permission == be_exempt;
    if (permission == manage_tokens || permission == administer) return user.is_admin;
    return contains(table.at(permission), user.role);
}

}  // namespace judge::server
