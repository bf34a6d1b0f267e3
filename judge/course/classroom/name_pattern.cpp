#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/course/classroom/file_names.hpp"
#include "judge/course/classroom/path_info.hpp"

namespace judge::classroom {
namespace {

/// `{id}_{name}_{problem}.*` as a regular expression for whole steps of a path.
Regex compile_names(const Assignment& assignment) {
    std::string expression;
    for (const char c : assignment.names)
        expression += c == '*' ? "[^/]*?"
                      : is_word_character(c) || c == '{' || c == '}' || static_cast<signed char>(c) < 0
                          ? std::string{c}
                          : std::string{'\\', c};
    for (const std::string field : {"id", "name", "problem", "attempt"}) {
        expression = replace_all(expression, "{" + field + "}",
                                 "(?<" + field + (field == "attempt" ? ">\\d+)" : ">[^/]+?)"));
    }
    const bool names_somebody = contains(assignment.names, "{id}") || contains(assignment.names, "{name}");
    try {
        if (!names_somebody || contains(expression, "{")) throw std::invalid_argument("");
        return Regex(R"(\A(?:.*?/)??)" + expression + R"((?:\.[a-z0-9+]+)?(?:/(?<rest>.*))?\z)", true);
    } catch (const std::invalid_argument&) {
        throw UserError({assignment.path},
                        "the pattern of names " + in_quotes(assignment.names) + " cannot be used",
                        "use {id} or {name}, and if you like {problem}, {attempt} and *, each field once");
    }
}

PathInfo info_by_pattern(const Regex& names, const std::string& path) try {
    const auto match = names.find(path);
    if (!match) return {};
    const auto field = [&](const std::string& name) {
        return names.group_named(name) ? std::string(match->at(*names.group_named(name))) : "";
    };
    const std::string own_path = field("rest").empty() ? os::name_of(path) : field("rest");
    return {.owners = {{field("id").empty() ? field("name") : field("id"), field("name")}},
            .inner = field("problem").empty() ? own_path : field("problem") + "/" + own_path,
            .attempt = field("attempt").empty() ? attempt_in(own_path) : field("attempt")};
} catch (const RegexTooSlow&) {
    return {};  // reported, as any name that does not fit
}

}  // namespace

PathInfos read_names_by_pattern(const Download& download, const Assignment& assignment) {
    const Regex names = compile_names(assignment);
    PathInfos infos;
    for (const DownloadedFile& file : download.files()) {
        PathInfo info = info_by_pattern(names, file.path);
        // The pattern has to be met before the clutter starts, or `.git` would be a student.
        const bool is_own =
            !file.is_in_clutter() || !info_by_pattern(names, os::parent_of(file.clutter)).owners.empty();
        infos.push_back(is_own ? std::move(info) : PathInfo());
    }
    return infos;
}

}  // namespace judge::classroom
