#include "judge/problem/formats/package.hpp"

#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/folders.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/problem/formats/languages_yaml.hpp"
#include "judge/problem/model/points.hpp"

namespace judge::formats {

Package::Package(const std::string& folder) : reader(folder + "/problem"), folder_(os::real_path(folder)) {
    auto languages = std::make_shared<Languages>(load_languages());
    remove_allowances(*languages);
    problem.languages = std::move(languages);
    problem.id = problem.title = os::name_of(folder_);
    problem.path = problem.whole_folder = folder;
    problem.trusts_tests = true;
}

std::string Package::path(const std::string& name) const {
    std::string joined = os::resolve(problem.path, name);
    if (!os::is_within(os::real_path(joined), folder_))
        throw UserError({problem.path}, in_quotes(name, 200) + " leads out of the package",
                        "put the file itself in the package");
    return joined;
}

bool Package::has(const std::string& name) const { return os::exists(path(name)); }

Strings Package::names_in(const std::string& folder) const {
    Strings names = os::names_in(path(folder));
    std::erase_if(names, [](const std::string& name) {
        return name[0] == '.' || name[0] == '-' || name == "__pycache__";
    });
    std::ranges::sort(names);
    return names;
}

Node Package::yaml(const std::string& name, Constants constants) {
    if (!has(name)) return {.location = {path(name)}};
    Diagnostics repeated;
    // Before parsing, where `{{name}}` with no quotes would be a map.
    Node node =
        constants == Constants::replaced && !problem.constants.empty()
            ? parse_yaml(problem.with_constants(os::read_user_file(path(name), 8_MiB)), path(name), repeated)
            : read_yaml(path(name), repeated);
    for (const Diagnostic& found : repeated) warn(found.location, found.message, found.remedy);
    if (!node.is_map() && node.kind != Node::Kind::nothing)
        reader.expected(node, "a map", "give it keys and values");
    return node;
}

std::optional<std::string> Package::shown_text(const std::string& name) const {
    if (!os::is_plain_file(path(name))) return std::nullopt;
    const std::string start = os::open_user_file(path(name)).read(128_KiB);
    const std::string_view whole_characters = clip(start, (128_KiB).count - 4);
    return decode_text(whole_characters).value_or(std::string(whole_characters));
}

AuthorProgram Package::program(const std::string& name) const {
    return {.path = path(name),
            .name = name,
            .language = name.ends_with(".C") ? "cpp" : "",
            .location = {path(name)}};
}

void Package::warn(const Location& at, std::string message, std::string remedy) {
    // One file's fault is often that of every file like it.
    if (!contains(reader.diagnostics, message, &Diagnostic::message))
        reader.diagnostics.push_back({at, std::move(message), std::move(remedy), Severity::warning});
}

void Package::note(const Location& at, std::string message, std::string remedy) {
    problem.notes.push_back({at, std::move(message), std::move(remedy), Severity::warning});
}

void Package::warn_of_unknown_keys(const Node& map, std::string_view keys) {
    const auto words = split_words(keys);
    for (const Node& item : map.items) {
        if (!map.is_map() || contains(words, item.key)) continue;
        const auto close = nearest(item.key, {words.begin(), words.end()});
        warn(item.key_location, "the key " + in_quotes(item.key) + " is not supported, and has no effect",
             close ? "did you mean '" + *close + "'?" : "");
    }
}

Problem Package::finish() {
    if (problem.tests.empty() && !has_errors(reader.diagnostics))
        reader.error({problem.path}, "this package has no tests", "check that it is whole");
    problem.warnings = reader.finish();
    return std::move(problem);
}

void make_pass_or_fail(Problem& problem) {
    problem.root.scoring = Scoring::all_or_nothing;
    for (Group& group : problem.groups) group.scoring = Scoring::all_or_nothing;
    assign_points(problem);
}

}  // namespace judge::formats
