#include <fcntl.h>

#include <algorithm>

#include "judge/apps/cli/assignments.hpp"
#include "judge/apps/cli/commands.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/course/classroom/likeness.hpp"
#include "judge/course/classroom/sheet.hpp"
#include "judge/course/report/class_report.hpp"
#include "judge/course/report/dry_run_text.hpp"
#include "judge/course/report/grade_text.hpp"
#include "judge/problem/formats/languages_yaml.hpp"

namespace judge::cli {
namespace {

struct Call {
    std::string assignment;
    std::string submissions;
    std::optional<std::string> out;
    std::optional<std::string> roster;
    std::optional<std::string> times;
    std::optional<std::string> names;
    std::optional<std::string> sheet;
    std::optional<std::string> column;
    std::optional<std::string> student;
    std::optional<std::string> feedback_language;
    bool is_dry_run = false;
    bool never_lowers = false;
    bool skips_search = false;
    bool releases_tests = false;
    RunningFlags running;
    JudgingFlags judging;
};

classroom::Assignment assignment_for(const Call& call, const report::EarlierResults& earlier) {
    classroom::Assignment assignment = load_assignment(call.assignment, call.running);
    require_full_marks(assignment);
    // A grade sheet lists the class, and knows students by the same numbers as its download.
    assignment.roster =
        call.roster.value_or(assignment.roster.empty() ? call.sheet.value_or("") : assignment.roster);
    assignment.times = call.times.value_or(assignment.times);
    assignment.names = call.names.value_or(assignment.names);
    if (call.skips_search) assignment.feedback.search_budget = {};
    assignment.feedback.releases_tests |= call.releases_tests;
    assignment.feedback.language = call.feedback_language.value_or(assignment.feedback.language);
    if (assignment.feedback.language != "en" && assignment.feedback.language != "ko") {
        throw Mistake({}, "--feedback-language cannot be " + in_quotes(assignment.feedback.language),
                      "use en or ko");
    }
    for (classroom::Task& task : assignment.tasks) {
        const auto recorded = earlier.recipes.find(task.problem.id);
        if (recorded == earlier.recipes.end()) continue;
        if (!task.problem.states_draw) task.problem.draw = std::min(recorded->second.draw, newest_draw);
        if (call.student && !call.running.seed) task.problem.seed = recorded->second.seed;
    }
    return assignment;
}

exec::Settings settings_for(const Call& call, const classroom::Assignment& assignment) {
    Strings secrets = assignment.secret_paths();
    secrets.insert(secrets.end(), {call.submissions, *call.out});
    exec::Settings settings = call.running.settings(secrets);
    if (call.student) settings.reuses_results = false;
    return settings;
}

/// All that the teacher's files say. The members are made in order, so that mistakes show before anything
/// slow starts.
struct Inputs {
    explicit Inputs(const Call& call)
        : earlier(call.out ? report::read_results(*call.out + "/results.json", call.student.value_or(""))
                           : report::EarlierResults()),
          assignment(assignment_for(call, earlier)),
          forced_language(call.judging.forced_language(languages)),
          sheet(call.sheet
                    ? std::optional(classroom::Sheet(*call.sheet, call.column.value_or(""), assignment))
                    : std::nullopt),
          session(call.is_dry_run
                      ? nullptr
                      : std::make_unique<Session>(settings_for(call, assignment), formats::load_languages())),
          download(call.submissions, session ? session->executor.store().spool_file() : os::temporary_file(),
                   call.out ? os::real_path(*call.out) : ""),
          intake(classroom::take_in(download, assignment, languages)),
          policy(assignment, intake.directory(), intake.warnings) {
        if (download.files().empty())
            throw Mistake({call.submissions}, "there are no files here",
                          "name the folder or zip of submissions");
        if (call.out && !call.student)
            report::ClassReport::require_room(*call.out, intake, sheet.has_value());
        if (call.never_lowers && call.out) warn_of_lost_floors(*call.out);
    }

    /// Ids change when a roster is added, and the earlier scores are then nobody's.
    void warn_of_lost_floors(const std::string& folder) {
        std::set<std::string> gone;
        for (const auto& [id, grade] : earlier.grades) gone.insert(id);
        const auto is_new = [&](const classroom::Handin& handin) {
            return gone.erase(handin.student.id) == 0;
        };
        const bool has_new = std::ranges::count_if(intake.handins, is_new) > 0;
        if (!has_new || (gone.empty() && !earlier.grades.empty())) return;
        intake.warnings.push_back({{folder},
                                   gone.empty()
                                       ? "--never-lower has no effect: there is no earlier grading here"
                                       : "--never-lower cannot keep the scores of " +
                                             counted(gone.size(), "earlier student") +
                                             " whose ids are gone, such as " + in_quotes(*gone.begin()),
                                   "regrade into the same folder, with the same roster",
                                   Severity::warning});
    }

    const report::EarlierResults earlier;
    const classroom::Assignment assignment;
    const Languages languages = assignment.languages();
    const std::string forced_language;
    const std::optional<classroom::Sheet> sheet;
    /// Null in a dry run.
    const std::unique_ptr<Session> session;
    const classroom::Download download;
    classroom::Intake intake;
    const classroom::Policy policy;
};

/// Alerts come before all else, and stay out of JSON on standard output.
void print_alerts_and_warnings(const Call& call, const std::vector<classroom::Alert>& alerts,
                               const Diagnostics& warnings) {
    report::print_alerts(report::Terminal(call.running.json ? stderr : stdout), alerts);
    std::fflush(stdout);
    report::Terminal(stderr).diagnostics(warnings);
}

Exit dry_run(const Call& call, const Inputs& in) {
    classroom::DryRun run =
        classroom::dry_run(in.assignment, in.download, in.intake, in.policy, in.forced_language);
    if (in.sheet) in.sheet->rows_of(in.intake.directory().people(), run.warnings);
    print_alerts_and_warnings(call, run.alerts, run.warnings);
    const report::Terminal out(stdout);
    if (call.running.json) {
        out.line(report::dry_run_json(in.assignment, run));
        return Exit::done;
    }
    if (in.sheet)
        out.line(printable_line("The scores would go into the column " + in_quotes(in.sheet->heading())));
    report::print_dry_run(out, in.assignment, run);
    return Exit::done;
}

class Grading {
public:
    Grading(const Call& call, const Inputs& inputs) : call_(call), in_(inputs) {}

    Exit run() {
        const std::optional<std::size_t> appellant =
            call_.student ? std::optional(find_student(*call_.student)) : std::nullopt;
        problems_ = prepare_tasks(session_, in_.assignment, call_.judging);
        classroom::Grader grader(session_.toolchain, {in_.assignment, problems_, in_.download, in_.intake,
                                                      in_.policy, in_.forced_language});
        return appellant ? replay(grader, *appellant) : grade_all(grader);
    }

private:
    std::size_t find_student(const std::string& id) const {
        Strings ids;
        for (const classroom::Handin& handin : in_.intake.handins) {
            if (handin.student.id == id) return ids.size();
            ids.push_back(handin.student.id);
        }
        const auto close = nearest(id, ids);
        throw Mistake({}, "there is no student " + in_quotes(id),
                      close ? "did you mean '" + *close + "'?" : "use an id from grades.csv");
    }

    const classroom::EarlierGrade* floor_for(std::size_t student) const {
        const auto floor = in_.earlier.floors.find(in_.intake.handins[student].student.id);
        return call_.never_lowers && floor != in_.earlier.floors.end() ? &floor->second : nullptr;
    }

    Exit replay(classroom::Grader& grader, std::size_t student) const {
        const classroom::GradedStudent graded = grader.grade(student, floor_for(student));
        const auto differences = in_.earlier.record.empty()
                                     ? std::nullopt
                                     : std::optional(report::differences_from(in_.earlier.record, graded));
        if (call_.running.json) {
            out_.line(
                report::replay_json(graded, differences.value_or(Strings{"there is no recorded grading"})));
        } else {
            report::print_replay(out_, problems_, graded, differences);
        }
        return graded.grade.has_judge_error() ? Exit::judge_error : Exit::done;
    }

    Exit grade_all(classroom::Grader& grader) {
        const std::string& folder = *call_.out;
        report::ClassSummary summary(in_.assignment, problems_, in_.intake);
        summary.isolation = to_string(session_.executor.protection().isolation());
        summary.accounting = session_.executor.protection().accounting();
        summary.warnings = in_.intake.warnings;
        report::ClassReport report(folder, summary, session_.executor.store().spool_file());
        {
            report::ProgressBar bar("Grading");
            std::atomic<std::size_t> done = 0;
            session_.executor.for_each(in_.intake.handins.size(), [&](std::size_t student) {
                report.add(student, grader.grade(student, floor_for(student)));
                bar.update(++done, in_.intake.handins.size());
            });
        }
        summary.like_pairs =
            classroom::find_like_work(in_.assignment, in_.download, in_.intake, in_.languages);
        summary.finish(in_.earlier.grades);
        report.write(in_.earlier, in_.sheet
                                      ? std::optional(in_.sheet->filled(summary.grades, summary.warnings))
                                      : std::nullopt);

        print_alerts_and_warnings(call_, summary.alerts, summary.warnings);
        if (call_.running.json) {
            os::copy_bytes(os::open(folder + "/results.json", O_RDONLY),
                           os::Fd(fcntl(1, F_DUPFD_CLOEXEC, 3)));
        } else {
            report::print_class(out_, summary);
            out_.line(printable_line("Grades: " + folder + (in_.sheet ? "/upload.csv" : "/grades.csv") +
                                     "    Pages for students: " + folder + "/feedback/"));
            out_.line("Open " + out_.paint(report::Ink::strong, printable_line(folder + "/index.html")));
        }
        return std::ranges::any_of(summary.grades, &classroom::StudentGrade::has_judge_error)
                   ? Exit::judge_error
                   : Exit::done;
    }

    const Call& call_;
    const Inputs& in_;
    Session& session_ = *in_.session;
    const report::Terminal out_{stdout};
    std::vector<evaluate::PreparedProblem> problems_;
};

Action declare(Arguments& arguments) {
    const auto call = std::make_shared<Call>();
    arguments.positional("ASSIGNMENT", call->assignment, "An assignment's YAML file, or any PROBLEM");
    arguments.positional("SUBMISSIONS", call->submissions,
                         "A folder or zip: from Canvas, Moodle, Blackboard or Gradescope, or your own");
    arguments.option("--out DIR", call->out,
                     "Where to write the grades and pages; only --dry-run needs none");
    arguments.flag("--dry-run", call->is_dry_run,
                   "Run and write nothing: list the students, their files and every doubt");
    arguments.option("--roster FILE", call->roster, "The class list, as CSV or .xlsx");
    arguments.option("--times FILE", call->times, "When each student handed in, as CSV or .xlsx");
    arguments.option("--names PATTERN", call->names, "How files are named, like '{id}_{name}_{problem}'");
    arguments.option("--sheet FILE", call->sheet,
                     "A Canvas, Moodle or Blackboard grade sheet to fill in, as DIR/upload.csv");
    arguments.option("--column NAME", call->column,
                     "The sheet's column, if not Moodle's Grade or the assignment's title");
    arguments.option("--student ID", call->student,
                     "Replay one student's grading and compare it with the record; writes nothing");
    arguments.option("--feedback-language en|ko", call->feedback_language,
                     "The language of the students' pages");
    arguments.flag("--release-tests", call->releases_tests, "Show students the hidden tests that they fail");
    arguments.flag("--no-smallest", call->skips_search,
                   "Do not search for each failing program's smallest input");
    arguments.flag("--never-lower", call->never_lowers,
                   "In a regrade, keep any earlier score that was higher");
    call->running.declare(arguments);
    call->judging.declare(arguments);
    return [call] {
        if (!call->out && !call->is_dry_run)
            throw Mistake({}, "--out is required", "name a folder for the grades, or pass --dry-run");
        if (call->student && call->is_dry_run)
            throw Mistake({}, "--student judges again, and --dry-run runs nothing", "leave out one of them");
        const Inputs inputs(*call);
        return call->is_dry_run ? dry_run(*call, inputs) : Grading(*call, inputs).run();
    };
}

}  // namespace

Command grade_command() {
    return {"grade", "Grade a class", "judge grade week3.yaml submissions.zip --out graded", declare};
}

}  // namespace judge::cli
