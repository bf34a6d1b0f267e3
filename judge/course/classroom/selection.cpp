#include "judge/course/classroom/selection.hpp"

#include <algorithm>

#include "judge/common/os/paths.hpp"
#include "judge/course/classroom/file_names.hpp"
#include "judge/course/classroom/program_files.hpp"
#include "judge/course/classroom/project_selection.hpp"
#include "judge/engine/task_types/registry.hpp"
#include "judge/problem/model/output_names.hpp"

namespace judge::classroom {
namespace {

constexpr std::size_t max_named = 5;

std::string list_of(const Candidates& candidates) {
    Strings paths;
    for (const Candidate* candidate : candidates) {
        if (paths.size() < max_named) paths.push_back(candidate->path());
    }
    return join(paths, " or ") +
           (candidates.size() > max_named ? " or " + counted(candidates.size() - max_named, "other") : "");
}

/// What an LMS makes of typed answers, and what students paste code into.
bool is_document(const Candidate& one) {
    static const auto extensions = split_words(".html .htm .txt .rtf .doc .docx .hwp  .hwpx");
    return contains(extensions, os::extension_of(one.name));
}

/// For an output-only task: the files of the latest attempt that are named after its tests.
SelectedFiles select_outputs(std::vector<Candidate>& all, const Assignment& assignment, std::size_t task) {
    const Problem& problem = assignment.tasks[task].problem;
    const auto takes_outputs = [](const Task& other) { return task_types::takes_outputs(other.problem); };
    const bool has_rival = std::ranges::count_if(assignment.tasks, takes_outputs) > 1;
    const bool has_one_test = std::ranges::count(problem.tests, false, &TestSpec::is_visible) == 1;
    Candidates found;
    for (Candidate& one : all) {
        // The number in an output's own name is a test's, not a problem's.
        std::string unnumbered = os::name_of(one.own->inner);
        std::erase_if(unnumbered, is_digit);
        const std::string path = os::parent_of(one.own->inner) + "/" + unnumbered;
        const auto named = one.own->placed.empty() ? tasks_named_by(assignment, path) : one.tasks;
        const bool is_named = contains(named, task);
        const bool fits = !tests_named_by(problem, output_name(problem, one.own->inner)).empty() ||
                          (has_one_test && (is_named || assignment.tasks.size() == 1));
        if (one.language != nullptr && is_named && !one.is_in_clutter())
            one.skipped = {one.path(), tr("{1} takes outputs, not a program", problem.id)};
        if (one.is_code()) continue;
        if (one.is_refused() && (fits || one.is_unopened()))
            return {.doubt = one.path() + " is not graded: " + one.skipped.reason.english()};
        if (fits && has_rival && named.size() != 1) {
            one.skipped.remedies.push_back(place_line(one.path(), "problem", problem.id));
            return {.doubt =
                        one.path() + " could be for several problems; it needs a folder named after one"};
        }
        if (fits && (!has_rival || is_named)) found.push_back(&one);
    }
    keep_latest_attempt(found);
    SelectedFiles chosen;
    for (Candidate* output : found) {
        output->is_graded = output->is_output = true;
        chosen.files.push_back(output->own);
    }
    return chosen;
}

class Selector {
public:
    Selector(const StudentFiles& submission, const Download& download, const Assignment& assignment,
             const Languages& languages)
        : submission_(submission),
          assignment_(assignment),
          all_(read_candidates(submission, download, assignment, languages)) {}

    Selection select() {
        Selection selection{std::vector<SelectedFiles>(assignment_.tasks.size())};
        // Outputs first, so that `1.out` is not taken for a program for the first problem.
        for (const bool takes_outputs : {true, false}) {
            for (std::size_t task = 0; task < assignment_.tasks.size(); ++task) {
                if (task_types::takes_outputs(assignment_.tasks[task].problem) == takes_outputs)
                    selection.by_task[task] =
                        takes_outputs ? select_outputs(all_, assignment_, task) : select_program(task);
            }
        }
        for (std::size_t task = 0; task < assignment_.tasks.size(); ++task)
            note_passed_over(task, selection.by_task[task]);
        for (const SubmittedFile& own : submission_.files) {
            if (own.file->kind == DownloadedFile::Kind::clutter)
                selection.skipped_files.push_back(as_clutter(*own.file));
        }
        for (const Candidate& candidate : all_) {
            if (!candidate.is_graded && (candidate.skipped.is_unmatched || !candidate.is_in_clutter()))
                selection.skipped_files.push_back(candidate.skipped);
        }
        return selection;
    }

private:
    Candidates candidates_for(std::size_t task) {
        const bool takes_everything = assignment_.tasks.size() == 1 && assignment_.tasks[0].files.empty();
        const auto may_be_a_program = [](const Candidate& one) {
            return one.language != nullptr || one.is_unopened();
        };
        Candidates found;
        Candidates unreadable;
        for (Candidate& one : all_) {
            if (one.is_output) continue;
            if (contains(one.tasks, task) ||
                (takes_everything && (!one.is_refused() || may_be_a_program(one))))
                found.push_back(&one);
            if (one.is_refused() && one.tasks.empty() && may_be_a_program(one)) unreadable.push_back(&one);
        }
        const auto is_placed = [&](const Candidate& one) { return contains(one.own->placed, task); };
        prefer(found, is_placed, tr("the teacher chose another file"), false);
        // A report that is named for the task does not show that the program is not in the archive beside it.
        // Nor does a program of an earlier attempt.
        std::erase_if(unreadable, [&](const Candidate* archive) {
            return std::ranges::any_of(found, [&](const Candidate* one) {
                return may_be_a_program(*one) &&
                       (!natural_less(one->own->attempt, archive->own->attempt) || is_placed(*one));
            });
        });
        if (!unreadable.empty()) return unreadable;
        prefer(found, may_be_a_program);
        prefer(found, [](const Candidate& one) {
            return !one.is_in_clutter() && (!trim(one.text).empty() || one.is_refused());
        });
        keep_latest_attempt(found);
        prefer(
            found, [](const Candidate& one) { return !one.is_notebook(); },
            tr("a source file is graded in its place"));
        return found;
    }

    SelectedFiles select_program(std::size_t task) {
        if (task_types::type_of(assignment_.tasks[task].problem).capabilities().takes_projects)
            return select_project(all_, assignment_, task);
        const Candidates found = candidates_for(task);
        ProgramFinder finder(all_, assignment_, task);
        Candidates rivals;
        const Candidates suppliers = finder.suppliers_among(found, rivals);
        if (found.empty() && suppliers.empty()) return {};
        const Candidates starts = !rivals.empty()     ? rivals
                                  : suppliers.empty() ? finder.starts_among(found)
                                                      : Candidates{suppliers[0]};
        Candidate* start = starts[0];
        const std::string& id = assignment_.tasks[task].problem.id;
        if (start->is_refused())
            return {.doubt = start->path() + " is not graded: " + start->skipped.reason.english()};
        if (starts.size() > 1 ||
            (start->tasks.size() > 1 && start->own->placed.empty() && suppliers.empty())) {
            for (Candidate* one : starts) {
                Strings remedies = std::move(one->skipped.remedies);
                remedies.push_back(place_line(one->path(), "problem", id));
                one->skipped = {.path = one->path(),
                                .reason = starts.size() == 1
                                              ? tr("its name fits several problems")
                                              : tr("it is one of several programs for {1}", id),
                                .remedies = std::move(remedies),
                                .advice = "choose under 'place'"};
            }
            return {.doubt = starts.size() == 1 ? start->path() + " fits several problems"
                                                : "the program could be " + list_of(starts)};
        }
        SelectedFiles chosen;
        Candidates program = finder.program_of(start);
        for (Candidate* supplier : suppliers) {
            for (Candidate* part : finder.program_of(supplier)) {
                if (!contains(program, part)) program.push_back(part);
            }
        }
        for (Candidate* part : program) {
            part->is_graded = true;
            chosen.files.push_back(part->own);
        }
        for (const Candidate* other : finder.others_beside(program)) {
            chosen.others.push_back(other->own);
            if (!finder.can_start(*other) || trim(other->text).empty())
                chosen.libraries.push_back(other->path());
        }
        for (const Candidate* one : found) {
            if (finder.is_test(*one)) tests_.insert(one);
        }
        if (start->is_name_ambiguous)
            chosen.caution = "the name of " + start->path() + " could be meant for another problem";
        if (start->is_in_clutter())
            chosen.caution = start->path() + " was among what an editor or compiler made";
        return chosen;
    }

    /// Whether an ungraded file could be the student's program for the task, and how likely that is.
    std::optional<bool> could_be_meant(const Candidate& one, std::size_t task,
                                       const SelectedFiles& selected) const {
        const bool may_be_code = one.is_code() || one.is_unopened();
        if (one.is_graded || tests_.contains(&one) ||
            (one.is_code() && !one.is_refused() && trim(one.text).empty()))
            return std::nullopt;
        if (selected.files.empty()) {
            const bool has_program = std::ranges::any_of(all_, &Candidate::is_graded);
            const bool is_set_aside = !one.skipped.is_unmatched && !one.is_in_clutter();
            const bool may_hold_it = is_document(one) && (one.tasks.empty() || contains(one.tasks, task));
            if (is_set_aside || (has_program && !may_be_code && !may_hold_it)) return std::nullopt;
            return !one.is_in_clutter();
        }
        if (!may_be_code || (!one.tasks.empty() && !contains(one.tasks, task))) return std::nullopt;
        const auto is_sent_again = [&](const SubmittedFile* own) {
            return os::name_of(own->inner) == os::name_of(one.name);
        };
        if (one.is_in_clutter() || (one.is_superseded && std::ranges::none_of(selected.files, is_sent_again)))
            return false;
        return one.skipped.is_unmatched && !one.is_companion ? std::optional(true) : std::nullopt;
    }

    void note_passed_over(std::size_t task, SelectedFiles& selected) {
        if (!selected.doubt.empty()) return;
        for (const bool wants_likely : {true, false}) {
            for (Candidate& one : all_) {
                if (selected.passed_over.size() == 4 * max_named) return;
                if (could_be_meant(one, task, selected) != wants_likely) continue;
                selected.passed_over.push_back({one.path(), wants_likely});
                if (one.is_in_clutter() && selected.files.empty())
                    one.skipped = {one.path(), tr("it is among what an editor or compiler made")};
                if (one.language != nullptr && !one.is_refused())
                    one.skipped.remedies.push_back(
                        place_line(one.path(), "problem", assignment_.tasks[task].problem.id));
            }
        }
        if (all_.empty() && !submission_.files.empty())
            selected.passed_over.push_back({submission_.files[0].file->path});
    }

    const StudentFiles& submission_;
    const Assignment& assignment_;
    std::vector<Candidate> all_;
    std::set<const Candidate*> tests_;
};

}  // namespace

Selection select_files(const StudentFiles& submission, const Download& download, const Assignment& assignment,
                       const Languages& languages) {
    try {
        return Selector(submission, download, assignment, languages).select();
    } catch (const std::exception& error) {
        const std::string doubt = std::string("the files cannot be read: ") + error.what();
        Selection selection{std::vector(assignment.tasks.size(), SelectedFiles{.doubt = doubt})};
        for (const SubmittedFile& own : submission.files)
            selection.skipped_files.push_back({own.file->path, doubt});
        return selection;
    }
}

}  // namespace judge::classroom
