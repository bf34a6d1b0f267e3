#include "tests/support/workspace.hpp"

#include <fcntl.h>
#include <iconv.h>
#include <unistd.h>

#include <mutex>

#include "judge/common/base/unicode.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"
#include "tests/support/ordinary_user.hpp"

namespace judge::test {
namespace {

const std::string& shared_folder() {
    static const os::TemporaryFolder folder("/tmp/judge-tests-");
    chmod(folder.path().c_str(), 0711);
    return folder.path();
}

}  // namespace

Setting Setting::named(const std::string& name) {
    if (name == "root") return {{}, true};
    if (name == "user") return {{"user"}};
    if (name == "root-container") return {{"docker-root", "no-namespaces", "no-cgroups"}, true, "restricted"};
    if (name == "user-container") return {{"user", "no-namespaces", "no-cgroups"}, false, "restricted"};
    if (name == "root-no-landlock")
        return {{"docker-root", "no-namespaces", "no-cgroups", "no-landlock"}, true, "restricted"};
    throw std::invalid_argument("no setting is named " + name);
}

Setting Setting::current() {
    const std::string name = os::environment_value("JUDGE_TEST_SETTING");
    return name.empty() ? Setting() : named(name);
}

std::string Setting::obstacle() const {
    if (needs_root && geteuid() != 0) return "this setting needs root";
    if (os::environment_value("JUDGE_TEST_SETTING").empty() || !os::environment_value("CI").empty())
        return "";
    // Outside CI, a host that is itself a container cannot give every setting.
    const auto judged = [](const Strings& command) {
        return os::capture({.arguments = command}, 10s).exit_status == 0;
    };
    Strings command = Workspace(*this).call({}).arguments;
    command.pop_back();
    for (const char* word : {"/usr/bin/unshare", "-Urmpf", "--mount-proc"}) {
        if (isolation == "full") command.emplace_back(word);
    }
    command.emplace_back("/bin/true");
    return judged(command) ? "" : "this host refuses the namespaces or mounts that the setting needs";
}

nlohmann::json Reply::json() const {
    nlohmann::json parsed = nlohmann::json::parse(output, nullptr, false);
    if (parsed.is_discarded()) throw std::runtime_error("not JSON: " + all());
    return parsed;
}

std::string source_path(const std::string& relative) {
    return std::string(JUDGE_SOURCE_DIR) + "/" + relative;
}

std::string built_program(const std::string& name) {
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    std::string copy = shared_folder() + "/" + name;
    if (!os::exists(copy)) {
        os::copy_bytes(os::open(std::string(JUDGE_BIN_DIR) + "/" + name, O_RDONLY),
                       os::open(copy, O_CREAT | O_WRONLY, 0755));
        chmod(copy.c_str(), 0755);
    }
    return copy;
}

Workspace::Workspace(Setting chosen)
    : setting(std::move(chosen)),
      cache(shared_folder() + (setting.has("user") ? "/user-cache" : "/cache")),
      folder_(shared_folder() + "/work-") {
    hand_over(folder());
    os::make_folders(cache, 0700);
    hand_over(cache);
}

void Workspace::hand_over(const std::string& path) const {
    if (setting.has("user") && geteuid() == 0)
        os::check(chown(path.c_str(), ordinary_user, ordinary_user), "chown");
}

std::string Workspace::write(const std::string& name, std::string_view text, unsigned mode) const {
    os::make_folders(os::parent_of(path(name)));
    os::write_file(path(name), text);
    chmod(path(name).c_str(), mode);
    for (std::string made = path(name); made != folder(); made = os::parent_of(made)) hand_over(made);
    return path(name);
}

std::string Workspace::read(const std::string& name) const { return os::open(path(name), O_RDONLY).read(); }

std::string Workspace::program(const std::string& name) const {
    write(name, os::open(source_path("tests/programs/" + name), O_RDONLY).read());
    return name;
}

os::ChildProcess::Setup Workspace::call(const Strings& arguments) const {
    Strings command;
    if (!setting.traits.empty()) {
        command = setting.traits;
        command.insert(command.begin(), built_program("in_setting"));
        command.emplace_back("--");
    }
    command.push_back(built_program("judge"));
    command.insert(command.end(), arguments.begin(), arguments.end());
    Strings variables{"PATH=/usr/local/bin:/usr/bin:/bin:" + os::environment_value("PATH"),
                      "HOME=" + folder(), "JUDGE_CACHE=" + cache};
    variables.insert(variables.end(), environment.begin(), environment.end());
    return {.arguments = command, .environment = variables, .folder = folder()};
}

Reply Workspace::judge(const Strings& arguments) const { return {os::capture(call(arguments), 600s)}; }

nlohmann::json Workspace::run(const std::string& problem, const std::string& submission,
                              Strings flags) const {
    flags.insert(flags.begin(), {"run", problem, submission, "--json"});
    const Reply reply = judge(flags);
    if (reply.exit_status == 2) throw std::runtime_error("the call was refused: " + reply.errors);
    return reply.json();
}

std::string Workspace::one_test(const std::string& input, const std::string& output,
                                const std::string& more) const {
    write("one.yaml", "format: 1\ntests: [{input: " + json_string(input) +
                          ", output: " + json_string(output) + "}]\n" + more + "\n");
    return "one.yaml";
}

std::string with_crlf(std::string_view text) { return replace_all(text, "\n", "\r\n"); }

std::string encoded_as(const char* encoding, std::string_view utf8) {
    std::string input(utf8);
    std::string output(input.size() * 4 + 4, '\0');
    char* in = input.data();
    char* out = output.data();
    std::size_t in_left = input.size();
    std::size_t out_left = output.size();
    iconv_t converter = iconv_open(encoding, "UTF-8");
    iconv(converter, &in, &in_left, &out, &out_left);
    iconv_close(converter);
    if (in_left != 0) throw std::invalid_argument("the text has no form in " + std::string(encoding));
    return output.substr(0, output.size() - out_left);
}

}  // namespace judge::test
