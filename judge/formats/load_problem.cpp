#include "judge/formats/load_problem.hpp"

#include "judge/base/bundled.hpp"
#include "judge/base/printable.hpp"
#include "judge/formats/problem_yaml.hpp"
#include "judge/formats/test_folder.hpp"
#include "judge/os/paths.hpp"

namespace judge::formats {
namespace {

Strings yaml_files_in(const std::string& folder) {
    Strings files = os::expand(folder, "*.yaml");
    for (std::string& file : os::expand(folder, "*.yml")) files.push_back(std::move(file));
    return files;
}

Problem load_folder(const std::string& folder) {
    for (const char* name : {"problem.yaml", "problem.yml"}) {
        if (const std::string path = os::resolve(folder, name); os::exists(path))
            return read_problem_yaml(path);
    }
    const Strings files = yaml_files_in(folder);
    if (files.size() > 1)
        throw Mistake({folder}, "this folder holds several YAML files",
                      "name one of them, such as " + files[0]);
    return files.empty() ? read_plain_folder(folder) : read_problem_yaml(files[0]);
}

/// Beside the installed program, or else where they were at build time.
std::string bundled_folder() {
    const std::string installed =
        os::parent_of(os::parent_of(os::real_path("/proc/self/exe"))) + "/share/judge/problems";
    return os::is_folder(installed) ? installed : std::string(bundled_problems_folder());
}

}  // namespace

Problem load_problem(const std::string& name, const std::string& folder) {
    const std::string own = os::resolve(folder, name);
    if (!name.empty() && os::exists(own))
        return os::is_folder(own) ? load_folder(own) : read_problem_yaml(own);
    Strings ids;
    for (const std::string& path : yaml_files_in(bundled_folder())) {
        if (os::stem_of(path) == name || os::name_of(path) == name) return read_problem_yaml(path);
        ids.push_back(os::stem_of(path));
    }
    const auto close = nearest(os::stem_of(name), ids);
    throw Mistake({}, "there is no problem " + in_quotes(name, 300),
                  close ? "did you mean the bundled problem '" + *close + "'?"
                        : "name a YAML file, a folder of tests, or a bundled problem: " + join(ids, ", "));
}

}  // namespace judge::formats
