#include "judge/apps/server/db/disclosure.hpp"

#include <gmock/gmock.h>

#include "judge/apps/server/db/assignment_changes.hpp"
#include "judge/apps/server/db/revisions.hpp"
#include "judge/kit/random.hpp"

namespace judge::server {
namespace {

constexpr int last_hour = 24;

Instant at_hour(int hour) { return Instant(std::chrono::hours(500'000 + hour)); }

/// One assignment with chance times, rules, sections and extensions.
class RandomCourse {
public:
    explicit RandomCourse(std::uint64_t seed) : random_(seed) {
        sql.script(join(schema_steps(), ";"));
        for (const Role role :
             {Role::teacher, Role::assistant, Role::student, Role::student, Role::student}) {
            User user{.login = "u" + std::to_string(people.size()), .role = role};
            if (random_.chance(5, 6)) user.sections = {random_.chance(1, 2) ? "A" : "B"};
            user.id = save_user(sql, user);
            people.push_back(user);
        }
        Manifest manifest{.tasks = {{.id = "a"}, {.id = "b"}}};
        if (random_.chance(1, 3))
            manifest.extensions = {{.student = "u2", .until = *time(0, 18, 1), .task = 1}};
        add_assignment(sql, first_course, {.author = people[0].id});
        accept_revision(sql, assignments_, next_to_verify(sql).value(), manifest);

        Settings settings{.is_published = random_.chance(9, 10),
                          .window = window(),
                          .releases_tests = random_.chance(3, 4)};
        for (const char* section : {"A", "B"}) settings.sections[section] = window();
        settings.exam.withholds_results =
            settings.window.opens && settings.window.closes && random_.chance(1, 2);
        change_settings(sql, assignment(), settings, {});
        for (const User& user : people) {
            const auto until = time(0, 18, 5);
            grant(sql, assignment(), user,
                  {until ? std::optional(until->utc) : std::nullopt,
                   std::chrono::hours(random_.chance(1, 5) ? 3 : 0)},
                  {});
        }
    }

    CourseAssignment assignment() { return assignments_.find(sql, AssignmentId{1}).value(); }

    /// Found by trying it.
    bool takes_an_attempt(Instant at) {
        const CourseAssignment now = assignment();
        for (const User& user : people) {
            for (const char* task : {"a", "b"}) {
                try {
                    if (user.is_student())
                        return submit(sql, now, user, {.task = task, .arrived = at}, {}, ""), true;
                } catch (const HttpError&) {
                    continue;
                }
            }
        }
        return false;
    }

    Sql sql{":memory:", true};
    std::vector<User> people;

private:
    std::optional<classroom::DateTime> time(int from, int to, int one_in) {
        if (!random_.chance(1, one_in)) return std::nullopt;
        return classroom::DateTime{at_hour(static_cast<int>(random_.between(from, to))), true, true};
    }
    Window window() { return {time(1, 4, 2), time(5, 8, 2), time(9, 14, 2)}; }

    kit::Random random_;
    CourseAssignments assignments_;
};

TEST(Disclosures, NothingIsReleasedWhileAnybodyCanSubmitAndAllIsOnceNobodyCan) {
    int releases = 0;
    for (std::uint64_t seed = 0; seed < 120; ++seed) {
        RandomCourse course(seed);
        const CourseAssignment assignment = course.assignment();
        const Settings& settings = assignment.settings;
        const bool has_closing_time =
            settings.window.closes || settings.sections.at("A").closes || settings.sections.at("B").closes;
        const bool has_due_time =
            settings.window.due || settings.sections.at("A").due || settings.sections.at("B").due;
        bool is_still_taken = false;
        for (int hour = last_hour; hour >= 0; --hour) {
            const Instant at = at_hour(hour);
            is_still_taken = is_still_taken || course.takes_an_attempt(at);
            const bool is_anybody_in_time = std::ranges::any_of(course.people, [&](const User& user) {
                return user.is_student() && has_due_time &&
                       assignment.deadlines_for(user).due.value_or(at) >= at;
            });
            const bool is_running = has_closing_time ? is_still_taken : is_anybody_in_time;
            for (const User& user : course.people) {
                SCOPED_TRACE(testing::Message()
                             << "seed " << seed << ", hour " << hour << ", " << user.login);
                const Disclosure disclosure = disclosure_to(user, assignment, at);
                ASSERT_EQ(disclosure.assignment,
                          (user.role == Role::teacher) ||
                              (settings.is_published &&
                               assignment.deadlines_for({.sections = user.sections}).has_opened(at)));
                ASSERT_EQ(disclosure.judge_errors, (user.role == Role::teacher));
                ASSERT_EQ(disclosure.staff_notes, disclosure.assignment && !user.is_student());
                if (disclosure.staff_notes) continue;
                const bool holds_back_tests =
                    !disclosure.assignment || !settings.releases_tests || is_running;
                const bool holds_back_results =
                    !disclosure.assignment || (settings.exam.withholds_results && is_running);
                ASSERT_FALSE(holds_back_tests && disclosure.hidden_tests);
                ASSERT_FALSE(holds_back_results && (disclosure.results || disclosure.smallest_input));
                if (hour < last_hour) continue;
                ASSERT_EQ(disclosure.hidden_tests, !holds_back_tests);
                ASSERT_EQ(disclosure.results, !holds_back_results);
                releases += disclosure.hidden_tests ? 1 : 0;
            }
        }
    }
    EXPECT_GT(releases, 100);
}

}  // namespace
}  // namespace judge::server
