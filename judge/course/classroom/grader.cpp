#include "judge/course/classroom/grader.hpp"

#include "judge/course/classroom/student_record.hpp"
#include "judge/engine/evaluate/evaluate.hpp"
#include "judge/engine/toolchain/compiler.hpp"

namespace judge::classroom {

Grader::Grader(toolchain::Toolchain& toolchain, const Setup& setup)
    : toolchain_(toolchain), setup_(setup), results_(toolchain.executor().store().spool_file()) {
    for (const Task& task : setup.assignment.tasks) tools_.emplace_back(toolchain, task.problem);
}

std::optional<JudgedSubmission> Grader::judge(const Person& student, std::size_t task,
                                              const SelectedFiles& selected, std::string& doubt) {
    const evaluate::PreparedProblem& problem = setup_.problems[task];
    JudgedSubmission judged;
    try {
        judged.sources = read_sources(selected, setup_.download, problem.problem, setup_.forced_language);
    } catch (const UserError& error) {
        doubt = error.diagnostics()[0].message;
        return std::nullopt;
    } catch (const std::exception& error) {
        return JudgedSubmission{.result = evaluate::judge_error(problem.problem, error.what())};
    }
    const Language* language = judged.sources.language;
    std::optional<evaluate::PreparedProblem> own_tests;
    const auto evaluate_it = [&] {
        return evaluate::evaluate(toolchain_, own_tests ? *own_tests : problem, judged.sources);
    };
    try {
        if (setup_.assignment.gives_own_tests(task))
            own_tests =
                prepare_for(student.id, toolchain_, setup_.assignment.tasks[task].problem, problem.problem);
        const bool names_matter =
            judged.sources.files.size() > 1 || judged.sources.holds_outputs ||
            !problem.problem.included_files.empty() || problem.type().capabilities().tests_are_code ||
            problem.type().capabilities().takes_projects || !problem.problem.checks.empty();
        Strings texts;
        for (const toolchain::SourceFile& file : judged.sources.files)
            texts.push_back((names_matter ? file.name : "") + '\0' + file.bytes);
        const Digest key =
            key_of(task, language != nullptr ? language->name : "", judged.sources.defect, texts,
                   names_matter ? judged.sources.start : "", own_tests ? student.id : "");
        const auto judge_once = [&] {
            const Result result = evaluate_it();
            const Duration budget = setup_.assignment.feedback.search_budget;
            std::optional<authoring::StressResult> smallest;
            if (budget > Duration{})
                smallest = authoring::smallest_failure(tools_[task], toolchain_, problem.problem,
                                                       judged.sources, result, budget);
            return results_.add(pack(result, smallest));
        };
        const std::string packed = results_.read(judged_.get(key, judge_once));
        Unpacker unpacker(packed);
        unpacker.get(judged.result);
        unpacker.get(judged.smallest);
        // The compiler's words name the first author's file. This costs no second compile.
        if (judged.result.is_compile_error() &&
            !judged.result.message.has(toolchain::past_compile_limit().id))
            judged.result = evaluate_it();
        judged.texts = texts_to_show(own_tests ? *own_tests : problem, judged.result);
    } catch (const std::exception& error) {
        judged.result = evaluate::judge_error(problem.problem, error.what());
    }
    return judged;
}

std::optional<JudgedSubmission> Grader::judge_best_build(const Person& student, std::size_t task,
                                                         SelectedFiles& selected) {
    std::optional<JudgedSubmission> whole = judge(student, task, selected, selected.doubt);
    if (selected.others.empty() || (whole && !whole->result.is_compile_error())) return whole;
    // A draft that was left lying beside the program must not cost the grade.
    SelectedFiles reached{selected.files};
    std::optional<JudgedSubmission> alone = judge(student, task, reached, reached.doubt);
    if (!alone || (whole && alone->result.is_compile_error())) return whole;
    selected.others.clear();
    selected.doubt.clear();
    return alone;
}

GradedStudent Grader::grade(std::size_t student, const EarlierGrade* floor) {
    const StudentFiles& submission = setup_.submissions.by_student[student];
    const std::size_t task_count = setup_.assignment.tasks.size();
    Selection selection = select_files(submission, setup_.download, setup_.assignment, languages_);
    GradedStudent graded{.judged = std::vector<std::optional<JudgedSubmission>>(task_count)};
    toolchain_.executor().for_each(task_count, [&](std::size_t task) {
        if (!selection.by_task[task].files.empty())
            graded.judged[task] = judge_best_build(submission.student, task, selection.by_task[task]);
    });
    grade_student(setup_.assignment, setup_.submissions, student, selection, graded, floor);
    return graded;
}

}  // namespace judge::classroom
