#include <fcntl.h>

#include <algorithm>

#include "judge/apps/server/db/revisions.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/common/base/encoding.hpp"
#include "judge/common/os/archive.hpp"
#include "judge/course/classroom/sheet.hpp"
#include "judge/course/classroom/similar_pairs.hpp"
#include "judge/course/report/class_page.hpp"
#include "judge/course/report/class_report.hpp"
#include "judge/course/report/feedback_page.hpp"
#include "judge/course/report/grades_csv.hpp"
#include "judge/engine/task_types/registry.hpp"
#include "judge/engine/toolchain/notebook.hpp"

namespace judge::server {
namespace {

/// The user's students on one assignment, in the types that `grade` works with.
class ClassGrades {
public:
    explicit ClassGrades(const RequestContext& context)
        : context_(context),
          assignment_(*context.assignment),
          students_(students_of(context.sql, *context.user)) {
        if (!assignment_.is_ready())
            throw Conflict(tr("No version of this assignment has been verified yet."));
        for (auto& [student, card] :
             disclosed_scorecards(context.sql, assignment_, students_, context.disclosure)) {
            authors_.push_back({student.person()});
            grades.push_back(std::move(card.grade));
            std::vector<std::optional<Submission>>& own = counted_.emplace_back();
            for (TaskScorecard& task : card.tasks) own.push_back(std::move(task.counted));
        }
    }

    std::vector<StudentGrade> grades;

    const classroom::Assignment& assignment() {
        if (loaded_) return files_;
        loaded_ = context_.app.cache.load(find_revision(context_.sql, assignment_.revision).value().files);
        files_ = loaded_->assignment;
        for (std::size_t task = 0; task < files_.tasks.size(); ++task) {
            files_.tasks[task].problem.id = assignment_.manifest->tasks[task].id;
            files_.tasks[task].points = assignment_.points_of(assignment_.manifest->tasks[task]);
        }
        return files_;
    }

    classroom::GradedStudent graded(std::size_t student) const {
        return {grades[student], results(student, context_.disclosure, result_for_staff)};
    }

    /// It is for handing to the student, so it has only what the site would show them now.
    std::string feedback_page(std::size_t student) {
        const Disclosure disclosure = disclosure_once_shown(students_[student], assignment_, context_.at);
        return report::feedback_page(
            assignment(),
            {disclosed_scorecard(context_.sql, assignment_, students_[student], disclosure).grade,
             results(student, disclosure, result_for_student)});
    }

    std::vector<classroom::SimilarPair> similar_pairs() {
        const Languages languages = assignment().languages();
        std::vector<classroom::SimilarPair> pairs;
        for (std::size_t task = 0; task < files_.tasks.size(); ++task) {
            const classroom::Task& one = files_.tasks[task];
            // A team's attempt is compared once, in the name of its first holder.
            std::map<SubmissionId, std::size_t> first_holders;
            for (std::size_t student = 0; student < counted_.size(); ++student) {
                if (counted_[student][task]) first_holders.try_emplace(counted_[student][task]->id, student);
            }
            const auto own_files = [&](std::size_t student) {
                const auto& attempt = counted_[student][task];
                return attempt && first_holders.at(attempt->id) == student ? files_of(student, task)
                                                                           : std::vector<SourceFile>();
            };
            if (!task_types::takes_outputs(one.problem))
                classroom::add_similar_submissions(pairs, one, authors_, own_files, languages);
        }
        return pairs;
    }

    std::string link_to(std::size_t student, const std::string& task) const {
        return path_of(counted_[student][assignment_.manifest->find_task(task).value()].value().id);
    }

    /// What a teacher has to know before these scores go to an LMS.
    std::vector<UserMessage> export_warnings() const {
        std::vector<UserMessage> all;
        const auto is_in_time = [&](const User& student) {
            const StudentDeadlines deadlines = assignment_.deadlines_for(student);
            return std::max(deadlines.due, deadlines.closes) >= context_.at;
        };
        if (const auto count = std::ranges::count_if(students_, is_in_time); count > 0)
            all.push_back(count == 1
                              ? tr("scores can still change: the time is not up for 1 student")
                              : tr("scores can still change: the time is not up for {1} students", count));
        for (const StudentGrade& grade : grades) {
            if (!grade.flags.empty())
                all.push_back(
                    tr("{1}: {2}", grade.student.id, context_.translate.phrases(join(grade.flags, "; "))));
        }
        return all;
    }

private:
    /// Of the attempts that count.
    template <class Shown, class... Arguments>
    std::vector<Shown> results(std::size_t student, const Disclosure& disclosure,
                               Shown (*read)(Arguments...)) const {
        std::vector<Shown> all;
        for (const std::optional<Submission>& counted : counted_[student])
            all.push_back(
                counted ? read(context_.sql, assignment_, *counted, disclosure, files_of(student, all.size()))
                        : std::nullopt);
        return all;
    }

    std::vector<SourceFile> files_of(std::size_t student, std::size_t task) const {
        const auto& submission = counted_[student][task];
        std::vector<SourceFile> files =
            submission ? upload_of(context_.sql, submission->id).files : Upload().files;
        for (SourceFile& file : files) {
            if (toolchain::is_notebook_name(file.name)) toolchain::take_code_cells(file);
            file.bytes = decode_text(file.bytes).value_or(file.bytes);
        }
        return files;
    }

    const RequestContext& context_;
    const CourseAssignment& assignment_;
    std::vector<User> students_;
    std::vector<classroom::Author> authors_;
    std::vector<std::vector<std::optional<Submission>>> counted_;
    std::shared_ptr<const AssignmentCache::Loaded> loaded_;
    classroom::Assignment files_;
};

const std::string csv_type = "text/csv; charset=utf-8";

}  // namespace

Response similar_page(RequestContext& context) {
    const HtmlView view(context, "similar-pairs.html", context.translate("Similar submissions"));
    view.use("WIDE");
    ClassGrades gradebook(context);
    report::add_pairs(view, gradebook.similar_pairs(), [&](std::size_t student, const std::string& task) {
        return gradebook.link_to(student, task);
    });
    return view.respond();
}

Response grades_file(RequestContext& context) {
    Strings problems;
    for (const TaskManifest& task : context.assignment->manifest->tasks) problems.push_back(task.id);
    return download("grades.csv", csv_type, report::grades_csv(problems, ClassGrades(context).grades));
}

Response report_file(RequestContext& context) {
    ClassGrades gradebook(context);
    exec::Executor& executor = context.executor();
    std::vector<evaluate::PreparedProblem> problems;
    for (const classroom::Task& task : gradebook.assignment().tasks) problems.push_back({task.problem});
    report::ClassSummary summary(gradebook.assignment(), problems, gradebook.grades.size(), "server");
    summary.language = context.language;
    summary.isolation = to_string(executor.protection().isolation());
    summary.accounting = executor.protection().accounting();
    summary.similar_pairs = gradebook.similar_pairs();
    const os::TemporaryFolder folder(executor.sandbox().private_folder() + "/report-");
    report::ClassReport report(folder.path(), summary, executor.store().spool_file());
    for (std::size_t student = 0; student < gradebook.grades.size(); ++student)
        report.add(student, gradebook.graded(student), gradebook.feedback_page(student));
    summary.finish({});
    report.write({});

    os::Fd file = executor.store().spool_file();
    os::ZipWriter zip(file);
    for (const std::string& name : os::user_files_below(folder.path(), gradebook.grades.size() + 100))
        zip.add(name, os::open(folder.path() + "/" + name, O_RDONLY), false);
    zip.finish();
    return download("report.zip", "application/zip", "", std::move(file));
}

Response fill_sheet(RequestContext& context) {
    ClassGrades gradebook(context);
    std::ranges::copy(gradebook.export_warnings(), std::back_inserter(context.warnings));
    return filled_sheet(context, gradebook.assignment(), gradebook.grades);
}

Response filled_sheet(RequestContext& context, const classroom::Assignment& assignment,
                      const std::vector<StudentGrade>& grades) {
    Diagnostics warnings;
    std::string filled;
    context.with_file([&](const std::string& path) {
        filled = classroom::Sheet(path, context.field("column"), assignment).filled(grades, warnings);
    });
    for (const Diagnostic& warning : warnings) context.warnings.emplace_back(warning.message);
    if (context.is_api())
        return context.flag("preview") ? json_response({})
                                       : download("upload.csv", "text/csv", std::move(filled));
    const HtmlView view(context, "sheet.html", context.translate("Your grade sheet is filled in"));
    view.set("BYTES", percent_encoded(filled));
    for (const UserMessage& warning : context.warnings) view.set_optional("NOTE", context.translate(warning));
    return view.respond();
}

}  // namespace judge::server
