#include "judge/course/export/checks.hpp"

#include "judge/common/os/paths.hpp"
#include "judge/course/export/programs.hpp"
#include "judge/engine/evaluate/task_type.hpp"
#include "judge/problem/formats/checks_yaml.hpp"
#include "judge/problem/formats/languages_yaml.hpp"

namespace judge::exporting {
namespace {

/// In full, so that it needs no file of the teacher's host.
YAML::Node yaml_of(const CheckTool& own) {
    YAML::Node yaml;
    for (const auto& [key, words] : {std::pair("run", &own.run),
                                     {"flags", &own.flags},
                                     {"environment", &own.environment},
                                     {"files", &own.files}})
        yaml[key] = *words;
    for (const auto& [key, text] : {std::pair("config", &own.config),
                                    {"findings", &own.findings},
                                    {"failure", &own.failure},
                                    {"suppressions", &own.suppressions}})
        yaml[key] = *text;
    const ToolSearch& tool = own.tool;
    for (const auto& [key, words] : {std::pair("names", &tool.names),
                                     {"ask", &tool.ask},
                                     {"version", &tool.version},
                                     {"reads", &tool.reads}})
        yaml["tool"][key] = *words;
    yaml["tool"]["package"] = tool.package;
    yaml["tool"]["answer"] = tool.answer;
    return yaml;
}

bool is_bundled(const CheckSpec& check, const std::string& language, const CheckTool& tool) {
    const auto usual = formats::bundled_check_tools().find(check.kind);
    return usual != formats::bundled_check_tools().end() && usual->second.contains(language) &&
           usual->second.at(language) == tool;
}

}  // namespace

void add_checks(Bundle& bundle, const std::string& folder, YAML::Node& yaml, const Problem& problem) {
    for (const CheckSpec& check : problem.checks) {
        YAML::Node entry;
        entry["check"] = check.kind;
        entry["name"] = check.name;
        entry["points"] = exactly(check.points);
        if (!check.hint.empty()) entry["hint"] = check.hint;
        if (check.allowed > 0) entry["allow"] = check.allowed;
        if (check.per_finding) entry["per_finding"] = exactly(*check.per_finding);
        const StructureRules& rules = check.structure;
        if (!rules.function.empty()) entry["function"] = rules.function;
        if (rules.imports) entry["imports"] = *rules.imports;
        for (const auto& [key, words] : {std::pair("languages", &check.languages),
                                         {"uses", &rules.uses},
                                         {"avoids", &rules.avoids},
                                         {"calls", &rules.calls},
                                         {"avoids_calls", &rules.avoids_calls}}) {
            if (!words->empty()) entry[key] = *words;
        }
        for (const auto& [language, tool] : check.tools) {
            if (!is_bundled(check, language, tool)) entry["tools"][language] = yaml_of(tool);
        }
        if (check.program) {
            const std::string name = "checks/" + check.name;
            const toolchain::Sources sources =
                add_program(bundle, folder + name + "/", problem, *check.program);
            entry["program"]["source"] =
                os::is_folder(check.program->path) ? name : name + "/" + sources.files[0].name;
            if (sources.language != nullptr) entry["program"]["language"] = sources.language->name;
            entry["program"]["args"] = check.program->arguments;
        }
        yaml["checks"].push_back(entry);
    }
}

void add_libraries(Bundle& bundle, const std::string& folder, YAML::Node& yaml, const Problem& problem) {
    for (const Language& language : *problem.languages) {
        for (const Library& library :
             problem.allows(language) ? language.libraries : std::vector<Library>()) {
            const std::string name = library.path.empty() ? library.name : "libraries/" + library.name;
            if (!library.path.empty() && !bundle.has(folder + name))
                bundle.add_host_file(folder + name, library.path);
            yaml["libraries"][language.name].push_back(name);
        }
    }
}

Strings extra_packages(const evaluate::PreparedProblem& prepared) {
    const Problem& problem = prepared.problem;
    Strings packages = prepared.type().packages(problem);
    for (const Language& language : *problem.languages) {
        if (!problem.allows(language)) continue;
        for (const Library& library : language.libraries) packages.push_back(library.package);
        for (const CheckSpec& check : problem.checks) {
            if (check.tools.contains(language.name))
                packages.push_back(check.tools.at(language.name).tool.package);
        }
    }
    for (const CheckSpec& check : problem.checks) {
        const Language* own =
            check.program ? toolchain::language_by_name(formats::load_languages(), check.program->path)
                          : nullptr;
        if (own != nullptr) packages.push_back(own->tool.package);
    }
    std::erase(packages, "");
    return packages;
}

}  // namespace judge::exporting
