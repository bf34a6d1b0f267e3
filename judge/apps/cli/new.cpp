#include "judge/apps/cli/commands.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/course/report/json.hpp"
#include "judge/course/report/terminal.hpp"
#include "judge/engine/authoring/scaffold.hpp"

namespace judge::cli {
namespace {

struct NewOptions {
    std::string folder;
    std::optional<std::string> kind;
    bool json = false;

    void declare(Arguments& arguments) {
        arguments.positional("DIR", folder, "The folder to start it in");
        arguments.option("--kind KIND", kind,
                         "One of " + join(authoring::scaffold_kinds(), ", ") + " (default: standard)");
        arguments.flag("--json", json, "Print one JSON object and nothing else");
    }
};

Exit start(const NewOptions& options) {
    const Strings files = authoring::scaffold_problem(options.folder, options.kind.value_or("standard"));
    report::Terminal(stdout).line(
        options.json ? report::new_json(files)
                     : printable("Wrote " + join(files, ", ") + "\nNext: judge verify " + options.folder));
    return Exit::done;
}

}  // namespace

Command new_command() {
    return {"new", "Start a problem that already verifies", "judge new largest --kind function",
            action_of<NewOptions, start>};
}

}  // namespace judge::cli
