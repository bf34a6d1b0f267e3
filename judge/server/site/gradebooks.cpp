#include <fcntl.h>

#include "judge/base/encoding.hpp"
#include "judge/classroom/likeness.hpp"
#include "judge/classroom/sheet.hpp"
#include "judge/os/archive.hpp"
#include "judge/report/class_page.hpp"
#include "judge/report/class_report.hpp"
#include "judge/report/grades_csv.hpp"
#include "judge/server/records/gradebook.hpp"
#include "judge/server/records/revisions.hpp"
#include "judge/server/site/handlers.hpp"

namespace judge::server {
namespace {

/// The visitor's students on one assignment, in the terms that `grade` works with.
class Class {
public:
    explicit Class(const Visit& visit) : visit_(visit), posting_(*visit.posting) {
        if (!posting_.is_ready())
            throw Refusal(Status::conflict, "No version of this assignment has been verified yet.");
        for (const User& student : students_of(visit.sql, *visit.user)) {
            Scorecard card = scorecard_of(visit.sql, posting_, student);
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
        assignment_.feedback.releases_tests = posting_.settings.releases_tests;
        return assignment_;
    }

    classroom::GradedStudent graded(std::size_t student) const {
        classroom::GradedStudent one{grades[student]};
        for (std::size_t task = 0; task < counted_[student].size(); ++task) {
            const auto& submission = counted_[student][task];
            auto& work = one.works.emplace_back(
                submission ? work_of(visit_.sql, *submission, posting_.outline->tasks[task]) : std::nullopt);
            if (work) work->sources.files = files_of(student, task);
            if (work && !posting_.settings.shows_smallest) work->smallest.reset();
        }
        return one;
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
    std::vector<std::vector<std::optional<Submission>>> counted_;
    std::shared_ptr<const Shelf::Loaded> loaded_;
    classroom::Assignment assignment_;
};

const std::string csv_type = "text/csv; charset=utf-8";

}  // namespace

Response similar_page(Visit& visit) {
    const Screen screen(visit, "likeness.html", "Similar submissions");
    screen.use("WIDE");
    report::add_pairs(screen.fields(), Class(visit).like_pairs());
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
        report.add(student, whole.graded(student));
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
    if (visit.is_api()) return download("upload.csv", "text/csv", std::move(filled));
    const Screen screen(visit, "sheet.html", "Your grade sheet is filled in");
    screen.fields().set("BYTES", percent_encoded(filled));
    for (const Diagnostic& warning : warnings) screen.fields().set_optional("NOTE", warning.message);
    return screen.respond();
}

}  // namespace judge::server
