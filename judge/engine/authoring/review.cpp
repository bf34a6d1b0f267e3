#include "judge/engine/authoring/review.hpp"

#include <fmt/core.h>

#include <set>
#include "judge/common/base/printable.hpp"
#include "judge/problem/input/parse.hpp"

namespace judge::authoring {

Diagnostics review_tests(const evaluate::PreparedProblem& prepared) {
    const Problem& problem = prepared.problem;
    Diagnostics warnings;
    const auto warn = [&](std::string message, std::string remedy) {
        warnings.push_back({{problem.path}, std::move(message), std::move(remedy), Severity::warning});
    };
    std::map<Digest, std::string> first_with_input;
    std::map<Digest, std::vector<std::size_t>> by_answer;
    Strings duplicates;
    std::set<std::string> unnamed_files;
    input::BoundsCoverage reaches;
    std::size_t hidden = 0;
    for (std::size_t index = 0; index < prepared.data.size(); ++index) {
        const evaluate::TestData& test = prepared.data[index];
        if (problem.input) input::parse(*problem.input, test.input.read(), &reaches);
        for (const exec::NamedBlob& file : test.effects.files) {
            if (problem.tests[index].effects.more_files == ReferenceFiles::all &&
                !contains(join(test.settings.arguments, " ") + test.input.read(64_KiB), file.name) &&
                !contains(test.files, file.name, &exec::NamedBlob::name) &&
                unnamed_files.insert(file.name).second && unnamed_files.size() <= 3)
                warn("the reference leaves the file " + in_quotes(file.name) +
                         ", which its test does not name, and a submission has to write it too",
                     "list the files that count under 'expected_files', or write 'expected_files: []'");
        }
        if (problem.groups[problem.tests[index].group].is_samples) continue;
        ++hidden;
        by_answer[key_of(test.answer.digest(), test.effects)].push_back(index);
        const std::string label = problem.label_of(problem.tests[index]);
        if (test.effects.ignores_output &&
            key_of(test.effects) == key_of(evaluate::Effects{.ignores_output = true}))
            warn("the test " + label + " checks only that the program exits with 0",
                 "state its 'output', or add a 'reference'");
        const Digest given = key_of(test.input.digest(), test.settings.arguments, test.files);
        if (const auto [first, is_new] = first_with_input.emplace(given, label); !is_new)
            duplicates.push_back(label + " = " + first->second);
    }
    if (const std::size_t count = duplicates.size(); count > 0) {
        duplicates.resize(std::min<std::size_t>(count, 3));
        warn(fmt::format("duplicate inputs, in {}: {}{}", counted(count, "test"), join(duplicates, ", "),
                         count > 3 ? ", ..." : ""),
             "each counts twice toward the score; use fewer tests or more varied ones");
    }
    for (const auto& [name, reach] : reaches) {
        if (!reach.low)
            warn(fmt::format("no test reaches the lower bound of {}, {}", name, reach.low_bound),
                 "add one, unless another rule keeps it out of reach");
        if (!reach.high)
            warn(fmt::format("no test reaches the upper bound of {}, {}", name, reach.high_bound),
                 "add one, unless another rule keeps it out of reach");
    }
    for (const auto& [digest, tests] : by_answer) {
        if (problem.has_output_validator() || hidden < 5 || tests.size() * 100 < hidden * 85) continue;
        warn(fmt::format("{} of {} hidden tests have the same answer, {}", tests.size(), hidden,
                         in_quotes(trim(prepared.data[tests[0]].answer.read(1_KiB)), 30)),
             "a program that only prints that scores well; add a generator that aims at other answers");
    }
    return warnings;
}

}  // namespace judge::authoring
