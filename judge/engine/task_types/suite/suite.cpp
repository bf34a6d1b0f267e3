#include "judge/engine/task_types/suite/suite.hpp"

#include <nlohmann/json.hpp>

#include "judge/common/base/regex.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/engine/harness/names.hpp"

namespace judge::task_types {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Example, set_up, source, want, exception, flags)

nlohmann::json to_json(const Listing& listing) {
    nlohmann::json list = nlohmann::json::array();
    for (const SuiteTest& test : listing) {
        nlohmann::json& json = list.emplace_back(nlohmann::json{{"id", test.id},
                                                                {"name", test.name},
                                                                {"file", test.file},
                                                                {"line", test.line},
                                                                {"family", test.is_family},
                                                                {"skipped", test.is_skipped},
                                                                {"hint", test.hint}});
        if (test.weight) json["weight"] = *test.weight;
        if (test.is_visible) json["visibility"] = *test.is_visible ? "visible" : "hidden";
        if (test.example) json["example"] = *test.example;
    }
    return list;
}

SuiteTest suite_test_from(const nlohmann::json& json) {
    const auto has = [&](const char* key) { return json.contains(key) && !json[key].is_null(); };
    SuiteTest test{json.at("id"),
                   json.at("name"),
                   json.value("file", ""),
                   json.value("line", 0),
                   json.value("family", false),
                   json.value("skipped", false),
                   {},
                   {},
                   json.value("hint", "")};
    if (has("weight")) test.weight = json["weight"].get<double>();
    if (has("visibility")) test.is_visible = json["visibility"] == "visible";
    if (has("hide_errors"))
        std::tie(test.is_visible, test.hint) = std::pair(false, json["hide_errors"].get<std::string>());
    if (has("example")) test.example = json["example"].get<Example>();
    return test;
}

harness::SourceFiles Suite::sources() const {
    harness::SourceFiles all = tests;
    all.insert(all.end(), helpers.begin(), helpers.end());
    return all;
}

bool Suite::mentions(std::string_view pattern) const {
    const Regex regex(pattern);
    const auto has_it = [&](const toolchain::SourceFile& file) { return regex.find(file.bytes).has_value(); };
    return std::ranges::any_of(tests, has_it) || std::ranges::any_of(helpers, has_it);
}

Location Suite::location_of(const std::string& file, int line) const {
    return {os::resolve(folder, file.empty() ? tests.at(0).name : file), line};
}

Strings names_used_by(const Suite& suite, const Language& language) {
    std::string text;
    for (const toolchain::SourceFile& file :
         suite.framework->name == "doctest" ? suite.helpers : suite.sources())
        text += file.bytes + "\n";
    for (const SuiteTest& test : suite.listing) {
        if (test.example) text += join(test.example->set_up, "") + test.example->source;
    }
    return harness::names_used(text, language);
}

std::string subject_of(const std::string& path) {
    static const Regex affixed(
        R"(\A(?|(?:[Tt]ests?[-_.]|Test(?=[A-Z]))(.+)|(.+?)(?:[-_.](?i:(?:unit|doc)?tests?|spec)|Test(?:s|er)?))\z)");
    const std::string stem = os::stem_of(path);
    const auto match = affixed.find(stem);
    return match ? std::string(match->at(1)) : "";
}

bool are_alike(std::string_view a, std::string_view b) {
    const auto folded = [](std::string_view name) {
        return replace_all(replace_all(lower_case(name), "_", ""), "-", "");
    };
    return folded(a) == folded(b);
}

}  // namespace judge::task_types
