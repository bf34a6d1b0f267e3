#include "judge/engine/toolchain/tool.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/common/os/child_process.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/engine/toolchain/sources.hpp"

namespace judge::toolchain {
namespace {

Strings candidates_on_path(const Strings& names) {
    const std::string path = os::environment_value("PATH");
    Strings found;
    for (const std::string& name : names) {
        for (const std::string_view folder : name.starts_with('/') ? split("/", ':') : split(path, ':')) {
            const std::string candidate = os::resolve(std::string(folder), name);
            // A relative entry could point into a student's folder.
            if (folder.starts_with('/') && os::is_plain_file(candidate) &&
                access(candidate.c_str(), X_OK) == 0)
                found.push_back(candidate);
        }
    }
    return found;
}

/// A script, or a program of another name such as ccache or mise, only finds and starts the real tool.
bool is_shim(const std::string& candidate) {
    const std::string real = os::real_path(candidate);
    const os::Fd file = os::try_open(real, O_RDONLY);
    const std::string name = os::name_of(candidate);
    return !file || !is_linux_executable(file.read(Bytes{4})) ||
           !contains(os::name_of(real), name.substr(0, name.find_first_of("0123456789")));
}

/// The shim is the teacher's own, and needs their home and variables, so it is asked outside the sandbox.
std::string ask_for_real_path(const std::string& candidate, const ToolSearch& search) {
    if (search.ask.empty() || search.answer.empty()) return candidate;
    Strings arguments = search.ask;
    arguments.insert(arguments.begin(), candidate);
    const os::CapturedOutput reply = os::capture({.arguments = arguments, .folder = "/"}, 30s);
    const std::string words = reply.output + "\n" + reply.errors;
    const auto match = Regex(search.answer).find(words);
    if (!match) throw MissingTool("it does not say where the real program is");
    std::string answer(match->at(1));
    if (os::is_folder(answer)) answer += "/bin/" + os::name_of(candidate);
    for (const std::string& found : candidates_on_path({answer})) {
        if (os::real_path(found) != os::real_path(candidate)) return found;
    }
    throw MissingTool("it names " + in_quotes(answer) + ", which is not there");
}

Strings paths_to_show(const Tool& tool, const Strings& patterns) {
    Strings paths{tool.path};
    for (const std::string& pattern : patterns) {
        for (const std::string& match : os::expand(tool.prefix, pattern)) {
            paths.push_back(os::real_path(os::parent_of(match)) + "/" + os::name_of(match));
            if (os::is_link(match)) paths.push_back(os::real_path(match));
        }
    }
    return paths;
}

/// Throws MissingTool if it fails with these arguments.
std::string first_line_from(exec::Executor& executor, const Language& language, const Tool& tool,
                            const Strings& arguments) {
    os::Fd output;
    const sandbox::RunResult run = executor.run(256_MiB, [&] {
        output = os::memory_file();
        sandbox::Command command{
            .arguments = arguments,
            .environment = environment_for(language, tool),
            .toolchain = tool.reads,
            .limits = {.cpu = 20s, .wall = 30s, .memory = 1_GiB, .output = 1_MiB, .processes = 32},
            .is_build_step = true,
            .output = output.duplicate()};
        command.arguments.insert(command.arguments.begin(), tool.path);
        return command;
    });
    const std::string words(trim(output.reopen().read() + "\n" + run.errors));
    if (run.start_error != 0)
        throw MissingTool("it cannot start in the sandbox: " + describe_errno(run.start_error));
    if (!run.succeeded() && !arguments.empty())
        throw MissingTool("it fails in the sandbox: " + excerpt(words, 3));
    for (const std::string_view line : split(words, '\n')) {
        if (!contains(lower_case(line), "warning")) return printable_line(clip(line, 200));
    }
    return "";
}

Tool probe_tool(exec::Executor& executor, const Language& language, const std::string& candidate) {
    const std::string found = is_shim(candidate) ? ask_for_real_path(candidate, language.tool) : candidate;
    Tool tool{.path = os::real_path(found)};
    tool.prefix = os::parent_of(os::parent_of(tool.path));
    tool.reads = paths_to_show(tool, language.tool.reads);
    tool.reads.insert(tool.reads.end(), language.tool.files.begin(), language.tool.files.end());
    const std::string environment = os::parent_of(os::parent_of(found));
    if (language.tool.sees_virtual_environment && os::exists(environment + "/pyvenv.cfg")) {
        for (const std::string& folder : os::expand(environment, "lib/*/site-packages"))
            tool.packages_folder = tool.reads.emplace_back(os::real_path(folder));
    }
    // A folder changes when anything is installed in it, and the loader's cache when any system library is.
    Strings parts{os::file_identity(candidate), os::file_identity("/etc/ld.so.cache"),
                  os::file_identity("/usr/include")};
    for (const std::string& path : tool.reads) {
        parts.push_back(os::file_identity(path));
        for (const std::string& packages : os::expand(path, "*-packages"))
            parts.push_back(os::file_identity(packages));
    }
    const Digest files = key_of(parts, language.tool);
    const Digest key = key_of("tool", files, executor.timing_identity());
    const auto known = executor.load_record<std::string>(key);
    if (!known && !language.tool.imports.empty()) {
        Strings arguments{"-c",
                          "import sys\nsys.tracebacklimit = 0\nfor name in sys.argv[1:]: __import__(name)"};
        arguments.insert(arguments.end(), language.tool.imports.begin(), language.tool.imports.end());
        first_line_from(executor, language, tool, arguments);
    }
    tool.version = known ? *known : first_line_from(executor, language, tool, language.tool.version);
    if (!known) executor.save_record(key, tool.version);
    tool.identity = key_of(files, tool.version);
    return tool;
}

}  // namespace

Tool find_tool(exec::Executor& executor, const Language& language) {
    Strings failures;
    for (const std::string& candidate : candidates_on_path(language.tool.names)) {
        try {
            return probe_tool(executor, language, candidate);
        } catch (const MissingTool& error) {  // any other fault of the host must not select another compiler
            failures.push_back(candidate + " is there, but " + error.what());
        }
    }
    const std::string& package = language.tool.package;
    const std::string remedy = package.empty()
                                   ? "install it"
                                   : "install the package " + package + " (sudo apt install " + package + ")";
    if (failures.empty())
        throw MissingTool(language.title + " is not installed: " + language.tool.names[0] +
                          " is not on the PATH; " + remedy);
    throw MissingTool(language.title + " does not work here: " + failures[0] + "; " + remedy);
}

Strings environment_for(const Language& language, const Tool& tool) {
    Strings environment{"PATH=" + (tool.path.empty() ? "" : os::parent_of(tool.path) + ":") + "/usr/bin:/bin",
                        "LANG=C.UTF-8", "TZ=UTC0"};
    for (const std::string& entry : language.environment) {
        std::erase_if(environment, [&](const std::string& known) {
            return known.starts_with(entry.substr(0, entry.find('=') + 1));
        });
        environment.push_back(replace_all(entry, "{prefix}", tool.prefix));
        if (entry.starts_with("PYTHONPATH=") && !tool.packages_folder.empty())
            environment.back() += ":" + tool.packages_folder;
    }
    return environment;
}

}  // namespace judge::toolchain
