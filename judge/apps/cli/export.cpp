#include "judge/apps/cli/assignments.hpp"
#include "judge/apps/cli/commands.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/course/export/icpc.hpp"
#include "judge/course/export/targets.hpp"
#include "judge/course/report/json.hpp"
#include "judge/problem/formats/languages_yaml.hpp"

namespace judge::cli {
namespace {

struct Call {
    std::string source;
    std::string target;
    std::string out;
    RunningFlags running;
};

exporting::Bundle package_problem(const Call& call, const classroom::Assignment& assignment) {
    if (assignment.tasks.size() != 1)
        throw Mistake({assignment.path}, "an ICPC package holds one problem", "export each by itself");
    const Problem& problem = assignment.tasks[0].problem;
    Session session(call.running.settings(assignment.secret_paths()), formats::load_languages());
    prepare::Workbench workbench(session.toolchain, problem);
    Problem untimed = problem;
    untimed.time_rule.reset();
    Diagnostics warnings;
    exporting::Bundle bundle =
        exporting::icpc_package(workbench, Session::prepare(workbench, untimed), warnings);
    bundle.leave_no_marker();
    report::Terminal(stderr).diagnostics(warnings);
    return bundle;
}

exporting::Bundle package_assignment(const Call& call, const classroom::Assignment& assignment) {
    if (assignment.has_tests_per_student && call.target != "student") {
        throw Mistake({assignment.path},
                      "a hosted grader gets fixed tests, so it cannot give each student their own",
                      "remove 'tests_per_student' for the export");
    }
    if (call.target != "student") require_full_marks(assignment);
    Session session(call.running.settings(assignment.secret_paths()), formats::load_languages());
    Diagnostics warnings;
    exporting::Bundle bundle = exporting::bundle_for(call.target, session.executor, assignment,
                                                     prepare_tasks(session, assignment, {}), warnings);
    report::Terminal(stderr).diagnostics(warnings);
    return bundle;
}

Exit export_to(const Call& call) {
    if (!contains(exporting::target_names(), call.target)) {
        throw Mistake({}, "--to cannot be " + in_quotes(call.target),
                      suggest(call.target, exporting::target_names()));
    }
    const classroom::Assignment assignment = load_assignment(call.source, call.running);
    const exporting::Bundle bundle =
        call.target == "icpc" ? package_problem(call, assignment) : package_assignment(call, assignment);
    bundle.write(call.out);
    report::Terminal(stdout).line(
        call.running.json ? report::export_json(call.target, call.out, bundle.size())
                          : "Wrote " + counted(bundle.size(), "file") + " to " + printable_line(call.out));
    return Exit::done;
}

Action declare(Arguments& arguments) {
    const auto call = std::make_shared<Call>();
    arguments.positional("SOURCE", call->source, "An assignment's YAML file, or any PROBLEM");
    arguments.required_option("--to FORMAT", call->target, "One of " + join(exporting::target_names(), ", "));
    arguments.required_option("--out PATH", call->out, "A .zip file, or a folder");
    call->running.declare(arguments);
    return [call] { return export_to(*call); };
}

}  // namespace

Command export_command() {
    return {"export",
            "Package an assignment for a hosted grader or for students, or a problem in the ICPC format",
            "judge export week3.yaml --to gradescope --out autograder.zip", declare};
}

}  // namespace judge::cli
