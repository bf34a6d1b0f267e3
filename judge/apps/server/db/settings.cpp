#include "judge/apps/server/db/settings.hpp"

#include <fmt/core.h>

namespace judge::server {
namespace {

void check_window(const Window& window, const UserMessage& whose, bool is_exam) {
    const auto require_order = [&](const auto& first, const auto& second, const UserMessage& complaint) {
        if (first && second && first->utc > second->utc) throw BadRequest(complaint);
    };
    require_order(window.opens, window.due, tr("{1} is due before it opens.", whose));
    require_order(window.opens, window.closes, tr("{1} closes before it opens.", whose));
    require_order(window.due, window.closes, tr("{1} closes before it is due.", whose));
    if (is_exam && !(window.opens && window.closes))
        throw BadRequest(tr("{1} is an exam, so it needs an opening and a closing time.", whose));
}

void add_times(const Window& window, const std::string& suffix, const std::string& zone, Description& times) {
    if (window.opens) times.emplace_back("opens" + suffix, time_text(window.opens->utc, zone));
    for (const auto& [name, time] : {std::pair("due", window.due), {"closes", window.closes}}) {
        if (time) times.emplace_back(name + suffix, time_text(classroom::last_second(*time), zone));
    }
}

}  // namespace

Window Settings::window_of(const std::string& section) const {
    const auto found = sections.find(section);
    if (found == sections.end()) return window;
    const Window& own = found->second;
    // A section that closes at another time than the class, with no late period, is also due then.
    const bool is_due_at_closing =
        own.closes && window.due && window.closes && window.due->utc == window.closes->utc;
    const auto& usual_due = is_due_at_closing ? own.closes : window.due;
    return {own.opens ? own.opens : window.opens, own.due ? own.due : usual_due,
            own.closes ? own.closes : window.closes};
}

void Settings::check() const {
    check_window(window, tr("The assignment"), exam.any());
    for (const auto& [section, own] : sections)
        check_window(window_of(section), tr("For section {1}, it", section), exam.any());
}

Description Settings::describe_times_and_points(const std::string& zone) const {
    Description deadlines;
    add_times(window, "", zone, deadlines);
    for (const auto& [section, own] : sections) add_times(own, " for section " + section, zone, deadlines);
    deadlines.emplace_back("late penalty",
                           fmt::format("{:g}% a day up to {:g}%", late.per_day * 100, late.cap * 100));
    deadlines.emplace_back("the attempt that counts", counts_last ? "the last" : "the best");
    deadlines.emplace_back("late days apply", takes_late_days ? "yes" : "no");
    return deadlines;
}

Description Settings::describe_rules() const {
    Description rules{
        {"time zone", time_zone},
        {"attempts", attempts > 0 ? std::to_string(attempts) : "any number"},
        {"exam addresses", join(exam.addresses, " ")},
        {"appeals until", appeals_until ? time_text(classroom::last_second(*appeals_until), time_zone) : ""},
        {"team size", team_size > 1 ? std::to_string(team_size) : ""},
        {"category", category},
        {"weight", weight ? fmt::format("{:g}", *weight) : ""}};
    for (const auto& [name, holds] : {std::pair("published", is_published),
                                      {"show smallest inputs", shows_smallest},
                                      {"release hidden tests", releases_tests},
                                      {"release marks", releases_marks},
                                      {"hide names", hides_names},
                                      {"one device", exam.has_one_device},
                                      {"hide earlier work", exam.hides_earlier_work},
                                      {"withhold results", exam.withholds_results}})
        rules.emplace_back(name, holds ? "yes" : "no");
    return rules;
}

std::string time_text(Instant time, const std::string& zone) {
    const std::string text = classroom::format_date_time(time, zone);
    return text.ends_with("UTC") ? text : text + " " + zone;
}

}  // namespace judge::server
