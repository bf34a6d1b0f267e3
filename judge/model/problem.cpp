#include "judge/model/problem.hpp"

#include <algorithm>
#include <set>

namespace judge {

std::vector<AuthorProgram> Problem::generators() const {
    std::vector<AuthorProgram> programs;
    for (const TestRecipe& test : tests) {
        const auto* generated = std::get_if<Generated>(&test.input);
        if (generated == nullptr) continue;
        const auto is_same = [&](const AuthorProgram& known) {
            return known.path == generated->generator.path;
        };
        if (std::ranges::none_of(programs, is_same)) programs.push_back(generated->generator);
    }
    return programs;
}

Strings Problem::secret_paths() const {
    Strings paths{path};
    if (reference) paths.push_back(reference->path);
    for (const AuthorProgram& program : validators) paths.push_back(program.path);
    for (const AuthorProgram& program : generators()) paths.push_back(program.path);
    for (const ListedSolution& solution : solutions) paths.push_back(solution.program.path);
    std::set<std::string> test_folders;
    for (const TestRecipe& test : tests) {
        for (const auto* file : {std::get_if<TextFile>(&test.input), std::get_if<TextFile>(&test.answer)}) {
            if (file != nullptr) test_folders.insert(file->path.substr(0, file->path.rfind('/') + 1) + ".");
        }
    }
    paths.insert(paths.end(), test_folders.begin(), test_folders.end());
    return paths;
}

Comparison comparison_for(const Problem& problem, const std::optional<Comparison>& stated) {
    if (!problem.function) return stated.value_or(Comparison());
    Comparison comparison{.mode = Comparison::Mode::json,
                          .tolerance = stated ? stated->tolerance : std::nullopt};
    if (!comparison.tolerance && problem.function->result.element == "real") comparison.tolerance = 1e-6;
    return comparison;
}

}  // namespace judge
