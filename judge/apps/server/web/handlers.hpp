#pragma once

#include <span>

#include "judge/apps/server/web/html_view.hpp"
#include "judge/course/report/result_json.hpp"

namespace judge::server {

// What routes.cpp calls, and the parts that pages share, by the file that has them. Many of the pages also
// answer the API.

// sign_in.cpp
Response sign_in_page(RequestContext& context);
Response sign_in(RequestContext& context);
Response sign_out(RequestContext& context);
Response link_page(RequestContext& context);
Response use_link(RequestContext& context);
Response change_password(RequestContext& context);
/// A redirect with the cookies of a new session. Throws an HttpError if an exam's rules keep them out.
Response start_session(RequestContext& context, UserId id, const std::string& location,
                       const UserMessage& notice = {});
/// Throws an HttpError if it is wrong, or after too many that were.
UserId require_password(const RequestContext& context, const std::string& login, const std::string& password);
/// Whatever was asked for, it is a path of this site.
std::string path_on_site(const std::string& asked);

// provider_sign_in.cpp
Response continue_sign_in(RequestContext& context);
Response answer_sign_in(RequestContext& context);

// oidc_sign_in.cpp
Response start_oidc(RequestContext& context);
Response finish_oidc(RequestContext& context);

// lti_endpoints.cpp
Response lti_login(RequestContext& context);
Response lti_launch(RequestContext& context);
Response lti_keys(RequestContext& context);
Response lti_register(RequestContext& context);

// lms_page.cpp
Response lms_page(RequestContext& context);
Response fetch_lms_roster(RequestContext& context);
Response change_lms(RequestContext& context);

// providers_page.cpp
Response providers_page(RequestContext& context);
Response change_provider(RequestContext& context);
Response rotate_keys(RequestContext& context);

// account.cpp
Response account_page(RequestContext& context);
Response make_token(RequestContext& context);
Response revoke_token(RequestContext& context);
Response unlink_provider(RequestContext& context);

// sign_in_links.cpp
Response make_link(RequestContext& context);
Response make_links(RequestContext& context);
Response mail_links(RequestContext& context);
Response forgotten_password_page(RequestContext& context);
Response request_password_reset(RequestContext& context);

// courses_page.cpp
Response start_page(RequestContext& context);
Response courses_page(RequestContext& context);
Response create_course(RequestContext& context);
bool can_add_course(const RequestContext& context);
report::Json courses_json(const RequestContext& context);
/// Where somebody goes once they have signed in.
std::string start_path_of(Sql& sql, UserId user);

// course_settings.cpp
Response course_settings_page(RequestContext& context);
Response save_course(RequestContext& context);
Response change_category(RequestContext& context);
Response copy_to_new_term(RequestContext& context);
Response exported_course(RequestContext& context);

// admin_page.cpp
Response admin_page(RequestContext& context);
Response appoint_teacher(RequestContext& context);
Response change_account(RequestContext& context);
Response make_admins_link(RequestContext& context);
Response make_admins_links(RequestContext& context);
Response import_exported_course(RequestContext& context);

// term_page.cpp
Response term_page(RequestContext& context);
Response term_file(RequestContext& context);
Response fill_term_sheet(RequestContext& context);

// teams_page.cpp
Response own_team_page(RequestContext& context);
Response change_own_team(RequestContext& context);
Response teams_page(RequestContext& context);
Response change_teams(RequestContext& context);

// appeals_page.cpp
Response appeals_page(RequestContext& context);
Response appeal_page(RequestContext& context);
Response post_appeal(RequestContext& context);
Response post_answer(RequestContext& context);
/// Adds an APPEALING section to a problem's page, if there is anything to show.
void show_own_appeals(const RequestContext& context, const TemplateContext& page);

// rubrics_page.cpp
Response rubrics_page(RequestContext& context);
Response save_rubric(RequestContext& context);
Response save_rubric_item(RequestContext& context);
Response share_marking(RequestContext& context);

// marking_page.cpp
Response start_marking(RequestContext& context);
Response marking_page(RequestContext& context);
Response save_marks(RequestContext& context);
Response comment_while_marking(RequestContext& context);
Response forget_saved_comment(RequestContext& context);
/// Fills the placeholder MARKS, if the task has a rubric.
void show_marks(const RequestContext& context, const TemplateContext& page, std::size_t task,
                const Scorecard& card);

// submitted_files.cpp
/// Adds a FILES section for each.
void show_submitted_files(const RequestContext& context, const TemplateContext& page,
                          const Submission& submission);
void add_files_and_comments(const RequestContext& context, const Submission& submission,
                            report::Json& document);
/// From the fields `text`, `file` and `line`. Throws an HttpError.
Comment comment_sent(const RequestContext& context, const Submission& submission);

// submissions_download.cpp
Response submissions_file(RequestContext& context);

// home_page.cpp
Response home_page(RequestContext& context);

// browse.cpp
Response assignment_page(RequestContext& context);
Response problem_page(RequestContext& context);
Response attachment(RequestContext& context);

// submit.cpp
Response submit_code(RequestContext& context);

// drafts.cpp
Response api_drafts(RequestContext& context);
Response api_save_draft(RequestContext& context);

// changes_page.cpp
Response changes_page(RequestContext& context);

// submission_page.cpp
Response submission_page(RequestContext& context);
Response submitted_file(RequestContext& context);
Response post_comment(RequestContext& context);
Response change_comment(RequestContext& context);

// result_view.cpp
/// The attempt's smallest failing input, if the user may see it and can run it.
std::optional<authoring::Counterexample> runnable_smallest(const RequestContext& context,
                                                           const Submission& attempt);
/// Fills the placeholder RESULT with the submission's position in the queue, or its result.
void show_result(const RequestContext& context, const TemplateContext& page, const Submission& submission,
                 const User& owner);
/// Fills the placeholder HISTORY with the attempts, newest first.
void show_history(const RequestContext& context, const TemplateContext& page, const TaskScorecard& card,
                  const User& owner);

// grid_page.cpp
Response grid_page(RequestContext& context);

// insights_page.cpp
Response insights_page(RequestContext& context);

// student_page.cpp
Response student_page(RequestContext& context);
Response set_override(RequestContext& context);
Response set_adjustment(RequestContext& context);
Response set_extension(RequestContext& context);
Response free_device(RequestContext& context);

// log_view.cpp
Response log_page(RequestContext& context);
/// A preview leaves out when and by whom, and links to nothing: it may name people who do not exist yet.
enum class LogStyle { log, preview };
/// Fills the placeholder LOG.
void show_log(const RequestContext& context, const TemplateContext& page, std::span<const LogEntry> entries,
              LogStyle style = LogStyle::log);

// gradebooks.cpp
Response similar_page(RequestContext& context);
Response grades_file(RequestContext& context);
Response report_file(RequestContext& context);
Response fill_sheet(RequestContext& context);
/// Fills in the uploaded sheet, and shows it with the request's warnings.
Response filled_sheet(RequestContext& context, const classroom::Assignment& assignment,
                      const std::vector<StudentGrade>& grades);

// settings_page.cpp
Response settings_page(RequestContext& context);
Response save_settings(RequestContext& context);

// versions.cpp
Response upload_assignment(RequestContext& context);
Response start_regrade(RequestContext& context);
Response remove_assignment(RequestContext& context);
Response version_files(RequestContext& context);
Response use_version(RequestContext& context);
/// Fills the part of the settings page that is about versions.
void show_versions(const RequestContext& context, const TemplateContext& fields);

// authoring.cpp
Response authoring_page(RequestContext& context);
Response create_assignment(RequestContext& context);
/// From the request's `title` and problem.
AssignmentId add_new_assignment(RequestContext& context);
Response api_working_copy(RequestContext& context);
Response api_edited_text(RequestContext& context);
Response edited_file(RequestContext& context);
Response edited_zip(RequestContext& context);
Response save_edited_file(RequestContext& context);
Response add_problem(RequestContext& context);
Response verify_working_copy(RequestContext& context);
Response publish_working_copy(RequestContext& context);
Response discard_working_copy(RequestContext& context);

// authoring_previews.cpp
Response check_edited_file(RequestContext& context);
Response preview_statement(RequestContext& context);

// hardening.cpp
Response hardening_page(RequestContext& context);
Response start_hardening(RequestContext& context);
Response adopt_new_tests(RequestContext& context);

// people.cpp
Response people_page(RequestContext& context);
Response person_page(RequestContext& context);
Response save_person(RequestContext& context);
Response upload_roster(RequestContext& context);

// api.cpp
Response api_me(RequestContext& context);
Response api_people(RequestContext& context);
Response api_assignments(RequestContext& context);
Response api_assignment(RequestContext& context);
Response api_grades(RequestContext& context);
Response api_submissions(RequestContext& context);
Response api_submission(RequestContext& context);

// json_body.cpp
Response json_document(report::Json document);
/// One flat object.
Response json_response(const JsonFields& values);
/// Turns a JSON object in the body into the parts that a form would have. `files` lists `{name, text}`.
void read_json_body(Request& request);

// for_workers.cpp
Response queue_name(RequestContext& context);
Response uploaded_file(RequestContext& context);
Response start_remote_job(RequestContext& context);
Response set_remote_progress(RequestContext& context);
Response finish_remote_job(RequestContext& context);

// monitoring.cpp
Response health(RequestContext& context);
Response metrics(RequestContext& context);

// assets.cpp
Response asset(RequestContext& context);
/// Warns of each script or style that this machine lacks. Pages work without them.
void check_assets();

}  // namespace judge::server
