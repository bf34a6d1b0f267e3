#include <algorithm>

#include "judge/apps/server/db/assignment_changes.hpp"
#include "judge/apps/server/db/mails.hpp"
#include "judge/apps/server/db/manifest_changes.hpp"
#include "judge/apps/server/db/revisions.hpp"
#include "judge/apps/server/http/address.hpp"
#include "judge/apps/server/web/form_values.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/apps/server/web/preview.hpp"
#include "judge/common/base/printable.hpp"

namespace judge::server {
namespace {

/// Whether any of its times is set.
bool read_window(const RequestContext& context, const Edit& edit, const std::string& section,
                 const std::string& zone, Window& window) {
    for (const auto& [name, time] : times_of(window)) {
        const std::string field = time_field(name, section);
        // Whoever corrects the zone means the times beside it to be read in the new one.
        if (edit.changes(field) || (context.has(field) && edit.changes("time_zone") && !edit.is_stale(field)))
            *time = time_in(context, field, zone);
    }
    return window.opens || window.due || window.closes;
}

double read_percent(const RequestContext& context, const std::string& field) {
    const auto percent = parse_real(replace_all(context.field(field), "%", ""));
    if (percent < 0.0 || percent > 100.0)
        throw BadRequest(tr("'{1}' has to be a percentage from 0 to 100.", field));
    return *percent / 100;
}

Strings read_addresses(const RequestContext& context) {
    const std::string typed = replace_all(context.field("addresses", 4000), ",", " ");
    Strings ranges;
    for (const std::string_view range : split_words(typed)) {
        if (!is_address_range(ranges.emplace_back(range)))
            throw BadRequest(tr("{1} is no address range. Write it like 10.1.0.0/16.", in_quotes(range)));
    }
    return ranges;
}

/// A misspelt setting must not pass for saved.
void refuse_unknown_fields(const RequestContext& context, const FormValues& values) {
    Strings known{"csrf", "lang", "preview", "revision", "from_marking"};
    for (const auto& [name, value] : values) {
        if (!name.starts_with("version")) known.push_back(name);
    }
    for (const Part& part : context.request.parts) {
        if (!contains(known, part.field))
            throw BadRequest("There is no setting " + in_quotes(part.field) + "; " +
                             suggest(part.field, known));
    }
}

Settings read_settings(const RequestContext& context, Sql& sql, const CourseAssignment& assignment) {
    const FormValues values = assignment_values(sql, assignment);
    refuse_unknown_fields(context, values);
    const Edit edit(context, values);
    edit.require_no_conflict();
    Settings settings = assignment.settings;
    for (const auto& [name, value] : switches_of(settings))
        *value = edit.changes(name) ? context.flag(name) : *value;
    if (edit.changes("time_zone")) settings.time_zone = context.field("time_zone");
    try {
        classroom::parse_date_time("2000-01-15 12:00", settings.time_zone);
    } catch (const std::invalid_argument& error) {
        throw BadRequest(tr("'time_zone' cannot be used: {1}.", error.what()));
    }
    for (const std::string& section : sections_with_fields(sql, assignment)) {
        Window& window = section.empty() ? settings.window : settings.sections[section];
        if (!read_window(context, edit, section, settings.time_zone, window))
            settings.sections.erase(section);
    }
    if (edit.changes("attempts")) settings.attempts = static_cast<int>(context.count("attempts", 100'000));
    if (edit.changes("late_per_day")) settings.late.per_day = read_percent(context, "late_per_day");
    if (edit.changes("late_cap")) settings.late.cap = read_percent(context, "late_cap");
    if (edit.changes("addresses")) settings.exam.addresses = read_addresses(context);
    if (edit.changes("appeals_until") ||
        (context.has("appeals_until") && edit.changes("time_zone") && !edit.is_stale("appeals_until")))
        settings.appeals_until = time_in(context, "appeals_until", settings.time_zone);
    if (edit.changes("team_size")) settings.team_size = static_cast<int>(context.count("team_size", 100));
    if (edit.changes("weight"))
        settings.weight =
            context.field("weight").empty() ? std::nullopt : std::optional(context.number("weight", 0, 1e6));
    if (edit.changes("category")) settings.category = context.field("category");
    if (edit.changes("category") &&
        !contains(categories_of(sql, assignment.course), settings.category, &Category::name))
        throw BadRequest(tr("The course has no category {1}.", in_quotes(settings.category)));
    return settings;
}

/// Tells those who have marks, and warns of work that has none.
void announce_marks(RequestContext& context, Sql& sql, const CourseAssignment& assignment) {
    std::size_t unmarked = 0;
    for (const auto& [student, card] :
         disclosed_scorecards(sql, assignment, active_students(sql, assignment.course), context.disclosure)) {
        const auto lacks_marks = [](const TaskGrade& task) { return task.marks && !task.marks->earned; };
        unmarked += std::ranges::any_of(card.grade.tasks, lacks_marks) ? 1 : 0;
        const bool has_marks =
            std::ranges::any_of(card.tasks, [](const TaskScorecard& task) { return task.mark.has_value(); });
        if (context.app.smtp && has_marks && disclosure_to(student, assignment, context.at).marks)
            queue_mail(sql, student, Mail::Kind::released_marks, assignment.id);
    }
    if (unmarked > 0)
        context.warnings.push_back(tr(
            "Students whose work is not all marked, and who will see no score until it is: {1}", unmarked));
}

/// Empty unless the tests are to be released, and the closing times do not say when.
UserMessage warning_about_release(const CourseAssignment& assignment) {
    const Settings& settings = assignment.settings;
    if (!settings.releases_tests || settings.window.closes || assignment.closes_by_section) return {};
    if (assignment.end() == Instant::max())
        return tr(
            "The hidden tests stay hidden, because it never closes for some students. Set a closing time for "
            "everybody.");
    return tr(
        "There is no closing time, so the hidden tests are released {1}: students can read the tests that "
        "they fail and submit again.",
        assignment.end() == Instant::min() ? tr("at once") : tr("after the last due time"));
}

/// What students have read cannot be taken back.
bool reveals_more(const Settings& before, const Settings& after) {
    return (after.releases_tests && !before.releases_tests) ||
           (after.releases_marks && !before.releases_marks) ||
           (before.exam.withholds_results && !after.exam.withholds_results);
}

}  // namespace

Response settings_page(RequestContext& context) {
    const CourseAssignment& assignment = *context.assignment;
    const HtmlView view(context, "settings.html", context.translate("Settings"));
    const Edit edit(context, assignment_values(context.sql, assignment));
    view.set("REVISION", edit.revision()).show_if(assignment.is_ready(), "READY");
    show_versions(context, view);
    for (const UserMessage& warning : rules_for_nobody(context.sql, assignment.course, *assignment.manifest))
        view.set_optional("NOTE", context.translate(warning));
    view.set_optional("NOTE", context.translate(warning_about_release(assignment)));

    for (const auto& [name, value] : switches_of(assignment.settings))
        view.show_if(edit.shown(name) == "1", name);
    for (const std::string& section : sections_with_fields(context.sql, assignment)) {
        const TemplateContext row = view.add("WINDOWS").set(
            "WHO", context.translate(section.empty() ? tr("Everybody") : tr("Section {1}", section)));
        for (const auto& [name, time] : times_of(assignment.settings.window)) {
            const std::string field = time_field(name, section);
            row.add("TIMES")
                .set("FIELD", field)
                .set("WHICH", context.translate.phrase(name))
                .set("VALUE", edit.shown(field));
        }
    }
    for (const Category& category : categories_of(context.sql, assignment.course))
        view.add("CATEGORIES")
            .set("NAME", category.name)
            .show_if(category.name == edit.shown("category"), "CHOSEN");
    view.set("APPEALS_UNTIL", edit.shown("appeals_until"))
        .set("TEAM_SIZE", edit.shown("team_size"))
        .set("WEIGHT", edit.shown("weight"));
    view.set("ZONE", edit.shown("time_zone"))
        .set("ATTEMPTS", edit.shown("attempts"))
        .set("PER_DAY", edit.shown("late_per_day"))
        .set("CAP", edit.shown("late_cap"))
        .set("ADDRESSES", edit.shown("addresses"))
        .set("OWN_ADDRESS", context.address);
    return view.respond();
}

Response save_settings(RequestContext& context) {
    auto preview = write_or_preview(context, [&](Sql& sql) {
        const CourseAssignment assignment = context.assignment_in(sql);
        const Settings settings = read_settings(context, sql, assignment);
        const bool matters = change_settings(sql, assignment, settings, context.user->id) ||
                             reveals_more(assignment.settings, settings);
        if (settings.releases_marks && !assignment.settings.releases_marks)
            announce_marks(context, sql, context.assignment_in(sql));
        if (const UserMessage warning = warning_about_release(context.assignment_in(sql));
            warning != warning_about_release(assignment) && !warning.empty())
            context.warnings.push_back(warning);
        return matters;
    });
    return preview ? std::move(*preview)
                   : done(context,
                          path_of(context.assignment->id) +
                              (context.has("from_marking") ? "/marking" : "/settings"),
                          tr("The settings are saved."));
}

}  // namespace judge::server
