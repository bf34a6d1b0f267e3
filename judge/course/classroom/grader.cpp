#include "judge/course/classroom/grader.hpp"

#include <algorithm>

#include "judge/course/classroom/doubts.hpp"
#include "judge/engine/evaluate/evaluate.hpp"
#include "judge/engine/prepare/prepare.hpp"
#include "judge/problem/model/scoring.hpp"

namespace judge::classroom {
namespace {

using Status = TaskGrade::Status;

Strings flags_on(const TaskGrade& task, const Pick& pick, const Work& work) {
    Strings flags{work.sources.defect};
    if (task.status == Status::judge_error) flags.push_back("judge error: " + work.result.message);
    const auto test = std::ranges::find_if(work.result.tests, &TestResult::is_questionable);
    if (test != work.result.tests.end()) flags.push_back("on " + test->label() + ", " + test->message);
    if (task.earned && task.max_score > 0)
        flags.push_back(doubt_about_choice(pick, *task.earned / task.max_score));
    return flags;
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
                                  names_matter ? work.sources.start : "", own_tests ? student.id : "");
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
    grade.lateness = lateness_of(setup_.policy, setup_.intake, student, task, pick);
    return grade;
}

std::optional<Work> Grader::judge_best_build(const Person& student, std::size_t task, Pick& pick) {
    std::optional<Work> whole = judge(student, task, pick, pick.doubt);
    if (pick.others.empty() || (whole && whole->result.verdict != Verdict::CE)) return whole;
    // A draft that was left lying beside the program must not cost the grade.
    Pick reached{pick.files};
    std::optional<Work> alone = judge(student, task, reached, reached.doubt);
    if (!alone || (whole && alone->result.verdict == Verdict::CE)) return whole;
    pick.others.clear();
    pick.doubt.clear();
    return alone;
}

GradedStudent Grader::grade(std::size_t student, const EarlierGrade* floor) {
    const Handin& handin = setup_.intake.handins[student];
    const std::size_t task_count = setup_.assignment.tasks.size();
    Selection selection = select_files(handin, setup_.download, setup_.assignment, languages_);
    GradedStudent graded{.grade = {.student = handin.student, .flags = handin.notes},
                         .works = std::vector<std::optional<Work>>(task_count)};
    toolchain_.executor().for_each(task_count, [&](std::size_t task) {
        if (!selection.picks[task].files.empty())
            graded.works[task] = judge_best_build(handin.student, task, selection.picks[task]);
    });
    count_libraries_as_graded(selection);
    graded.leftovers = std::move(selection.leftovers);
    for (std::size_t task = 0; task < task_count; ++task) {
        const Pick& pick = selection.picks[task];
        const TaskGrade& grade =
            graded.grade.tasks.emplace_back(grade_task(student, task, pick, graded.works[task]));
        if (graded.works[task]) {
            add_flags(graded.grade, flags_on(grade, pick, *graded.works[task]));
            add_flags(graded.grade, {doubt_about_time(setup_.assignment, grade.lateness)});
        } else {
            leave_unjudged(setup_.intake, handin, pick, graded);
        }
    }
    setup_.policy.settle(student, graded.grade, floor);
    return graded;
}

}  // namespace judge::classroom
