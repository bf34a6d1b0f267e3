#include "judge/apps/server/db/teams.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/apps/server/web/preview.hpp"
#include "judge/common/base/printable.hpp"

namespace judge::server {
namespace {

using report::Json;

User named_student(const RequestContext& context, Sql& sql) {
    const auto student = find_user(sql, context.course->id, context.field("login"));
    if (!student || !student->is_student())
        throw BadRequest(tr("No student of this course has the ID {1}.", in_quotes(context.field("login"))));
    return *student;
}

Json team_json(const Team& team) {
    Json json{{"name", team.name}};
    for (const User& member : team.members) json["members"].push_back(member.login);
    return json;
}

void show_team(const TemplateContext& fields, const Team& team) {
    fields.set("NAME", team.name);
    for (const User& member : team.members)
        fields.add("MEMBERS").set("WHO", report::describe(member.person()));
}

}  // namespace

Response own_team_page(RequestContext& context) {
    const CourseAssignment& assignment = *context.assignment;
    const auto team = team_of(context.sql, assignment, context.user->id);
    const bool can_change = can_form_team(assignment, *context.user, context.at);
    const HtmlView view(context, "team.html", context.translate("Your team"));
    Json document{{"team", team ? team_json(*team) : Json()},
                  {"can_change", can_change},
                  {"sent", Json::array()},
                  {"received", Json::array()}};
    for (const auto& [sender, receiver] : invitations_of(context.sql, assignment, context.user->id)) {
        const bool is_own = sender.id == context.user->id;
        document[is_own ? "sent" : "received"].push_back((is_own ? receiver : sender).login);
        // Typing an ID must not be a way to learn a name.
        if (can_change)
            view.add(is_own ? "SENT" : "RECEIVED")
                .set("LOGIN", (is_own ? receiver : sender).login)
                .set("WHO", report::describe(sender.person()));
    }
    if (context.is_api()) return json_document(std::move(document));
    if (team) show_team(view.add("TEAM").show_if(can_change, "CAN_LEAVE"), *team);
    view.show_if(!team, "ALONE");
    if (can_change && (!team || std::ssize(team->members) < assignment.settings.team_size))
        view.set_optional("LIMIT", context.translate("A team may have at most {1} members.",
                                                     assignment.settings.team_size));
    return view.respond();
}

Response change_own_team(RequestContext& context) {
    const std::string action = context.field("action");
    const User& self = *context.user;
    context.write([&](Sql& sql) {
        const CourseAssignment assignment = context.assignment_in(sql);
        if (action == "leave") return leave_team(sql, assignment, self, context.at);
        if (!contains(Strings{"invite", "withdraw", "accept", "decline"}, action))
            throw BadRequest("'action' has to be invite, withdraw, accept, decline or leave.");
        const User other = named_student(context, sql);
        if (action == "invite") return invite(sql, assignment, {self, other}, context.at);
        if (action == "accept") return accept_invitation(sql, assignment, {other, self}, context.at);
        drop_invitation(sql, assignment,
                        action == "withdraw" ? Invitation{self, other} : Invitation{other, self});
    });
    return done(context, path_of(context.assignment->id) + "/team");
}

Response teams_page(RequestContext& context) {
    const HtmlView view(context, "teams.html", context.translate("Teams"));
    Json document{{"teams", Json::array()}};
    std::set<UserId> placed;
    for (const Team& team : teams_of(context.sql, *context.assignment)) {
        document["teams"].push_back(team_json(team));
        show_team(view.add("TEAMS"), team);
        for (const User& member : team.members) placed.insert(member.id);
    }
    Strings alone;
    for (const User& student : students_of(context.sql, *context.user)) {
        if (!placed.contains(student.id)) alone.push_back(student.login);
    }
    document["alone"] = alone;
    if (context.is_api()) return json_document(std::move(document));
    view.set_optional("ALONE", join(alone, ", ")).show_if(placed.empty(), "NONE");
    view.fill(view, "TYPED_LOGIN", "login", "");
    view.fill(view, "TYPED_TEAM", "team", "");
    return view.respond();
}

Response change_teams(RequestContext& context) {
    auto preview = write_or_preview(context, [&](Sql& sql) {
        const CourseAssignment assignment = context.assignment_in(sql);
        const UserId author = context.user->id;
        if (!context.flag("from_roster"))
            return move_to_team(sql, assignment, named_student(context, sql), context.field("team", 200),
                                author, !context.has("keep") || context.flag("keep"));
        std::vector<User> students = active_students(sql, assignment.course);
        std::erase_if(students, [](const User& student) { return student.roster_team.empty(); });
        if (students.empty())
            throw Conflict(tr("The roster names no teams. Import one with a column 'team'."));
        // All leave first, so that nobody's old team gets the work of somebody who only passes through it.
        for (const User& student : students) {
            const auto old = team_of(sql, assignment, student.id);
            if (old && lower_case(old->name) != lower_case(student.roster_team))
                move_to_team(sql, assignment, student, "", author);
        }
        bool has_changed = false;
        for (const User& student : students)
            has_changed |= move_to_team(sql, assignment, student, student.roster_team, author);
        return has_changed;
    });
    return preview ? std::move(*preview)
                   : done(context, path_of(context.assignment->id) + "/teams", tr("The teams are saved."));
}

}  // namespace judge::server
