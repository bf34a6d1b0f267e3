#include "judge/apps/server/example_course.hpp"

#include <fmt/core.h>

#include "judge/apps/server/db/assignment_changes.hpp"
#include "judge/apps/server/db/courses.hpp"
#include "judge/apps/server/db/credentials.hpp"
#include "judge/apps/server/db/revisions.hpp"
#include "judge/apps/server/db/submissions.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/kit/random.hpp"

namespace judge::server {
namespace {

constexpr int example_students = 24;
const std::string example_teacher = "example-teacher";
const std::string example_assignment = R"(# The example course is made up.
format: 1
title: Week 3 (example)
time_zone: Asia/Seoul
problems:
  - {problem: best-window, points: 40}
  - {problem: middle-number, points: 30}
  - {problem: bank-account, points: 30}
)";

std::string example_login(int number) { return fmt::format("9999{:04}", number); }

/// The problem's listed solutions stand in for students' work: a wrong one, a right one, or one after the
/// other.
void add_example_attempts(Sql& sql, const CourseAssignment& assignment, const Problem& problem,
                          const User& student, Instant start, kit::Random& random) {
    std::vector<const AuthorProgram*> programs;
    const ListedSolution& listed = problem.solutions.at(random.bits() % problem.solutions.size());
    if (random.bits() % 4 != 0) programs.push_back(&listed.program);
    if (random.bits() % 2 != 0) programs.push_back(&*problem.reference);
    Instant arrived = start + std::chrono::minutes(random.bits() % 2000);
    for (const AuthorProgram* program : programs) {
        const std::string name = "solution" + os::extension_of(program->path);
        const Language* language = toolchain::language_by_name(*problem.languages, name);
        submit(sql, assignment, student, {.task = problem.id, .language = language->name, .arrived = arrived},
               {{{name, os::read_user_file(program->path, 1_MiB)}}}, "");
        arrived += std::chrono::minutes(10 + random.bits() % 1000);
    }
}

void fill_example_course(AppContext& app) {
    const std::vector<StoredFile> files{app.data.keep("assignment.yaml", example_assignment)};
    const auto [teacher, id] = app.data.write([&](Sql& sql) {
        const auto known = find_account(sql, example_teacher);
        const UserId author =
            known ? known->id
                  : save_user(sql,
                              {.login = example_teacher, .name = "Example Teacher", .role = Role::teacher});
        set_admin(sql, author, true);
        change_course(sql, {first_course, "Example course", false, 3}, author);
        return std::pair(author, add_assignment(sql, first_course, {.author = author, .files = files}));
    });
    while (verify_next_upload(app)) continue;
    const auto loaded = app.cache.load(files);
    app.data.write([&, id = id, teacher = teacher](Sql& sql) {
        CourseAssignment assignment = app.assignments.find(sql, id).value();
        if (!assignment.is_ready())
            throw HostError("the example's problems do not verify here:\n" +
                            newest_revision(sql, id)->report);
        Settings settings = assignment.settings;
        settings.is_published = true;
        const std::string day = iso_text(now() + std::chrono::days(3)).substr(0, 10);
        settings.window.due = classroom::parse_date_time(day + " 23:59", settings.time_zone);
        settings.late = {0.1, 0.5};
        settings.appeals_until = settings.window.due;
        store_settings(sql, assignment, settings, teacher);
        assignment.settings = settings;
        kit::Random random(3);
        for (int number = 1; number <= example_students; ++number) {
            User student{
                .login = example_login(number),
                .name = fmt::format("{} {}", number % 2 == 1 ? "Example Student" : "예시 학생", number),
                .sections = {number <= example_students / 2 ? "A" : "B"}};
            student.id = save_user(sql, student);
            const Instant start = now() - std::chrono::hours(60 + random.bits() % 100);
            for (const classroom::Task& task : loaded->assignment.tasks) {
                // The first is the visitor, who has all still to do.
                if (number > 1) add_example_attempts(sql, assignment, task.problem, student, start, random);
            }
        }
    });
}

}  // namespace

Strings set_up_example_course(AppContext& app, const std::string& url) {
    const std::vector<User> users = all_accounts(*app.data.reader());
    if (!users.empty() && !contains(users, example_teacher, &User::login))
        throw UserError({app.data.folder()}, "there is a real course here", "give --example a new folder");
    if (users.size() <= 1) fill_example_course(app);
    return app.data.write([&](Sql& sql) {
        Strings lines;
        for (const std::string& login : {example_teacher, example_login(1)}) {
            if (const auto user = find_user(sql, first_course, login))
                lines.push_back(fmt::format("Look around as a {}: {}/link/{}", to_string(user->role), url,
                                            issue(sql, CredentialKind::sign_in_link, user->id)));
        }
        return lines;
    });
}

}  // namespace judge::server
