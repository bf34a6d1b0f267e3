#pragma once

#include <memory>
#include <nlohmann/json.hpp>
#include <string>

#include "judge/common/os/child_process.hpp"
#include "judge/common/os/folders.hpp"

namespace judge::test {

/// A kind of host to run the judge on.
struct Setting {
    /// For in_setting.
    Strings traits;
    bool needs_root = false;
    /// What the judge should report there.
    std::string isolation = "full";

    /// root, user, root-container, user-container or root-no-landlock.
    static Setting named(const std::string& name);
    /// The one that JUDGE_TEST_SETTING names; without it, this host as it is.
    static Setting current();
    bool has(const std::string& trait) const { return contains(traits, trait); }
    /// Why it cannot be had here; empty if it can.
    std::string obstacle() const;
};

struct Reply : os::CapturedOutput {
    /// Throws, with all that was printed, if the output is not one JSON value.
    nlohmann::json json() const;
    std::string all() const { return output + errors; }
};

/// A folder of files in which to run the real `judge` program.
class Workspace {
public:
    explicit Workspace(Setting chosen = Setting::current());

    Setting setting;
    /// Shared by the workspaces of one process, unless a test changes it.
    std::string cache;
    /// Added to, or replacing, the judge's variables.
    Strings environment;

    const std::string& folder() const { return folder_.path(); }
    std::string path(const std::string& name) const { return folder() + "/" + name; }
    /// Returns the file's path.
    std::string write(const std::string& name, std::string_view text, unsigned mode = 0644) const;
    std::string read(const std::string& name) const;
    /// Copies a file from tests/programs, and returns its name.
    std::string program(const std::string& name) const;

    os::ChildProcess::Setup call(const Strings& arguments) const;
    Reply judge(const Strings& arguments) const;
    /// `judge run ... --json`, parsed.
    nlohmann::json run(const std::string& problem, const std::string& submission, Strings flags = {}) const;
    /// Writes a problem with one test, and returns its name. `more` is further YAML.
    std::string one_test(const std::string& input, const std::string& output,
                         const std::string& more = "") const;

private:
    void hand_over(const std::string& path) const;

    os::TemporaryFolder folder_;
};

/// A path in the checkout.
std::string source_path(const std::string& relative);
/// A copy of a built program that any user can reach.
std::string built_program(const std::string& name);

/// The same text as other editors save it.
std::string with_crlf(std::string_view text);
std::string encoded_as(const char* encoding, std::string_view utf8);

}  // namespace judge::test
