#include "judge/course/report/authoring_json.hpp"

#include <array>

#include "judge/course/report/result_json.hpp"

namespace judge::report {

std::string stress_json(const authoring::StressResult& result, std::string_view isolation) {
    Json document = to_json(result);
    document["isolation"] = isolation;
    return dump(std::move(document));
}

std::string harden_json(const authoring::Hardening& hardening, const std::vector<GradeChange>& changes,
                        const std::string& written_to, std::string_view isolation) {
    static constexpr std::array kinds{"mutant", "listed", "submission"};
    static constexpr std::array statuses{"does_not_compile", "caught", "newly_caught", "survived"};
    Json document{{"written_to", written_to.empty() ? Json() : Json(written_to)}, {"isolation", isolation}};
    for (const char* key : {"does_not_compile", "caught", "newly_caught", "survived", "tests", "changed"})
        document[key] = Json::array();
    for (const authoring::Target& target : hardening.targets) {
        document[statuses.at(static_cast<std::size_t>(target.status))].push_back(
            {{"name", target.name},
             {"kind", kinds.at(static_cast<std::size_t>(target.kind))},
             {"test", target.test.empty() ? Json() : Json(target.test)}});
    }
    for (const authoring::NewTest& test : hardening.tests)
        document["tests"].push_back({{"group", test.group}, {"name", test.name}, {"input", test.input}});
    for (const GradeChange& change : changes)
        document["changed"].push_back(
            {{"id", change.id}, {"before", score_json(change.before)}, {"after", score_json(change.after)}});
    return dump(std::move(document));
}

std::string new_json(const Strings& files) { return dump({{"problem", files.front()}, {"files", files}}); }

}  // namespace judge::report
