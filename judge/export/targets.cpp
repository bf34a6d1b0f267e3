#include "judge/export/targets.hpp"

#include <algorithm>

#include "judge/base/bundled.hpp"
#include "judge/export/runtime.hpp"
#include "judge/formats/languages_yaml.hpp"

namespace judge::exporting {
namespace {

std::string script(const std::string& name) { return std::string(bundled_text("export/scripts/" + name)); }

std::string packages_for(const classroom::Assignment& assignment, const Languages& languages) {
    std::string packages;
    for (const Language& language : languages) {
        const auto allows_it = [&](const classroom::Task& task) {
            return task.languages.empty() || contains(task.languages, language.name);
        };
        if (!language.tool.package.empty() && std::ranges::any_of(assignment.tasks, allows_it))
            packages += language.tool.package + "\n";
    }
    return packages;
}

}  // namespace

Strings target_names() { return {"gradescope", "classroom50", "student"}; }

Bundle bundle_for(const std::string& target, const classroom::Assignment& assignment,
                  const std::vector<evaluate::PreparedProblem>& problems, const Languages& languages) {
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
    bundle.add_text("packages.txt", packages_for(assignment, languages));
    return bundle;
}

}  // namespace judge::exporting
