#include "judge/apps/server/jobs/teachers_limits.hpp"

#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/common/os/confinement.hpp"
#include "judge/engine/toolchain/libraries.hpp"
#include "judge/problem/formats/checks_yaml.hpp"
#include "judge/problem/formats/languages_yaml.hpp"
#include "judge/problem/formats/load_problem.hpp"

namespace judge::server {
namespace {

struct ApprovedTools {
    std::vector<ToolSearch> tools;
    Strings libraries;

    void add(const Language& language) {
        tools.push_back(language.tool);
        std::ranges::move(toolchain::library_files_in(language.flags), std::back_inserter(libraries));
    }
    void add(const auto& by_language) {
        for (const auto& [name, check] : by_language) tools.push_back(check.tool);
    }
};

ApprovedTools approved_tools(const classroom::Assignment* in_use) {
    ApprovedTools approved;
    approved.add(formats::sql_language());
    for (const Language& language : *formats::host_languages()) approved.add(language);
    for (const auto& [kind, tools] : formats::host_check_tools()) approved.add(tools);
    if (in_use == nullptr) return approved;
    for (const classroom::Task& task : in_use->tasks) {
        for (const Language& language : *task.problem.languages) approved.add(language);
        for (const CheckSpec& check : task.problem.checks) approved.add(check.tools);
    }
    return approved;
}

/// A command from the PATH that is only ever run in the sandbox, and is shown nothing more there.
bool is_plain_command(const ToolSearch& tool) {
    return tool.ask.empty() && tool.reads.empty() &&
           std::ranges::none_of(tool.names, [](const std::string& name) { return contains(name, "/"); });
}

}  // namespace

classroom::Assignment load_confined(const std::string& folder,
                                    const std::function<classroom::Assignment()>& load) {
    formats::host_check_tools();  // reads the server's own file, the first time
    const std::string bundled = formats::bundled_folder();
    const os::Confinement confinement({folder, bundled, bundled + "/../reference", bundled + "/../generators",
                                       "/usr/share/java", "/usr/include"});
    classroom::Assignment assignment = load();
    confinement.require_nothing_refused();
    return assignment;
}

void require_no_new_tools(const classroom::Assignment& assignment, const classroom::Assignment* in_use) {
    // No step of the pattern can stand for "..".
    static const Regex installed(R"(\A/(?:usr/(?:local/)?(?:lib|share)|opt)(?:/[\w+*-][\w.+*-]*)+\z)");
    const ApprovedTools approved = approved_tools(in_use);
    for (const classroom::Task& task : assignment.tasks) {
        const auto refuse = [&](const std::string& what) {
            throw UserError(
                {task.problem.path}, "only an administrator may " + what,
                "have one upload this version, or put it in the server's own language or check file");
        };
        for (const Language& language : *task.problem.languages) {
            if (!contains(approved.tools, language.tool))
                refuse("set 'tool' or 'reads' for the language " + in_quotes(language.name));
            for (const std::string& path : toolchain::library_files_in(language.flags)) {
                if (!installed.find(path) && !contains(approved.libraries, path))
                    refuse("name the library " + in_quotes(path, 300) +
                           ", which is not installed below /usr or /opt");
            }
        }
        for (const CheckSpec& check : task.problem.checks) {
            for (const auto& [language, own] : check.tools) {
                if (!is_plain_command(own.tool) && !contains(approved.tools, own.tool))
                    refuse("give the tool of the check " + in_quotes(check.kind) +
                           " a path, 'ask' or 'reads'");
            }
        }
    }
}

}  // namespace judge::server
