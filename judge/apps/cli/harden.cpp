#include "judge/engine/authoring/harden.hpp"

#include "judge/apps/cli/commands.hpp"
#include "judge/apps/cli/session.hpp"
#include "judge/course/classroom/selection.hpp"
#include "judge/course/report/authoring_text.hpp"
#include "judge/course/report/json.hpp"
#include "judge/engine/authoring/from_tests.hpp"
#include "judge/engine/evaluate/evaluate.hpp"
#include "judge/engine/task_types/registry.hpp"
#include "judge/problem/formats/problem_yaml.hpp"

namespace judge::cli {
namespace {

using authoring::Target;

struct HardenOptions {
    std::string problem;
    std::optional<std::string> submissions;
    std::optional<std::string> budget;
    bool writes = false;
    RunningFlags running;
    JudgingFlags judging;

    void declare(Arguments& arguments) {
        arguments.positional("PROBLEM", problem, "A problem with a way to make inputs");
        arguments.positional("SUBMISSIONS", submissions,
                             "A class's work on it, as for grade; needed if there is no reference");
        arguments.option("--budget TIME", budget,
                         "How long to search for each program that passes (default: 3s)");
        arguments.flag("--write", writes, "Add the new tests, in a folder beside the YAML file");
        running.declare(arguments);
        judging.declare(arguments);
    }
};

void add_submissions(const HardenOptions& options, const Problem& problem, Session& session,
                     std::vector<Target>& targets) {
    const Languages& languages = *problem.languages;
    const classroom::Assignment assignment{.tasks = {{problem}}};
    const classroom::Download download(*options.submissions, session.executor.store().spool_file());
    for (const classroom::StudentFiles& files :
         classroom::match_submissions(download, assignment, languages).by_student) {
        const classroom::SelectedFiles selected =
            classroom::select_files(files, download, assignment, languages).by_task[0];
        std::string doubt = selected.doubt;
        try {
            if (!selected.files.empty())
                targets.push_back({Target::Kind::submission, files.student.id,
                                   classroom::read_sources(selected, download, problem,
                                                           options.judging.forced_language(languages))});
        } catch (const UserError& error) {
            doubt = error.diagnostics()[0].message;
        }
        if (!doubt.empty()) report::Terminal(stderr).warn({}, files.student.id + " is left out: " + doubt);
    }
}

/// With no reference and no description, the written tests give one.
void describe_input(Problem& problem) {
    const inference::Inference inferred = authoring::infer_from_written_tests(problem);
    if (!inferred.syntax)
        throw UserError({problem.path}, "no input description could be inferred: " + inferred.obstacle,
                        "add an 'input' block");
    report::Terminal(stderr).warn({problem.path},
                                  "there is no input description, so this guess is used, and its inputs may "
                                  "be ones that you do not allow\n" +
                                      std::string(trim_end(inferred.yaml)));
    problem.input = inferred.syntax;
}

Exit harden(const HardenOptions& options) {
    const Languages& languages = formats::load_languages();
    Problem problem = options.running.load_problem(options.problem);
    if (!problem.reference && !options.submissions)
        throw UserError({problem.path}, "this problem has no reference to make mutants of",
                        "add one, or name a class's submissions to compare with each other");
    if (!problem.reference && !problem.input && !problem.has_output_validator() &&
        task_types::type_of(problem).runs_whole_program())
        describe_input(problem);
    const authoring::StressRequest request{duration_flag("--budget", options.budget.value_or("3s")),
                                           options.running.seed.value_or("")};
    // Where tests are code, no input can be added, but the mutants that they miss are still worth a report.
    const std::string obstacle = authoring::obstacle_to_hardening(problem);
    if (!obstacle.empty() &&
        !(problem.reference && task_types::type_of(problem).capabilities().tests_are_code)) {
        throw UserError({problem.path}, obstacle,
                        "harden needs a 'reference', and an 'input' block or a generator");
    }
    if (options.writes && obstacle.empty() &&
        (!problem.whole_folder.empty() || authoring::yaml_file_of(problem).empty()))
        throw UserError(
            {problem.path},
            "tests can be added only beside a YAML file, not to a package, archive or plain folder",
            "start one with 'judge new DIR --from TESTS', or leave out --write");
    Strings secrets = problem.secret_paths();
    if (options.submissions) secrets.push_back(*options.submissions);
    Session session(options.running.settings(secrets), languages);
    prepare::AuthorTools tools(session.toolchain, problem);
    std::vector<Target> targets = authoring::own_targets(tools);
    if (options.submissions) add_submissions(options, problem, session, targets);
    const evaluate::PreparedProblem prepared = Session::prepare(tools, options.judging.applied_to(problem));
    // Mutants of the reference stand for students' mistakes, whatever words the reference itself uses.
    evaluate::PreparedProblem without_rules = prepared;
    without_rules.problem.source_rules.clear();

    const authoring::Hardening hardening = [&] {
        report::ProgressBar bar("Hardening");
        return authoring::harden(tools, session.toolchain, without_rules, std::move(targets), request,
                                 [&](std::size_t done, std::size_t total) { bar.update(done, total); });
    }();
    std::vector<report::GradeChange> changes;
    for (const authoring::ScoreChange& change :
         authoring::changed_scores(session.toolchain, prepared, hardening))
        changes.push_back({change.name, problem.id, change.before, change.after});
    const std::string folder =
        options.writes && !hardening.tests.empty() ? formats::hardened_folder_of(problem.path) : "";
    if (!folder.empty()) authoring::write_new_tests(hardening.tests, folder);
    const report::Terminal out(stdout);
    if (options.running.json) {
        out.line(report::harden_json(hardening, changes, folder,
                                     to_string(session.executor.protection().isolation())));
    } else {
        report::print_hardening(out, hardening, changes, folder, obstacle.empty());
        out.line(report::TextColor::faint, session.protection_line());
    }
    return (hardening.tests.empty() && hardening.disputes.empty()) || options.writes ? Exit::done
                                                                                     : Exit::failed;
}

}  // namespace

Command harden_command() {
    return {"harden", "Find wrong programs that pass, and add the tests that fail them",
            "judge harden sum.yaml submissions.zip --write", action_of<HardenOptions, harden>};
}

}  // namespace judge::cli
