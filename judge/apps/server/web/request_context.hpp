#pragma once

#include <array>

#include "judge/apps/server/db/courses.hpp"
#include "judge/apps/server/db/credentials.hpp"
#include "judge/apps/server/db/disclosure.hpp"
#include "judge/apps/server/http/message.hpp"
#include "judge/apps/server/http/rate_limiter.hpp"
#include "judge/apps/server/identity/id_tokens.hpp"
#include "judge/apps/server/identity/sign_ins.hpp"
#include "judge/apps/server/jobs/app_context.hpp"
#include "judge/course/report/translator.hpp"

namespace judge::server {

/// What all requests share.
struct WebContext {
    AppContext& app;
    /// Where users find the server, with no slash at the end. Empty to go by each request.
    std::string public_url;
    /// A range of addresses whose X-Forwarded-For is believed. May be empty.
    std::string proxy;

    // Failed sign-ins. The first counts an account and address together, the second bounds guessing from many
    // addresses, and the third guessing at many accounts.
    RateLimiter failures_per_pair{5, 60s};
    RateLimiter failures_per_account{50, 60s};
    RateLimiter failures_per_address{600, 1s};
    /// Attempts and tries together, for each student.
    RateLimiter submissions{20, 5s};
    RateLimiter drafts{60, 1s};
    /// Password resets, for each ID.
    RateLimiter resets{3, 1200s};

    SignIns sign_ins;
    IdTokens id_tokens;
    /// By the first digit of the status.
    std::array<std::atomic<std::uint64_t>, 6> responses{};

    bool is_secure() const { return public_url.starts_with("https:"); }
};

/// One request, with who makes it and what its path names. Whatever is here, they may see.
struct RequestContext {
    RequestContext(WebContext& shared, const Request& incoming);

    WebContext& web;
    AppContext& app = web.app;
    const Request& request;
    const std::shared_ptr<Sql> reader;
    Sql& sql = *reader;
    const Instant at;
    /// Of the client, behind any proxy.
    const std::string address;
    /// "en" or "ko".
    const std::string language;
    const report::Translator translate{language};

    std::optional<Credential> credential;
    /// In `course`, or on a route that is in none, in the first that they are a member of.
    std::optional<User> user;
    /// The active ones that the credential reaches, the oldest first.
    std::vector<User> memberships;
    /// The one that the request is in.
    std::optional<Course> course;
    /// Such a request is refused in an archived course.
    bool changes_course = false;
    /// Whether the user has passed every rule for the route, those of exams too.
    bool is_authorized = false;
    /// During an exam that hides earlier work: when it opened, and what to tell the student.
    std::optional<Instant> hides_before;
    UserMessage why_hidden;

    std::optional<CourseAssignment> assignment;
    /// What the user may see of it.
    Disclosure disclosure;
    std::optional<std::size_t> task;
    std::optional<Submission> submission;
    /// The person whom the path names, or whose submission it does.
    std::optional<User> subject;
    /// Any other parameter of the path.
    std::string parameter;

    /// The origins that may show the answer in a frame, and that its forms may go to. `*` is for an error
    /// from before the LMS is known.
    Strings embedders;
    /// Why the form that is being shown again was refused.
    UserMessage error;
    // What the answer has to mention.
    std::vector<UserMessage> warnings;
    Strings unknown_fields;
    /// Absent unless the request is one that can be previewed.
    std::optional<std::vector<LogEntry>> changes;

    /// Sets `user` and `memberships`, unless the account is not active. `only` may be none, for all courses.
    void sign_in_as(UserId id, CourseId only = {});
    /// Empty for the first course, whose routes need none.
    std::string course_path() const;
    /// As `controls_account`. A token for one course has no administrator's rights over the others.
    bool controls_account_of(Sql& reader_or_writer, const User& owner) const;
    Strings warnings_in_english() const;
    bool can(Permission permission) const { return user && server::can(*user, permission); }
    bool is_api() const { return request.path.starts_with("/api/"); }
    CourseAssignments& assignments() const { return app.assignments; }
    exec::Executor& executor() const { return app.cache.toolchain().executor(); }
    const TaskManifest& task_manifest() const { return assignment->manifest->tasks[*task]; }
    bool hides(const Submission& own) const { return hides_before && own.arrived < *hides_before; }
    Scorecard scorecard(const User& student) const {
        return disclosed_scorecard(sql, *assignment, student, disclosure);
    }

    /// As `Database::write`, and then wakes the threads that judge.
    auto write(const auto& change) const {
        if constexpr (std::is_void_v<decltype(change(sql))>) {
            app.data.write(change);
            app.notify();
        } else {
            auto result = app.data.write(change);
            app.notify();
            return result;
        }
    }
    /// For a note made while a page is read, which a full disk must not keep from being shown.
    void write_if_room(const std::function<void(Sql&)>& change) const;
    /// The assignment as it is within a write, which a teacher may have changed meanwhile.
    CourseAssignment assignment_in(Sql& writer) const;

    bool has(const std::string& name) const { return request.part(name) != nullptr; }
    /// Trimmed and in NFC; empty if it is absent. Throws an HttpError if it is not text, or is too long.
    std::string field(const std::string& name, std::size_t max_size = 500) const;
    /// Exactly as it was sent.
    std::string raw(const std::string& name) const { return has(name) ? request.part(name)->bytes : ""; }
    /// False if it is empty. Throws an HttpError unless it says yes or no.
    bool flag(const std::string& name) const;
    /// 0 if it is empty. Throws an HttpError unless it is from 0 to `max`.
    std::int64_t count(const std::string& name, std::int64_t max = INT64_MAX) const;
    /// Throws an HttpError unless it is a number in the range. A decimal comma will do.
    double number(const std::string& name, double min, double max) const;
    /// Each line of each field of that name.
    Strings list(const std::string& name) const;
    std::vector<const Part*> files() const;
    /// Calls `read` with the path of a copy of the one uploaded file. A UserError names it as uploaded.
    void with_file(const std::function<void(const std::string& path)>& read) const;

    /// Under HTTPS, a cookie's name has the prefix that ties it to this host.
    std::string cookie(const std::string& name) const;
    /// A header's value. With an empty `value`, it removes the cookie.
    std::pair<std::string, std::string> set_cookie(const std::string& name, const std::string& value,
                                                   std::chrono::seconds life = {}) const;
    /// What every form of this session has to send back.
    std::string form_token() const;
    /// The start of a link that is handed to somebody.
    std::string base_url() const;
};

std::string path_of(AssignmentId assignment);
std::string path_of(AssignmentId assignment, const std::string& task);
std::string path_of(AssignmentId assignment, UserId student);
std::string path_of(SubmissionId submission);
std::string path_of(CourseId course);
std::string path_of(CourseId course, UserId user);

/// The user if they hold the submission, or else a holder whom they oversee.
std::optional<User> visible_holder(const RequestContext& context, const Submission& submission);

}  // namespace judge::server
