#include <fcntl.h>

#include <algorithm>

#include "judge/base/printable.hpp"
#include "judge/classroom/likeness.hpp"
#include "judge/classroom/sheet.hpp"
#include "judge/cli/assignments.hpp"
#include "judge/cli/commands.hpp"
#include "judge/formats/languages_yaml.hpp"
#include "judge/os/files.hpp"
#include "judge/os/paths.hpp"
#include "judge/report/class_report.hpp"
#include "judge/report/grade_text.hpp"

namespace judge::cli {
namespace {

struct Call {
    std::string assignment;
    std::string submissions;
    std::string out;
    std::optional<std::string> roster;
    std::optional<std::string> times;
    std::optional<std::string> names;
    std::optional<std::string> sheet;
    std::optional<std::string> column;
    std::optional<std::string> student;
    std::optional<std::string> feedback_language;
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
    secrets.insert(secrets.end(), {call.submissions, call.out});
    exec::Settings settings = call.running.settings(secrets);
    if (call.student) settings.reuses_results = false;
    return settings;
}

/// One run of `judge grade`. The members are made in order, so that mistakes show before anything slow
/// starts.
class Grading {
public:
    explicit Grading(const Call& call)
        : call_(call),
          earlier_(report::read_results(call.out + "/results.json", call.student.value_or(""))),
          assignment_(assignment_for(call, earlier_)),
          sheet_(call.sheet
                     ? std::optional(classroom::Sheet(*call.sheet, call.column.value_or(""), assignment_))
                     : std::nullopt),
          session_(settings_for(call, assignment_), formats::load_languages()),
          download_(call.submissions, session_.executor.store().spool_file(), os::real_path(call.out)),
          intake_(classroom::take_in(download_, assignment_, languages_)),
          policy_(assignment_, intake_.directory(), intake_.warnings) {
        if (download_.files().empty())
            throw Mistake({call.submissions}, "there are no files here",
                          "name the folder or zip of submissions");
    }

    Exit run() {
        const std::optional<std::size_t> appellant =
            call_.student ? std::optional(find_student(*call_.student)) : std::nullopt;
        const std::string forced = call_.judging.forced_language(languages_);
        problems_ = prepare_tasks(session_, assignment_, call_.judging);
        classroom::Grader grader(session_.toolchain,
                                 {assignment_, problems_, download_, intake_, policy_, forced});
        return appellant ? replay(grader, *appellant) : grade_all(grader);
    }

private:
    std::size_t find_student(const std::string& id) const {
        Strings ids;
        for (const classroom::Handin& handin : intake_.handins) {
            if (handin.student.id == id) return ids.size();
            ids.push_back(handin.student.id);
        }
        const auto close = nearest(id, ids);
        throw Mistake({}, "there is no student " + in_quotes(id),
                      close ? "did you mean '" + *close + "'?" : "use an id from grades.csv");
    }

    const classroom::EarlierGrade* floor_for(std::size_t student) const {
        const auto earlier = earlier_.grades.find(intake_.handins[student].student.id);
        return call_.never_lowers && earlier != earlier_.grades.end() ? &earlier->second : nullptr;
    }

    Exit replay(classroom::Grader& grader, std::size_t student) const {
        const classroom::GradedStudent graded = grader.grade(student, floor_for(student));
        const auto differences = earlier_.record.empty()
                                     ? std::nullopt
                                     : std::optional(report::differences_from(earlier_.record, graded));
        if (call_.running.json) {
            out_.line(
                report::replay_json(graded, differences.value_or(Strings{"there is no recorded grading"})));
        } else {
            report::print_replay(out_, problems_, graded, differences);
        }
        return graded.grade.has_judge_error() ? Exit::judge_error : Exit::done;
    }

    Exit grade_all(classroom::Grader& grader) {
        report::ClassSummary summary(assignment_, problems_, intake_);
        summary.isolation = to_string(session_.executor.protection().isolation());
        summary.accounting = session_.executor.protection().accounting();
        summary.warnings = intake_.warnings;
        report::ClassReport report(call_.out, summary, session_.executor.store().spool_file());
        {
            report::ProgressBar bar("Grading");
            std::atomic<std::size_t> done = 0;
            session_.executor.for_each(intake_.handins.size(), [&](std::size_t student) {
                report.add(student, grader.grade(student, floor_for(student)));
                bar.update(++done, intake_.handins.size());
            });
        }
        summary.like_pairs = classroom::find_like_work(assignment_, download_, intake_, languages_);
        summary.finish(earlier_.grades);
        const std::string sheet_path = call_.out + "/upload.csv";
        if (sheet_) os::write_file(sheet_path, sheet_->filled(summary.grades, summary.warnings));
        report.write(earlier_);

        report::Terminal(stderr).diagnostics(summary.warnings);
        if (call_.running.json) {
            os::copy_bytes(os::open(call_.out + "/results.json", O_RDONLY),
                           os::Fd(fcntl(1, F_DUPFD_CLOEXEC, 3)));
        } else {
            report::print_class(out_, summary);
            out_.line(printable_line("Grades: " + (sheet_ ? sheet_path : call_.out + "/grades.csv") +
                                     "    Pages for students: " + call_.out + "/feedback/"));
            out_.line("Open " + out_.paint(report::Ink::strong, printable_line(call_.out + "/index.html")));
        }
        return std::ranges::any_of(summary.grades, &classroom::StudentGrade::has_judge_error)
                   ? Exit::judge_error
                   : Exit::done;
    }

    const Call& call_;
    const report::Terminal out_{stdout};

    const report::EarlierResults earlier_;
    const classroom::Assignment assignment_;
    const Languages languages_ = assignment_.languages();
    const std::optional<classroom::Sheet> sheet_;
    Session session_;
    const classroom::Download download_;
    classroom::Intake intake_;
    const classroom::Policy policy_;
    std::vector<evaluate::PreparedProblem> problems_;
};

Action declare(Arguments& arguments) {
    const auto call = std::make_shared<Call>();
    arguments.positional("ASSIGNMENT", call->assignment, "An assignment's YAML file, or any PROBLEM");
    arguments.positional("SUBMISSIONS", call->submissions,
                         "A folder or zip: from Canvas, Moodle, Blackboard or Gradescope, or your own");
    arguments.required_option("--out DIR", call->out, "Where to write the grades and pages");
    arguments.option("--roster FILE", call->roster, "The class list, as CSV");
    arguments.option("--times FILE", call->times, "When each student handed in, as CSV");
    arguments.option("--names PATTERN", call->names, "How files are named, like '{id}_{name}_{problem}'");
    arguments.option("--sheet FILE", call->sheet,
                     "A Canvas or Moodle grade sheet to fill in, as DIR/upload.csv");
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
    return [call] { return Grading(*call).run(); };
}

}  // namespace

Command grade_command() {
    return {"grade", "Grade a class", "judge grade week3.yaml submissions.zip --out graded", declare};
}

}  // namespace judge::cli
