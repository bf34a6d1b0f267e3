#include "judge/course/classroom/selection.hpp"

#include <algorithm>

#include "judge/common/os/paths.hpp"
#include "judge/course/classroom/output_files.hpp"
#include "judge/course/classroom/placement.hpp"
#include "judge/course/classroom/program_files.hpp"
#include "judge/engine/task_types/registry.hpp"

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
    static const auto extensions = split_words(".html .htm .txt .rtf .doc .docx .hwp .hwpx .ipynb");
    return contains(extensions, os::extension_of(one.name));
}

class Selector {
public:
    Selector(const StudentFiles& student_files, const Download& download, const Assignment& assignment,
             const Languages& languages)
        : student_files_(student_files),
          assignment_(assignment),
          all_(read_candidates(student_files, download, assignment, languages)) {}

    Selection select() {
        Selection selection{std::vector<SelectedFiles>(assignment_.tasks.size())};
        // Outputs first, so that `1.out` is not taken for a program for the first problem.
        for (const bool takes_outputs : {true, false}) {
            for (std::size_t task = 0; task < assignment_.tasks.size(); ++task) {
                if (task_types::takes_outputs(assignment_.tasks[task].problem) == takes_outputs)
                    selection.by_task[task] =
                        takes_outputs ? select_outputs(all_, assignment_, task) : selected(task);
            }
        }
        for (std::size_t task = 0; task < assignment_.tasks.size(); ++task)
            note_passed_over(task, selection.by_task[task]);
        for (const SubmittedFile& own : student_files_.files) {
            if (own.file->kind == DownloadedFile::Kind::clutter)
                selection.skipped_files.push_back(as_clutter(*own.file));
        }
        for (const Candidate& candidate : all_) {
            if (!candidate.is_graded && (candidate.skipped_file.is_unmatched || !candidate.is_in_clutter()))
                selection.skipped_files.push_back(candidate.skipped_file);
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
        prefer(
            found, [&](const Candidate& one) { return contains(one.own->placed, task); },
            tr("the teacher chose another file"), false);
        // A report that is named for the task does not show that the program is not in the archive beside it.
        // Nor does a program of an earlier attempt.
        std::erase_if(unreadable, [&](const Candidate* archive) {
            return std::ranges::any_of(found, [&](const Candidate* one) {
                return may_be_a_program(*one) && (!natural_less(one->own->attempt, archive->own->attempt) ||
                                                  contains(one->own->placed, task));
            });
        });
        if (!unreadable.empty()) return unreadable;
        prefer(found, may_be_a_program);
        prefer(found, [](const Candidate& one) {
            return !one.is_in_clutter() && (!trim(one.text).empty() || one.is_refused());
        });
        keep_latest_attempt(found);
        return found;
    }

    SelectedFiles selected(std::size_t task) {
        const Candidates found = candidates_for(task);
        if (found.empty()) return {};
        ProgramFinder finder(all_, assignment_, task);
        const Candidates starts = finder.starts_among(found);
        Candidate* start = starts[0];
        const std::string& id = assignment_.tasks[task].problem.id;
        if (start->is_refused())
            return {.doubt = start->path() + " is not graded: " + start->skipped_file.reason.english()};
        if (starts.size() > 1 || (start->tasks.size() > 1 && start->own->placed.empty())) {
            for (Candidate* one : starts) {
                Strings remedies = std::move(one->skipped_file.remedies);
                remedies.push_back(place_line(one->path(), "problem", id));
                one->skipped_file = {.path = one->path(),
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
        const Candidates program = finder.program_of(start);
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
        if (start->has_rival_reading)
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
            const bool is_set_aside = !one.skipped_file.is_unmatched && !one.is_in_clutter();
            const bool may_hold_it = is_document(one) && (one.tasks.empty() || contains(one.tasks, task));
            return (may_be_code || may_hold_it || !has_program) && !is_set_aside
                       ? std::optional(!one.is_in_clutter())
                       : std::nullopt;
        }
        if (!may_be_code || (!one.tasks.empty() && !contains(one.tasks, task))) return std::nullopt;
        const auto is_sent_again = [&](const SubmittedFile* own) {
            return os::name_of(own->inner) == os::name_of(one.name);
        };
        if (one.is_in_clutter() || (one.is_superseded && std::ranges::none_of(selected.files, is_sent_again)))
            return false;
        return one.skipped_file.is_unmatched && !one.is_companion ? std::optional(true) : std::nullopt;
    }

    void note_passed_over(std::size_t task, SelectedFiles& selected) {
        if (!selected.doubt.empty()) return;
        for (const bool wants_likely : {true, false}) {
            for (Candidate& one : all_) {
                if (selected.passed_over.size() == 4 * max_named) return;
                if (could_be_meant(one, task, selected) != wants_likely) continue;
                selected.passed_over.push_back({one.path(), wants_likely});
                if (one.is_in_clutter() && selected.files.empty())
                    one.skipped_file = {one.path(), tr("it is among what an editor or compiler made")};
                if (one.language != nullptr && !one.is_refused())
                    one.skipped_file.remedies.push_back(
                        place_line(one.path(), "problem", assignment_.tasks[task].problem.id));
            }
        }
        if (all_.empty() && !student_files_.files.empty())
            selected.passed_over.push_back({student_files_.files[0].file->path});
    }

    const StudentFiles& student_files_;
    const Assignment& assignment_;
    std::vector<Candidate> all_;
    std::set<const Candidate*> tests_;
};

}  // namespace

void count_libraries_as_graded(Selection& selection) {
    std::set<std::string> built;
    for (const SelectedFiles& selected : selection.by_task) {
        if (!selected.others.empty()) built.insert(selected.libraries.begin(), selected.libraries.end());
    }
    const auto is_built = [&](const auto& file) { return built.contains(file.path); };
    std::erase_if(selection.skipped_files, is_built);
    for (SelectedFiles& selected : selection.by_task) {
        // One with no `main` may still be an unfinished answer to a task that has nothing else.
        if (!selected.files.empty()) std::erase_if(selected.passed_over, is_built);
    }
}

Selection select_files(const StudentFiles& student_files, const Download& download,
                       const Assignment& assignment, const Languages& languages) {
    try {
        return Selector(student_files, download, assignment, languages).select();
    } catch (const std::exception& error) {
        const std::string doubt = std::string("the files cannot be read: ") + error.what();
        Selection selection{std::vector(assignment.tasks.size(), SelectedFiles{.doubt = doubt})};
        for (const SubmittedFile& own : student_files.files)
            selection.skipped_files.push_back({own.file->path, doubt});
        return selection;
    }
}

}  // namespace judge::classroom
