#include "judge/course/classroom/program_files.hpp"

#include <algorithm>

#include "judge/common/base/regex.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/course/classroom/file_names.hpp"
#include "judge/engine/task_types/registry.hpp"
#include "judge/engine/toolchain/layout.hpp"

namespace judge::classroom {
namespace {

/// How many folders two paths have in common.
std::ptrdiff_t closeness(const Candidate& a, const Candidate& b) {
    const auto end = std::ranges::mismatch(a.path(), b.path()).in1;
    return std::count(a.path().begin(), end, '/');
}

/// The file that `judge run` starts from where several could, unless the others look like versions of it.
Candidate* conventional_start(const Candidates& starts, bool is_function) {
    const Language* language = starts[0]->language;
    const auto differs = [&](const Candidate* one) { return one->language != language; };
    if (language == nullptr || std::ranges::any_of(starts, differs) ||
        (!language->is_interpreted && !language->has_java_layout))
        return nullptr;
    const auto stem_of = [](const Candidate& one) { return lower_case(os::stem_of(one.name)); };
    Candidates usual = starts;
    prefer(usual, [&](const Candidate& one) {
        return contains(split_words(is_function ? "solution" : "main __main__ index"), stem_of(one));
    });
    if (!language->entry.empty()) {
        const Regex entry(language->entry);
        prefer(usual, [&](const Candidate& one) { return entry.find(one.text).has_value(); });
    }
    const auto is_a_version = [&](const Candidate* one) {
        return one != usual[0] &&
               (contains(stem_of(*one), stem_of(*usual[0])) || stem_of(*usual[0]).starts_with(stem_of(*one)));
    };
    return usual.size() == 1 && std::ranges::none_of(starts, is_a_version) ? usual[0] : nullptr;
}

}  // namespace

ProgramFinder::ProgramFinder(std::vector<Candidate>& all, const Assignment& assignment, std::size_t task)
    : all_(all),
      problem_(assignment.tasks[task].problem),
      function_(task_types::type_of(problem_).build_options(problem_).function),
      task_(task) {
    for (Candidate& one : all_) {
        for (const std::string& stem : one.is_code() ? one.stems() : Strings()) by_stem_.emplace(stem, &one);
    }
}

Candidates ProgramFinder::called(std::string_view stem) const {
    Candidates found;
    for (auto [entry, end] = by_stem_.equal_range(stem); entry != end; ++entry)
        found.push_back(entry->second);
    return found;
}

bool ProgramFinder::can_start(const Candidate& one) {
    const auto [entry, is_new] = can_start_.emplace(&one, false);
    if (is_new)
        entry->second = one.language != nullptr && toolchain::can_start(one.text, *one.language, function_);
    return entry->second;
}

/// A second `main` does not link, but it does no harm in a module or a Java class.
bool ProgramFinder::is_library(const Candidate& one) {
    return one.language == nullptr || one.language->is_interpreted || one.language->has_java_layout ||
           !can_start(one);
}

bool ProgramFinder::is_test(const Candidate& one) const {
    static const Regex of_a_file(R"(\A(?:[Tt]est_?(.+)|(.+?)[_.]?[Tt]est(?:s|er)?)\z)");
    static const Regex framework(
        R"(^\h*(?:import|from|#\h*include)\b.*\b(?:unittest|pytest|junit|gtest|catch2)\b)");
    const std::string stem = os::stem_of(one.name);
    const auto match = of_a_file.find(stem);
    return (match && by_stem_.contains(std::string(match->at(1)).append(match->at(2)))) ||
           (contains(lower_case(stem), "test") && framework.find(one.text));
}

Candidates ProgramFinder::starts_among(Candidates starts) {
    const auto has_text = [](const Candidate& one) { return !trim(one.text).empty(); };
    prefer(starts, has_text, tr("it is empty"));
    const auto is_allowed = [&](const Candidate& one) {
        return one.language != nullptr && problem_.allows(*one.language);
    };
    prefer(starts, is_allowed, tr("its language is not allowed for {1}", problem_.id));
    const UserMessage passed_over = tr("another file is the program for {1}", problem_.id);
    const auto keep = [&](const auto& test) { prefer(starts, test, passed_over); };
    keep([&](const Candidate& one) { return !is_test(one); });
    std::multimap<std::string_view, const Candidate*> users;
    for (const Candidate* one : starts) {
        for (const std::string& stem : one->used_stems) {
            if (by_stem_.contains(stem)) users.emplace(stem, one);
        }
    }
    keep([&](const Candidate& one) { return can_start(one); });
    const auto is_unused = [&](const Candidate& one) {
        return std::ranges::none_of(one.stems(), [&](const std::string& stem) {
            const auto [first, end] = users.equal_range(stem);
            return std::any_of(first, end, [&](const auto& user) { return can_join(*user.second, one); });
        });
    };
    // A function is called where it is defined, whoever else imports it; and no file can use a C `main`.
    keep([&](const Candidate& one) { return !is_library(one) || is_unused(one); });
    keep([&](const Candidate& one) { return contains(one.tasks, task_); });
    const Candidate* first = starts[0];
    const auto is_the_same = [&](const Candidate* one) {
        return one->text == first->text && one->language == first->language;
    };
    const auto is_first = [&](const Candidate& one) { return &one == first; };
    if (std::ranges::all_of(starts, is_the_same))
        prefer(starts, is_first, tr("it is the same as {1}", first->path()), false);
    const Candidate* usual = starts.size() > 1 ? conventional_start(starts, function_.has_value()) : nullptr;
    keep([&](const Candidate& one) { return &one == usual; });
    return starts;
}

Candidates ProgramFinder::suppliers_among(const Candidates& found, Candidates& rivals) {
    const evaluate::TaskType& type = task_types::type_of(problem_);
    if (!type.capabilities().tests_are_code || std::ranges::any_of(found, &Candidate::is_refused)) return {};
    std::map<Candidate*, Strings> supplied;
    Candidates suppliers;
    for (Candidate& one : all_) {
        const bool is_beside = one.tasks.empty() && one.own->placed.empty() && !one.is_superseded &&
                               (found.empty() || one.own->attempt == found[0]->own->attempt);
        const bool is_header_of_it = one.is_companion && (contains(one.tasks, task_) || is_beside) &&
                                     (found.empty() || one.own->attempt == found[0]->own->attempt);
        const bool is_spare_notebook = one.is_notebook() && !found.empty() && !contains(found, &one);
        if (!one.is_code() || is_spare_notebook || one.is_refused() || one.is_in_clutter() || is_test(one) ||
            !(contains(found, &one) || is_beside || is_header_of_it))
            continue;
        const auto has_it = [&](const Language& language) {
            return problem_.allows(language) &&
                   (one.is_companion ? contains(language.companions, os::extension_of(one.name))
                                     : language.name == one.language->name);
        };
        const auto language = std::ranges::find_if(*problem_.languages, has_it);
        if (language == problem_.languages->end()) continue;
        supplied[&one] = type.names_supplied(problem_, {one.name, one.text}, *language);
        if (!supplied[&one].empty()) suppliers.push_back(&one);
    }
    if (found.empty()) keep_latest_attempt(suppliers);
    const auto is_placed = [&](const Candidate* one) { return contains(one->own->placed, task_); };
    if (std::ranges::any_of(found, is_placed)) std::erase_if(suppliers, std::not_fn(is_placed));
    std::map<std::string, Candidate*> by_name;
    std::erase_if(suppliers, [&](Candidate* one) {
        for (const std::string& name : supplied[one]) {
            Candidate* other = by_name.emplace(name, one).first->second;
            if (other != one && other->text != one->text) rivals = {other, one};
            if (other != one) return true;
        }
        return false;
    });
    std::ranges::stable_sort(suppliers, {}, &Candidate::is_companion);
    return suppliers;
}

Candidates ProgramFinder::program_of(Candidate* start) {
    Candidates program{start};
    std::set<std::string> names{os::name_of(without_copy_number(start->name))};
    std::set<std::string_view> followed;
    for (std::size_t next = 0; next < program.size(); ++next) {
        const Candidate& user = *program[next];
        for (const std::string& stem : user.used_stems) {
            if (!by_stem_.contains(stem) || !followed.insert(stem).second) continue;
            Candidates used = called(stem);
            std::erase_if(used, [&](const Candidate* one) {
                return one != start && (!can_join(*start, *one) || !is_library(*one));
            });
            // Each problem's folder may have a `util.h` of its own, and `util (1).h` may be beside it.
            std::ranges::stable_sort(used, std::greater(), [&](const Candidate* one) {
                return std::tuple(one->is_in_clutter() == user.is_in_clutter(), closeness(*one, user),
                                  os::stem_of(one->own->inner) == stem);
            });
            for (Candidate* one : used) {
                const std::string name = os::name_of(without_copy_number(one->name));
                if (names.insert(os::stem_of(name) == stem ? name : stem + "/" + name).second &&
                    !contains(program, one))
                    program.push_back(one);
            }
        }
    }
    return program;
}

Candidates ProgramFinder::others_beside(const Candidates& program) {
    const Candidate& start = *program[0];
    // A lone file takes the name that the problem's own files know it by.
    if (start.language == nullptr || (start.language->is_interpreted && !problem_.included_files.empty()))
        return {};
    const std::set<const Candidate*> known(program.begin(), program.end());
    std::set<std::string> names;
    for (const Candidate* one : program) names.insert(without_copy_number(one->name));
    Candidates others;
    Bytes total;
    for (Candidate& one : all_) {
        if (known.contains(&one) || !can_join(start, one) || one.is_in_clutter() != start.is_in_clutter() ||
            (!one.tasks.empty() && !contains(one.tasks, task_)) || is_test(one) || !is_library(one) ||
            !names.insert(without_copy_number(one.name)).second)
            continue;
        others.push_back(&one);
        total.count += one.text.size();
        if (others.size() > toolchain::max_source_files || total > toolchain::max_source_size) return {};
    }
    return others;
}

}  // namespace judge::classroom
