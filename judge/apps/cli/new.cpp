#include "judge/apps/cli/commands.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/course/report/authoring_json.hpp"
#include "judge/course/report/terminal.hpp"
#include "judge/engine/authoring/starter.hpp"

namespace judge::cli {
namespace {

struct Call {
    std::string folder;
    std::optional<std::string> kind;
    bool json = false;
};

Exit start(const Call& call) {
    const Strings files = authoring::start_problem(call.folder, call.kind.value_or("standard"));
    report::Terminal(stdout).line(
        call.json ? report::new_json(files)
                  : printable("Wrote " + join(files, ", ") + "\nNext: judge verify " + call.folder));
    return Exit::done;
}

Action declare(Arguments& arguments) {
    const auto call = std::make_shared<Call>();
    arguments.positional("DIR", call->folder, "The folder to start it in");
    arguments.option("--kind KIND", call->kind,
                     "One of " + join(authoring::starter_kinds(), ", ") + " (default: standard)");
    arguments.flag("--json", call->json, "Print one JSON object and nothing else");
    return [call] { return start(*call); };
}

}  // namespace

Command new_command() {
    return {"new", "Start a problem that already verifies", "judge new largest --kind function", declare};
}

}  // namespace judge::cli
