#include "judge/classroom/selection.hpp"

#include <algorithm>

#include "judge/base/encoding.hpp"
#include "judge/classroom/file_names.hpp"
#include "judge/evaluate/entry.hpp"
#include "judge/model/output_names.hpp"
#include "judge/os/paths.hpp"
#include "judge/toolchain/layout.hpp"

namespace judge::classroom {
namespace {

struct Candidate {
    const OwnFile* own;
    /// Null unless it is source.
    const Language* language = nullptr;
    bool is_companion = false;
    std::string text;
    /// Those that its name or the teacher says it is for.
    std::vector<std::size_t> tasks;
    std::string reason;
    bool is_unmatched = true;
    bool is_graded = false;
    bool is_output = false;

    bool is_refused() const { return own->file->kind == DownloadedFile::Kind::refused; }
    const std::string& path() const { return own->file->path; }
};

using Candidates = std::vector<Candidate*>;

std::string list_of(const Candidates& candidates) {
    Strings paths;
    for (const Candidate* candidate : candidates) paths.push_back(candidate->path());
    return join(paths, " or ");
}

/// Whether one file includes or imports another, or the header that goes with it, or in Java names its class.
bool uses(const Candidate& user, const Candidate& used) {
    if (&user == &used || user.own->attempt != used.own->attempt || used.is_refused() ||
        (used.language == nullptr && !used.is_companion))
        return false;
    if (user.language != nullptr && used.language != nullptr &&
        !contains(user.language->also_compiles, os::extension_of(used.path())) &&
        user.language != used.language)
        return false;
    return toolchain::mentions_file(user.text, user.language,
                                    os::stem_of(without_copy_number(used.own->inner))) ||
           toolchain::mentions_file(user.text, user.language, os::stem_of(used.own->inner));
}

/// An LMS adds a copy's number to a name, and a test's own name may end the same way.
std::string output_name(const Problem& problem, const std::string& name) {
    const std::string without = without_copy_number(name);
    const auto ends_in_number = [](const TestRecipe& test) {
        return without_copy_number(test.name + ".") != test.name + ".";
    };
    return std::ranges::any_of(problem.tests, ends_in_number) || tests_named_by(problem, without).empty()
               ? name
               : without;
}

class Selector {
public:
    Selector(const Handin& handin, const Download& download, const Assignment& assignment,
             const Languages& languages)
        : assignment_(assignment) {
        for (const OwnFile& own : handin.files) {
            Candidate& candidate =
                all_.emplace_back(Candidate{&own, toolchain::language_by_name(languages, own.inner)});
            candidate.is_companion = std::ranges::any_of(languages, [&](const Language& one) {
                return contains(one.companions, os::extension_of(own.inner));
            });
            candidate.tasks = own.placed ? std::vector{*own.placed} : tasks_named_by(assignment, own.inner);
            const bool is_code = candidate.language != nullptr || candidate.is_companion;
            if (is_code && !candidate.is_refused())
                candidate.text = decode_text(download.read(*own.file)).value_or("?");
            candidate.reason = candidate.is_refused() ? own.file->refusal
                               : is_code              ? "its name fits no problem"
                                                      : "it is not source code in a known language";
        }
    }

    Selection select() {
        Selection selection;
        selection.picks.resize(assignment_.tasks.size());
        // Outputs first, so that `1.out` is not taken for a program for the first problem.
        for (const bool takes_outputs : {true, false}) {
            for (std::size_t task = 0; task < assignment_.tasks.size(); ++task) {
                if (assignment_.tasks[task].problem.is_output_only == takes_outputs)
                    selection.picks[task] = takes_outputs ? pick_outputs(task) : pick(task);
            }
        }
        for (const Candidate& candidate : all_) {
            if (candidate.is_graded) continue;
            selection.leftovers.push_back({candidate.path(), candidate.reason, candidate.is_unmatched});
            if (candidate.language != nullptr && candidate.tasks.empty() && candidate.is_unmatched)
                selection.strays.push_back(candidate.path());
        }
        return selection;
    }

private:
    /// Keeps those that pass the test, unless none does, and gives the others the reason.
    template <class Test>
    static void prefer(Candidates& candidates, const Test& test, const std::string& reason = "",
                       bool is_unmatched = true) {
        if (std::ranges::none_of(candidates, test)) return;
        std::erase_if(candidates, [&](Candidate* candidate) {
            if (test(candidate)) return false;
            if (!reason.empty() && !candidate->is_refused())
                std::tie(candidate->reason, candidate->is_unmatched) = std::pair(reason, is_unmatched);
            return true;
        });
    }

    Candidates candidates_for(std::size_t task) {
        const bool takes_everything = assignment_.tasks.size() == 1 && assignment_.tasks[0].files.empty();
        Candidates found;
        for (Candidate& candidate : all_) {
            if (candidate.is_output) continue;
            // A refused archive may hold anything.
            const bool is_opaque = candidate.is_refused() && candidate.tasks.empty() &&
                                   (candidate.language != nullptr || contains(candidate.reason, "archive") ||
                                    contains(candidate.reason, "folder"));
            if (contains(candidate.tasks, task) ||
                (takes_everything && (!candidate.is_refused() || is_opaque)))
                found.push_back(&candidate);
            if (is_opaque && !takes_everything) opaque_.push_back(&candidate);
        }
        prefer(
            found, [&](const Candidate* one) { return one->own->placed == task; },
            "the teacher chose another file", false);
        prefer(found, [](const Candidate* one) {
            return one->language != nullptr || (one->is_refused() && contains(one->reason, "archive"));
        });
        keep_latest(found);
        return found;
    }

    static void keep_latest(Candidates& found) {
        std::string latest;
        for (const Candidate* candidate : found)
            latest = std::max(latest, candidate->own->attempt, natural_less);
        prefer(
            found, [&](const Candidate* one) { return one->own->attempt == latest; },
            "a later attempt replaces it", false);
    }

    /// The files that a program could start from.
    Candidates starts_among(Candidates starts, std::size_t task) {
        const Task& wanted = assignment_.tasks[task];
        const Candidates everything = starts;
        prefer(
            starts, [](const Candidate* one) { return !trim(one->text).empty(); }, "it is empty");
        prefer(
            starts,
            [&](const Candidate* one) {
                return one->language != nullptr && wanted.problem.allows(*one->language);
            },
            "its language is not allowed for " + wanted.problem.id);
        const std::string passed_over = "another file is the program for " + wanted.problem.id;
        prefer(
            starts,
            [&](const Candidate* one) {
                return one->language != nullptr &&
                       toolchain::can_start(one->text, *one->language, wanted.problem.function);
            },
            passed_over);
        prefer(
            starts,
            [&](const Candidate* one) {
                return std::ranges::none_of(everything, [&](const Candidate* other) {
                    return !other->text.empty() && uses(*other, *one);
                });
            },
            passed_over);
        prefer(
            starts, [&](const Candidate* one) { return contains(one->tasks, task); }, passed_over);
        const Candidate* first = starts[0];
        if (std::ranges::all_of(starts, [&](const Candidate* one) {
                return one->text == first->text && one->language == first->language;
            })) {
            prefer(
                starts, [&](const Candidate* one) { return one == first; },
                "it is the same as " + first->path(), false);
        }
        return starts;
    }

    /// `start`, the files that it uses, and in a compiled language those for the same task that have no start
    /// of their own.
    Candidates program_of(Candidate* start, const Candidates& siblings, std::size_t task) {
        Candidates program{start};
        const auto is_part = [&](const Candidate* one) {
            return one->language == nullptr || one->language->is_interpreted ||
                   !toolchain::can_start(one->text, *one->language, assignment_.tasks[task].problem.function);
        };
        for (Candidate* sibling : siblings) {
            const bool links_in = sibling->language == start->language && start->language != nullptr &&
                                  !start->language->is_interpreted && !start->language->has_java_layout;
            if (sibling != start && links_in && is_part(sibling) && !is_part(start) &&
                os::parent_of(sibling->path()) == os::parent_of(start->path()))
                program.push_back(sibling);
        }
        const std::string home = os::parent_of(start->path());
        for (std::size_t next = 0; next < program.size(); ++next) {
            Candidates used;
            for (Candidate& other : all_) {
                if (!contains(program, &other) && uses(*program[next], other) && is_part(&other))
                    used.push_back(&other);
            }
            // Each problem's folder may have a `util.h` of its own.
            prefer(used,
                   [&](const Candidate* one) { return home == "." || os::is_within(one->path(), home); });
            for (Candidate* one : used) {
                if (std::ranges::none_of(program, [&](const Candidate* known) {
                        return os::name_of(known->path()) == os::name_of(one->path());
                    }))
                    program.push_back(one);
            }
        }
        return program;
    }

    /// The files of the latest attempt that are named after the task's tests.
    Pick pick_outputs(std::size_t task) {
        const Problem& problem = assignment_.tasks[task].problem;
        const bool has_rival = std::ranges::count_if(assignment_.tasks, [](const Task& one) {
                                   return one.problem.is_output_only;
                               }) > 1;
        const bool has_one_test = std::ranges::count(problem.tests, false, &TestRecipe::is_visible) == 1;
        Candidates found;
        for (Candidate& candidate : all_) {
            // The number in an output's own name is a test's, not a problem's.
            std::string unnumbered = os::name_of(candidate.own->inner);
            std::erase_if(unnumbered, is_digit);
            const auto named =
                candidate.own->placed
                    ? candidate.tasks
                    : tasks_named_by(assignment_, os::parent_of(candidate.own->inner) + "/" + unnumbered);
            const bool is_named = contains(named, task);
            const bool fits = !tests_named_by(problem, output_name(problem, candidate.own->inner)).empty() ||
                              (has_one_test && (is_named || assignment_.tasks.size() == 1));
            if (candidate.language != nullptr && is_named)
                candidate.reason = problem.id + " takes outputs, not a program";
            if (candidate.language != nullptr || candidate.is_companion) continue;
            if (candidate.is_refused() && (fits || contains(candidate.reason, "archive")))
                return {.doubt = candidate.path() + " is not graded: " + candidate.reason};
            if (fits && has_rival && named.size() != 1)
                return {.doubt = candidate.path() +
                                 " could be for several problems; it needs a folder named after one"};
            if (fits && (!has_rival || is_named)) found.push_back(&candidate);
        }
        keep_latest(found);
        Pick chosen;
        for (Candidate* output : found) {
            output->is_graded = output->is_output = true;
            chosen.files.push_back(output->own);
        }
        return chosen;
    }

    Pick pick(std::size_t task) {
        opaque_.clear();
        const Candidates found = candidates_for(task);
        const std::string& id = assignment_.tasks[task].problem.id;
        if (found.empty() && opaque_.empty()) return {};
        const Candidates starts = found.empty() ? opaque_ : starts_among(found, task);
        if (starts[0]->is_refused())
            return {.doubt = starts[0]->path() + " is not graded: " + starts[0]->reason};
        if (starts.size() == 1 && starts[0]->tasks.size() <= 1) {
            Pick chosen;
            for (Candidate* part : program_of(starts[0], found, task)) {
                part->is_graded = true;
                chosen.files.push_back(part->own);
            }
            return chosen;
        }
        for (Candidate* start : starts) {
            start->reason = (starts.size() == 1 ? "its name fits several problems"
                                                : "it is one of several programs for " + id) +
                            "; choose under 'place'";
        }
        return {.doubt = starts.size() == 1 ? starts[0]->path() + " fits several problems"
                                            : "the program could be " + list_of(starts)};
    }

    const Assignment& assignment_;
    std::vector<Candidate> all_;
    Candidates opaque_;
};

}  // namespace

Selection select_files(const Handin& handin, const Download& download, const Assignment& assignment,
                       const Languages& languages) {
    return Selector(handin, download, assignment, languages).select();
}

toolchain::Sources read_sources(const Pick& pick, const Download& download, const Problem& problem,
                                const std::string& language) {
    std::vector<toolchain::SourceFile> files;
    if (problem.is_output_only) {
        for (const OwnFile* own : pick.files)
            files.push_back({output_name(problem, own->inner), download.read(*own->file)});
        return evaluate::sort_outputs(problem, std::move(files), pick.files[0]->file->path);
    }
    // Paths start from the deepest folder that holds them all.
    std::string top = pick.files[0]->inner;
    for (const OwnFile* own : pick.files)
        top.erase(std::mismatch(top.begin(), top.end(), own->inner.begin(), own->inner.end()).first,
                  top.end());
    top.erase(top.rfind('/') + 1);

    for (const OwnFile* own : pick.files)
        files.push_back({own->inner.substr(top.size()), download.read(*own->file)});
    for (toolchain::SourceFile& file : files) {
        const auto knows_it_so = [&](const toolchain::SourceFile& other) {
            return contains(other.bytes, os::name_of(file.name)) ||
                   other.name == without_copy_number(file.name);
        };
        if (files.size() > 1 && std::ranges::none_of(files, knows_it_so))
            file.name = without_copy_number(file.name);
    }
    toolchain::Sources sources =
        toolchain::identify(std::move(files), *problem.languages,
                            language.empty() ? nullptr : &require_language(*problem.languages, language, {}),
                            pick.files[0]->file->path);
    if (sources.is_ready_executable())
        return {.defect = os::name_of(pick.files[0]->inner) +
                          " is a compiled program or a script, not source code"};
    return sources;
}

}  // namespace judge::classroom
