#include "judge/apps/cli/commands.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/course/report/json.hpp"
#include "judge/course/report/terminal.hpp"
#include "judge/engine/authoring/from_tests.hpp"
#include "judge/engine/authoring/scaffold.hpp"

namespace judge::cli {
namespace {

struct NewOptions {
    std::string folder;
    std::optional<std::string> kind;
    std::optional<std::string> tests;
    std::optional<std::string> reference;
    bool json = false;

    void declare(Arguments& arguments) {
        arguments.positional("DIR", folder, "The folder to start it in");
        arguments.option("--kind KIND", kind,
                         "One of " + join(authoring::scaffold_kinds(), ", ") + " (default: standard)");
        arguments.option("--from TESTS", tests,
                         "A folder or archive of tests, from which to infer the input's description");
        arguments.option("--reference FILE", reference, "With --from: a correct solution");
        arguments.flag("--json", json, "Print one JSON object and nothing else");
    }
};

Exit start_from_tests(const NewOptions& options) {
    if (options.kind) throw UserError({}, "--kind and --from do not go together", "leave out --kind");
    const authoring::StartedProblem started =
        authoring::start_from_tests(options.folder, *options.tests, options.reference.value_or(""));
    report::Terminal(stderr).diagnostics(started.warnings);
    const std::string next = options.reference || !started.input.syntax
                                 ? "judge verify " + options.folder
                                 : "judge harden " + options.folder + " SUBMISSIONS";
    report::Terminal(stdout).line(
        options.json ? report::new_json(started.files, started.input.yaml)
                     : printable(started.input.yaml + "Wrote " + started.files[0] + " and " +
                                 counted(started.files.size() - 1, "other file") + "\nNext: " + next));
    return Exit::done;
}

Exit start(const NewOptions& options) {
    if (options.tests) return start_from_tests(options);
    if (options.reference)
        throw UserError({}, "--reference goes with --from", "add --from with a folder of tests");
    const Strings files = authoring::scaffold_problem(options.folder, options.kind.value_or("standard"));
    report::Terminal(stdout).line(
        options.json ? report::new_json(files, "")
                     : printable("Wrote " + join(files, ", ") + "\nNext: judge verify " + options.folder));
    return Exit::done;
}

}  // namespace

Command new_command() {
    return {"new", "Start a problem that already verifies", "judge new largest --kind function",
            action_of<NewOptions, start>};
}

}  // namespace judge::cli
