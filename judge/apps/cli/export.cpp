#include "judge/apps/cli/commands.hpp"
#include "judge/apps/cli/session.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/course/export/icpc.hpp"
#include "judge/course/export/targets.hpp"
#include "judge/course/report/json.hpp"

namespace judge::cli {
namespace {

struct ExportOptions {
    std::string source;
    std::string target;
    std::string out;
    RunningFlags running;

    void declare(Arguments& arguments) {
        arguments.positional("SOURCE", source, "An assignment's YAML file, or any PROBLEM");
        arguments.required_option("--to FORMAT", target, "One of " + join(exporting::target_names(), ", "));
        arguments.required_option("--out PATH", out, "A .zip file, or a folder");
        running.declare(arguments);
    }
};

exporting::Bundle package_problem(const ExportOptions& options, const classroom::Assignment& assignment) {
    if (assignment.tasks.size() != 1)
        throw UserError({assignment.path}, "an ICPC package holds one problem", "export each by itself");
    const Problem& problem = assignment.tasks[0].problem;
    Session session(options.running.settings(assignment.secret_paths()), formats::load_languages());
    prepare::AuthorTools tools(session.toolchain, problem);
    Problem untimed = problem;
    if (!problem.has_automatic_time()) untimed.time_rule.reset();
    Diagnostics warnings;
    exporting::Bundle bundle = exporting::icpc_package(tools, Session::prepare(tools, untimed), warnings);
    bundle.leave_no_marker();
    report::Terminal(stderr).diagnostics(warnings);
    return bundle;
}

exporting::Bundle package_assignment(const ExportOptions& options, classroom::Assignment assignment) {
    if (assignment.has_tests_per_student && options.target != "student") {
        throw UserError({assignment.path},
                        "a hosted grader gets fixed tests, so it cannot give each student their own",
                        "remove 'tests_per_student' for the export");
    }
    if (options.target != "student") require_full_marks(assignment);
    Session session(options.running.settings(assignment.secret_paths()), formats::load_languages());
    assignment.settle_points(session.toolchain);
    Diagnostics warnings;
    exporting::Bundle bundle = exporting::bundle_for(options.target, session.executor, assignment,
                                                     prepare_tasks(session, assignment, {}), warnings);
    report::Terminal(stderr).diagnostics(warnings);
    return bundle;
}

Exit export_to(const ExportOptions& options) {
    if (!contains(exporting::target_names(), options.target))
        reject_flag("--to", options.target, suggest(options.target, exporting::target_names()));
    const classroom::Assignment assignment = load_assignment(options.source, options.running);
    const exporting::Bundle bundle = options.target == "icpc" ? package_problem(options, assignment)
                                                              : package_assignment(options, assignment);
    bundle.write(options.out);
    const std::string summary =
        "Wrote " + counted(bundle.size(), "file") + " to " + printable_line(options.out);
    report::Terminal(stdout).line(
        options.running.json ? report::export_json(options.target, options.out, bundle.size()) : summary);
    return Exit::done;
}

}  // namespace

Command export_command() {
    return {"export",
            "Package an assignment for a hosted grader or for students, or a problem in the ICPC format",
            "judge export week3.yaml --to gradescope --out autograder.zip",
            action_of<ExportOptions, export_to>};
}

}  // namespace judge::cli
