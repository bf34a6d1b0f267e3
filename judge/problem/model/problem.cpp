#include "judge/problem/model/problem.hpp"

#include <algorithm>
#include <set>

namespace judge {

TestSpec TestSpec::for_new_input() const {
    TestSpec test{.settings = settings, .files_folder = files_folder, .given_files = given_files};
    if (effects.exit != ExitRule()) test.effects.exit.reset();
    if (effects.exit && effects.exit->kind == ExitRule::Kind::any) test.effects.exit = effects.exit;
    if (!effects.errors || effects.errors->kind == ErrorsRule::Kind::equals) test.effects.errors.reset();
    for (const StatedFile& file : effects.files) test.effects.files.push_back({file.name});
    test.effects.more_files = effects.more_files;
    return test;
}

std::string Problem::label_at(std::size_t index) const {
    return index < tests.size() ? label_of(tests[index])
                                : std::string(checks_group) + "/" + checks.at(index - tests.size()).name;
}

std::vector<AuthorProgram> Problem::generators() const {
    std::vector<AuthorProgram> programs;
    for (const TestSpec& test : tests) {
        const auto* generated = std::get_if<Generated>(&test.input);
        if (generated != nullptr && !contains(programs, generated->generator.path, &AuthorProgram::path))
            programs.push_back(generated->generator);
    }
    return programs;
}

bool Problem::is_within(std::size_t group, std::size_t ancestor) const {
    return group == ancestor || (groups[group].parent && is_within(*groups[group].parent, ancestor));
}

std::string Problem::with_constants(std::string_view text, std::string_view open,
                                    std::string_view close) const {
    std::string done;
    std::size_t copied = 0;
    for (std::size_t at = constants.empty() ? text.npos : text.find(open); at != text.npos;
         at = text.find(open, std::max(at + 1, copied))) {
        const std::size_t start = at + open.size();
        std::size_t end = start;
        while (end < text.size() && (is_word_character(text[end]) || text[end] == '.')) ++end;
        const auto constant = constants.find(text.substr(start, end - start));
        if (constant == constants.end() || !text.substr(end).starts_with(close)) continue;
        done.append(text.substr(copied, at - copied)) += constant->second;
        copied = end + close.size();
    }
    return done.append(text.substr(copied));
}

std::string Problem::describe_checking() const {
    if (interactor) return "interactor " + interactor->program.name;
    return checkers.empty() ? to_string(comparison) : "checker " + checkers[0].program.name;
}

Strings Problem::secret_paths() const {
    Strings paths{path};
    paths.insert(paths.end(), type_paths.begin(), type_paths.end());
    if (reference) paths.push_back(reference->path);
    for (const InputValidator& validator : validators) paths.push_back(validator.program.path);
    for (const OutputValidator& checker : checkers) paths.push_back(checker.program.path);
    if (interactor) paths.push_back(interactor->program.path);
    if (!whole_folder.empty()) paths.push_back(whole_folder);
    for (const AuthorProgram& program : generators()) paths.push_back(program.path);
    for (const ListedSolution& solution : solutions) paths.push_back(solution.program.path);
    std::set<std::string> test_folders;
    for (const TestSpec& test : tests) {
        if (!test.files_folder.empty()) test_folders.insert(test.files_folder);
        for (const auto* files : {&test.given_files, &test.effects.files}) {
            for (const StatedFile& file : *files) {
                if (const auto* stored = std::get_if<TextFile>(&file.contents))
                    test_folders.insert(stored->path);
            }
        }
        for (const auto* file : {std::get_if<TextFile>(&test.input), std::get_if<TextFile>(&test.answer)}) {
            if (file != nullptr) test_folders.insert(file->path.substr(0, file->path.rfind('/') + 1) + ".");
        }
    }
    paths.insert(paths.end(), test_folders.begin(), test_folders.end());
    return paths;
}

void share_python_files(Problem& problem) {
    std::vector<IncludedFiles>& all = problem.included_files;
    const auto python = std::ranges::find(all, "python", &IncludedFiles::language);
    if (python != all.end() && !contains(all, "pypy", &IncludedFiles::language))
        all.push_back({"pypy", python->paths, python->location, python->shows_sources});
}

}  // namespace judge
