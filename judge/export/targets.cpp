#include "judge/export/targets.hpp"

#include <set>
#include "judge/base/bundled.hpp"
#include "judge/export/runtime.hpp"
#include "judge/formats/languages_yaml.hpp"

namespace judge::exporting {
namespace {

std::string script(const std::string& name) { return std::string(bundled_text("export/scripts/" + name)); }

std::string packages_for(const std::vector<evaluate::PreparedProblem>& problems) {
    std::set<std::string> packages;
    for (const evaluate::PreparedProblem& prepared : problems) {
        const Problem& problem = prepared.problem;
        for (const Language& language : *problem.languages) {
            if (problem.allowed_languages.empty() ? language.is_common : problem.allows(language))
                packages.insert(language.tool.package);
            if (language.name == "python" && problem.allows(language) && language.tool.names[0] == "pypy3")
                packages.insert("pypy3");
        }
        const evaluate::Equipment& equipment = prepared.equipment;
        auto tools = equipment.checkers;
        tools.insert(tools.end(), {equipment.interactor, equipment.grader});
        for (const auto& tool : tools) {
            if (tool) packages.insert(tool->language().tool.package);
            if (tool && tool->language().name == "script") packages.insert({"g++", "python3"});
        }
    }
    packages.erase("");
    return join({packages.begin(), packages.end()}, "\n") + "\n";
}

}  // namespace

Strings target_names() { return {"gradescope", "classroom50", "student", "icpc"}; }

Bundle bundle_for(const std::string& target, const classroom::Assignment& assignment,
                  const std::vector<evaluate::PreparedProblem>& problems) {
    Bundle bundle;
    if (target == "student") {
        add_portable_assignment(bundle, "", assignment, problems, Tests::only_visible);
        bundle.add_text("README.md", script("student-readme.md"));
        return bundle;
    }
    add_portable_assignment(bundle, "assignment/", assignment, problems, Tests::all);
    add_runtime(bundle);
    if (const std::string own = formats::teachers_language_file(); !own.empty())
        bundle.add_host_file("runtime/judge-config/judge/languages.yaml", own);
    if (target == "classroom50") {
        bundle.add_text("autograder.py", script("autograder.py"), true);
        return bundle;
    }
    bundle.add_text("setup.sh", script("setup.sh"), true);
    bundle.add_text("run_autograder", script("run_autograder.sh"), true);
    bundle.add_text("packages.txt", packages_for(problems));
    return bundle;
}

}  // namespace judge::exporting
