#include "judge/server/records/settings.hpp"

#include <fmt/core.h>

#include "judge/classroom/policy.hpp"
#include "judge/server/basics.hpp"

namespace judge::server {
namespace {

void check_window(const Window& window, const std::string& whose, bool is_exam) {
    const auto require_order = [&](const auto& first, const auto& second, const char* complaint) {
        if (first && second && first->utc > second->utc)
            throw Refusal(Status::bad_request, whose + complaint);
    };
    require_order(window.opens, window.due, " is due before it opens.");
    require_order(window.opens, window.closes, " closes before it opens.");
    require_order(window.due, window.closes, " closes before it is due.");
    if (is_exam && !(window.opens && window.closes))
        throw Refusal(Status::bad_request, whose + " is an exam, so it needs an opening and a closing time.");
}

void add_lines(const Window& window, const std::string& prefix, Strings& lines) {
    for (const auto& [name, time] :
         {std::pair("opens", window.opens), {"due", window.due}, {"closes", window.closes}}) {
        if (time) lines.push_back(prefix + name + " " + iso_text(time->utc));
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
    return {own.opens ? own.opens : window.opens,
            own.due             ? own.due
            : is_due_at_closing ? own.closes
                                : window.due,
            own.closes ? own.closes : window.closes};
}

void Settings::check() const {
    check_window(window, "The assignment", exam.any());
    for (const auto& [section, own] : sections)
        check_window(window_of(section), "For section " + section + ", it", exam.any());
}

Strings Settings::lines() const {
    Strings all{is_published ? "published" : "not published",
                counts_last ? "the last attempt counts" : "the best attempt counts",
                attempts > 0 ? counted(attempts, "attempt") : "any number of attempts",
                fmt::format("late {:g}% a day up to {:g}%", late.per_day * 100, late.cap * 100)};
    if (!time_zone.empty()) all.push_back("time zone " + time_zone);
    add_lines(window, "", all);
    for (const auto& [section, own] : sections) add_lines(own, "section " + section + " ", all);
    for (const auto& [holds, words] : {std::pair(shows_smallest, "smallest inputs shown"),
                                       {releases_tests, "hidden tests released"},
                                       {exam.has_one_device, "one device"},
                                       {exam.hides_earlier_work, "earlier work hidden"},
                                       {exam.withholds_results, "results withheld"}}) {
        if (holds) all.emplace_back(words);
    }
    for (const std::string& range : exam.addresses) all.push_back("addresses " + range);
    return all;
}

}  // namespace judge::server
