#include "judge/common/base/printable.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/course/classroom/assignment.hpp"
#include "judge/engine/task_types/registry.hpp"
#include "judge/problem/formats/languages_yaml.hpp"
#include "judge/problem/formats/load_problem.hpp"
#include "judge/problem/formats/problem_yaml.hpp"
#include "judge/problem/formats/reader.hpp"
#include "judge/problem/model/points.hpp"

namespace judge::classroom {
namespace {

using formats::Node;
using formats::Reader;

class AssignmentReader {
public:
    explicit AssignmentReader(const std::string& path)
        : reader_(path), root_(formats::read_yaml(path, reader_.diagnostics)) {
        assignment_.path = path;
    }

    bool is_assignment() const {
        for (const Node& item : root_.items) {
            if (nearest(item.key, {"problems"}) || item.key == "due" || item.key == "roster") return true;
        }
        return false;
    }

    Assignment read() {
        reader_.is_section(
            &root_,
            "format title seed tests_per_student due late time_zone roster times names languages problems "
            "extensions adjustments place feedback");
        reader_.check_format(root_, 1);
        assignment_.title = reader_.text(root_.find("title")).value_or(os::stem_of(assignment_.path));
        assignment_.roster = reader_.path(root_.find("roster")).value_or("");
        assignment_.times = reader_.path(root_.find("times")).value_or("");
        assignment_.names = reader_.text(root_.find("names")).value_or("");
        assignment_.has_tests_per_student = reader_.flag(root_.find("tests_per_student")).value_or(false);
        read_deadline();
        read_feedback();
        const Node* problems =
            reader_.require(root_, "problems", "problems: [{problem: sum.yaml, points: 100}]");
        if (problems != nullptr && Reader::list(problems).empty())
            reader_.expected(*problems, "a list of problems", "add one");
        for (const Node& node : Reader::list(problems)) read_task(node);
        for (const Node& node : Reader::list(root_.find("extensions"))) read_extension(node);
        for (const Node& node : Reader::list(root_.find("adjustments"))) read_adjustment(node);
        for (const Node& node : Reader::list(root_.find("place"))) read_placement(node);
        reader_.diagnostics.insert(reader_.diagnostics.end(), problem_faults_.begin(), problem_faults_.end());
        assignment_.warnings = reader_.finish();
        return std::move(assignment_);
    }

private:
    std::optional<DateTime> deadline(const Node* node) {
        const auto text = reader_.text(node);
        if (!text) return std::nullopt;
        try {
            if (const DateTime time = parse_date_time(*text, assignment_.time_zone); time.has_zone)
                return time;
            reader_.error(node->location, in_quotes(*text) + " has no time zone",
                          "add one, as in '2027-03-14 23:59 Asia/Seoul'");
        } catch (const std::invalid_argument& error) {
            reader_.expected(*node, "a time like '2027-03-14 23:59 Asia/Seoul'", error.what());
        }
        return std::nullopt;
    }

    std::optional<double> share(const Node* node) {
        if (node == nullptr) return std::nullopt;
        const std::string& text = node->text;
        const auto percent = text.ends_with('%') ? parse_real(text.substr(0, text.size() - 1)) : std::nullopt;
        if (percent >= 0.0 && percent <= 100.0) return *percent / 100;
        reader_.expected(*node, "a percentage from 0% to 100%", "write it with the sign, like 10%");
        return std::nullopt;
    }

    void read_deadline() {
        if (const auto zone = reader_.text(root_.find("time_zone"))) {
            try {
                parse_date_time("2000-01-15 12:00", *zone);
                assignment_.time_zone = *zone;
            } catch (const std::invalid_argument& error) {
                reader_.expected(*root_.find("time_zone"), "a time zone", error.what());
            }
        }
        assignment_.due = deadline(root_.find("due"));
        const Node* late = root_.find("late");
        if (!reader_.is_section(late, "per_day cap")) return;
        assignment_.late = {share(reader_.require(*late, "per_day", "per_day: 10%")).value_or(0),
                            share(late->find("cap")).value_or(1)};
        assignment_.stated_keys.emplace_back("late");
        if (late->find("cap") != nullptr) assignment_.stated_keys.emplace_back("late.cap");
        reader_.require(root_, "due", "due: 2027-03-14 23:59 Asia/Seoul");
    }

    void read_feedback() {
        const Node* node = root_.find("feedback");
        if (!reader_.is_section(node, "language release_tests smallest_input budget")) return;
        FeedbackSettings& feedback = assignment_.feedback;
        if (reader_.choice(node->find("language"), "en ko") == 1U) feedback.language = "ko";
        feedback.search_budget = reader_.duration(node->find("budget"), 1ms).value_or(feedback.search_budget);
        if (const auto searches = reader_.flag(node->find("smallest_input"))) {
            assignment_.stated_keys.emplace_back("feedback.smallest_input");
            if (!*searches) feedback.search_budget = {};
        }
        feedback.releases_tests = reader_.flag(node->find("release_tests")).value_or(false);
    }

    void check_validators_for_per_test(const Problem& problem, const Location& at) {
        std::vector<OutputValidator> validators = problem.checkers;
        if (problem.interactor) validators.push_back(*problem.interactor);
        for (const OutputValidator& validator : validators) {
            if (validator.unit != ScoreUnit::points || problem.root.scoring == Scoring::all_or_nothing)
                continue;
            if (validator.protocol != Protocol::icpc)
                reader_.error(at, validator.program.name + " may give points on the problem's own scale",
                              "remove 'scoring'");
            if (validator.must_score)
                reader_.diagnostics.push_back({at,
                                               "every test that " + validator.program.name +
                                                   " accepts gets full marks, however low it scores it",
                                               "remove 'scoring' to keep its scores", Severity::warning});
        }
    }

    /// What the assignment says of a problem outranks what the problem says.
    void adjust(Problem& problem, const Node& task, bool scores_per_test) {
        for (const Node* choices : {root_.find("languages"), task.find("languages")})
            formats::read_language_choices(reader_, choices, problem);
        if (const auto limit = reader_.duration(task.find("time_limit"), 1ms)) {
            problem.limits.time = *limit;
            problem.time_rule.reset();
        }
        if (const auto count = reader_.integer(task.find("max_timeouts"), 1, 1'000'000))
            problem.limits.max_timeouts = static_cast<int>(*count);
        if (const auto draw = reader_.integer(task.find("draw"), 1, newest_draw)) {
            problem.draw = static_cast<int>(*draw);
            problem.states_draw = true;
        }
        if (scores_per_test) check_validators_for_per_test(problem, task.location);
        if (scores_per_test) score_per_test(problem);
        problem.seed = reader_.text(root_.find("seed")).value_or(problem.seed);
    }

    std::optional<Problem> load_problem(const Node* node) {
        const auto name = reader_.text(node);
        if (!name) return std::nullopt;
        try {
            Problem problem = task_types::load_problem(*name, reader_.folder());
            problem_faults_.insert(problem_faults_.end(), problem.warnings.begin(), problem.warnings.end());
            return problem;
        } catch (const UserError& error) {
            for (Diagnostic fault : error.diagnostics()) {
                if (fault.location.file.empty()) fault.location = node->location;
                problem_faults_.push_back(std::move(fault));
            }
            return std::nullopt;
        }
    }

    void read_task(const Node& node) {
        const bool is_detailed =
            node.is_map() &&
            reader_.is_section(&node,
                               "problem points files languages starter time_limit max_timeouts draw scoring");
        auto problem =
            load_problem(is_detailed ? reader_.require(node, "problem", "problem: sum.yaml") : &node);
        const auto points = reader_.points(node.find("points"));
        Task task{.files = reader_.texts(node.find("files"))};
        for (const Node& starter : Reader::list(node.find("starter")))
            task.starter.push_back(reader_.path(&starter).value_or(""));
        has_unread_problem_ |= !problem;
        if (!problem) {
            // Its other faults are still worth reporting.
            Problem placeholder{.languages = formats::host_languages()};
            formats::read_language_choices(reader_, node.find("languages"), placeholder);
            return;
        }
        task.scores_per_test = reader_.choice(node.find("scoring"), "as-written per-test") == 1U;
        adjust(*problem, node, task.scores_per_test);
        for (const Task& earlier : assignment_.tasks) {
            if (earlier.problem.id == problem->id)
                reader_.error(node.location, "two problems have the id " + in_quotes(problem->id),
                              "list it once, or rename one file");
        }
        if (points > 0.0 && judge::max_score(*problem) == 0)
            reader_.error(node.location, "this problem's tests are worth no points",
                          "give its groups points");
        task.points = points.value_or(judge::max_score(*problem));
        task.states_points = points.has_value();
        task.problem = std::move(*problem);
        assignment_.tasks.push_back(std::move(task));
    }

    std::optional<std::size_t> task_named_in(const Node& entry) {
        const auto name = reader_.text(entry.find("problem"));
        const auto task = name ? assignment_.find_task(*name) : std::nullopt;
        if (name && !task && !has_unread_problem_) {
            Strings ids;
            for (const Task& known : assignment_.tasks) ids.push_back(known.problem.id);
            reader_.error(entry.find("problem")->location,
                          "this assignment has no problem " + in_quotes(*name), suggest(*name, ids));
        }
        return task;
    }

    std::string student_in(const Node& entry) {
        return reader_.text(reader_.require(entry, "student", "student: \"20270001\"")).value_or("");
    }

    void read_extension(const Node& node) {
        if (!reader_.is_section(&node, "student until problem reason")) return;
        const std::string student = student_in(node);
        const auto until = deadline(reader_.require(node, "until", "until: 2027-03-16 23:59 Asia/Seoul"));
        assignment_.extensions.push_back(
            {student, until.value_or(DateTime()), task_named_in(node), node.location});
        reader_.require(root_, "due", "due: 2027-03-14 23:59 Asia/Seoul");
    }

    void read_adjustment(const Node& node) {
        if (!reader_.is_section(&node, "student problem add set reason")) return;
        const bool sets = node.find("set") != nullptr;
        if (sets == (node.find("add") != nullptr))
            reader_.error(node.location, "an adjustment needs either 'add' or 'set'",
                          "write it like 'add: 5'");
        assignment_.adjustments.push_back(
            {student_in(node), task_named_in(node), sets,
             reader_.points(node.find(sets ? "set" : "add"), !sets).value_or(0),
             reader_.text(reader_.require(node, "reason", "reason: a missing semicolon")).value_or(""),
             node.location});
    }

    void read_placement(const Node& node) {
        if (!reader_.is_section(&node, "file student problem ignore")) return;
        const bool is_ignored = reader_.flag(node.find("ignore")).value_or(false);
        assignment_.placements.push_back(
            {reader_.text(reader_.require(node, "file", "file: 20270001/final.cpp")).value_or(""),
             reader_.text(node.find("student")).value_or(""), task_named_in(node), node.location,
             is_ignored});
        if (node.find("student") == nullptr && node.find("problem") == nullptr && !is_ignored)
            reader_.error(node.location, "this says neither whose the file is nor what it is for",
                          "add 'student', 'problem' or both, or 'ignore: true'");
    }

    Reader reader_;
    Node root_;
    Assignment assignment_;
    Diagnostics problem_faults_;
    bool has_unread_problem_ = false;
};

/// One that lacked a question would be out of fewer points, so it is refused with all that cannot be read.
Assignment read_implied_assignment(const std::string& path,
                                   const std::vector<formats::ImpliedProblem>& implied) {
    Assignment assignment{.title = os::stem_of(path), .path = path};
    Diagnostics faults;
    for (const formats::ImpliedProblem& one : implied) {
        try {
            const Problem problem = formats::read_implied_problem(path, one, task_types::readers());
            assignment.tasks.push_back({problem, judge::max_score(problem)});
        } catch (const UserError& error) {
            faults.insert(faults.end(), error.diagnostics().begin(), error.diagnostics().end());
        }
    }
    if (!faults.empty()) throw UserError(std::move(faults));
    return assignment;
}

}  // namespace

bool is_assignment_file(const std::string& path) { return AssignmentReader(path).is_assignment(); }

Assignment load_assignment(const std::string& name) {
    const auto implied = os::is_plain_file(name) ? formats::implied_problems(name, task_types::readers())
                                                 : std::vector<formats::ImpliedProblem>();
    if (implied.size() > 1) return read_implied_assignment(name, implied);
    if (os::is_plain_file(name) && implied.empty() && !formats::is_packed_problem(name) &&
        os::extension_of(name) != ".xml") {
        if (AssignmentReader reader(name); reader.is_assignment()) return reader.read();
    }
    const Problem problem = task_types::load_problem(name);
    return {.title = problem.title,
            .path = problem.path,
            .tasks = {{problem, judge::max_score(problem)}},
            .warnings = problem.warnings};
}

}  // namespace judge::classroom
