// A course's ties to its LMS: the roster, and how far the grades have got.

#include "judge/apps/server/lti/services.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/apps/server/web/preview.hpp"

namespace judge::server {
namespace {

UserMessage delivery_in_words(Delivery delivery) {
    static const std::vector<UserMessage> words{
        tr("delivered"),
        tr("waiting to be sent"),
        tr("no attempt, so nothing is sent"),
        tr("the score is not settled"),
        tr("the results are withheld, or the assignment is not open"),
        tr("the marks are not released"),
        tr("not linked to the LMS, until they open the course from there"),
        tr("no longer an active student, so nothing is sent")};
    return words.at(number_of(delivery));
}

/// Adds it to the page, and returns it for the API.
report::Json show_lms_link(const RequestContext& context, const HtmlView& view, const LmsLink& link,
                           const CourseAssignment& assignment) {
    const TemplateContext fields = view.add("LINKS");
    fields.set("ID", id_text(link.id))
        .set("LMS_TITLE", link.title)
        .set("NAME", assignment.manifest->title)
        .set("PATH", path_of(assignment.id))
        .show_if(link.line_item.empty(), "NO_COLUMN");
    report::Json json{{"id", link.id},
                      {"title", link.title},
                      {"assignment", link.assignment},
                      {"has_column", !link.line_item.empty()},
                      {"students", report::Json::array()}};
    if (link.line_item.empty()) return json;
    std::map<std::pair<Delivery, std::string>, Strings> groups;
    for (const LmsScore& score : lms_scores_of(context.sql, assignment, link, context.at)) {
        const std::string login = find_account(context.sql, score.user).value().login;
        groups[{score.delivery, score.is_outdated ? context.translate("the LMS still shows an earlier score")
                                                  : score.trouble}]
            .push_back(login);
        json["students"].push_back({{"id", login},
                                    {"state", to_string(score.delivery)},
                                    {"error", report::text_or_null(score.trouble)}});
    }
    for (const auto& [state, logins] : groups)
        fields.add("STATES")
            .set("STATE", context.translate(delivery_in_words(state.first)))
            .set("KIND", state.first == Delivery::delivered ? "AC"
                         : state.second.empty()             ? "missing"
                                                            : "WA")
            .set_optional("TROUBLE", state.second)
            .set("COUNT", logins.size())
            .set("WHO", join(logins, ", "));
    return json;
}

LmsCourse connected_course(const RequestContext& context) {
    const auto lms = find_lms_course(context.sql, context.course->id);
    if (!lms) throw Conflict(tr("This course is connected to no LMS. Open judge from your course there."));
    return *lms;
}

}  // namespace

Response lms_page(RequestContext& context) {
    const auto lms = find_lms_course(context.sql, context.course->id);
    const HtmlView view(context, "lms.html", "LMS");
    view.show_if(!lms, "UNCONNECTED");
    if (!lms) return context.is_api() ? json_document({{"connected", false}}) : view.respond();
    const Provider platform = find_provider(context.sql, lms->provider).value();
    view.add("CONNECTED")
        .set("PLATFORM", platform.name)
        .set("LMS_TITLE", lms->title)
        .show_if(!platform.is_usable(), "TURNED_OFF");
    report::Json document{
        {"connected", true},   {"platform", platform.name},      {"enabled", platform.is_usable()},
        {"title", lms->title}, {"links", report::Json::array()}, {"without_link", report::Json::array()}};
    const std::vector<LmsLink> links = lms_links_of(context.sql, lms->course);
    for (const CourseAssignment& assignment : context.assignments().all(context.sql, lms->course)) {
        for (const LmsLink& link : links) {
            if (link.assignment == assignment.id)
                document["links"].push_back(show_lms_link(context, view, link, assignment));
        }
        if (contains(links, assignment.id, &LmsLink::assignment)) continue;
        document["without_link"].push_back(assignment.id);
        view.add("UNLINKED").set("NAME", assignment.manifest->title).set("PATH", path_of(assignment.id));
    }
    return context.is_api() ? json_document(std::move(document)) : view.respond();
}

Response fetch_lms_roster(RequestContext& context) {
    const LmsCourse lms = connected_course(context);
    const Provider platform = find_provider(context.sql, lms.provider).value();
    if (!platform.is_usable()) throw Conflict(tr("An administrator has turned {1} off.", platform.name));
    if (lms.members_url.empty())
        throw Conflict(
            tr("The LMS offers no roster. Its administrator can allow that. Then open judge from the LMS "
               "again."));
    const std::vector<LmsMember> members = LmsServices().members(context.sql, platform, lms.members_url);
    RosterChanges changes;
    auto preview = write_or_preview(context, [&](Sql& sql) {
        changes = import_lms_roster(sql, platform, members, *context.user);
        std::ranges::copy(changes.warnings, std::back_inserter(context.warnings));
        return changes.added + changes.changed > 0;
    });
    if (preview) return std::move(*preview);
    return done(context, context.course_path() + "/lms",
                tr("The roster is imported: {1} added, {2} changed.",
                   changes.added == 1 ? tr("1 student") : tr("{1} students", changes.added), changes.changed),
                {{"added", changes.added}, {"changed", changes.changed}, {"left_out", changes.left_out}});
}

Response change_lms(RequestContext& context) {
    const CourseId course = connected_course(context).course;
    context.write([&](Sql& sql) {
        if (context.flag("retry")) retry_scores(sql, course);
        if (const auto link = find_lms_link(sql, LmsLinkId{context.count("remove")});
            link && link->course == course)
            remove_lms_link(sql, *link, context.user->id);
        if (context.flag("disconnect")) disconnect_course(sql, course, context.user->id);
    });
    return done(context, context.course_path() + "/lms");
}

}  // namespace judge::server
