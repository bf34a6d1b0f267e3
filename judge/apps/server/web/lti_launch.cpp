// From a launch whose person is known to their course, their role and their assignment.

#include "judge/apps/server/db/signing_keys.hpp"
#include "judge/apps/server/identity/jwt.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/apps/server/web/problem_sources.hpp"
#include "judge/apps/server/web/provider_sign_in.hpp"

namespace judge::server {
namespace {

/// Those that the person may connect.
std::vector<Course> unconnected_courses(Sql& sql, UserId user) {
    std::vector<Course> courses;
    for (const User& member : memberships_of(sql, user)) {
        Course course = find_course(sql, member.course).value();
        if (member.is_active && can(member, Permission::manage_course) && !course.is_archived &&
            !find_lms_course(sql, course.id))
            courses.push_back(std::move(course));
    }
    return courses;
}

Response course_choice_page(const SignInStep& step, UserId user) {
    const RequestContext& context = step.context;
    require_launched_by_teacher(step);
    const HtmlView view(context, "course-choice.html", context.translate("Which course is this?"));
    view.set("PATH", context.request.path).set("LMS_TITLE", step.pending.launch->course.title);
    for (const Course& course : unconnected_courses(context.sql, user))
        view.add("COURSES").set("ID", id_text(course.id)).set("NAME", context.translate(course.name()));
    return view.respond();
}

void connect_as_answered(const SignInStep& step, UserId user) {
    require_launched_by_teacher(step);
    LmsCourse lms = step.pending.launch->course;
    lms.course = CourseId{step.context.count("course")};
    step.context.write([&](Sql& sql) {
        if (lms.course != CourseId{} && !contains(unconnected_courses(sql, user), lms.course, &Course::id))
            throw Forbidden(tr("You may not do this."));
        if (lms.course == CourseId{}) lms.course = add_course(sql, {.title = lms.title}, {.id = user});
        connect_course(sql, lms, user);
    });
}

/// The same request, as if the person had a session.
struct LaunchContext : RequestContext {
    LaunchContext(const RequestContext& context, UserId id, CourseId launched)
        : RequestContext(context.web, context.request) {
        credential = Credential{.user = id};
        error = context.error;
        sign_in_as(id);
        user = find_user(sql, launched, id);
        course = find_course(sql, launched);
        if (!user || !user->is_active)
            throw Forbidden(tr("You are not an active member of this course. Ask its teacher."));
    }

    bool may_choose() const { return can(Permission::manage_assignments) && !course->is_archived; }
    void require_may_choose() const {
        if (!may_choose()) throw Forbidden(tr("Only a teacher can choose an assignment."));
    }
    /// Empty unless it is one of the course's own.
    std::optional<CourseAssignment> own_assignment(AssignmentId id) const {
        auto found = assignments().find(sql, id);
        return found && found->course == course->id && !found->is_trial() ? std::move(found) : std::nullopt;
    }
};

Response assignment_choice_page(const SignInStep& step, const LaunchContext& theirs) {
    theirs.require_may_choose();
    const HtmlView view(step.context, "assignment-choice.html",
                        theirs.translate("Which assignment should this open?"));
    view.set("PATH", theirs.request.path).set("COURSE_TITLE", theirs.translate(theirs.course->name()));
    for (const CourseAssignment& assignment : theirs.assignments().all(theirs.sql, theirs.course->id)) {
        if (assignment.is_ready())
            view.add("ASSIGNMENTS")
                .set("ID", id_text(assignment.id))
                .set("NAME", assignment.manifest->title)
                .show_if(!assignment.settings.is_published, "UNPUBLISHED");
    }
    view.fill(view, "NEW_TITLE", "title", step.pending.launch->link.title);
    show_problem_sources(theirs, view);
    return view.respond();
}

ChosenAssignment chosen_assignment(LaunchContext& theirs) {
    theirs.require_may_choose();
    if (!theirs.has("assignment")) return {add_new_assignment(theirs), theirs.field("title"), 100};
    const auto assignment = theirs.own_assignment(AssignmentId{theirs.count("assignment")});
    if (!assignment) throw_not_found();
    double points = 0;
    for (const TaskManifest& task : assignment->manifest->tasks) points += assignment->points_of(task);
    return {assignment->id, assignment->manifest->title, points > 0 ? points : 100};
}

Response return_to_lms(const SignInStep& step, const ChosenAssignment& chosen, bool is_new) {
    const RequestContext& context = step.context;
    const Launch& launch = *step.pending.launch;
    const HtmlView view(context, "deep-link.html", chosen.title);
    view.set("RETURN_URL", launch.deep_linking->return_url)
        .set("TOKEN", sign_token(key_in_use(context.sql),
                                 deep_linking_answer(step.provider, launch, chosen, context.base_url())))
        .show_if(is_new, "IS_NEW");
    context.web.sign_ins.end(context.parameter);
    return view.respond();
}

/// A link opens the assignment that it names, or else the one that a teacher chose for it. A course that was
/// copied in the LMS names the assignments of the old one.
LmsLink link_of(const Launch& launch, const LaunchContext& theirs) {
    const auto stored = find_lms_link(theirs.sql, theirs.course->id, launch.link.resource_link);
    LmsLink link = launch.link;
    link.course = theirs.course->id;
    if (!theirs.own_assignment(link.assignment))
        link.assignment = stored ? stored->assignment : AssignmentId{};
    if (stored) link.id = stored->id;
    // Not every role is told of the column.
    if (stored && link.line_item.empty()) link.line_item = stored->line_item;
    return link;
}

Response open_link(const SignInStep& step, const LaunchContext& theirs, const LmsLink& link) {
    const UserId user = theirs.user->id;
    if (find_lms_link(theirs.sql, link.id) != link && !theirs.course->is_archived)
        theirs.write([&](Sql& sql) { save_lms_link(sql, link, user); });
    const CourseAssignment assignment =
        theirs.assignments().find(*theirs.app.data.reader(), link.assignment).value();
    if (!disclosure_to(*theirs.user, assignment, theirs.at).assignment)
        return step.finish(user, "/courses/" + id_text(link.course), tr("That assignment is not open yet."));
    return step.finish(user, path_of(assignment.id) + (assignment.is_ready() ? "" : "/edit"));
}

}  // namespace

void require_launched_by_teacher(const SignInStep& step) {
    if (step.pending.launch->role != Role::teacher)
        throw Conflict(
            tr("Your teacher has not set this course up yet. They have to open it from the LMS first."));
}

Response continue_launch(const SignInStep& step, UserId user) {
    const RequestContext& context = step.context;
    const Launch& launch = *step.pending.launch;
    const auto lms = find_lms_course(context.sql, launch.course);
    if (!lms) return course_choice_page(step, user);
    if (!find_course(context.sql, lms->course).value().is_archived &&
        needs_enrolment(context.sql, lms->course, user, launch.role))
        context.write([&](Sql& sql) { enrol(sql, lms->course, user, launch.role, {}); });
    if (const std::string& url = launch.course.members_url; !url.empty() && url != lms->members_url)
        context.write([&](Sql& sql) { set_members_url(sql, lms->course, url); });

    const LaunchContext theirs(context, user, lms->course);
    if (launch.deep_linking) return assignment_choice_page(step, theirs);
    const LmsLink link = link_of(launch, theirs);
    if (link.assignment != AssignmentId{}) return open_link(step, theirs, link);
    // A link with neither is the course's own.
    const bool needs_assignment = launch.link.assignment != AssignmentId{} || !link.line_item.empty();
    if (needs_assignment && theirs.may_choose()) return assignment_choice_page(step, theirs);
    return step.finish(user, "/courses/" + id_text(lms->course),
                       needs_assignment
                           ? tr("Your teacher has not yet said which assignment that link opens.")
                           : UserMessage());
}

Response answer_launch(const SignInStep& step, UserId user) {
    const Launch& launch = *step.pending.launch;
    const auto lms = find_lms_course(step.context.sql, launch.course);
    if (!lms) connect_as_answered(step, user);
    if (!lms || !(step.context.has("assignment") || step.context.has("title"))) return step.go_on();
    require_launched_by_teacher(step);
    LaunchContext theirs(step.context, user, lms->course);
    const ChosenAssignment chosen = chosen_assignment(theirs);
    if (launch.deep_linking) return return_to_lms(step, chosen, !theirs.has("assignment"));
    LmsLink link = link_of(launch, theirs);
    link.assignment = chosen.id;
    return open_link(step, theirs, link);
}

}  // namespace judge::server
