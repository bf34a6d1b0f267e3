#include "judge/engine/authoring/harden.hpp"

#include "judge/apps/cli/commands.hpp"
#include "judge/apps/cli/flags.hpp"
#include "judge/apps/cli/session.hpp"
#include "judge/course/classroom/selection.hpp"
#include "judge/course/report/authoring_json.hpp"
#include "judge/course/report/authoring_text.hpp"
#include "judge/engine/evaluate/evaluate.hpp"
#include "judge/problem/formats/languages_yaml.hpp"
#include "judge/problem/formats/problem_yaml.hpp"

namespace judge::cli {
namespace {

using authoring::Suspect;

struct Call {
    std::string problem;
    std::optional<std::string> submissions;
    std::optional<std::string> budget;
    bool writes = false;
    RunningFlags running;
    JudgingFlags judging;
};

void add_submissions(const Call& call, const Problem& problem, Session& session,
                     std::vector<Suspect>& suspects) {
    const Languages& languages = *problem.languages;
    const classroom::Assignment assignment{.tasks = {{problem}}};
    const classroom::Download download(*call.submissions, session.executor.store().spool_file());
    for (const classroom::Handin& handin : classroom::take_in(download, assignment, languages).handins) {
        const classroom::Pick pick =
            classroom::select_files(handin, download, assignment, languages).picks[0];
        std::string doubt = pick.doubt;
        try {
            if (!pick.files.empty())
                suspects.push_back({Suspect::Kind::submission, handin.student.id,
                                    classroom::read_sources(pick, download, problem,
                                                            call.judging.forced_language(languages))});
        } catch (const Mistake& mistake) {
            doubt = mistake.diagnostics()[0].message;
        }
        if (!doubt.empty())
            report::Terminal(stderr).diagnostics(
                {{{}, handin.student.id + " is left out: " + doubt, "", Severity::warning}});
    }
}

/// A new test takes its share of its group's points, so it can move the score of a student whom it does not
/// catch.
std::vector<report::GradeChange> changed_scores(const Call& call, Session& session,
                                                const evaluate::PreparedProblem& before,
                                                const authoring::Hardening& hardening) {
    if (!call.submissions || hardening.tests.empty() || !before.problem.whole_folder.empty()) return {};
    const auto folder = session.executor.stage({});
    authoring::write_new_tests(hardening.tests, folder->path());
    Problem problem = formats::read_problem_yaml(before.problem.path, folder->path());
    problem.seed = before.problem.seed;
    prepare::Workbench workbench(session.toolchain, problem);
    const evaluate::PreparedProblem after = Session::prepare(workbench, call.judging.applied_to(problem));
    std::vector<report::GradeChange> changes(hardening.suspects.size());
    session.executor.for_each(changes.size(), [&](std::size_t index) {
        const Suspect& suspect = hardening.suspects[index];
        if (suspect.kind != Suspect::Kind::submission) return;
        changes[index] = {suspect.name, problem.id,
                          evaluate::evaluate(session.toolchain, before, suspect.sources).score,
                          evaluate::evaluate(session.toolchain, after, suspect.sources).score};
    });
    std::erase_if(changes, [](const report::GradeChange& change) { return change.before == change.after; });
    return changes;
}

Exit harden(const Call& call) {
    const Languages& languages = formats::load_languages();
    const Problem problem = call.running.load_problem(call.problem);
    const authoring::StressRequest request{duration_flag("--budget", call.budget.value_or("3s")),
                                           call.running.seed.value_or("")};
    if (const std::string obstacle = authoring::obstacle_to_stress(problem); !obstacle.empty()) {
        throw Mistake({problem.path}, obstacle,
                      "harden needs a 'reference', and an 'input' block or a generator");
    }
    if (!problem.reference)
        throw Mistake({problem.path}, "this problem has no reference to make mutants of", "add one");
    if (!problem.whole_folder.empty() && call.writes)
        throw Mistake({problem.path},
                      "tests can be added only beside a YAML file, not to a package or archive",
                      "leave out --write, and add them by hand");
    Strings secrets = problem.secret_paths();
    if (call.submissions) secrets.push_back(*call.submissions);
    Session session(call.running.settings(secrets), languages);
    prepare::Workbench workbench(session.toolchain, problem);
    std::vector<Suspect> suspects = authoring::own_suspects(workbench);
    if (call.submissions) add_submissions(call, problem, session, suspects);
    const evaluate::PreparedProblem prepared = Session::prepare(workbench, call.judging.applied_to(problem));
    // Mutants of the reference stand for students' mistakes, whatever words the reference itself uses.
    evaluate::PreparedProblem without_rules = prepared;
    without_rules.problem.source_rules.clear();

    const authoring::Hardening hardening = [&] {
        report::ProgressBar bar("Hardening");
        return authoring::harden(workbench, session.toolchain, without_rules, std::move(suspects), request,
                                 [&](std::size_t done, std::size_t total) { bar.update(done, total); });
    }();
    const auto changes = changed_scores(call, session, prepared, hardening);
    const std::string folder =
        call.writes && !hardening.tests.empty() ? formats::hardened_folder_of(problem.path) : "";
    if (!folder.empty()) authoring::write_new_tests(hardening.tests, folder);
    const report::Terminal out(stdout);
    if (call.running.json) {
        out.line(report::harden_json(hardening, changes, folder,
                                     to_string(session.executor.protection().isolation())));
    } else {
        report::print_hardening(out, hardening, changes, folder);
        out.line(out.paint(report::Ink::faint, session.protection_line()));
    }
    return hardening.tests.empty() || call.writes ? Exit::done : Exit::found_wanting;
}

Action declare(Arguments& arguments) {
    const auto call = std::make_shared<Call>();
    arguments.positional("PROBLEM", call->problem, "A problem with a reference and a way to make inputs");
    arguments.positional("SUBMISSIONS", call->submissions, "A class's work on it, as for grade");
    arguments.option("--budget TIME", call->budget,
                     "How long to search for each program that passes (default: 3s)");
    arguments.flag("--write", call->writes, "Add the new tests, in a folder beside the YAML file");
    call->running.declare(arguments);
    call->judging.declare(arguments);
    return [call] { return harden(*call); };
}

}  // namespace

Command harden_command() {
    return {"harden", "Find wrong programs that pass, and add the tests that fail them",
            "judge harden sum.yaml submissions.zip --write", declare};
}

}  // namespace judge::cli
