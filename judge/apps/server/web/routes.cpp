#include "judge/apps/server/web/routes.hpp"

#include "judge/apps/server/web/handlers.hpp"

namespace judge::server {

const std::vector<Route>& routes() {
    using enum Access;
    constexpr Bytes submission = 8_MiB;
    constexpr Bytes table = 16_MiB;
    constexpr Bytes assignment = 256_MiB;
    static const std::vector<Route> all{
        // clang-format off
        {"GET",  "/healthz",              anyone,  health},
        {"GET",  "/metrics",              Access::metrics, server::metrics},
        {"GET",  "/static/{name}",        anyone,  asset},
        {"GET",  "/static/fonts/{name}",  anyone,  asset},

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
        {"GET",  "/submissions/{submission}/files/{file}",                 member, submitted_file},

        {"POST", "/submissions/{submission}",                          staff,   comment, "", submission_page},
        {"POST", "/submissions/{submission}/comments/{comment}",       staff,   change_comment, "", submission_page},
        {"GET",  "/assignments/{assignment}/grid",                     staff,   grid_page},
        {"GET",  "/assignments/{assignment}/similar",                  staff,   similar_page},
        {"GET",  "/assignments/{assignment}/grades.csv",               staff,   grades_file},
        {"GET",  "/assignments/{assignment}/students/{user}",          staff,   student_page},
        {"POST", "/assignments/{assignment}/students/{user}/override", staff,   set_override, "", student_page},
        {"GET",  "/people",                                            staff,   people_page},
        {"POST", "/people/links",                                      staff,   make_links, "", people_page},
        {"POST", "/people/{user}/link",                                staff,   make_link},

        {"POST", "/assignments",                                        teacher, upload_assignment, "", home_page, assignment},
        {"POST", "/assignments/{assignment}/files",                     teacher, upload_assignment, "", settings_page, assignment},
        {"GET",  "/assignments/{assignment}/versions/{version}/files",  teacher, version_files},
        {"POST", "/assignments/{assignment}/versions/{version}/use",    teacher, use_version, "", settings_page},
        {"GET",  "/assignments/{assignment}/settings",                  teacher, settings_page},
        {"POST", "/assignments/{assignment}/settings",                  teacher, save_settings, "", settings_page},
        {"POST", "/assignments/{assignment}/regrade",                   teacher, start_regrade},
        {"POST", "/assignments/{assignment}/delete",                    teacher, remove_assignment, "", settings_page},
        {"GET",  "/assignments/{assignment}/report.zip",                teacher, report_file},
        {"POST", "/assignments/{assignment}/sheet",                     teacher, fill_sheet, "", grid_page, table},
        {"POST", "/assignments/{assignment}/students/{user}/extension", teacher, set_extension, "", student_page},
        {"POST", "/people",                                             teacher, save_person, "", people_page},
        {"POST", "/people/roster",                                      teacher, upload_roster, "", people_page, table},
        {"GET",  "/people/{user}",                                      teacher, person_page},
        {"POST", "/people/{user}",                                      teacher, save_person, "", person_page},
        {"GET",  "/log",                                                teacher, log_page},

        {"GET",  "/api/v1/me",                                                 member,  api_me},
        {"GET",  "/api/v1/submissions",                                        member,  api_submissions, "assignment student after"},
        {"POST", "/api/v1/submissions",                                        member,  submit_code, "assignment problem files source language try input once", nullptr, submission},
        {"GET",  "/api/v1/submissions/{submission}",                           member,  api_submission},
        {"GET",  "/api/v1/assignments",                                        member,  api_assignments},
        {"GET",  "/api/v1/assignments/{assignment}",                           member,  api_assignment},
        {"GET",  "/api/v1/assignments/{assignment}/grades",                    member,  api_grades},
        {"POST", "/api/v1/submissions/{submission}/comments",                  staff,   comment, "text"},
        {"POST", "/api/v1/submissions/{submission}/comments/{comment}",        staff,   change_comment, "text remove"},
        {"GET",  "/api/v1/assignments/{assignment}/grades.csv",                staff,   grades_file},
        {"POST", "/api/v1/assignments/{assignment}/students/{user}/override",  staff,   set_override, "problem score reason remove preview revision"},
        {"GET",  "/api/v1/people",                                             staff,   api_people},
        {"POST", "/api/v1/people/{user}/link",                                 staff,   make_link},
        {"POST", "/api/v1/assignments",                                        teacher, upload_assignment, "files", nullptr, assignment},
        {"POST", "/api/v1/assignments/{assignment}/files",                     teacher, upload_assignment, "files regrade preview revision", nullptr, assignment},
        {"GET",  "/api/v1/assignments/{assignment}/versions/{version}/files",  teacher, version_files},
        {"POST", "/api/v1/assignments/{assignment}/versions/{version}/use",    teacher, use_version, "regrade preview revision"},
        {"POST", "/api/v1/assignments/{assignment}/settings",                  teacher, save_settings, any_fields},
        {"POST", "/api/v1/assignments/{assignment}/regrade",                   teacher, start_regrade, "problem"},
        {"POST", "/api/v1/assignments/{assignment}/sheet",                     teacher, fill_sheet, "files column preview", nullptr, table},
        {"POST", "/api/v1/assignments/{assignment}/students/{user}/extension", teacher, set_extension, "until extra_minutes reason preview revision"},
        {"POST", "/api/v1/people",                                             teacher, save_person, "login name role sections active preview"},
        {"POST", "/api/v1/people/roster",                                      teacher, upload_roster, "files preview", nullptr, table},
        {"POST", "/api/v1/people/{user}",                                      teacher, save_person, "login name role sections active preview revision"},

        {"GET",  "/worker/v1/queue",               worker, queue_name},
        {"GET",  "/worker/v1/files/{digest}",      worker, uploaded_file},
        {"POST", "/worker/v1/jobs/{job}/start",    worker, start_remote_job},
        {"POST", "/worker/v1/jobs/{job}/progress", worker, note_remote_progress},
        {"POST", "/worker/v1/jobs/{job}/result",   worker, take_remote_result, "", nullptr, 128_MiB},
        // clang-format on
    };
    return all;
}

}  // namespace judge::server
