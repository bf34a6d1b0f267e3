#include "judge/apps/server/web/request_context.hpp"

#include <algorithm>

#include "judge/apps/server/http/address.hpp"
#include "judge/common/base/unicode.hpp"
#include "judge/common/os/files.hpp"
#include "judge/problem/model/points.hpp"

namespace judge::server {
namespace {

std::string client_address(const WebContext& web, const Request& request) {
    const std::string chain = request.header("x-forwarded-for");
    if (chain.empty() || !is_in_range(request.peer, web.proxy)) return request.peer;
    // The proxy adds the last one. The client can write any before it.
    return std::string(trim(std::string_view(chain).substr(chain.rfind(',') + 1)));
}

std::string language_of(const Request& request) {
    const Part* asked = request.part("lang");
    const std::string chosen = asked != nullptr ? asked->bytes : request.cookie("lang");
    return (chosen.empty() ? request.header("accept-language") : chosen).starts_with("ko") ? "ko" : "en";
}

std::string cookie_name(const WebContext& web, const std::string& name) {
    return (web.is_secure() && name != "lang" ? "__Host-" : "") + name;
}

}  // namespace

RequestContext::RequestContext(WebContext& shared, const Request& incoming)
    : web(shared),
      request(incoming),
      reader(app.data.reader()),
      at(request.completed == Instant() ? now() : request.completed),
      address(client_address(web, request)),
      language(is_api() && !has("lang") ? "en" : language_of(request)) {}

void RequestContext::sign_in_as(UserId id, CourseId only) {
    memberships = memberships_of(sql, id);
    std::erase_if(memberships, [&](const User& member) {
        return !member.is_active || (only != CourseId{} && member.course != only);
    });
    user = memberships.empty() ? find_account(sql, id) : memberships[0];
    if (user && !user->is_active) user.reset();
}

std::string RequestContext::course_path() const { return path_of(user->course); }

bool RequestContext::controls_account_of(Sql& reader_or_writer, const User& owner) const {
    const auto is_elsewhere = [&](const User& member) { return member.course != credential->course; };
    return controls_account(reader_or_writer, user->id, owner.id) &&
           (credential->course == CourseId{} ||
            std::ranges::none_of(memberships_of(reader_or_writer, owner.id), is_elsewhere));
}

void RequestContext::write_if_room(const std::function<void(Sql&)>& change) const {
    try {
        app.data.write(change);
    } catch (const HttpError&) {
        // It is tried again when the page is next read.
    }
}

Strings RequestContext::warnings_in_english() const {
    Strings texts;
    for (const UserMessage& warning : warnings) texts.push_back(warning.english());
    return texts;
}

CourseAssignment RequestContext::assignment_in(Sql& writer) const {
    auto current = assignments().find(writer, assignment->id);
    if (!current) throw_not_found();
    return std::move(*current);
}

std::string RequestContext::field(const std::string& name, std::size_t max_size) const {
    const std::string text = replace_all(trim(raw(name)), "\r\n", "\n");
    if (text.size() > max_size || !to_characters(text))
        throw BadRequest(tr("'{1}' has to be text of at most {2} bytes.", name, max_size));
    return to_nfc(text);
}

bool RequestContext::flag(const std::string& name) const {
    const std::string text = lower_case(field(name));
    if (contains(Strings{"1", "true", "on", "yes"}, text)) return true;
    if (contains(Strings{"", "0", "false", "off", "no"}, text)) return false;
    throw BadRequest("'" + name + "' has to be true or false.");
}

std::int64_t RequestContext::count(const std::string& name, std::int64_t max) const {
    const auto number = field(name).empty() ? 0 : parse_integer(field(name));
    if (number < 0 || number > max)
        throw BadRequest(max < INT64_MAX ? tr("'{1}' has to be a whole number from 0 to {2}.", name, max)
                                         : tr("'{1}' has to be a whole number from 0.", name));
    return *number;
}

double RequestContext::number(const std::string& name, double min, double max) const {
    const auto value =
        parse_real(replace_all(field(name).substr(field(name).starts_with('+') ? 1 : 0), ",", "."));
    if (!(value >= min && value <= max))
        throw BadRequest(
            tr("'{1}' has to be a number from {2} to {3}.", name, format_score(min), format_score(max)));
    return *value;
}

Strings RequestContext::list(const std::string& name) const {
    Strings lines;
    for (const Part& part : request.parts) {
        if (part.field != name) continue;
        for (const std::string_view line : split(part.bytes, '\n')) lines.emplace_back(trim(line));
    }
    std::erase(lines, "");
    return lines;
}

std::vector<const Part*> RequestContext::files() const {
    std::vector<const Part*> found;
    for (const Part& part : request.parts) {
        if (!part.file_name.empty()) found.push_back(&part);
    }
    return found;
}

void RequestContext::with_file(const std::function<void(const std::string&)>& read) const {
    if (files().size() != 1) throw BadRequest(tr("Choose one file."));
    const os::TemporaryFolder folder(executor().sandbox().private_folder() + "/form-");
    const std::string path = folder.path() + "/upload.csv";
    os::write_file(path, files()[0]->bytes);
    try {
        read(path);
    } catch (const UserError& failure) {
        Diagnostics faults = failure.diagnostics();
        for (Diagnostic& fault : faults) {
            fault.location.file = files()[0]->file_name;
            fault.remedy = replace_all(fault.remedy, "with --column", "under 'Column'");
        }
        throw UserError(std::move(faults));
    }
}

std::string RequestContext::cookie(const std::string& name) const {
    return request.cookie(cookie_name(web, name));
}

std::pair<std::string, std::string> RequestContext::set_cookie(const std::string& name,
                                                               const std::string& value,
                                                               std::chrono::seconds life) const {
    return {"Set-Cookie",
            cookie_name(web, name) + "=" + value + "; Path=/; HttpOnly; SameSite=Lax" +
                (web.is_secure() ? "; Secure" : "") +
                (value.empty() || life > 0s ? "; Max-Age=" + std::to_string(life.count()) : "")};
}

std::string RequestContext::form_token() const { return key_of("form", cookie("session")).hex(); }

std::string RequestContext::base_url() const {
    return web.public_url.empty() ? "http://" + request.header("host") : web.public_url;
}

std::string path_of(AssignmentId assignment) { return "/assignments/" + id_text(assignment); }
std::string path_of(AssignmentId assignment, const std::string& task) {
    return path_of(assignment) + "/problems/" + percent_encoded(task);
}
std::string path_of(AssignmentId assignment, UserId student) {
    return path_of(assignment) + "/students/" + id_text(student);
}
std::string path_of(SubmissionId submission) { return "/submissions/" + id_text(submission); }
std::string path_of(CourseId course) { return course == first_course ? "" : "/courses/" + id_text(course); }
std::string path_of(CourseId course, UserId user) { return path_of(course) + "/people/" + id_text(user); }

std::optional<User> visible_holder(const RequestContext& context, const Submission& submission) {
    const std::vector<UserId> holders = holders_of(context.sql, submission);
    if (contains(holders, context.user->id))
        return find_user(context.sql, context.user->course, context.user->id);
    for (const UserId id : holders) {
        auto holder = find_user(context.sql, context.user->course, id);
        if (holder && context.user->oversees(*holder)) return holder;
    }
    return std::nullopt;
}

}  // namespace judge::server
