#include "judge/course/report/result_json.hpp"

#include <cmath>

#include "judge/common/base/printable.hpp"

namespace judge::report {
namespace {

using report::to_json;

Json to_json(const TestResult& test) {
    Json json{{"name", test.name},
              {"group", test.group},
              {"verdict", test.is_skipped ? Json() : Json(to_string(test.verdict))},
              {"time_ms", whole_milliseconds(test.time)},
              {"wall_ms", whole_milliseconds(test.wall)},
              {"memory_kib", test.memory.kib()},
              {"message", test.message},
              {"student_message", test.student_message()},
              {"visible", test.is_visible},
              {"skipped", test.is_skipped},
              {"score", test.verdict == Verdict::JE ? Json() : score_json(test.score)},
              {"max_score", score_json(test.max_score)}};
    if (test.has_failed() && !test.hint.empty()) json["hint"] = test.hint;
    if (test.is_from_resident_runtime) json["resident"] = true;
    if (test.is_check) json["findings"] = to_json(test.findings);
    if (test.is_visible && test.transcript) {
        if (!test.transcript->details.sections.empty()) json["details"] = to_json(test.transcript->details);
        json["input"] = printable(test.transcript->input);
        json["expected"] = printable(test.transcript->expected);
        json["actual"] = printable(test.transcript->found);
        if (!test.transcript->dialogue.empty()) json["transcript"] = printable(test.transcript->dialogue);
        if (!test.transcript->errors.empty()) json["errors"] = printable(test.transcript->errors);
    }
    return json;
}

Json to_json(const Provenance& made_by) {
    return {{"judge_version", made_by.judge_version},
            {"compiler", made_by.compiler},
            {"compile_command", made_by.compile_command},
            {"run_command", made_by.run_command},
            {"source_digest", made_by.source_digest},
            {"tests_digest", made_by.tests_digest},
            {"compare", made_by.comparison},
            {"draw", made_by.draw},
            {"time_limit_ms", whole_milliseconds(made_by.time_limit)},
            {"memory_limit_kib", made_by.memory_limit.kib()}};
}

}  // namespace

Json score_json(std::optional<double> score) {
    if (!score) return nullptr;
    return *score == std::floor(*score) ? Json(static_cast<std::int64_t>(*score)) : Json(*score);
}

Json to_json(const std::vector<Finding>& findings) {
    Json list = Json::array();
    for (const Finding& finding : findings)
        list.push_back({{"file", printable_line(finding.file)},
                        {"line", finding.line},
                        {"message", finding.message.english()}});
    return list;
}

Json to_json(const TestDetails& details) {
    Json list = Json::array();
    for (const TestDetails::Section& section : details.sections)
        list.push_back({{"heading", section.heading.english()}, {"text", printable(section.text)}});
    return list;
}

Json to_json(const Result& result) {
    Json groups = Json::array();
    for (const GroupResult& group : result.groups) {
        groups.push_back({{"name", group.name},
                          {"score", score_json(group.score)},
                          {"max_score", score_json(group.max_score)},
                          {"passed", group.passed},
                          {"tests", group.tests}});
    }
    Json tests = Json::array();
    for (const TestResult& test : result.tests) tests.push_back(to_json(test));
    return {{"verdict", to_string(result.verdict)},
            {"score", score_json(result.score)},
            {"max_score", score_json(result.max_score)},
            {"message", result.message.english()},
            {"warnings", result.warnings.english()},
            {"language", result.provenance.language},
            {"isolation", result.provenance.isolation},
            {"accounting", result.provenance.accounting},
            {"groups", std::move(groups)},
            {"tests", std::move(tests)},
            {"made_by", to_json(result.provenance)}};
}

Json to_json(const authoring::StressResult& result) {
    Json json{{"found", result.found.has_value()}, {"tried", result.tried}, {"message", result.obstacle}};
    if (!result.found) return json;
    const Outcome& outcome = result.found->outcome;
    json.update({{"verdict", to_string(outcome.verdict)},
                 {"input", result.found->input},
                 {"expected", result.found->expected},
                 {"tried_to_find", result.tried_to_find},
                 {"actual", printable(outcome.transcript->found)},
                 {"message", outcome.message}});
    // Calls on a class are shown as code.
    if (!result.found->input.starts_with(outcome.transcript->input))
        json["code"] = printable(outcome.transcript->input);
    if (!outcome.transcript->dialogue.empty()) json["transcript"] = printable(outcome.transcript->dialogue);
    return json;
}

Json to_json(const Diagnostics& diagnostics) {
    Json list = Json::array();
    for (const Diagnostic& found : diagnostics) {
        list.push_back({{"severity", found.severity == Severity::error ? "error" : "warning"},
                        {"file", found.location.file},
                        {"line", found.location.line},
                        {"column", found.location.column},
                        {"message", found.message},
                        {"remedy", found.remedy}});
    }
    return list;
}

std::string dump(Json document) {
    document["format"] = json_format;
    return document.dump(2, ' ', false, Json::error_handler_t::replace);
}

}  // namespace judge::report
