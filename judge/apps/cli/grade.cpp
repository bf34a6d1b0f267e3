#include <fcntl.h>

#include <algorithm>

#include "judge/apps/cli/commands.hpp"
#include "judge/apps/cli/session.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/course/classroom/sheet.hpp"
#include "judge/course/classroom/similar_pairs.hpp"
#include "judge/course/report/class_report.hpp"
#include "judge/course/report/grade_text.hpp"

namespace judge::cli {
namespace {

struct GradeOptions {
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

    void declare(Arguments& arguments) {
        arguments.positional("ASSIGNMENT", assignment, "An assignment's YAML file, or any PROBLEM");
        arguments.positional("SUBMISSIONS", submissions,
                             "A folder or zip: from Canvas, Moodle, Blackboard or Gradescope, or your own");
        arguments.option("--out DIR", out, "Where to write the grades and pages; only --dry-run needs none");
        arguments.flag("--dry-run", is_dry_run,
                       "Run and write nothing: list the students, their files and every doubt");
        arguments.option("--roster FILE", roster, "The class list, as CSV or .xlsx");
        arguments.option("--times FILE", times, "When each student handed in, as CSV or .xlsx");
        arguments.option("--names PATTERN", names, "How files are named, like '{id}_{name}_{problem}'");
        arguments.option("--sheet FILE", sheet,
                         "A Canvas, Moodle or Blackboard grade sheet to fill in, as DIR/upload.csv");
        arguments.option("--column NAME", column,
                         "The sheet's column, if not Moodle's Grade or the assignment's title");
        arguments.option("--student ID", student,
                         "Replay one student's grading and compare it with the record; writes nothing");
        arguments.option("--feedback-language en|ko", feedback_language,
                         "The language of the students' pages");
        arguments.flag("--release-tests", releases_tests, "Show students the hidden tests that they fail");
        arguments.flag("--no-smallest", skips_search,
                       "Do not search for each failing program's smallest input");
        arguments.flag("--never-lower", never_lowers, "In a regrade, keep any earlier score that was higher");
        running.declare(arguments);
        judging.declare(arguments);
    }
};

classroom::Assignment assignment_for(const GradeOptions& options, const report::EarlierResults& earlier) {
    classroom::Assignment assignment = load_assignment(options.assignment, options.running);
    require_full_marks(assignment);
    // A grade sheet lists the class, and knows students by the same numbers as its download.
    assignment.roster =
        options.roster.value_or(assignment.roster.empty() ? options.sheet.value_or("") : assignment.roster);
    assignment.times = options.times.value_or(assignment.times);
    assignment.names = options.names.value_or(assignment.names);
    if (options.skips_search) assignment.feedback.search_budget = {};
    assignment.feedback.releases_tests |= options.releases_tests;
    assignment.feedback.language = options.feedback_language.value_or(assignment.feedback.language);
    if (assignment.feedback.language != "en" && assignment.feedback.language != "ko")
        reject_flag("--feedback-language", assignment.feedback.language, "use en or ko");
    for (classroom::Task& task : assignment.tasks) {
        const auto recorded = earlier.recipes.find(task.problem.id);
        if (recorded == earlier.recipes.end()) continue;
        if (!task.problem.states_draw) task.problem.draw = std::min(recorded->second.draw, newest_draw);
        if (options.student && !options.running.seed) task.problem.seed = recorded->second.seed;
    }
    return assignment;
}

exec::Settings settings_for(const GradeOptions& options, const classroom::Assignment& assignment) {
    auto settings = options.running.settings(assignment.secret_paths(), {options.submissions, *options.out});
    if (options.student) settings.reuses_results = false;
    return settings;
}

/// What the teacher's files say. Members are made in order, so that errors show before anything slow starts.
struct Inputs {
    explicit Inputs(const GradeOptions& options)
        : earlier(options.out
                      ? report::read_results(*options.out + "/results.json", options.student.value_or(""))
                      : report::EarlierResults()),
          assignment(assignment_for(options, earlier)),
          forced_language(options.judging.forced_language(languages)),
          sheet(read_sheet(options)),
          session(options.is_dry_run ? nullptr
                                     : std::make_unique<Session>(settings_for(options, assignment),
                                                                 formats::load_languages())),
          download(options.submissions,
                   session ? session->executor.store().spool_file() : os::temporary_file(),
                   options.out ? os::real_path(*options.out) : ""),
          submissions(classroom::match_submissions(download, assignment, languages)) {
        classroom::bind_rules(assignment, submissions);
        if (download.files().empty())
            throw UserError({options.submissions}, "there are no files here",
                            "name the folder or zip of submissions");
        if (options.out && !options.student)
            report::ClassReport::require_room(*options.out, submissions, sheet.has_value());
        if (options.never_lowers && options.out) warn_of_lost_floors(*options.out);
    }

    /// A sheet's column is held to the assignment's points.
    std::optional<classroom::Sheet> read_sheet(const GradeOptions& options) {
        if (assignment.has_unsettled_points() && (options.sheet || !options.is_dry_run)) {
            Session listing(options.running.settings(assignment.secret_paths(), {options.submissions}),
                            formats::load_languages());
            assignment.settle_points(listing.toolchain);
        }
        return options.sheet
                   ? std::optional(classroom::Sheet(*options.sheet, options.column.value_or(""), assignment))
                   : std::nullopt;
    }

    /// Ids change when a roster is added, and the earlier scores are then nobody's.
    void warn_of_lost_floors(const std::string& folder) {
        std::set<std::string> gone;
        for (const auto& [id, grade] : earlier.grades) gone.insert(id);
        const auto is_new = [&](const classroom::StudentFiles& files) {
            return gone.erase(files.student.id) == 0;
        };
        const bool has_new = std::ranges::count_if(submissions.by_student, is_new) > 0;
        if (!has_new || (gone.empty() && !earlier.grades.empty())) return;
        std::string message = "--never-lower has no effect: there is no earlier grading here";
        if (!gone.empty())
            message = "--never-lower cannot keep the scores of " + counted(gone.size(), "earlier student") +
                      " whose ids are gone, such as " + in_quotes(*gone.begin());
        submissions.warnings.push_back(
            {{folder}, message, "regrade into the same folder, with the same roster", Severity::warning});
    }

    const report::EarlierResults earlier;
    classroom::Assignment assignment;
    const Languages languages = assignment.languages();
    const std::string forced_language;
    const std::optional<classroom::Sheet> sheet;
    /// Null in a dry run.
    const std::unique_ptr<Session> session;
    const classroom::Download download;
    classroom::SubmissionSet submissions;
};

/// Alerts come before all else, and stay out of JSON on standard output.
void print_alerts_and_warnings(const GradeOptions& options, const std::vector<classroom::Alert>& alerts,
                               const Diagnostics& warnings) {
    report::print_alerts(report::Terminal(options.running.json ? stderr : stdout), alerts);
    std::fflush(stdout);
    report::Terminal(stderr).diagnostics(warnings);
}

Exit dry_run(const GradeOptions& options, const Inputs& in) {
    classroom::DryRun run =
        classroom::dry_run(in.assignment, in.download, in.submissions, in.forced_language);
    if (in.sheet) in.sheet->rows_of(in.submissions.as_roster().people(), run.warnings);
    print_alerts_and_warnings(options, run.alerts, run.warnings);
    const report::Terminal out(stdout);
    if (options.running.json) {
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
    Grading(const GradeOptions& options, const Inputs& inputs) : options_(options), in_(inputs) {}

    Exit run() {
        const std::optional<std::size_t> replayed =
            options_.student ? std::optional(find_student(*options_.student)) : std::nullopt;
        RecordedTimes recorded{.are_final = replayed.has_value()};
        for (const auto& [problem, recipe] : in_.earlier.recipes) {
            if (recipe.automatic_time) recorded.by_problem[problem] = *recipe.automatic_time;
        }
        problems_ = prepare_tasks(session_, in_.assignment, options_.judging, recorded);
        classroom::Grader grader(session_.toolchain, {in_.assignment, problems_, in_.download,
                                                      in_.submissions, in_.forced_language});
        return replayed ? replay(grader, *replayed) : grade_all(grader);
    }

private:
    std::size_t find_student(const std::string& id) const {
        Strings ids;
        for (const classroom::StudentFiles& files : in_.submissions.by_student) {
            if (files.student.id == id) return ids.size();
            ids.push_back(files.student.id);
        }
        const auto close = nearest(id, ids);
        throw UserError({}, "there is no student " + in_quotes(id),
                        close ? "did you mean '" + *close + "'?" : "use an id from grades.csv");
    }

    const classroom::EarlierGrade* floor_for(std::size_t student) const {
        const auto floor = in_.earlier.floors.find(in_.submissions.by_student[student].student.id);
        return options_.never_lowers && floor != in_.earlier.floors.end() ? &floor->second : nullptr;
    }

    Exit replay(classroom::Grader& grader, std::size_t student) const {
        const classroom::GradedStudent graded = grader.grade(student, floor_for(student));
        std::optional<Strings> differences;
        if (!in_.earlier.record.empty()) differences = report::differences_from(in_.earlier.record, graded);
        if (options_.running.json) {
            out_.line(
                report::replay_json(graded, differences.value_or(Strings{"there is no recorded grading"})));
        } else {
            report::print_replay(out_, problems_, graded, differences);
        }
        return graded.grade.has_judge_error() ? Exit::judge_error : Exit::done;
    }

    Exit grade_all(classroom::Grader& grader) {
        const std::string& folder = *options_.out;
        report::ClassSummary summary(in_.assignment, problems_, in_.submissions.by_student.size(),
                                     in_.submissions.layout);
        summary.skipped_files = in_.submissions.skipped_files;
        summary.isolation = to_string(session_.executor.protection().isolation());
        summary.accounting = session_.executor.protection().accounting();
        summary.warnings = in_.submissions.warnings;
        report::ClassReport report(folder, summary, session_.executor.store().spool_file());
        {
            report::ProgressBar bar("Grading");
            std::atomic<std::size_t> done = 0;
            session_.executor.for_each(in_.submissions.by_student.size(), [&](std::size_t student) {
                report.add(student, grader.grade(student, floor_for(student)));
                bar.update(++done, in_.submissions.by_student.size());
            });
        }
        summary.similar_pairs =
            classroom::find_similar_submissions(in_.assignment, in_.download, in_.submissions, in_.languages);
        summary.finish(in_.earlier.grades);
        summary.review_time_limits();
        std::optional<std::string> sheet;
        if (in_.sheet) sheet = in_.sheet->filled(summary.grades, summary.warnings);
        report.write(in_.earlier, sheet);

        print_alerts_and_warnings(options_, summary.alerts, summary.warnings);
        if (options_.running.json) {
            os::copy_bytes(os::open(folder + "/results.json", O_RDONLY),
                           os::Fd(fcntl(1, F_DUPFD_CLOEXEC, 3)));
        } else {
            report::print_class(out_, summary);
            out_.line(printable_line("Grades: " + folder + (in_.sheet ? "/upload.csv" : "/grades.csv") +
                                     "    Pages for students: " + folder + "/feedback/"));
            out_.line("Open " +
                      out_.paint(report::TextColor::strong, printable_line(folder + "/index.html")));
        }
        const bool has_error = std::ranges::any_of(summary.grades, &classroom::StudentGrade::has_judge_error);
        return has_error ? Exit::judge_error : Exit::done;
    }

    const GradeOptions& options_;
    const Inputs& in_;
    Session& session_ = *in_.session;
    const report::Terminal out_{stdout};
    std::vector<evaluate::PreparedProblem> problems_;
};

Exit grade_class(const GradeOptions& options) {
    if (!options.out && !options.is_dry_run)
        throw UserError({}, "--out is required", "name a folder for the grades, or pass --dry-run");
    if (options.student && options.is_dry_run)
        throw UserError({}, "--student judges again, and --dry-run runs nothing", "leave out one of them");
    const Inputs inputs(options);
    return options.is_dry_run ? dry_run(options, inputs) : Grading(options, inputs).run();
}

}  // namespace

Command grade_command() {
    return {"grade", "Grade a class", "judge grade week3.yaml submissions.zip --out graded",
            action_of<GradeOptions, grade_class>};
}

}  // namespace judge::cli
