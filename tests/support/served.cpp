#include "tests/support/served.hpp"

#include <arpa/inet.h>
#include <fcntl.h>

#include "judge/common/base/regex.hpp"
#include "judge/common/os/paths.hpp"
#include "tests/support/processes.hpp"

namespace judge::test {

using nlohmann::json;

Daemon::Daemon(os::ChildProcess::Setup setup, const std::string& ready) : log_(os::memory_file()) {
    const os::Fd output = os::open(log_.path(), O_WRONLY | O_APPEND);
    const os::Fd errors = os::open(log_.path(), O_WRONLY | O_APPEND);
    setup.output = output.get();
    setup.errors = errors.get();
    process_ = std::make_unique<os::ChildProcess>(setup);
    eventually([&] { return contains(printed(), ready) || process_->wait_for(1ms); });
    if (!contains(printed(), ready))
        throw std::runtime_error(setup.arguments[0] + " did not start: " + printed());
}

std::string Daemon::find(const std::string& pattern) const {
    const std::string text = printed();
    return std::string(Regex(pattern).captures(text).at(0));
}

void Served::start(const Strings& flags, const Strings& wrapper) {
    built_program("judge-server");
    const bool is_first = url.empty();
    os::ChildProcess::Setup setup =
        call({"serve", "--data", "course", "--listen", is_first ? "0" : url.substr(url.rfind(':') + 1)});
    setup.arguments.insert(setup.arguments.end(), flags.begin(), flags.end());
    setup.arguments.insert(setup.arguments.begin(), wrapper.begin(), wrapper.end());
    server.reset();
    const bool is_new = !os::exists(path("course/judge.db"));
    server.emplace(setup, is_new ? "/link/" : "Listening on");
    url = server->find("Listening on (\\S+)");
    if (is_first) teacher = Caller(url);
    if (is_new)
        teacher.enter(server->find("(/link/\\w+)"),
                      {{"login", "teacher"}, {"name", "Teacher Example"}, {"password", password}});
}

std::string Served::link_for(const std::string& user) {
    const std::string link = teacher.post("/api/v1/people/" + user + "/link").json()["link"];
    return link.substr(link.find("/link/"));
}

Caller Served::add(const std::string& login, const Strings& sections, const std::string& role) {
    const json person =
        teacher.post("/api/v1/people", {{"login", login}, {"role", role}, {"sections", sections}}).json();
    Caller caller(url);
    caller.enter(link_for(person["id"].dump()), {{"password", password}});
    return caller;
}

Caller Served::add_to(int course, const std::string& login, const std::string& role) {
    teacher.post("/api/v1/courses/" + std::to_string(course) + "/people", {{"login", login}, {"role", role}})
        .json();
    Caller caller(url);
    caller.enter(access({"link", login}), {{"password", password}});
    return caller;
}

std::string Served::access(Strings words) const {
    words.insert(words.begin(), {"access", "--data", "course"});
    const Reply reply = judge(words);
    if (reply.exit_status != 0) throw std::runtime_error(reply.errors);
    return std::string(trim(reply.output));
}

json Served::upload(const NamedTexts& files, bool replaces) {
    newest_ = teacher.send_form(replaces ? "/api/v1/assignments/1/files" : "/api/v1/assignments", {}, files)
                  .json()["id"]
                  .dump();
    json state;
    eventually(
        [&] {
            return (state = teacher.get("/api/v1/assignments/" + newest_).json()["upload"])["state"] !=
                   "verifying";
        },
        300s);
    return state;
}

void Served::assign(const NamedTexts& files) {
    if (const json state = upload(files); state["state"] != "verified")
        throw std::runtime_error(state.dump());
    set({{"published", true}}).json();
}

Answer Served::set(const json& settings) {
    return teacher.post("/api/v1/assignments/" + newest_ + "/settings", settings);
}

Answer Served::send(Caller& student, const std::string& source, const json& more) const {
    json fields{{"assignment", newest_}, {"problem", "sum"}, {"language", "python"}, {"source", source}};
    fields.update(more);
    return student.post("/api/v1/submissions", fields);
}

json Served::submit(Caller& student, const std::string& source, const json& more) const {
    return result_of(student, send(student, source, more).json()["id"]);
}

json Served::result_of(Caller& caller, const json& id) {
    json found;
    const auto is_done = [&] {
        found = caller.get("/api/v1/submissions/" + id.dump()).json();
        return found["status"] != "pending" && found["searching"] == false;
    };
    if (!eventually(is_done, 120s)) throw std::runtime_error("it is never judged: " + found.dump());
    return found;
}

json Served::grade_of(const std::string& login) {
    const json grades = teacher.get("/api/v1/assignments/" + newest_ + "/grades").json();
    for (const json& student : grades["students"]) {
        if (student["id"] == login) return student;
    }
    throw std::runtime_error(login + " has no grade");
}

std::string from_now(std::chrono::seconds offset) { return server::iso_text(server::now() + offset); }

os::Fd connect_to(const std::string& url) {
    os::Fd socket(os::check(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "socket"));
    const auto port = static_cast<std::uint16_t>(parse_integer(url.substr(url.rfind(':') + 1)).value());
    const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    os::check(connect(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address), "connect");
    return socket;
}

}  // namespace judge::test
