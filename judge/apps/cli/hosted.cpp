#include <algorithm>

#include "judge/apps/cli/commands.hpp"
#include "judge/apps/cli/session.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/os/files.hpp"
#include "judge/course/report/hosted_json.hpp"

namespace judge::cli {
namespace {

struct HostedOptions {
    std::string host;
    std::string assignment;
    std::string submission;
    std::string metadata;
    std::string out;
    std::optional<std::string> feedback;
    RunningFlags running;

    void declare(Arguments& arguments) {
        arguments.positional("HOST", host, "gradescope or classroom50");
        arguments.positional("ASSIGNMENT", assignment, "An assignment's YAML file");
        arguments.positional("SUBMISSION", submission, "The folder of one student's files");
        arguments.required_option("--metadata FILE", metadata,
                                  "Who handed in, and when, in Gradescope's JSON");
        arguments.required_option("--out FILE", out, "Where to write the host's result file");
        arguments.option("--feedback FILE", feedback,
                         "Where to write Classroom 50's Markdown for the student");
        running.declare(arguments);
    }
};

/// A group has one grade, so an adjustment that several of its members were each given counts once.
void merge_adjustments(classroom::Assignment& assignment, const classroom::Person& group) {
    const auto is_member = [&](const std::string& student) {
        return std::ranges::any_of(group.aliases, [&](const std::string& alias) {
            return lower_case(alias) == lower_case(student);
        });
    };
    std::vector<classroom::Adjustment> kept;
    for (const classroom::Adjustment& one : assignment.adjustments) {
        const auto is_teammates = [&](const classroom::Adjustment& other) {
            return other.student != one.student && is_member(other.student) &&
                   std::tie(other.task, other.sets, other.amount, other.reason) ==
                       std::tie(one.task, one.sets, one.amount, one.reason);
        };
        if (!is_member(one.student) || std::ranges::none_of(kept, is_teammates)) kept.push_back(one);
    }
    assignment.adjustments = std::move(kept);
}

/// Classroom 50's log is the student's to read, and an output validator's complaint may quote a hidden test.
std::string cause_of_error(const std::string& host, const classroom::GradedStudent& graded) {
    for (const auto& judged : graded.judged) {
        if (host == "classroom50" && judged &&
            std::ranges::any_of(judged->result.tests, &TestResult::is_validator_error))
            return "the problem's checker or interactor failed; 'judge run' on this submission shows the "
                   "teacher why";
    }
    return join(graded.grade.flags, "\n");
}

Exit grade_hosted(const HostedOptions& options) {
    if (options.host != "gradescope" && options.host != "classroom50")
        throw UserError({}, "there is no host " + in_quotes(options.host), "use gradescope or classroom50");
    const Languages& languages = formats::load_languages();
    classroom::Assignment assignment = load_assignment(options.assignment, options.running);
    Session session(options.running.settings(assignment.secret_paths(), {options.submission, options.out}),
                    languages);

    assignment.settle_points(session.toolchain);
    const report::HostedMetadata metadata = report::read_hosted_metadata(options.metadata);
    merge_adjustments(assignment, metadata.student);
    const classroom::Download download(options.submission, session.executor.store().spool_file());
    classroom::SubmissionSet submissions =
        classroom::single_submission(download, metadata.student, metadata.arrived);
    classroom::bind_rules(assignment, submissions);
    const auto problems = prepare_tasks(session, assignment, {});
    classroom::GradedStudent graded =
        classroom::Grader(session.toolchain, {assignment, problems, download, submissions}).grade(0, nullptr);
    if (graded.grade.has_judge_error()) throw HostError(cause_of_error(options.host, graded));
    // No teacher is at hand to choose a file, but the student is told why, and can hand in again.
    for (classroom::TaskGrade& task : graded.grade.tasks) {
        if (task.status != classroom::TaskGrade::Status::undecided) continue;
        task.status = classroom::TaskGrade::Status::missing;
        task.earned = 0;
    }
    classroom::add_up(graded.grade, nullptr);
    const classroom::StudentFeedback feedback =
        classroom::student_view(std::move(graded), {assignment.feedback.releases_tests});
    if (options.feedback)
        os::write_file(*options.feedback, report::classroom50_markdown(assignment, feedback));
    const auto to_json = options.host == "gradescope" ? report::gradescope_json : report::classroom50_json;
    os::write_file(options.out, to_json(assignment, feedback));
    return Exit::done;
}

}  // namespace

Command hosted_command() {
    return {"hosted", "",
            "judge hosted gradescope week3.yaml submission --metadata submission_metadata.json --out "
            "results.json",
            action_of<HostedOptions, grade_hosted>};
}

}  // namespace judge::cli
