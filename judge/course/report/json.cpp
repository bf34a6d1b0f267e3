#include "judge/course/report/json.hpp"

#include <algorithm>
#include <array>

#include "judge/course/report/result_json.hpp"

namespace judge::report {
namespace {

Json to_json(const authoring::Verification& verification) {
    Json solutions = Json::array();
    for (const authoring::SolutionCheck& check : verification.solutions) {
        const TestResult* test = check.result.deciding_test();
        // Where several verdicts would do, `expected` is still one: the one that it got, if that is allowed.
        solutions.push_back(
            {{"source", check.source},
             {"expected", to_string(check.is_ok() ? check.result.verdict : check.expected.front())},
             {"verdict", to_string(check.result.verdict)},
             {"ok", check.is_ok()},
             {"surprise", check.mismatch},
             {"test", test != nullptr ? Json(test->label()) : Json()},
             {"message", test != nullptr ? test->message : check.result.message.english()}});
    }
    return {{"id", verification.id},
            {"ok", verification.is_ok()},
            {"tests", verification.test_count},
            {"time_limit_ms", whole_milliseconds(verification.time_limit)},
            {"solutions", std::move(solutions)},
            {"diagnostics", report::to_json(verification.diagnostics)},
            {"proposed_time_limit_ms", verification.proposed_time_limit
                                           ? Json(whole_milliseconds(*verification.proposed_time_limit))
                                           : Json()},
            {"message", verification.judge_error}};
}

}  // namespace

std::string run_json(const Problem& problem, const Result& result,
                     const std::optional<authoring::StressResult>& smallest) {
    Json document{{"problem", problem.id}};
    document.update(report::to_json(result));
    if (smallest) document["smallest_input"] = report::to_json(*smallest);
    document["diagnostics"] = report::to_json(problem.warnings);
    return dump(std::move(document));
}

std::string generate_json(const evaluate::PreparedProblem& prepared, const std::string& folder,
                          const sandbox::Protection& protection) {
    const Problem& problem = prepared.problem;
    Json tests = Json::array();
    for (std::size_t i = 0; i < problem.tests.size(); ++i) {
        const TestSpec& test = problem.tests[i];
        const std::string stem = folder + "/" + problem.label_of(test);
        tests.push_back({{"name", test.name},
                         {"group", problem.groups[test.group].name},
                         {"input", stem + ".in"},
                         {"answer", stem + ".ans"},
                         {"input_digest", prepared.data[i].input.digest().hex()},
                         {"answer_digest", prepared.data[i].answer.digest().hex()}});
    }
    return dump({{"problem", problem.id},
                 {"out", folder},
                 {"draw", problem.draw},
                 {"isolation", to_string(protection.isolation())},
                 {"tests", std::move(tests)}});
}

std::string verify_json(const std::vector<authoring::Verification>& verifications,
                        const sandbox::Protection& protection) {
    Json problems = Json::array();
    for (const authoring::Verification& verification : verifications)
        problems.push_back(to_json(verification));
    return dump({{"ok", std::ranges::all_of(verifications, &authoring::Verification::is_ok)},
                 {"isolation", to_string(protection.isolation())},
                 {"problems", std::move(problems)}});
}

std::string export_json(const std::string& target, const std::string& path, std::size_t files) {
    return dump({{"to", target}, {"out", path}, {"files", files}});
}

std::string doctor_json(const doctor::DoctorReport& report) {
    Json guarantees = Json::array();
    for (const doctor::Guarantee& guarantee : report.guarantees) {
        guarantees.push_back({{"name", guarantee.name},
                              {"holds", guarantee.holds},
                              {"expected", guarantee.is_expected},
                              {"description", "a submission cannot " + guarantee.promise}});
    }
    const auto listed = [](const std::vector<doctor::LanguageCheck>& checks) {
        Json list = Json::array();
        for (const doctor::LanguageCheck& check : checks)
            list.push_back({{"name", check.name},
                            {"available", check.is_available},
                            {"version", check.version},
                            {"path", check.path},
                            {"message", check.message}});
        return list;
    };
    return dump({{"ok", report.is_sound()},
                 {"isolation", to_string(report.protection.isolation())},
                 {"confined_by", to_string(report.protection.file_isolation)},
                 {"accounting", report.protection.accounting()},
                 {"jobs", report.jobs},
                 {"cache", report.cache_folder},
                 {"message", report.refusal},
                 {"advice", report.advice},
                 {"guarantees", std::move(guarantees)},
                 {"languages", listed(report.languages)},
                 {"frameworks", listed(report.frameworks)}});
}

std::string failure_json(std::string_view kind, const Diagnostics& diagnostics) {
    return dump({{"ok", false}, {"error", kind}, {"diagnostics", report::to_json(diagnostics)}});
}

std::string stress_json(const authoring::StressResult& result, std::string_view isolation) {
    Json document = to_json(result);
    document["isolation"] = isolation;
    return dump(std::move(document));
}

Json to_json(const authoring::Dispute& dispute) {
    return {{"name", dispute.test.name},
            {"input", dispute.test.input},
            {"majority", dispute.test.answer.value_or("")},
            {"agreeing", dispute.agreeing},
            {"dissenters", dispute.dissenters}};
}

std::string harden_json(const authoring::Hardening& hardening, const std::vector<GradeChange>& changes,
                        const std::string& written_to, std::string_view isolation) {
    static constexpr std::array kinds{"mutant", "listed", "submission"};
    static constexpr std::array statuses{"does_not_compile", "caught", "newly_caught", "survived"};
    Json document{{"written_to", text_or_null(written_to)}, {"isolation", isolation}};
    for (const char* key :
         {"does_not_compile", "caught", "newly_caught", "survived", "tests", "disputed", "changed"})
        document[key] = Json::array();
    for (const authoring::Target& target : hardening.targets) {
        document[statuses.at(static_cast<std::size_t>(target.status))].push_back(
            {{"name", target.name},
             {"kind", kinds.at(static_cast<std::size_t>(target.kind))},
             {"test", text_or_null(target.test)}});
    }
    for (const authoring::NewTest& test : hardening.tests)
        document["tests"].push_back({{"group", test.group}, {"name", test.name}, {"input", test.input}});
    for (const authoring::Dispute& dispute : hardening.disputes)
        document["disputed"].push_back(to_json(dispute));
    for (const GradeChange& change : changes)
        document["changed"].push_back(
            {{"id", change.id}, {"before", score_json(change.before)}, {"after", score_json(change.after)}});
    return dump(std::move(document));
}

std::string new_json(const Strings& files, const std::string& inferred) {
    return dump({{"problem", files.front()}, {"files", files}, {"inferred", text_or_null(inferred)}});
}

}  // namespace judge::report
