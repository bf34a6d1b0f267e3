#include <fcntl.h>
#include <fmt/core.h>

#include "judge/apps/server/db/revisions.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/common/base/unicode.hpp"
#include "judge/common/os/archive.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/course/classroom/table.hpp"
#include "judge/course/report/grades_csv.hpp"
#include "judge/engine/task_types/registry.hpp"
#include "judge/problem/formats/load_problem.hpp"
#include "judge/problem/formats/yaml.hpp"

// An assignment with all its submissions, as a zip that `judge grade` reads to the server's scores. What the
// server knows of times, teams and marks becomes extensions and adjustments in an assignment file of its own.

namespace judge::server {
namespace {

std::string flow_yaml(const formats::Node& node) {
    static const Regex plain(R"(\A[\w.%/+-]+\z)");
    if (node.kind == formats::Node::Kind::nothing) return "~";
    if (node.is_text()) return !node.is_quoted && plain.find(node.text) ? node.text : json_string(node.text);
    Strings items;
    for (const formats::Node& item : node.items)
        items.push_back((node.is_map() ? json_string(item.key) + ": " : "") + flow_yaml(item));
    return (node.is_map() ? "{" : "[") + join(items, ", ") + (node.is_map() ? "}" : "]");
}

/// The number keeps two names apart that differ only in what a folder's name cannot have.
std::string folder_name(const std::string& name, std::int64_t number) {
    static const Regex plain(R"(\A\w[\w.@-]{0,60}\z)");
    return plain.find(name) ? name : "~" + std::to_string(number);
}

class SubmissionsZip {
public:
    SubmissionsZip(const RequestContext& context, const os::Fd& file)
        : context_(context),
          assignment_(*context.assignment),
          tasks_(assignment_.manifest->tasks),
          zip_(file),
          loaded_(context.app.cache.load(find_revision(context.sql, assignment_.revision).value().files)) {
        const auto due = assignment_.settings.window.due;
        zone_ =
            due ? classroom::zone_of(*due, assignment_.settings.time_zone) : assignment_.settings.time_zone;
    }

    void write() {
        std::vector<StudentGrade> grades;
        Strings ids;
        for (const TaskManifest& task : tasks_) ids.push_back(task.id);
        for (const auto& [student, card] : disclosed_scorecards(
                 context_.sql, assignment_, students_of(context_.sql, *context_.user), context_.disclosure)) {
            roster_ += classroom::csv_field(student.login, ',') + "," +
                       report::text_cell(student.name.empty() ? student.login : student.name) + "\n";
            for (std::size_t task = 0; task < tasks_.size(); ++task) add_work(student, task, card);
            add_adjustments(student, "", card.grade.adjustments);
            grades.push_back(card.grade);
        }
        for (const auto& [name, size] : sizes_of_files(loaded_->folder->path())) {
            if (name.starts_with("files/") || !os::is_folder(loaded_->folder->path() + "/files"))
                zip_.add("source/" + name, os::open(loaded_->folder->path() + "/" + name, O_RDONLY), false);
        }
        add("assignment.yaml", assignment_file());
        add("roster.csv", roster_);
        add("times.csv", times_);
        add("server-grades.csv", report::grades_csv(ids, grades));
        zip_.finish();
    }

private:
    void add(const std::string& name, std::string_view bytes) {
        zip_.add(name, os::sealed_file(bytes), false);
    }
    std::string time(Instant instant) const {
        return json_string(classroom::format_date_time(instant, zone_));
    }
    const std::string& id_of(std::size_t task) const { return loaded_->assignment.tasks[task].problem.id; }

    /// A bundled problem keeps its id.
    std::string in_zip(const std::string& path) const {
        const std::string root = os::real_path(loaded_->folder->path());
        const std::string real = os::real_path(path);
        return os::is_within(real, root) ? "source" + real.substr(root.size()) : os::stem_of(path);
    }

    void add_adjustments(const User& student, const std::string& problem,
                         const std::vector<classroom::AppliedAdjustment>& all) {
        for (const classroom::AppliedAdjustment& one : all)
            adjustments_ +=
                fmt::format("  - {{student: {}, {}{}: {}, reason: {}}}\n", json_string(student.login),
                            problem, one.sets ? "set" : "add", one.amount, json_string(one.reason));
    }

    void add_work(const User& student, std::size_t task, const Scorecard& card) {
        const TaskGrade& grade = card.grade.tasks[task];
        const std::optional<Submission>& counted = card.tasks[task].counted;
        const std::string problem = "problem: " + json_string(id_of(task)) + ", ";
        std::vector<classroom::AppliedAdjustment> adjustments = grade.adjustments;
        const auto subtracts = [](const classroom::AppliedAdjustment& one) { return one.amount < 0; };
        // The tests' part stops at zero before the marks are added.
        if (grade.marks && grade.score && std::ranges::any_of(adjustments, subtracts)) {
            adjustments.push_back({true, *grade.score, "with the marks given by hand"});
        } else if (grade.marks && grade.marks->earned > 0.0) {
            adjustments.push_back(
                {false, *grade.marks->earned * (1 - grade.lateness.penalty), "marked by hand"});
        }
        if (grade.marks && !grade.marks->earned)
            unmarked_ += "# " + printable_line(student.login) +
                         " is not marked yet, so gets only the tests' points.\n";
        add_adjustments(student, problem, adjustments);
        const std::string folder = folder_name(student.login, number_of(student.id)) + "/" +
                                   folder_name(id_of(task), static_cast<std::int64_t>(tasks_.size() + task));
        for (const Submission& attempt : card.tasks[task].attempts) {
            const std::string place = attempt.id == counted->id
                                          ? "submissions/" + folder
                                          : "other-attempts/" + folder + "/" + id_text(attempt.id);
            for (const SourceFile& file : upload_of(context_.sql, attempt.id).files)
                add(place + "/" + file.name, file.bytes);
        }
        if (!counted) return;
        places_ += fmt::format("  - {{file: {}, {}student: {}}}\n", json_string(folder), problem,
                               json_string(student.login));
        times_ += classroom::csv_field(student.login, ',') + "," + classroom::csv_field(id_of(task), ',') +
                  "," + iso_text(counted->arrived) + "\n";
        // The deadline from which the judge counts as many days as were penalised here.
        const auto due = due_for(context_.sql, assignment_, student, *counted);
        Instant until = counted->arrived;
        if (const int days = grade.lateness.days - grade.lateness.excused_days; days > 0)
            until = grade.lateness.excused_days == 0 ? due->utc
                                                     : counted->arrived - std::chrono::days(days) + 12h;
        earliest_ = std::min(earliest_, until);
        extensions_ += fmt::format("  - {{student: {}, {}until: {}}}\n", json_string(student.login), problem,
                                   time(until));
    }

    std::string problem_entry(std::size_t index, const formats::Node* stated) const {
        const classroom::Task& task = loaded_->assignment.tasks[index];
        const bool has_several =
            formats::implied_problems(task.problem.path, task_types::readers()).size() > 1;
        Strings starter;
        for (const std::string& path : task.starter) starter.push_back(json_string(in_zip(path)));
        std::string entry =
            fmt::format("  - {{problem: {}, points: {}, draw: {}, time_limit: {}ms, starter: [{}]",
                        json_string(in_zip(task.problem.path) + (has_several ? "#" + task.problem.id : "")),
                        tasks_[index].points, std::max(1, tasks_[index].test_set.draw),
                        whole_milliseconds(tasks_[index].test_set.time_limit), join(starter, ", "));
        for (const char* key : {"languages", "max_timeouts", "scoring"}) {
            if (stated != nullptr && stated->find(key) != nullptr)
                entry += fmt::format(", {}: {}", key, flow_yaml(*stated->find(key)));
        }
        return entry + "}\n";
    }

    std::string assignment_file() const {
        const classroom::Assignment& files = loaded_->assignment;
        Diagnostics ignored;
        const formats::Node root = files.path != files.tasks[0].problem.path
                                       ? formats::read_yaml(files.path, ignored)
                                       : formats::Node();
        std::string text = "# Run: judge grade assignment.yaml submissions --out graded\n" + unmarked_ +
                           "format: 1\ntitle: " + json_string(assignment_.manifest->title) +
                           "\nroster: roster.csv\n";
        for (const char* key : {"seed", "tests_per_student", "languages", "feedback"}) {
            if (root.find(key) != nullptr) text += fmt::format("{}: {}\n", key, flow_yaml(*root.find(key)));
        }
        text += "problems:\n";
        const formats::Node* listed = root.find("problems");
        for (std::size_t task = 0; task < tasks_.size(); ++task)
            text += problem_entry(task,
                                  listed != nullptr && listed->is_list() ? &listed->items.at(task) : listed);
        if (!adjustments_.empty()) text += "adjustments:\n" + adjustments_;
        if (places_.empty()) return text;
        if (!zone_.empty()) text += "time_zone: " + json_string(zone_) + "\n";
        const classroom::LatePolicy& late = assignment_.settings.late;
        return text +
               fmt::format("times: times.csv\ndue: {}\nlate: {{per_day: {:.9g}%, cap: {:.9g}%}}\n",
                           time(earliest_), late.per_day * 100, late.cap * 100) +
               "extensions:\n" + extensions_ + "place:\n" + places_;
    }

    const RequestContext& context_;
    const CourseAssignment& assignment_;
    const std::vector<TaskManifest>& tasks_;
    os::ZipWriter zip_;
    std::shared_ptr<const AssignmentCache::Loaded> loaded_;
    std::string zone_;
    std::string roster_ = "id,name\n";
    std::string times_ = "id,problem,time\n";
    std::string extensions_;
    std::string adjustments_;
    std::string places_;
    std::string unmarked_;
    Instant earliest_ = Instant::max();
};

}  // namespace

Response submissions_file(RequestContext& context) {
    if (!context.assignment->is_ready())
        throw Conflict(tr("No version of this assignment has been verified yet."));
    os::Fd file = context.executor().store().spool_file();
    SubmissionsZip(context, file).write();
    return download("submissions.zip", "application/zip", "", std::move(file));
}

}  // namespace judge::server
