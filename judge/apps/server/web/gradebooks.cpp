#include <fcntl.h>

#include <algorithm>

#include "judge/apps/server/db/revisions.hpp"
#include "judge/apps/server/web/api.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/common/base/encoding.hpp"
#include "judge/common/os/archive.hpp"
#include "judge/course/classroom/likeness.hpp"
#include "judge/course/classroom/sheet.hpp"
#include "judge/course/report/class_page.hpp"
#include "judge/course/report/class_report.hpp"
#include "judge/course/report/feedback_page.hpp"
#include "judge/course/report/grades_csv.hpp"

namespace judge::server {
namespace {

/// The visitor's students on one assignment, in the terms that `grade` works with.
class Class {
public:
    explicit Class(const Visit& visit)
        : visit_(visit), posting_(*visit.posting), students_(students_of(visit.sql, *visit.user)) {
        if (!posting_.is_ready())
            throw Refusal(Status::conflict, "No version of this assignment has been verified yet.");
        for (const User& student : students_) {
            Scorecard card = visit.scorecard(student);
            intake.handins.push_back({student.person()});
            grades.push_back(std::move(card.grade));
            std::vector<std::optional<Submission>>& own = counted_.emplace_back();
            for (TaskScorecard& task : card.tasks) own.push_back(std::move(task.counted));
        }
    }

    classroom::Intake intake{.layout = "server"};
    std::vector<classroom::StudentGrade> grades;

    const classroom::Assignment& assignment() {
        if (loaded_) return assignment_;
        loaded_ =
            visit_.site.backstage.shelf.load(find_revision(visit_.sql, posting_.revision).value().files);
        assignment_ = loaded_->assignment;
        for (std::size_t task = 0; task < assignment_.tasks.size(); ++task)
            assignment_.tasks[task].problem.id = posting_.outline->tasks[task].id;
        return assignment_;
    }

    classroom::GradedStudent graded(std::size_t student, const Disclosure& may) const {
        classroom::GradedStudent one{
            disclosed_scorecard(visit_.sql, posting_, students_[student], may).grade};
        for (std::size_t task = 0; task < counted_[student].size(); ++task) {
            const auto& submission = counted_[student][task];
            auto& work = one.works.emplace_back(
                submission ? disclosed_work(visit_.sql, posting_, *submission, may) : std::nullopt);
            if (work) work->sources.files = files_of(student, task);
        }
        return one;
    }

    /// It is for handing to the student, so it has only what the site would show them now.
    std::string feedback_page(std::size_t student, const std::vector<evaluate::PreparedProblem>& problems) {
        const Disclosure may = disclosure_once_shown(students_[student], posting_, visit_.at);
        return report::feedback_page(assignment(), problems, graded(student, may), may.audience());
    }

    std::vector<classroom::LikePair> like_pairs() {
        const Languages languages = assignment().languages();
        std::vector<classroom::LikePair> pairs;
        for (std::size_t task = 0; task < assignment_.tasks.size(); ++task) {
            const classroom::Task& one = assignment_.tasks[task];
            if (!one.problem.is_output_only)
                classroom::add_like_work(
                    pairs, one, intake, [&](std::size_t student) { return files_of(student, task); },
                    languages);
        }
        return pairs;
    }

    std::string link_to(std::size_t student, const std::string& task) const {
        return path_of(counted_[student][posting_.outline->find_task(task).value()].value().id);
    }

    /// What a teacher has to know before these scores go to an LMS.
    Strings doubts() const {
        Strings all;
        const auto is_in_time = [&](const User& student) {
            const Terms terms = posting_.terms_for(student);
            return std::max(terms.due, terms.closes) >= visit_.at;
        };
        if (const auto count = std::ranges::count_if(students_, is_in_time); count > 0)
            all.push_back("scores can still change: the time is not up for " + counted(count, "student"));
        for (const classroom::StudentGrade& grade : grades) {
            if (!grade.flags.empty()) all.push_back(grade.student.id + ": " + join(grade.flags, "; "));
        }
        return all;
    }

private:
    std::vector<toolchain::SourceFile> files_of(std::size_t student, std::size_t task) const {
        const auto& submission = counted_[student][task];
        std::vector<toolchain::SourceFile> files =
            submission ? upload_of(visit_.sql, submission->id).files : Upload().files;
        for (toolchain::SourceFile& file : files) file.bytes = decode_text(file.bytes).value_or(file.bytes);
        return files;
    }

    const Visit& visit_;
    const Posting& posting_;
    std::vector<User> students_;
    std::vector<std::vector<std::optional<Submission>>> counted_;
    std::shared_ptr<const Shelf::Loaded> loaded_;
    classroom::Assignment assignment_;
};

const std::string csv_type = "text/csv; charset=utf-8";

}  // namespace

Response similar_page(Visit& visit) {
    const Screen screen(visit, "likeness.html", "Similar submissions");
    screen.use("WIDE");
    Class whole(visit);
    report::add_pairs(screen.fields(), whole.like_pairs(), [&](std::size_t student, const std::string& task) {
        return whole.link_to(student, task);
    });
    return screen.respond();
}

Response grades_file(Visit& visit) {
    Strings problems;
    for (const TaskOutline& task : visit.posting->outline->tasks) problems.push_back(task.id);
    return download("grades.csv", csv_type, report::grades_csv(problems, Class(visit).grades));
}

Response report_file(Visit& visit) {
    Class whole(visit);
    exec::Executor& executor = visit.site.backstage.shelf.toolchain().executor();
    std::vector<evaluate::PreparedProblem> problems;
    for (const classroom::Task& task : whole.assignment().tasks) problems.push_back({task.problem});
    report::ClassSummary summary(whole.assignment(), problems, whole.intake);
    summary.isolation = to_string(executor.protection().isolation());
    summary.accounting = executor.protection().accounting();
    summary.like_pairs = whole.like_pairs();
    const os::TemporaryFolder folder(executor.sandbox().private_folder() + "/report-");
    report::ClassReport report(folder.path(), summary, executor.store().spool_file());
    for (std::size_t student = 0; student < whole.grades.size(); ++student)
        report.add(student, whole.graded(student, visit.may), whole.feedback_page(student, problems));
    summary.finish({});
    report.write({});

    os::Fd file = executor.store().spool_file();
    os::ZipWriter zip(file);
    for (const std::string& name : os::user_files_below(folder.path(), whole.grades.size() + 100))
        zip.add(name, os::open(folder.path() + "/" + name, O_RDONLY), false);
    zip.finish();
    return download("report.zip", "application/zip", "", std::move(file));
}

Response fill_sheet(Visit& visit) {
    Class whole(visit);
    Diagnostics warnings;
    std::string filled;
    visit.with_file([&](const std::string& path) {
        filled =
            classroom::Sheet(path, visit.field("column"), whole.assignment()).filled(whole.grades, warnings);
    });
    std::ranges::copy(whole.doubts(), std::back_inserter(visit.warnings));
    for (const Diagnostic& warning : warnings) visit.warnings.push_back(warning.message);
    if (visit.is_api())
        return visit.flag("preview") ? facts_json({}) : download("upload.csv", "text/csv", std::move(filled));
    const Screen screen(visit, "sheet.html", "Your grade sheet is filled in");
    screen.fields().set("BYTES", percent_encoded(filled));
    for (const std::string& warning : visit.warnings) screen.fields().set_optional("NOTE", warning);
    return screen.respond();
}

}  // namespace judge::server
