#include "judge/classroom/grader.hpp"

#include <algorithm>

#include "judge/evaluate/evaluate.hpp"
#include "judge/model/scoring.hpp"
#include "judge/prepare/prepare.hpp"

namespace judge::classroom {
namespace {

using Status = TaskGrade::Status;

/// The teacher's CSV outranks the download, and its row for one task outranks its row for all.
std::optional<Moment> arrival_of(const Handin& handin, std::size_t task, const Pick& pick) {
    std::optional<Moment> latest;
    const auto consider = [&](const std::optional<Moment>& time) {
        if (time && (!latest || time->utc > latest->utc)) latest = time;
    };
    for (const auto wanted : {std::optional(task), std::optional<std::size_t>()}) {
        for (const Arrival& arrival : handin.arrivals) {
            if (arrival.task == wanted) consider(arrival.time);
        }
        if (latest) return latest;
    }
    for (const OwnFile* own : pick.files) consider(own->arrived);
    return latest;
}

void raise_flags(GradedStudent& graded, const Selection& selection, const Strings& doubts,
                 bool expects_times) {
    StudentGrade& grade = graded.grade;
    for (std::size_t index = 0; index < grade.tasks.size(); ++index) {
        const TaskGrade& task = grade.tasks[index];
        const auto flag = [&](const std::string& words) {
            grade.flags.push_back(task.problem + ": " + words);
        };
        if (task.status == Status::undecided) flag(doubts[index]);
        if (task.status == Status::judge_error) flag("judge error: " + graded.works[index]->result.message);
        if (task.status == Status::missing && !selection.strays.empty())
            flag("missing, unless it is " + join(selection.strays, " or "));
        if (graded.works[index] && !graded.works[index]->sources.defect.empty())
            flag(graded.works[index]->sources.defect);
        if (const auto& work = graded.works[index]) {
            const auto test = std::ranges::find_if(work->result.tests, &TestResult::is_questionable);
            if (test != work->result.tests.end()) flag("on " + test->label() + ", " + test->message);
        }
        if (!task.lateness.doubt.empty()) flag(task.lateness.doubt);
        if (expects_times && graded.works[index] && task.lateness.arrived.empty() &&
            task.lateness.doubt.empty())
            flag("no time is known for it; no penalty was applied");
    }
}

}  // namespace

Grader::Grader(toolchain::Toolchain& toolchain, const Setup& setup)
    : toolchain_(toolchain), setup_(setup), results_(toolchain.executor().store().spool_file()) {
    for (const Task& task : setup.assignment.tasks) workbenches_.emplace_back(toolchain, task.problem);
}

std::optional<Work> Grader::judge(const Person& student, std::size_t task, const Pick& pick,
                                  std::string& doubt) {
    const evaluate::PreparedProblem& problem = setup_.problems[task];

    Work work;
    try {
        work.sources = read_sources(pick, setup_.download, problem.problem, setup_.forced_language);
    } catch (const Mistake& mistake) {
        doubt = mistake.diagnostics()[0].message;
        return std::nullopt;
    } catch (const std::exception& error) {
        return Work{.result = evaluate::judge_error(problem.problem, error.what())};
    }
    const Language* language = work.sources.language;
    if (language != nullptr && !problem.problem.allows(*language))
        work.sources.defect =
            language->title + " is not allowed here; use " + join(problem.problem.allowed_languages, ", ");
    std::optional<evaluate::PreparedProblem> own_tests;
    const auto evaluate_it = [&] {
        return evaluate::evaluate(toolchain_, own_tests ? *own_tests : problem, work.sources);
    };
    try {
        if (setup_.assignment.gives_own_tests(task))
            own_tests =
                prepare_for(student.id, toolchain_, setup_.assignment.tasks[task].problem, problem.problem);
        const bool names_matter = work.sources.files.size() > 1 || work.sources.holds_outputs ||
                                  !problem.problem.inclusions.empty();
        Strings texts;
        for (const toolchain::SourceFile& file : work.sources.files)
            texts.push_back((names_matter ? file.name : "") + '\0' + file.bytes);
        const Digest key = key_of(task, language != nullptr ? language->name : "", work.sources.defect, texts,
                                  own_tests ? student.id : "");
        const auto judge_once = [&] {
            const Result result = evaluate_it();
            const Duration budget = setup_.assignment.feedback.search_budget;
            return results_.add(
                pack(result, budget > Duration{}
                                 ? authoring::smallest_failure(workbenches_[task], toolchain_,
                                                               problem.problem, work.sources, result, budget)
                                 : std::nullopt));
        };
        const std::string packed = results_.read(judged_.get(key, judge_once));
        Unpacker unpacker(packed);
        unpacker.get(work.result);
        unpacker.get(work.smallest);
        // The compiler's words name the first author's file. This costs no second compile.
        if (work.result.verdict == Verdict::CE && !contains(work.result.message, "went past the"))
            work.result = evaluate_it();
        work.texts = texts_to_show(own_tests ? *own_tests : problem, work.result);
    } catch (const std::exception& error) {
        work.result = evaluate::judge_error(problem.problem, error.what());
    }
    return work;
}

TaskGrade Grader::grade_task(std::size_t student, std::size_t task, const Pick& pick,
                             const std::optional<Work>& work) const {
    const Task& wanted = setup_.assignment.tasks[task];
    TaskGrade grade{.problem = wanted.problem.id, .max_score = wanted.points};
    if (!work) return grade;
    const Result& result = work->result;
    grade.status = result.score ? Status::graded : Status::judge_error;
    grade.file = pick.files[0]->file->path;
    grade.verdict = result.verdict;
    if (result.score) grade.earned = earned_points(*result.score, result.max_score, wanted.points);
    grade.lateness =
        setup_.policy.lateness(student, task, arrival_of(setup_.intake.handins[student], task, pick),
                               std::ranges::any_of(pick.files, &OwnFile::is_marked_late));
    return grade;
}

GradedStudent Grader::grade(std::size_t student, const EarlierGrade* floor) {
    const Handin& handin = setup_.intake.handins[student];
    const std::size_t task_count = setup_.assignment.tasks.size();
    Selection selection;
    try {
        selection = select_files(handin, setup_.download, setup_.assignment, languages_);
    } catch (const std::exception& error) {
        selection.picks.assign(task_count,
                               {.doubt = std::string("the files cannot be read: ") + error.what()});
        for (const OwnFile& own : handin.files)
            selection.leftovers.push_back({own.file->path, selection.picks[0].doubt});
    }
    GradedStudent graded{.grade = {handin.student},
                         .works = std::vector<std::optional<Work>>(task_count),
                         .leftovers = selection.leftovers};
    Strings doubts(task_count);
    toolchain_.executor().for_each(task_count, [&](std::size_t task) {
        const Pick& pick = selection.picks[task];
        doubts[task] = pick.doubt;
        if (!pick.files.empty()) graded.works[task] = judge(handin.student, task, pick, doubts[task]);
    });
    for (std::size_t task = 0; task < task_count; ++task) {
        const Pick& pick = selection.picks[task];
        TaskGrade& grade =
            graded.grade.tasks.emplace_back(grade_task(student, task, pick, graded.works[task]));
        if (graded.works[task]) continue;
        for (const OwnFile* own : pick.files) graded.leftovers.push_back({own->file->path, doubts[task]});
        if (doubts[task].empty() && !handin.doubts.empty())
            doubts[task] = handin.doubts[0] + " may be theirs, or another student's";
        grade.status = doubts[task].empty() ? Status::missing : Status::undecided;
        if (doubts[task].empty()) grade.earned = 0;
    }
    raise_flags(graded, selection, doubts, setup_.assignment.due && !setup_.assignment.times.empty());
    setup_.policy.settle(student, graded.grade, floor);
    return graded;
}

}  // namespace judge::classroom
