#pragma once

#include <map>

#include "judge/apps/server/db/log.hpp"
#include "judge/course/classroom/assignment.hpp"

namespace judge::server {

using classroom::DateTime;

/// Any of its times may be absent.
struct Window {
    std::optional<DateTime> opens;
    std::optional<DateTime> due;
    std::optional<DateTime> closes;
};

/// These hold for a student from when the assignment opens for them until it closes.
struct ExamRules {
    bool has_one_device = false;
    /// Ranges like `10.1.0.0/16`. Empty for anywhere.
    Strings addresses;
    bool hides_earlier_work = false;
    /// This one holds until it has closed for everybody.
    bool withholds_results = false;

    bool any() const {
        return has_one_device || !addresses.empty() || hides_earlier_work || withholds_results;
    }
};

/// What the teacher sets on the server. A new version of the assignment's files changes one of these only if
/// it states something else there than the version before.
struct Settings {
    bool is_published = false;
    std::string time_zone;
    Window window;
    /// A time that a section lacks is the assignment's.
    std::map<std::string, Window> sections;
    classroom::LatePolicy late;
    /// For each problem. 0 for any number.
    int attempts = 0;
    /// Otherwise the best attempt counts.
    bool counts_last = false;
    bool shows_smallest = true;
    bool releases_tests = false;
    ExamRules exam;
    bool releases_marks = false;
    /// From markers.
    bool hides_names = false;
    std::optional<DateTime> appeals_until;
    /// The most that students may form a team of. With 0 or 1, only teachers make teams.
    int team_size = 0;
    bool takes_late_days = true;
    /// In the term's total. With no weight, it weighs its points.
    std::string category;
    std::optional<double> weight;

    Window window_of(const std::string& section) const;
    /// Throws an HttpError if times are out of order, or an exam has no start or end.
    void check() const;
    /// Those that bear on times and points.
    Description describe_times_and_points(const std::string& zone) const;
    /// All others.
    Description describe_rules() const;
};

/// "2027-03-14 23:59:59 Asia/Seoul", or in UTC.
std::string time_text(Instant time, const std::string& zone);

}  // namespace judge::server
