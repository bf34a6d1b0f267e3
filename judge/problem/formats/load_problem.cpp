#include "judge/problem/formats/load_problem.hpp"

#include "judge/common/base/bundled.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/os/archive.hpp"
#include "judge/common/os/confinement.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/common/os/unpack.hpp"
#include "judge/problem/formats/icpc.hpp"
#include "judge/problem/formats/problem_yaml.hpp"
#include "judge/problem/formats/test_folder.hpp"

namespace judge::formats {
namespace {

Strings yaml_files_in(const std::string& folder) {
    Strings files = os::expand(folder, "*.yaml");
    for (std::string& file : os::expand(folder, "*.yml")) files.push_back(std::move(file));
    return files;
}

/// The one problem in the file, or the one that `selector` names by its position, id or own selector.
Problem load_implied(const std::string& path, const std::vector<ImpliedProblem>& all,
                     const std::string& selector, const TaskTypeReaders& types) {
    std::vector<const ImpliedProblem*> named;
    Strings ids;
    for (const ImpliedProblem& one : all) {
        ids.push_back(one.id);
        if (selector.empty() || contains(Strings{one.selector, one.id, std::to_string(ids.size())}, selector))
            named.push_back(&one);
    }
    if (named.size() == 1) return read_implied_problem(path, *named[0], types);
    if (named.empty())
        throw UserError({path}, "this file has no problem " + in_quotes(selector), suggest(selector, ids));
    throw UserError(
        {path},
        "this file holds " + counted(named.size(), "problem") + (selector.empty() ? "" : " of that name"),
        "name one, as in '" + os::name_of(path) + "#" + named[0]->id + "'");
}

Problem load_plain_folder(const std::string& folder, const TaskTypeReaders& types) {
    try {
        return read_plain_folder(folder);
    } catch (const UserError&) {
        Diagnostics ignored;
        const auto implied = find_tests(folder, false, ignored).empty() ? implied_problems(folder, types)
                                                                        : std::vector<ImpliedProblem>();
        if (implied.empty()) throw;
        return load_implied(os::real_path(folder), implied, "", types);
    }
}

Problem load_folder(const std::string& folder, const TaskTypeReaders& types) {
    if (is_icpc_package(folder)) return read_icpc_package(folder);
    if (os::exists(os::resolve(folder, "problem.xml")) && !os::exists(os::resolve(folder, "problem.yaml")))
        return read_polygon_package(folder);
    for (const char* name : {"problem.yaml", "problem.yml"}) {
        if (const std::string path = os::resolve(folder, name); os::exists(path))
            return read_problem_yaml(path, types);
    }
    const Strings files = yaml_files_in(folder);
    if (files.size() > 1)
        throw UserError({folder}, "this folder holds several YAML files",
                        "name one of them, such as " + files[0]);
    return files.empty() ? load_plain_folder(folder, types) : read_problem_yaml(files[0], types);
}

Problem load_archive(const std::string& path, const TaskTypeReaders& types) {
    const auto unpacked = os::unpack(path, 16_GiB);
    std::string folder = unpacked->path();
    Strings names = os::names_in(folder);
    std::erase_if(names, [](const std::string& name) { return name.starts_with('.'); });
    if (names.size() == 1 && os::is_folder(folder + "/" + names[0])) folder += "/" + names[0];
    const auto with_archive_paths = [&](Diagnostics diagnostics) {
        for (Diagnostic& one : diagnostics) {
            for (std::string* text : {&one.location.file, &one.message, &one.remedy})
                *text = replace_all(*text, unpacked->path(), path);
        }
        return diagnostics;
    };
    try {
        Problem problem = load_folder(folder, types);
        if (problem.id == os::name_of(folder)) {
            // Polygon names its downloads like `sum-7$linux.zip`.
            const std::string stem = os::stem_of(path);
            const std::string id = stem.substr(0, contains(stem, "$") ? stem.rfind('-') : stem.npos);
            if (problem.title == problem.id) problem.title = id;
            problem.id = id;
        }
        problem.warnings = with_archive_paths(problem.warnings);
        problem.notes = with_archive_paths(problem.notes);
        problem.path = path;
        problem.whole_folder = folder;
        problem.unpacked = unpacked;
        return problem;
    } catch (const UserError& error) {
        throw UserError(with_archive_paths(error.diagnostics()));
    }
}

Problem load_file(const std::string& path, const TaskTypeReaders& types) {
    if (is_packed_problem(path)) return load_archive(path, types);
    if (os::name_of(path) == "problem.xml") return read_polygon_package(os::parent_of(path));
    if (os::name_of(path) == "problem.yaml" && is_icpc_package(os::parent_of(path)))
        return read_icpc_package(os::parent_of(path));
    const std::vector<ImpliedProblem> implied = implied_problems(path, types);
    return implied.empty() ? read_problem_yaml(path, types) : load_implied(path, implied, "", types);
}

}  // namespace

std::string bundled_folder() {
    const std::string installed =
        os::parent_of(os::parent_of(os::real_path("/proc/self/exe"))) + "/share/judge/problems";
    return os::is_folder(installed) ? installed : std::string(bundled_problems_folder());
}

std::vector<ImpliedProblem> implied_problems(const std::string& path, const TaskTypeReaders& types) {
    for (const TaskTypeReader* type : types) {
        if (auto found = type->problems_in(path); !found.empty()) return found;
    }
    return {};
}

bool is_packed_problem(const std::string& path) {
    return os::is_archive_name(path) || os::extension_of(path) == ".kpp";
}

Problem load_problem(const std::string& name, const std::string& folder, const TaskTypeReaders& types) {
    const std::string own = os::resolve(folder, name);
    os::require_reachable(own);
    if (!name.empty() && os::exists(own))
        return os::is_folder(own) ? load_folder(own, types) : load_file(own, types);
    if (const std::string file = os::resolve(folder, name.substr(0, name.find('#')));
        os::is_plain_file(file)) {
        if (const auto implied = implied_problems(file, types); !implied.empty())
            return load_implied(file, implied, name.substr(name.find('#') + 1), types);
    }
    Strings ids;
    for (const std::string& path : yaml_files_in(bundled_folder())) {
        if (os::stem_of(path) == name || os::name_of(path) == name) return read_problem_yaml(path, types);
        ids.push_back(os::stem_of(path));
    }
    const auto close = nearest(os::stem_of(name), ids);
    throw UserError(
        {}, "there is no problem " + in_quotes(name, 300),
        close ? "did you mean the bundled problem '" + *close + "'?"
              : "name a YAML file, a package, a folder of tests, or a bundled problem: " + join(ids, ", "));
}

}  // namespace judge::formats
