#include "judge/engine/authoring/inputs.hpp"

#include <algorithm>

#include "judge/common/base/regex.hpp"

namespace judge::authoring {
namespace {

std::optional<Diagnostic> check_with(prepare::AuthorTools& tools, const evaluate::PreparedProblem& prepared,
                                     std::size_t which) {
    const Problem& problem = prepared.problem;
    const InputValidator& validator = problem.validators[which];
    exec::Executor& executor = tools.executor();
    const Digest program = tools.key_of(validator);
    std::vector<std::string> complaints(problem.tests.size());
    executor.for_each(complaints.size(), [&](std::size_t index) {
        const std::vector<Strings>& all = problem.tests[index].input_validator_arguments;
        const Strings arguments = all.empty() ? Strings() : all[which];
        const Digest key = key_of("accepted input", program, arguments, validator.must_exit_with_42,
                                  prepared.data[index].input.digest(), prepared.data[index].files);
        if (executor.reuses_results() && executor.load_record<bool>(key)) return;
        try {
            tools.validate_with(validator, prepared.data[index], arguments);
            executor.save_record(key, true);
        } catch (const prepare::AuthorProgramError& fault) {
            complaints[index] =
                (fault.culprit.empty() ? "" : "stops " + fault.culprit + ", which ") + fault.complaint;
        }
    });
    const auto has_complaint = [](const std::string& complaint) { return !complaint.empty(); };
    const auto first = std::ranges::find_if(complaints, has_complaint);
    if (first == complaints.end()) return std::nullopt;
    static const Regex out_of_date(
        R"(^(NameError|ImportError|ModuleNotFoundError|AttributeError|TypeError): .*)");
    if (const auto error = out_of_date.find(*first))
        return Diagnostic{
            validator.program.location,
            "this validator does not run on this Python, and is left out: " + std::string(error->front()), "",
            Severity::warning};
    const TestSpec& test = problem.tests[first - complaints.begin()];
    const std::size_t count = std::ranges::count_if(complaints, has_complaint);
    return Diagnostic{test.location,
                      "test " + problem.label_of(test) +
                          (count > 1 ? ", like " + counted(count - 1, "other") + ", " : " ") + *first,
                      "fix the input, or the validator"};
}

}  // namespace

Diagnostics check_trusted_inputs(prepare::AuthorTools& tools, const evaluate::PreparedProblem& prepared) {
    Diagnostics found;
    for (std::size_t which = 0; which < prepared.problem.validators.size(); ++which) {
        const auto leave_out = [&](const std::string& cause) {
            found.push_back({prepared.problem.validators[which].program.location,
                             "this validator is left out: " + cause, "", Severity::warning});
        };
        try {
            if (auto diagnostic = check_with(tools, prepared, which)) found.push_back(std::move(*diagnostic));
        } catch (const UserError& error) {
            leave_out(error.diagnostics()[0].message);
        } catch (const toolchain::MissingTool& missing) {
            leave_out(missing.what());
        }
    }
    return found;
}

}  // namespace judge::authoring
