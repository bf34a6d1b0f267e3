#include "judge/apps/server/web/routes.hpp"

#include "judge/apps/server/web/handlers.hpp"

namespace judge::server {

const std::vector<Route>& routes() {
    using enum Access;
    using enum Permission;
    constexpr Bytes submission = 8_MiB;
    constexpr Bytes table = 16_MiB;
    constexpr Bytes edited = 65_MiB;
    constexpr Bytes assignment = 256_MiB;
    static const std::vector<Route> all{
        // clang-format off
        {"GET",  "/healthz",              anyone,  health},
        {"GET",  "/metrics",              Access::metrics, server::metrics},
        {"GET",  "/static/{name}",        anyone,  asset},
        {"GET",  "/static/fonts/{name}",  anyone,  asset},
        {"GET",  "/static/yaml/{path...}", anyone, asset},

        {"GET",  "/sign-in",              anyone,  sign_in_page},
        {"POST", "/sign-in",              anyone,  sign_in, "", sign_in_page},
        {"POST", "/sign-out",             anyone,  sign_out},
        {"GET",  "/link/{secret}",        anyone,  link_page},
        {"POST", "/link/{secret}",        anyone,  use_link, "", link_page},
        {"GET",  "/account",              member,  account_page},
        {"POST", "/account",              member,  change_password, "", account_page},
        {"POST", "/tokens",               member,  make_token, "", account_page},
        {"POST", "/tokens/{token}/revoke", member, revoke_token},

        {"GET",  "/",                                                      member, home_page},
        {"GET",  "/assignments/{assignment}",                              member, assignment_page},
        {"GET",  "/assignments/{assignment}/problems/{task}",              member, problem_page},
        {"POST", "/assignments/{assignment}/problems/{task}",              member, submit_code, "", problem_page, submission},
        {"GET",  "/assignments/{assignment}/problems/{task}/files/{file}", member, attachment},
        {"GET",  "/submissions/{submission}",                              member, submission_page},
        {"GET",  "/submissions/{submission}/changes",                      member, changes_page},
        {"GET",  "/submissions/{submission}/files/{file}",                 member, submitted_file},

        {"POST", "/submissions/{submission}",                          mark_work,    post_comment, "", submission_page},
        {"POST", "/submissions/{submission}/comments/{comment}",       mark_work,    change_comment, "", submission_page},
        {"GET",  "/assignments/{assignment}/grid",                     review_work,  grid_page},
        {"GET",  "/assignments/{assignment}/insights",                 review_work,  insights_page},
        {"GET",  "/assignments/{assignment}/similar",                  review_work,  similar_page},
        {"GET",  "/assignments/{assignment}/grades.csv",               review_work,  grades_file},
        {"GET",  "/assignments/{assignment}/students/{user}",          review_work,  student_page},
        {"POST", "/assignments/{assignment}/students/{user}/override", mark_work,    set_override, "", student_page},
        {"GET",  "/people",                                            grant_access, people_page},
        {"POST", "/people/links",                                      grant_access, make_links, "", people_page},
        {"POST", "/people/{user}/link",                                grant_access, make_link},

        {"POST", "/assignments",                                        manage_assignments, upload_assignment, "", home_page, assignment},
        {"POST", "/new-assignment",                                     manage_assignments, create_assignment, "", home_page},
        {"GET",  "/assignments/{assignment}/edit",                      manage_assignments, authoring_page},
        {"POST", "/assignments/{assignment}/files",                     manage_assignments, upload_assignment, "", settings_page, assignment},
        {"GET",  "/assignments/{assignment}/versions/{version}/files",  manage_assignments, version_files},
        {"POST", "/assignments/{assignment}/versions/{version}/use",    manage_assignments, use_version, "", settings_page},
        {"GET",  "/assignments/{assignment}/settings",                  manage_assignments, settings_page},
        {"POST", "/assignments/{assignment}/settings",                  manage_assignments, save_settings, "", settings_page},
        {"POST", "/assignments/{assignment}/regrade",                   manage_assignments, start_regrade},
        {"GET",  "/assignments/{assignment}/harden",                    manage_assignments, hardening_page},
        {"POST", "/assignments/{assignment}/harden",                    manage_assignments, start_hardening},
        {"POST", "/assignments/{assignment}/harden/adopt",              manage_assignments, adopt_new_tests, "", hardening_page},
        {"POST", "/assignments/{assignment}/delete",                    manage_assignments, remove_assignment, "", settings_page},
        {"GET",  "/assignments/{assignment}/report.zip",                manage_assignments, report_file},
        {"POST", "/assignments/{assignment}/sheet",                     manage_assignments, fill_sheet, "", grid_page, table},
        {"POST", "/assignments/{assignment}/students/{user}/extension", manage_assignments, set_extension, "", student_page},
        {"POST", "/people",                                             manage_people,      save_person, "", people_page},
        {"POST", "/people/roster",                                      manage_people,      upload_roster, "", people_page, table},
        {"GET",  "/people/{user}",                                      manage_people,      person_page},
        {"POST", "/people/{user}",                                      manage_people,      save_person, "", person_page},
        {"GET",  "/log",                                                read_log,           log_page},

        {"GET",  "/api/v1/me",                                                 member,  api_me},
        {"GET",  "/api/v1/submissions",                                        member,  api_submissions, "assignment student after"},
        {"POST", "/api/v1/submissions",                                        member,  submit_code, "assignment problem files source language try input smallest_of once", nullptr, submission},
        {"GET",  "/api/v1/submissions/{submission}",                           member,  api_submission},
        {"GET",  "/api/v1/assignments",                                        member,  api_assignments},
        {"GET",  "/api/v1/assignments/{assignment}",                           member,  api_assignment},
        {"GET",  "/api/v1/assignments/{assignment}/grades",                    member,  api_grades},
        {"GET",  "/api/v1/assignments/{assignment}/problems/{task}/drafts",    member,  api_drafts},
        {"POST", "/api/v1/assignments/{assignment}/problems/{task}/drafts",    member,  api_save_draft, "language files revision", nullptr, submission},
        {"POST", "/api/v1/submissions/{submission}/comments",                  mark_work,    post_comment, "text"},
        {"POST", "/api/v1/submissions/{submission}/comments/{comment}",        mark_work,    change_comment, "text remove"},
        {"GET",  "/api/v1/assignments/{assignment}/insights",                  review_work,  insights_page, "problem section"},
        {"GET",  "/api/v1/assignments/{assignment}/grades.csv",                review_work,  grades_file},
        {"POST", "/api/v1/assignments/{assignment}/students/{user}/override",  mark_work,    set_override, "problem score reason remove preview revision"},
        {"GET",  "/api/v1/people",                                             grant_access, api_people},
        {"POST", "/api/v1/people/{user}/link",                                 grant_access, make_link},
        {"POST", "/api/v1/assignments",                                        manage_assignments, upload_assignment, "files", nullptr, assignment},
        {"POST", "/api/v1/assignments/{assignment}/files",                     manage_assignments, upload_assignment, "files regrade preview revision", nullptr, assignment},
        {"GET",  "/api/v1/assignments/{assignment}/versions/{version}/files",  manage_assignments, version_files},
        {"POST", "/api/v1/assignments/{assignment}/versions/{version}/use",    manage_assignments, use_version, "regrade preview revision"},
        {"POST", "/api/v1/assignments/{assignment}/settings",                  manage_assignments, save_settings, any_fields},
        {"POST", "/api/v1/assignments/{assignment}/regrade",                   manage_assignments, start_regrade, "problem"},
        {"GET",  "/api/v1/assignments/{assignment}/harden",                    manage_assignments, hardening_page},
        {"POST", "/api/v1/assignments/{assignment}/harden",                    manage_assignments, start_hardening},
        {"POST", "/api/v1/assignments/{assignment}/harden/adopt",              manage_assignments, adopt_new_tests, "id leave_out"},
        {"POST", "/api/v1/assignments/{assignment}/sheet",                     manage_assignments, fill_sheet, "files column preview", nullptr, table},
        {"POST", "/api/v1/assignments/{assignment}/students/{user}/extension", manage_assignments, set_extension, "until extra_minutes reason preview revision"},
        {"POST", "/api/v1/people",                                             manage_people,      save_person, "login name role sections active preview"},
        {"POST", "/api/v1/people/roster",                                      manage_people,      upload_roster, "files preview", nullptr, table},
        {"POST", "/api/v1/people/{user}",                                      manage_people,      save_person, "login name role sections active preview revision"},

        {"POST", "/api/v1/new-assignment",                          manage_assignments, create_assignment, "title source id"},
        {"GET",  "/api/v1/assignments/{assignment}/copy",           manage_assignments, api_working_copy},
        {"GET",  "/api/v1/assignments/{assignment}/copy/text",      manage_assignments, api_edited_text, "name"},
        {"GET",  "/api/v1/assignments/{assignment}/copy/file",      manage_assignments, edited_file, "name"},
        {"POST", "/api/v1/assignments/{assignment}/copy/file",      manage_assignments, save_edited_file, "name text files remove revision", nullptr, edited},
        {"GET",  "/api/v1/assignments/{assignment}/copy/files.zip", manage_assignments, edited_zip},
        {"POST", "/api/v1/assignments/{assignment}/copy/problems",  manage_assignments, add_problem, "source id folder"},
        {"GET",  "/api/v1/assignments/{assignment}/copy/check",     manage_assignments, check_edited_file, "name seed"},
        {"POST", "/api/v1/assignments/{assignment}/copy/statement", manage_assignments, preview_statement, "name text", nullptr, submission},
        {"POST", "/api/v1/assignments/{assignment}/copy/verify",    manage_assignments, verify_working_copy},
        {"POST", "/api/v1/assignments/{assignment}/copy/publish",   manage_assignments, publish_working_copy, "regrade replace"},
        {"POST", "/api/v1/assignments/{assignment}/copy/discard",   manage_assignments, discard_working_copy},

        {"GET",  "/worker/v1/queue",               worker, queue_name},
        {"GET",  "/worker/v1/files/{digest}",      worker, uploaded_file},
        {"POST", "/worker/v1/jobs/{job}/start",    worker, start_remote_job},
        {"POST", "/worker/v1/jobs/{job}/progress", worker, set_remote_progress},
        {"POST", "/worker/v1/jobs/{job}/result",   worker, finish_remote_job, "", nullptr, 128_MiB},
        // clang-format on
    };
    return all;
}

}  // namespace judge::server
