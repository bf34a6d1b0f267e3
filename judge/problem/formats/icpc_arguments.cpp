#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/problem/formats/icpc.hpp"

namespace judge::formats {
namespace {

/// The arguments for the validator of one name, or for all if the name is empty.
struct ValidatorFlags {
    std::string name;
    Strings arguments;

    bool is_for(const AuthorProgram& program) const {
        return name.empty() || name == os::name_of(program.path) || name == os::stem_of(program.path);
    }
};

bool is_name_and_flags(const Node& node) {
    return node.is_map() && !node.items.empty() && std::ranges::all_of(node.items, [](const Node& item) {
               return item.key == "flags" || (item.key == "name" && item.is_text());
           });
}

/// Words, the legacy `{name, flags}` or a list of those, or a map from names to words.
std::vector<ValidatorFlags> read_validator_flags(Package& package, const Node* node) {
    std::vector<ValidatorFlags> all;
    const auto items = Reader::list(node);
    if (!items.empty() && std::ranges::all_of(items, is_name_and_flags)) {
        for (const Node& item : items)
            all.push_back({package.reader.text(item.find("name")).value_or(""),
                           read_icpc_words(package, item.find("flags"))});
    } else if (node != nullptr && node->is_map()) {
        for (const Node& item : node->items) all.push_back({item.key, read_icpc_words(package, &item)});
    } else {
        all.push_back({"", read_icpc_words(package, node)});
    }
    return all;
}

/// A group's file is read again for each of its tests.
void fault_once(Package& package, const Location& at, const std::string& message, const std::string& remedy) {
    if (!contains(package.reader.diagnostics, message, &Diagnostic::message))
        package.reader.error(at, message, remedy);
}

void read_output_validator_arguments(Package& package, const Node* node, TestSettings& settings) {
    const Problem& problem = package.problem;
    std::vector<ValidatorFlags> all = read_validator_flags(package, node);
    if (all.empty()) return;
    if (all.size() > 1)
        return fault_once(package, node->location, in_quotes(node->key) + " names several output validators",
                          "give one 'name' and its 'flags'");
    ValidatorFlags& wanted = all[0];
    const auto named = [&](const ValidatorFlags& one) {
        return std::ranges::find_if(
            problem.checkers, [&](const OutputValidator& checker) { return one.is_for(checker.program); });
    };
    // The legacy spec calls a lone text a name. Its tools take it for flags, as we do if it names nobody.
    if (problem.checkers.size() > 1 && node != nullptr && node->is_text() &&
        named({node->text}) != problem.checkers.end())
        wanted = {node->text};
    if (!wanted.name.empty() && named(wanted) != problem.checkers.end()) {
        settings.only_checker = named(wanted) - problem.checkers.begin();
    } else if (!wanted.name.empty() && (problem.interactor ? !wanted.is_for(problem.interactor->program)
                                                           : problem.has_output_validator() ||
                                                                 !is_name_and_flags(Reader::list(node)[0]))) {
        fault_once(package, node->location,
                   "no output validator that is run is named " + in_quotes(wanted.name), "check its name");
    }
    std::ranges::move(wanted.arguments, std::back_inserter(settings.output_validator_arguments));
}

}  // namespace

Strings read_icpc_words(Package& package, const Node* node) {
    Strings words;
    if (node == nullptr || node->kind == Node::Kind::nothing) return words;
    for (const Node& item : Reader::list(node)) {
        if (!item.is_text()) {
            fault_once(package, item.location, in_quotes(node->key) + " should be words, or a list of them",
                       "put a word that holds braces or a colon in quotes");
        } else if (node->is_list()) {
            words.push_back(item.text);
        } else {
            for (const std::string_view word : split_words(item.text)) words.emplace_back(word);
        }
    }
    return words;
}

void read_icpc_arguments(Package& package, const IcpcConfig& config, const IcpcSettings& settings,
                         TestSpec& test) {
    test.settings.arguments = read_icpc_words(package, settings.inherited("args"));
    test.settings.output_validator_arguments = config.validator_flags;
    read_output_validator_arguments(
        package, settings.inherited("output_validator_args output_validator_flags"), test.settings);
    const std::vector<ValidatorFlags> all =
        read_validator_flags(package, settings.inherited("input_validator_args input_validator_flags"));
    for (const InputValidator& validator : package.problem.validators) {
        Strings& arguments = test.input_validator_arguments.emplace_back();
        for (const ValidatorFlags& one : all) {
            if (one.is_for(validator.program))
                std::ranges::copy(one.arguments, std::back_inserter(arguments));
        }
        std::ranges::copy(test.settings.arguments, std::back_inserter(arguments));
    }
}

}  // namespace judge::formats
