#include "judge/engine/authoring/harden.hpp"

#include "judge/apps/cli/commands.hpp"
#include "judge/apps/cli/session.hpp"
#include "judge/course/classroom/selection.hpp"
#include "judge/course/report/authoring_text.hpp"
#include "judge/course/report/json.hpp"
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
        arguments.positional("PROBLEM", problem, "A problem with a reference and a way to make inputs");
        arguments.positional("SUBMISSIONS", submissions, "A class's work on it, as for grade");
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

/// A new test takes a share of its group's points, so it can also move the score of a student who passes it.
std::vector<report::GradeChange> changed_scores(const HardenOptions& options, Session& session,
                                                const evaluate::PreparedProblem& before,
                                                const authoring::Hardening& hardening) {
    if (!options.submissions || hardening.tests.empty() || !before.problem.whole_folder.empty()) return {};
    const auto folder = session.executor.stage({});
    authoring::write_new_tests(hardening.tests, folder->path());
    Problem problem = formats::read_problem_yaml(before.problem.path, task_types::readers(), folder->path());
    problem.seed = before.problem.seed;
    prepare::AuthorTools tools(session.toolchain, problem);
    const evaluate::PreparedProblem after = Session::prepare(tools, options.judging.applied_to(problem));
    std::vector<report::GradeChange> changes(hardening.targets.size());
    session.executor.for_each(changes.size(), [&](std::size_t index) {
        const Target& target = hardening.targets[index];
        if (target.kind != Target::Kind::submission) return;
        changes[index] = {target.name, problem.id,
                          evaluate::evaluate(session.toolchain, before, target.sources).score,
                          evaluate::evaluate(session.toolchain, after, target.sources).score};
    });
    std::erase_if(changes, [](const report::GradeChange& change) { return change.before == change.after; });
    return changes;
}

Exit harden(const HardenOptions& options) {
    const Languages& languages = formats::load_languages();
    const Problem problem = options.running.load_problem(options.problem);
    const authoring::StressRequest request{duration_flag("--budget", options.budget.value_or("3s")),
                                           options.running.seed.value_or("")};
    // Where tests are code, no input can be added, but the mutants that they miss are still worth a report.
    const std::string obstacle = authoring::obstacle_to_stress(problem);
    if (!obstacle.empty() && !task_types::type_of(problem).capabilities().tests_are_code) {
        throw UserError({problem.path}, obstacle,
                        "harden needs a 'reference', and an 'input' block or a generator");
    }
    if (!problem.reference)
        throw UserError({problem.path}, "this problem has no reference to make mutants of", "add one");
    if (!problem.whole_folder.empty() && options.writes)
        throw UserError({problem.path},
                        "tests can be added only beside a YAML file, not to a package or archive",
                        "leave out --write, and add them by hand");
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
    const auto changes = changed_scores(options, session, prepared, hardening);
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
    return hardening.tests.empty() || options.writes ? Exit::done : Exit::failed;
}

}  // namespace

Command harden_command() {
    return {"harden", "Find wrong programs that pass, and add the tests that fail them",
            "judge harden sum.yaml submissions.zip --write", action_of<HardenOptions, harden>};
}

}  // namespace judge::cli
