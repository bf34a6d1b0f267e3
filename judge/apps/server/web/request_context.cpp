#include "judge/apps/server/web/request_context.hpp"

#include "judge/apps/server/http/address.hpp"
#include "judge/common/base/unicode.hpp"
#include "judge/common/os/files.hpp"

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
      reader(app.course.reader()),
      at(request.completed == Instant() ? now() : request.completed),
      address(client_address(web, request)),
      language(is_api() && !has("lang") ? "en" : language_of(request)) {}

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
std::string path_of(UserId user) { return "/people/" + id_text(user); }

}  // namespace judge::server
