#include "judge/apps/server/web/routes.hpp"

#include "judge/apps/server/web/handlers.hpp"

namespace judge::server {
namespace {

enum class Offered { page, api, both };

/// In a pattern, `~` stands for a course, `A` for an assignment and `P` for one of its problems.
struct RouteLine {
    Offered offered;
    Route route;
};

std::vector<RouteLine> route_lines() {
    using enum Access;
    using enum Offered;
    using enum Permission;
    constexpr Bytes submission = 8_MiB;
    constexpr Bytes table = 16_MiB;
    constexpr Bytes edited = 65_MiB;
    constexpr Bytes assignment = 256_MiB;
    const char* const person = "login name role sections active email preview revision";
    const char* const provider =
        "id kind name issuer client_id client_secret authorization_url token_url keys_url audience addresses "
        "deployments domains id_claim trust_ids enabled remove";
    // clang-format off
    return {
        {page, {"GET",  "/healthz",                                  anyone, health}},
        {page, {"GET",  "/metrics",                                  Access::metrics, server::metrics}},
        {page, {"GET",  "/static/{name}",                            anyone, asset}},
        {page, {"GET",  "/static/fonts/{name}",                      anyone, asset}},
        {page, {"GET",  "/static/yaml/{path...}",                    anyone, asset}},

        // Accounts.
        {page, {"GET",  "/sign-in",                                  anyone, sign_in_page}},
        {page, {"POST", "/sign-in",                                  anyone, sign_in, "", sign_in_page}},
        {page, {"POST", "/sign-out",                                 anyone, sign_out}},
        {page, {"GET",  "/link/{secret}",                            anyone, link_page}},
        {page, {"POST", "/link/{secret}",                            anyone, use_link, "", link_page}},
        {page, {"GET",  "/forgot",                                   anyone, forgotten_password_page}},
        {both, {"POST", "/forgot",                                   anyone, request_password_reset, "login", forgotten_password_page}},
        {page, {"GET",  "/account",                                  member, account_page}},
        {page, {"POST", "/account",                                  member, change_password, "", account_page}},
        {page, {"POST", "/tokens",                                   member, make_token, "", account_page}},
        {page, {"POST", "/tokens/{token}/revoke",                    member, revoke_token}},
        {api,  {"GET",  "/me",                                       member, api_me}},

        // Signing in through an LMS or by OpenID Connect.
        {page, {"GET",  "/lti/login",                                any_site, lti_login}},
        {page, {"POST", "/lti/login",                                any_site, lti_login}},
        {page, {"POST", "/lti/launch",                               any_site, lti_launch}},
        {page, {"GET",  "/lti/keys",                                 anyone, lti_keys}},
        {page, {"GET",  "/lti/register/{secret}",                    anyone, lti_register}},
        {page, {"GET",  "/oidc/start",                               anyone, start_oidc}},
        {page, {"GET",  "/oidc/callback",                            anyone, finish_oidc}},
        {page, {"GET",  "/continue/{secret}",                        anyone, continue_sign_in}},
        {page, {"POST", "/continue/{secret}",                        anyone, answer_sign_in, "", continue_sign_in}},
        {page, {"POST", "/account/unlink",                           member, unlink_provider, "", account_page}},
        {both, {"GET",  "/admin/providers",                          administer, providers_page}},
        {both, {"POST", "/admin/providers",                          administer, change_provider, provider, providers_page}},
        {both, {"POST", "/admin/keys",                               administer, rotate_keys}},
        {both, {"GET",  "~/lms",                                     manage_course, lms_page}},
        {both, {"POST", "~/lms",                                     manage_course, change_lms, "retry remove disconnect", lms_page}},
        {both, {"POST", "~/lms/roster",                              manage_course, fetch_lms_roster, "preview", lms_page}},

        // Courses.
        {page, {"GET",  "/",                                         member, start_page}},
        {both, {"GET",  "/courses",                                  member, courses_page}},
        {both, {"POST", "/courses",                                  member, create_course, "title", courses_page}},
        {page, {"GET",  "/courses/{course}",                         member, home_page}},
        {both, {"GET",  "~/settings",                                manage_course, course_settings_page}},
        {both, {"POST", "~/settings",                                manage_course, save_course, "title late_days archived preview revision", course_settings_page}},
        {both, {"POST", "~/categories",                              manage_course, change_category, "name weight drop remove", course_settings_page}},
        {both, {"POST", "~/copy",                                    manage_course, copy_to_new_term, "new_title days", course_settings_page}},
        {both, {"GET",  "~/export.zip",                              manage_course, exported_course}},
        {both, {"GET",  "~/totals",                                  member, term_page, "find section"}},
        {both, {"GET",  "~/totals.csv",                              review_work, term_file, "find section"}},
        {both, {"POST", "~/totals/sheet",                            manage_assignments, fill_term_sheet, "files column preview", term_page, table}},
        {page, {"GET",  "~/log",                                     read_log, log_page}},
        {both, {"GET",  "/admin",                                    administer, admin_page}},
        {both, {"POST", "/admin/teachers",                           administer, appoint_teacher, "course login name", admin_page}},
        {both, {"POST", "/admin/accounts",                           administer, change_account, "login name email admin unlink", admin_page}},
        {both, {"POST", "/admin/link",                               administer, make_admins_link, "login", admin_page}},
        {both, {"POST", "/admin/links",                              administer, make_admins_links, "", admin_page}},
        {both, {"POST", "/admin/import",                             administer, import_exported_course, "files", admin_page, 1_GiB}},

        // People.
        {page, {"GET",  "~/people",                                  grant_access, people_page}},
        {api,  {"GET",  "~/people",                                  grant_access, api_people}},
        {both, {"POST", "~/people",                                  manage_people, save_person, person, people_page}},
        {both, {"POST", "~/people/roster",                           manage_people, upload_roster, "files preview", people_page, table}},
        {page, {"POST", "~/people/links",                            grant_access, make_links, "", people_page}},
        {both, {"POST", "~/people/mail",                             grant_access, mail_links, "", people_page}},
        {page, {"GET",  "~/people/{user}",                           manage_people, person_page}},
        {both, {"POST", "~/people/{user}",                           manage_people, save_person, person, person_page}},
        {both, {"POST", "~/people/{user}/link",                      grant_access, make_link}},
        {both, {"POST", "~/people/{user}/mail",                      grant_access, mail_links}},

        // Solving.
        {api,  {"GET",  "~/assignments",                             member, api_assignments}},
        {page, {"GET",  "A",                                         member, assignment_page}},
        {api,  {"GET",  "A",                                         member, api_assignment}},
        {api,  {"GET",  "A/grades",                                  member, api_grades}},
        {page, {"GET",  "P",                                         member, problem_page}},
        {page, {"POST", "P",                                         member, submit_code, "", problem_page, submission}},
        {page, {"GET",  "P/files/{file}",                            member, attachment}},
        {api,  {"GET",  "P/drafts",                                  member, api_drafts}},
        {api,  {"POST", "P/drafts",                                  member, api_save_draft, "language files revision", nullptr, submission}},
        {api,  {"GET",  "~/submissions",                             member, api_submissions, "assignment student after"}},
        {api,  {"POST", "/submissions",                              member, submit_code, "assignment problem files source language try input smallest_of once", nullptr, submission}},
        {page, {"GET",  "/submissions/{submission}",                 member, submission_page}},
        {api,  {"GET",  "/submissions/{submission}",                 member, api_submission}},
        {page, {"GET",  "/submissions/{submission}/changes",         member, changes_page}},
        {page, {"GET",  "/submissions/{submission}/files/{file}",    member, submitted_file}},

        // Teams and appeals.
        {both, {"GET",  "A/team",                                    member, own_team_page}},
        {both, {"POST", "A/team",                                    member, change_own_team, "action login", own_team_page}},
        {both, {"GET",  "A/teams",                                   manage_assignments, teams_page}},
        {both, {"POST", "A/teams",                                   manage_assignments, change_teams, "from_roster login team keep preview", teams_page}},
        {both, {"GET",  "~/appeals",                                 member, appeals_page}},
        {both, {"POST", "P/appeals",                                 member, post_appeal, "text", problem_page}},
        {both, {"GET",  "A/appeals/{appeal}",                        mark_work, appeal_page}},
        {both, {"POST", "A/appeals/{appeal}",                        mark_work, post_answer, "text score", appeal_page}},

        // Grades.
        {page, {"GET",  "A/grid",                                    review_work, grid_page}},
        {both, {"GET",  "A/insights",                                review_work, insights_page, "problem section"}},
        {page, {"GET",  "A/similar",                                 review_work, similar_page}},
        {both, {"GET",  "A/grades.csv",                              review_work, grades_file}},
        {page, {"GET",  "A/report.zip",                              manage_assignments, report_file}},
        {both, {"GET",  "A/submissions.zip",                         manage_assignments, submissions_file}},
        {both, {"POST", "A/sheet",                                   manage_assignments, fill_sheet, "files column preview", grid_page, table}},
        {page, {"GET",  "A/students/{user}",                         review_work, student_page}},
        {both, {"POST", "A/students/{user}/override",                mark_work, set_override, "problem score reason remove preview revision", student_page}},
        {both, {"POST", "A/students/{user}/adjustment",              manage_assignments, set_adjustment, "points reason preview", student_page}},
        {both, {"POST", "A/students/{user}/device",                  grant_access, free_device}},
        {both, {"POST", "A/students/{user}/extension",               manage_assignments, set_extension, "until extra_minutes reason preview revision", student_page}},
        {page, {"POST", "/submissions/{submission}",                 mark_work, post_comment, "", submission_page}},
        {api,  {"POST", "/submissions/{submission}/comments",        mark_work, post_comment, "text file line"}},
        {both, {"POST", "/submissions/{submission}/comments/{comment}", mark_work, change_comment, "text remove", submission_page}},

        // Marking by hand.
        {both, {"GET",  "A/marking",                                 mark_work, rubrics_page}},
        {both, {"POST", "P/rubric",                                  manage_assignments, save_rubric, "points starts_full preview", rubrics_page}},
        {both, {"POST", "P/rubric/items",                            manage_assignments, save_rubric_item, "text points preview", rubrics_page}},
        {both, {"POST", "P/rubric/items/{item}",                     manage_assignments, save_rubric_item, "text points remove preview", rubrics_page}},
        {both, {"POST", "P/shares",                                  manage_assignments, share_marking, "markers", rubrics_page}},
        {both, {"GET",  "P/marking",                                 mark_work, start_marking, "student"}},
        {both, {"GET",  "P/marking/{attempt}",                       mark_work, marking_page}},
        {both, {"POST", "P/marking/{attempt}",                       mark_work, save_marks, "items revision alike", marking_page}},
        {both, {"POST", "P/marking/{attempt}/comments",              mark_work, comment_while_marking, "text file line save remove", marking_page}},
        {both, {"POST", "P/saved-comments/remove",                   mark_work, forget_saved_comment, "text"}},

        // Assignments and their versions.
        {both, {"POST", "~/assignments",                             manage_assignments, upload_assignment, "files", home_page, assignment}},
        {both, {"POST", "A/files",                                   manage_assignments, upload_assignment, "files regrade preview revision", settings_page, assignment}},
        {both, {"GET",  "A/versions/{version}/files",                manage_assignments, version_files}},
        {both, {"POST", "A/versions/{version}/use",                  manage_assignments, use_version, "regrade preview revision", settings_page}},
        {page, {"GET",  "A/settings",                                manage_assignments, settings_page}},
        {both, {"POST", "A/settings",                                manage_assignments, save_settings, any_fields, settings_page}},
        {both, {"POST", "A/regrade",                                 manage_assignments, start_regrade, "problem"}},
        {both, {"GET",  "A/harden",                                  manage_assignments, hardening_page}},
        {both, {"POST", "A/harden",                                  manage_assignments, start_hardening}},
        {both, {"POST", "A/harden/adopt",                            manage_assignments, adopt_new_tests, "id leave_out", hardening_page}},
        {page, {"POST", "A/delete",                                  manage_assignments, remove_assignment, "", settings_page}},

        // The editor.
        {both, {"POST", "~/new-assignment",                          manage_assignments, create_assignment, "title source id", home_page}},
        {page, {"GET",  "A/edit",                                    manage_assignments, authoring_page}},
        {api,  {"GET",  "A/copy",                                    manage_assignments, api_working_copy}},
        {api,  {"GET",  "A/copy/text",                               manage_assignments, api_edited_text, "name"}},
        {api,  {"GET",  "A/copy/file",                               manage_assignments, edited_file, "name"}},
        {api,  {"POST", "A/copy/file",                               manage_assignments, save_edited_file, "name text files remove revision", nullptr, edited}},
        {api,  {"GET",  "A/copy/files.zip",                          manage_assignments, edited_zip}},
        {api,  {"POST", "A/copy/problems",                           manage_assignments, add_problem, "source id folder"}},
        {api,  {"GET",  "A/copy/check",                              manage_assignments, check_edited_file, "name seed"}},
        {api,  {"POST", "A/copy/statement",                          manage_assignments, preview_statement, "name text", nullptr, submission}},
        {api,  {"POST", "A/copy/verify",                             manage_assignments, verify_working_copy}},
        {api,  {"POST", "A/copy/publish",                            manage_assignments, publish_working_copy, "regrade replace"}},
        {api,  {"POST", "A/copy/discard",                            manage_assignments, discard_working_copy}},

        {page, {"GET",  "/worker/v1/queue",                          worker, queue_name}},
        {page, {"GET",  "/worker/v1/files/{digest}",                 worker, uploaded_file}},
        {page, {"POST", "/worker/v1/jobs/{job}/start",               worker, start_remote_job}},
        {page, {"POST", "/worker/v1/jobs/{job}/progress",            worker, set_remote_progress}},
        {page, {"POST", "/worker/v1/jobs/{job}/result",              worker, finish_remote_job, "", nullptr, 128_MiB}},
    };
    // clang-format on
}

void add_routes(std::vector<Route>& all, Route route, const std::string& prefix) {
    const char sign = route.pattern[0];
    const std::string tail = route.pattern.substr(sign == '/' ? 0 : 1);
    const std::map<char, std::string> starts{{'/', ""},
                                             {'~', "/courses/{course}"},
                                             {'A', "/assignments/{assignment}"},
                                             {'P', "/assignments/{assignment}/problems/{task}"}};
    if (!prefix.empty()) route.form = nullptr;
    route.pattern = prefix + starts.at(sign) + tail;
    all.push_back(route);
    if (sign != '~') return;
    route.pattern = prefix + tail;
    route.is_in_first_course = true;
    all.push_back(route);
}

}  // namespace

const std::vector<Route>& routes() {
    static const std::vector<Route> all = [] {
        std::vector<Route> made;
        for (const auto& [offered, route] : route_lines()) {
            if (offered != Offered::api) add_routes(made, route, "");
            if (offered != Offered::page) add_routes(made, route, "/api/v1");
        }
        return made;
    }();
    return all;
}

bool changes_course(const Route& route) {
    static const std::vector<Handler> harmless{save_course, copy_to_new_term, fill_sheet, fill_term_sheet,
                                               change_lms};
    return route.method == "POST" && !contains(harmless, route.handler);
}

}  // namespace judge::server
