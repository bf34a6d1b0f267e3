#include "judge/problem/formats/kinds_yaml.hpp"

#include "judge/common/base/printable.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/problem/formats/tests_yaml.hpp"

namespace judge::formats {
namespace {

std::optional<OutputValidator> read_output_validator(Reader& reader, const Node* node,
                                                     const std::string& path_key) {
    const auto program =
        read_program(reader, node, path_key, path_key + " protocol scores args language time");
    if (!program) return std::nullopt;
    const bool uses_testlib = os::is_plain_file(program->path) &&
                              contains(os::try_read(program->path).value_or(""), "\"testlib.h\"");
    OutputValidator validator{*program, uses_testlib ? Protocol::testlib : Protocol::icpc};
    if (const auto chosen = reader.choice(node->find("protocol"), "icpc testlib cms"))
        validator.protocol = static_cast<Protocol>(*chosen);
    if (validator.protocol != Protocol::icpc) validator.unit = ScoreUnit::share;
    if (const auto chosen = reader.choice(node->find("scores"), "share percent points ignored"))
        validator.unit = static_cast<ScoreUnit>(*chosen);
    validator.time_limit = reader.duration(node->find("time"), 1ms).value_or(validator.time_limit);
    return validator;
}

std::string read_file_name(Reader& reader, const Node* node) {
    const auto name = reader.text(node);
    return name && check_name(reader, node->location, *name) ? *name : "";
}

void read_included_files(Reader& reader, const Node* node, Problem& problem) {
    if (node == nullptr) return;
    for (const Node& entry : node->is_map() ? std::span<const Node>(node->items) : std::span(node, 1)) {
        IncludedFiles included{.location = entry.location};
        const bool is_default = !node->is_map() || entry.key == "default";
        const Language* language = is_default ? nullptr : find_language(*problem.languages, entry.key);
        if (language != nullptr) included.language = language->name;
        if (!is_default && language == nullptr)
            reader.fault(entry.key_location, "there is no language " + in_quotes(entry.key),
                         "name one that 'judge doctor' lists, or 'default'");
        for (const Node& path : Reader::list(&entry))
            included.paths.push_back(reader.path(&path).value_or(""));
        problem.included_files.push_back(std::move(included));
    }
    share_python_files(problem);
}

void refuse_clashes(Reader& reader, const Node& root, const Problem& problem) {
    const auto refuse = [&](std::string_view key, bool clashes, const std::string& message,
                            const std::string& remedy) {
        if (root.find(key) != nullptr && clashes) reader.fault(root.find(key)->key_location, message, remedy);
    };
    for (const std::string key :
         {"interactor", "passes", "files", "include", "function", "require", "forbid"})
        refuse(key, problem.is_output_only,
               "an output-only problem runs no submission, so it has no '" + key + "'",
               "keep one of the two");
    for (const std::string key : {"interactor", "passes", "files"})
        refuse(key, problem.function.has_value(), "a function problem has no '" + key + "'",
               "keep one of the two");
    refuse("files", problem.interactor.has_value(),
           "an interactor talks over the standard streams, not through files", "keep one of the two");
    refuse("compare", root.find("checker") != nullptr || (problem.interactor && problem.checkers.empty()),
           "a checker or interactor decides in place of 'compare'", "keep one of the two");
    const OutputValidator* leader = problem.interactor         ? &*problem.interactor
                                    : problem.checkers.empty() ? nullptr
                                                               : &problem.checkers[0];
    refuse("passes", problem.max_passes > 1 && (leader == nullptr || leader->protocol != Protocol::icpc),
           "several passes need a checker or interactor that speaks the ICPC protocol",
           "write one with the kit, and call next_pass");
    if (!problem.interactor) return;
    refuse("interactor", leader->protocol == Protocol::cms, "CMS's communication managers are not supported",
           "use the ICPC or testlib protocol");
    refuse("interactor", leader->protocol == Protocol::icpc && !problem.checkers.empty(),
           "in the ICPC protocol the interactor gives the verdict, and there is no checker",
           "remove the checker, or use testlib's protocol");
}

}  // namespace

void read_kind(Reader& reader, const Node& root, Problem& problem) {
    const Node* compare = root.find("compare");
    if (compare != nullptr && compare->find("checker") != nullptr) {
        if (auto checker = read_output_validator(reader, compare, "checker"))
            problem.checkers.push_back(std::move(*checker));
    }
    for (const Node& entry : Reader::list(root.find("checker"))) {
        if (auto checker = read_output_validator(reader, &entry, "program"))
            problem.checkers.push_back(std::move(*checker));
    }
    problem.interactor = read_output_validator(reader, root.find("interactor"), "program");
    problem.max_passes = static_cast<int>(reader.integer(root.find("passes"), 1, 1000).value_or(1));
    problem.is_output_only = reader.flag(root.find("output_only")).value_or(false);
    if (const Node* files = root.find("files"); reader.is_section(files, "input output")) {
        problem.input_file = read_file_name(reader, files->find("input"));
        problem.output_file = read_file_name(reader, files->find("output"));
    }
    read_included_files(reader, root.find("include"), problem);
    refuse_clashes(reader, root, problem);
}

}  // namespace judge::formats
