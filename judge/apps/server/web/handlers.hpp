#pragma once

#include "judge/apps/server/web/screen.hpp"

namespace judge::server {

// What routes.cpp calls, by the file that has it.

// sign_in.cpp
Response sign_in_page(Visit& visit);
Response sign_in(Visit& visit);
Response sign_out(Visit& visit);
Response link_page(Visit& visit);
Response use_link(Visit& visit);
Response change_password(Visit& visit);

// account.cpp
Response account_page(Visit& visit);
Response make_token(Visit& visit);
Response revoke_token(Visit& visit);

// browse.cpp
Response home_page(Visit& visit);
Response assignment_page(Visit& visit);
Response problem_page(Visit& visit);
Response attachment(Visit& visit);

// hand_in.cpp
Response hand_in(Visit& visit);

// submission_page.cpp
Response submission_page(Visit& visit);
Response submitted_file(Visit& visit);

// comments.cpp
Response comment(Visit& visit);
Response change_comment(Visit& visit);
/// Fills the submission page's sections COMMENTS.
void show_comments(const Visit& visit, const Screen& screen);
/// Does nothing unless the visitor is the submission's owner.
void note_comments_as_read(const Visit& visit);

// marking.cpp
Response grid_page(Visit& visit);
Response student_page(Visit& visit);
Response set_override(Visit& visit);
Response set_extension(Visit& visit);

// log_view.cpp
Response log_page(Visit& visit);

// gradebooks.cpp
Response similar_page(Visit& visit);
Response grades_file(Visit& visit);
Response report_file(Visit& visit);
Response fill_sheet(Visit& visit);

// settings_page.cpp
Response settings_page(Visit& visit);
Response save_settings(Visit& visit);

// uploads.cpp
Response upload_assignment(Visit& visit);
Response start_regrade(Visit& visit);
Response remove_assignment(Visit& visit);

// versions.cpp
Response version_files(Visit& visit);
Response use_version(Visit& visit);
/// Fills the part of the settings page that is about versions.
void show_versions(const Visit& visit, const report::Fields& fields);

// people.cpp
Response people_page(Visit& visit);
Response person_page(Visit& visit);
Response save_person(Visit& visit);
Response upload_roster(Visit& visit);
Response make_link(Visit& visit);
Response make_links(Visit& visit);

// api.cpp
Response api_me(Visit& visit);
Response api_people(Visit& visit);
Response api_assignments(Visit& visit);
Response api_assignment(Visit& visit);
Response api_grades(Visit& visit);
Response api_submissions(Visit& visit);
Response api_submission(Visit& visit);

// for_workers.cpp
Response queue_name(Visit& visit);
Response uploaded_file(Visit& visit);
Response start_remote_job(Visit& visit);
Response note_remote_progress(Visit& visit);
Response take_remote_result(Visit& visit);

// monitoring.cpp
Response health(Visit& visit);
Response metrics(Visit& visit);

// assets.cpp
Response asset(Visit& visit);
/// Warns of each script or style that this machine lacks. Pages work without them.
void check_assets();

}  // namespace judge::server
