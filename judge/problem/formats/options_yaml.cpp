#include "judge/problem/formats/options_yaml.hpp"

#include "judge/common/base/printable.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/problem/formats/tests_yaml.hpp"

namespace judge::formats {
namespace {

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
            reader.error(entry.key_location, "there is no language " + in_quotes(entry.key),
                         "name one that 'judge doctor' lists, or 'default'");
        for (const Node& path : Reader::list(&entry))
            included.paths.push_back(reader.path(&path).value_or(""));
        problem.included_files.push_back(std::move(included));
    }
    share_python_files(problem);
}

}  // namespace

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

void read_options(Reader& reader, const Node& root, Problem& problem) {
    const Node* compare = root.find("compare");
    if (compare != nullptr && compare->find("checker") != nullptr) {
        if (auto checker = read_output_validator(reader, compare, "checker"))
            problem.checkers.push_back(std::move(*checker));
    }
    for (const Node& entry : Reader::list(root.find("checker"))) {
        if (auto checker = read_output_validator(reader, &entry, "program"))
            problem.checkers.push_back(std::move(*checker));
    }

    problem.max_passes = static_cast<int>(reader.integer(root.find("passes"), 1, 1000).value_or(1));

    if (const Node* files = root.find("files"); reader.is_section(files, "input output")) {
        problem.input_file = read_file_name(reader, files->find("input"));
        problem.output_file = read_file_name(reader, files->find("output"));
    }
    read_included_files(reader, root.find("include"), problem);
}

void check_options(Reader& reader, const Node& root, const Problem& problem) {
    const Node* compare = root.find("compare");
    if (compare != nullptr &&
        (root.find("checker") != nullptr || (problem.interactor && problem.checkers.empty())))
        reader.error(compare->key_location, "a checker or interactor decides in place of 'compare'",
                     "keep one of the two");
    const OutputValidator* first = problem.checkers.empty() ? nullptr : &problem.checkers[0];
    if (problem.interactor) first = &*problem.interactor;
    if (problem.max_passes > 1 && (first == nullptr || first->protocol != Protocol::icpc))
        reader.error(root.find("passes")->key_location,
                     "several passes need a checker or interactor that speaks the ICPC protocol",
                     "write one with the kit, and call next_pass");
}

}  // namespace judge::formats
