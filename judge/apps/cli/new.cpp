#include "judge/apps/cli/commands.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/course/report/authoring_json.hpp"
#include "judge/course/report/terminal.hpp"
#include "judge/engine/authoring/scaffold.hpp"

namespace judge::cli {
namespace {

struct NewOptions {
    std::string folder;
    std::optional<std::string> kind;
    bool json = false;
};

Exit start(const NewOptions& options) {
    const Strings files = authoring::scaffold_problem(options.folder, options.kind.value_or("standard"));
    report::Terminal(stdout).line(
        options.json ? report::new_json(files)
                     : printable("Wrote " + join(files, ", ") + "\nNext: judge verify " + options.folder));
    return Exit::done;
}

Action declare_new(Arguments& arguments) {
    const auto options = std::make_shared<NewOptions>();
    arguments.positional("DIR", options->folder, "The folder to start it in");
    arguments.option("--kind KIND", options->kind,
                     "One of " + join(authoring::scaffold_kinds(), ", ") + " (default: standard)");
    arguments.flag("--json", options->json, "Print one JSON object and nothing else");
    return [options] { return start(*options); };
}

}  // namespace

Command new_command() {
    return {"new", "Start a problem that already verifies", "judge new largest --kind function", declare_new};
}

}  // namespace judge::cli
