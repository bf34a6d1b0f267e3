#include "judge/engine/authoring/scaffold.hpp"

#include <algorithm>

#include "judge/common/base/bundled.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/base/unicode.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/folders.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/problem/model/problem.hpp"

namespace judge::authoring {

Strings scaffold_kinds() {
    Strings kinds;
    for (const BundledFile& file : bundled_files()) {
        const std::string name = os::name_of(std::string(file.name));
        if (name.ends_with("--problem.yaml")) kinds.push_back(name.substr(0, name.find("--")));
    }
    std::ranges::sort(kinds);
    return kinds;
}

Strings scaffold_problem(const std::string& folder, const std::string& kind) {
    if (!contains(scaffold_kinds(), kind))
        throw UserError({}, "there is no kind of problem " + in_quotes(kind),
                        suggest(kind, scaffold_kinds()));
    // A template is named "KINDS--FILE", where KINDS lists those that it is part of.
    std::vector<std::pair<std::string, std::string_view>> files;
    for (const BundledFile& file : bundled_files()) {
        const std::string name = os::name_of(std::string(file.name));
        const std::size_t dashes = name.find("--");
        if (dashes == name.npos || !contains("-" + name.substr(0, dashes + 1), "-" + kind + "-")) continue;
        const std::string path = os::resolve(folder, name.substr(dashes + 2));
        if (os::exists(path))
            throw UserError({path}, "this file is there already", "start the problem in a new folder");
        files.emplace(path.ends_with(".yaml") ? files.begin() : files.end(), path, file.text);
    }
    os::make_output_folder(folder);
    Strings paths;
    for (const auto& [path, text] : files) {
        os::write_file(path, replace_all(replace_all(text, "@DRAW@", std::to_string(newest_draw)), "@TITLE@",
                                         json_string(os::name_of(os::real_path(folder)))));
        paths.push_back(path);
    }
    return paths;
}

}  // namespace judge::authoring
