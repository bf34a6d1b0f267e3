#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "judge/server/http/address.hpp"
#include "judge/server/records/revisions.hpp"
#include "judge/server/site/handlers.hpp"
#include "judge/server/site/times.hpp"

namespace judge::server {
namespace {

/// By the name of each one's field.
auto switches_of(auto& settings) {
    return std::array{std::pair("published", &settings.is_published),
                      std::pair("last_counts", &settings.counts_last),
                      std::pair("smallest_input", &settings.shows_smallest),
                      std::pair("release_tests", &settings.releases_tests),
                      std::pair("one_device", &settings.exam.has_one_device),
                      std::pair("hide_earlier", &settings.exam.hides_earlier_work),
                      std::pair("withhold_results", &settings.exam.withholds_results)};
}

auto times_of(auto& window) {
    return std::array{std::pair("opens", &window.opens), std::pair("due", &window.due),
                      std::pair("closes", &window.closes)};
}

/// A section's fields are like `due:A`.
std::string field_name(const std::string& time, const std::string& section) {
    return section.empty() ? time : time + ":" + section;
}

std::set<std::string> sections_known(Sql& sql, const Settings& settings) {
    std::set<std::string> sections;
    for (const Row& row :
         sql.all("SELECT DISTINCT sections FROM users WHERE role = ? AND sections != ''", Role::student))
        sections.insert(row[0].text());
    for (const auto& [section, window] : settings.sections) sections.insert(section);
    return sections;
}

/// Whether any of its times is set.
bool read_window(const Visit& visit, const std::string& section, const std::string& zone, Window& window) {
    for (const auto& [name, time] : times_of(window)) {
        if (visit.has(field_name(name, section))) *time = time_in(visit, field_name(name, section), zone);
    }
    return window.opens || window.due || window.closes;
}

void read_percent(const Visit& visit, const std::string& field, double& share) {
    if (!visit.has(field)) return;
    const auto percent = parse_real(replace_all(visit.field(field), "%", ""));
    if (percent < 0.0 || percent > 100.0)
        throw Refusal(Status::bad_request, "'" + field + "' has to be a percentage from 0 to 100.");
    share = *percent / 100;
}

Strings read_addresses(const Visit& visit) {
    const std::string typed = replace_all(visit.field("addresses", 4000), ",", " ");
    Strings ranges;
    for (const std::string_view range : split_words(typed)) {
        if (!is_address_range(ranges.emplace_back(range)))
            throw Refusal(Status::bad_request,
                          in_quotes(range) + " is no address range. Write it like 10.1.0.0/16.");
    }
    return ranges;
}

/// A misspelt setting must not pass for saved.
void refuse_unknown_fields(const Visit& visit, const Settings& settings,
                           const std::set<std::string>& sections) {
    Strings known{"csrf", "lang", "time_zone", "attempts", "late_per_day", "late_cap", "addresses"};
    for (const auto& [name, value] : switches_of(settings)) known.emplace_back(name);
    for (const auto& [name, time] : times_of(settings.window)) {
        known.emplace_back(name);
        for (const std::string& section : sections) known.push_back(field_name(name, section));
    }
    for (const Part& part : visit.request.parts) {
        if (!contains(known, part.field))
            throw Refusal(Status::bad_request,
                          "There is no setting " + in_quotes(part.field) + "; " + suggest(part.field, known));
    }
}

/// Only the fields that were sent change anything.
Settings read_settings(const Visit& visit, Sql& sql, Settings settings) {
    const std::set<std::string> sections = sections_known(sql, settings);
    refuse_unknown_fields(visit, settings, sections);
    for (const auto& [name, value] : switches_of(settings))
        *value = visit.has(name) ? visit.flag(name) : *value;
    if (visit.has("time_zone")) settings.time_zone = visit.field("time_zone");
    try {
        classroom::parse_moment("2000-01-15 12:00", settings.time_zone);
    } catch (const std::invalid_argument& error) {
        throw Refusal(Status::bad_request, std::string("'time_zone' cannot be used: ") + error.what() + ".");
    }
    read_window(visit, "", settings.time_zone, settings.window);
    for (const std::string& section : sections) {
        if (!read_window(visit, section, settings.time_zone, settings.sections[section]))
            settings.sections.erase(section);
    }
    if (visit.has("attempts")) settings.attempts = static_cast<int>(visit.count("attempts", 100'000));
    read_percent(visit, "late_per_day", settings.late.per_day);
    read_percent(visit, "late_cap", settings.late.cap);
    if (visit.has("addresses")) settings.exam.addresses = read_addresses(visit);
    return settings;
}

void show_window(const Screen& screen, const std::string& section, const Window& window,
                 const std::string& zone) {
    const report::Fields row =
        screen.fields().add("WINDOWS").set("WHO", section.empty() ? "Everybody" : "Section " + section);
    for (const auto& [name, time] : times_of(window)) {
        const report::Fields cell =
            row.add("TIMES").set("FIELD", field_name(name, section)).set("WHICH", name);
        // Saving the form must not move a time that was written for another zone.
        const auto reads_back = [&, &moment = *time] {
            try {
                return classroom::parse_moment(moment->text, zone).utc == moment->utc;
            } catch (const std::invalid_argument&) {
                return false;
            }
        };
        screen.fill(cell, "VALUE", field_name(name, section),
                    !*time         ? ""
                    : reads_back() ? (*time)->text
                                   : classroom::moment_text((*time)->utc, zone));
    }
}

void show_warnings(const Visit& visit, const report::Fields& fields) {
    const Outline& outline = *visit.posting->outline;
    Strings named;
    for (const classroom::Extension& extension : outline.extensions) named.push_back(extension.student);
    for (const classroom::Adjustment& adjustment : outline.adjustments) named.push_back(adjustment.student);
    const std::vector<User> students =
        named.empty() ? std::vector<User>() : students_of(visit.sql, *visit.user);
    for (const std::string& id : named) {
        if (std::ranges::none_of(students, [&](const User& student) { return student.goes_by(id); }))
            fields.set_optional("NOTE", "The assignment's file has an extension or adjustment for " +
                                            in_quotes(id) + ", which is no student's ID.");
    }
    const Settings& settings = visit.posting->settings;
    if (settings.releases_tests && !settings.window.closes)
        fields.set_optional("NOTE",
                            "The hidden tests are released, and there is no closing time: students can read "
                            "the tests that they fail and submit again.");
}

}  // namespace

Response settings_page(Visit& visit) {
    const Settings& settings = visit.posting->settings;
    const Screen screen(visit, "settings.html", "Settings");
    const report::Fields& fields = screen.fields();
    const Revision newest = newest_revision(visit.sql, visit.posting->id).value();
    fields.set("STATE", to_string(newest.state))
        .set("VERSION", newest.version)
        .set("UPLOADED", iso_text(newest.uploaded))
        .set_optional("REPORT", newest.report);
    fields.set("KIND", Strings{"undecided", "AC", "WA"}.at(number_of(newest.state)));
    fields.show_if(newest.state == Revision::State::verifying, "LIVE")
        .show_if(newest.state == Revision::State::refused, "REFUSED")
        .show_if(visit.posting->is_ready(), "READY");
    if (visit.posting->is_ready() && newest.id != visit.posting->revision)
        fields.set_optional(
            "IN_USE", std::to_string(find_revision(visit.sql, visit.posting->revision).value().version));
    show_warnings(visit, fields);

    for (const auto& [name, value] : switches_of(settings))
        fields.show_if(!visit.error.empty() && visit.has(name) ? visit.raw(name) == "1" : *value, name);
    show_window(screen, "", settings.window, settings.time_zone);
    for (const std::string& section : sections_known(visit.sql, settings))
        show_window(screen, section,
                    settings.sections.contains(section) ? settings.sections.at(section) : Window(),
                    settings.time_zone);
    screen.fill(fields, "ZONE", "time_zone", settings.time_zone);
    screen.fill(fields, "ATTEMPTS", "attempts",
                settings.attempts > 0 ? std::to_string(settings.attempts) : "");
    screen.fill(fields, "PER_DAY", "late_per_day", fmt::format("{:g}", settings.late.per_day * 100));
    screen.fill(fields, "CAP", "late_cap", fmt::format("{:g}", settings.late.cap * 100));
    screen.fill(fields, "ADDRESSES", "addresses", join(settings.exam.addresses, " "));
    fields.set("OWN_ADDRESS", visit.address);
    return screen.respond();
}

Response save_settings(Visit& visit) {
    visit.write([&](Sql& sql) {
        const Posting posting = visit.posting_in(sql);
        change_settings(sql, posting, read_settings(visit, sql, posting.settings), visit.user->id);
    });
    return done(visit, path_of(visit.posting->id) + "/settings", "The settings are saved.");
}

}  // namespace judge::server
