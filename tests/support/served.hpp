#pragma once

#include "tests/support/caller.hpp"
#include "tests/support/workspace.hpp"

namespace judge::test {

inline const std::string password = "correct horse";

/// Adds two numbers. Of its 100 points, `half_right_sum` earns 50.
inline const std::string sum_problem =
    "format: 1\ntitle: Sum\nsamples: [{input: 1 2, output: 3}]\n"
    "tests: [{input: 10 20, output: 30}, {input: 61234 10000, output: 71234}]\n";
inline const std::string right_sum = "print(sum(map(int, input().split())))\n";
inline const std::string half_right_sum = "print(sum(map(int, input().split())) % 1000)\n";

/// A program that runs until this is destroyed, with what it prints kept in a file.
class Daemon {
public:
    /// Returns once it has printed `ready`. Throws if it ends first.
    Daemon(os::ChildProcess::Setup setup, const std::string& ready);

    std::string printed() const { return log_.read_at({}, 16_MiB); }
    /// The first group of the pattern in what it printed.
    std::string find(const std::string& pattern) const;
    int id() const { return process_->id(); }

private:
    os::Fd log_;
    std::unique_ptr<os::ChildProcess> process_;
};

/// A workspace with a real `judge serve` on loopback, whose data is in `course`.
class Served : public Workspace {
public:
    /// The first start also sets up the teacher. A later one uses the same port. `wrapper` goes before the
    /// command.
    void start(const Strings& flags = {}, const Strings& wrapper = {});
    /// With SIGKILL.
    void kill() { server.reset(); }

    std::optional<Daemon> server;
    std::string url;
    Caller teacher{""};

    /// The path of a new sign-in link.
    std::string link_for(const std::string& user);
    /// Adds a person, and signs them in.
    Caller add(const std::string& login, const Strings& sections = {}, const std::string& role = "student");
    /// The same in another course, of which `teacher` is a teacher.
    Caller add_to(int course, const std::string& login, const std::string& role);
    /// What `judge access` prints.
    std::string access(Strings words) const;

    /// Uploads a version, of assignment 1 if it `replaces`. Returns its `upload` once it has been verified or
    /// refused.
    nlohmann::json upload(const NamedTexts& files, bool replaces = false);
    /// Uploads and publishes an assignment. The first is number 1.
    void assign(const NamedTexts& files = {{"sum.yaml", sum_problem}});
    /// Changes settings of the newest assignment.
    Answer set(const nlohmann::json& settings);

    /// Sends Python to `sum` in the newest assignment.
    Answer send(Caller& student, const std::string& source,
                const nlohmann::json& more = nlohmann::json::object()) const;
    /// The same, and waits for the result.
    nlohmann::json submit(Caller& student, const std::string& source,
                          const nlohmann::json& more = nlohmann::json::object()) const;
    static nlohmann::json result_of(Caller& caller, const nlohmann::json& id);

    /// A student's row of the newest assignment's grades, as the teacher sees it.
    nlohmann::json grade_of(const std::string& login);

private:
    std::string newest_ = "1";
};

/// As a setting takes it.
std::string from_now(std::chrono::seconds offset);

/// A connection to the server, for requests that no client would make.
os::Fd connect_to(const std::string& url);

}  // namespace judge::test
