#include "judge/engine/task_types/code/code_test.hpp"

#include <nlohmann/json.hpp>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/engine/harness/library.hpp"
#include "judge/engine/harness/names.hpp"
#include "judge/engine/toolchain/imports.hpp"

namespace judge::task_types {
namespace {

using formats::Node;
using formats::Reader;
using harness::Syntax;

constexpr std::array code_syntaxes{Syntax::python, Syntax::java, Syntax::cpp, Syntax::c, Syntax::javascript};
constexpr const char* code_languages = "code is for Python, Java, C++, C and JavaScript";

/// YAML's own reading of a scalar, but that what a teacher could mean in two ways is refused.
nlohmann::json scalar_value(Reader& reader, const Node& node) {
    static const Regex whole(R"(\A[-+]?(?:0|[1-9][\d_]*)\z)");
    static const Regex real(
        R"(\A[-+]?(?:\d+\.\d*|\.\d+|\d+(?=[eE]))(?:[eE][-+]?\d+)?\z|\A[-+]?\.(?i:inf|nan)\z)");
    static const Regex doubtful(R"(\A(?:None|undefined|nullptr|[-+]?0[\dxob][\da-fA-F]*)\z)");
    if (node.kind == Node::Kind::nothing) return nullptr;
    if (node.is_quoted) return node.text;
    const std::string lowered = lower_case(node.text);
    const std::string digits = replace_all(replace_all(node.text, "_", ""), "+", "");
    if (lowered == "null") return nullptr;
    if (lowered == "true" || lowered == "false") return lowered == "true";
    if (whole.find(node.text))
        return parse_integer(digits) ? nlohmann::json(*parse_integer(digits))
                                     : nlohmann::json{{"int", digits}};
    if (real.find(node.text))
        return {{"real", replace_all(replace_all(lowered, ".inf", "inf"), ".nan", "nan")}};
    if (doubtful.find(node.text) || node.may_be_cut_short)
        reader.error(node.location, in_quotes(node.text) + " could be text, or something else",
                     "put text in quotes; write null for no value, and a number with no leading zero");
    return node.text;
}

nlohmann::json plain_value(Reader& reader, const Node& node) {
    if (!node.is_list() && !node.is_map()) return scalar_value(reader, node);
    nlohmann::json items = nlohmann::json::array();
    for (const Node& item : node.items) {
        const Node key{.kind = Node::Kind::text,
                       .text = item.key,
                       .location = item.key_location,
                       .is_quoted = item.is_key_quoted};
        items.push_back(node.is_list()
                            ? plain_value(reader, item)
                            : nlohmann::json::array({scalar_value(reader, key), plain_value(reader, item)}));
    }
    return node.is_list() ? items : nlohmann::json{{"map", items}};
}

PerLanguage read_per_language(Reader& reader, const Node* node, const Problem& problem) {
    PerLanguage texts;
    for (const Node& item : node == nullptr  ? std::span<const Node>()
                            : node->is_map() ? std::span(node->items)
                                             : std::span(node, 1)) {
        const Language* language = node->is_map() ? find_language(*problem.languages, item.key) : nullptr;
        if (node->is_map() && (language == nullptr || harness::syntax_of(*language) == Syntax::other)) {
            reader.error(item.key_location, in_quotes(item.key) + " is no language here: " + code_languages,
                         "put code that holds a colon or a brace in quotes");
        } else if (!item.is_text() || trim(item.text).empty() || item.may_be_cut_short) {
            reader.expected(item, "code", "put it in quotes");
        }
        texts.entries.push_back(
            {language != nullptr ? harness::syntax_of(*language) : Syntax::other, item.text});
    }
    return texts;
}

}  // namespace

const std::string* PerLanguage::in(Syntax syntax) const {
    for (const Entry& entry : entries) {
        if (entry.syntax == syntax || entry.syntax == Syntax::other) return &entry.text;
    }
    return nullptr;
}

const Node* find_code_key(const Node& node) {
    for (const char* key : {"samples", "tests", "groups"}) {
        for (const Node& item : Reader::list(node.find(key))) {
            if (const Node* code = item.find("code") != nullptr ? item.find("code") : find_code_key(item))
                return code;
        }
    }
    return nullptr;
}

void read_code_settings(Reader& reader, const Node& root, Problem& problem) {
    formats::refuse_keys(reader, root, "input validator checker interactor passes files",
                         "a problem whose tests are code");
    CodeSettings settings;
    const Node* preludes = root.find("prelude");
    for (const Node& item :
         preludes != nullptr && preludes->is_map() ? std::span(preludes->items) : Reader::list(preludes)) {
        const auto path = reader.path(&item);
        if (!path) continue;
        problem.type_paths.push_back(*path);
        const Language* language = preludes->is_map()
                                       ? find_language(*problem.languages, item.key)
                                       : toolchain::language_by_name(*problem.languages, *path);
        const bool is_header = language == nullptr && os::extension_of(*path).starts_with(".h");
        if (os::is_folder(*path) ||
            (!is_header && (language == nullptr || harness::syntax_of(*language) == Syntax::other))) {
            reader.expected(item, "a source file", code_languages);
            continue;
        }
        const toolchain::SourceFile file = toolchain::read_files(*path).at(0);
        problem.type_fingerprint += digest_of(file.bytes).hex();
        for (const Syntax syntax :
             is_header ? std::vector{Syntax::cpp, Syntax::c} : std::vector{harness::syntax_of(*language)})
            settings.preludes[syntax] = file;
    }
    const Language* first =
        problem.reference ? find_language(*problem.languages, problem.reference->language) : nullptr;
    if (first == nullptr && problem.reference)
        first = toolchain::language_by_name(*problem.languages, problem.reference->path);
    if (first == nullptr && !problem.allowed_languages.empty())
        first = find_language(*problem.languages, problem.allowed_languages[0]);
    if (first != nullptr) settings.syntax = harness::syntax_of(*first);
    if (first == nullptr && !settings.preludes.empty()) settings.syntax = settings.preludes.begin()->first;
    settings.module = reader.text(root.find("module")).value_or("");
    if (!settings.module.empty() && !is_identifier(settings.module))
        reader.expected(*root.find("module"), "a name", "leave out the file's extension");
    problem.type_settings = settings;
}

void read_code_test(Reader& reader, const Node& node, const Problem& problem, TestSpec& test) {
    if (reader.require(node, "code", "code: median([3, 1, 2])") == nullptr) return;
    CodeTest own{.code = read_per_language(reader, node.find("code"), problem),
                 .equals = read_per_language(reader, node.find("equals"), problem),
                 .raises = read_per_language(reader, node.find("raises"), problem),
                 .states_output = !std::holds_alternative<FromReference>(test.answer),
                 .answer = reader.text(node.find("answer"))};
    if (const Node* returns = node.find("returns")) own.returns = plain_value(reader, *returns).dump();
    if (own.answer && !nlohmann::json::parse(*own.answer, nullptr, false).is_object())
        reader.expected(*node.find("answer"), "what 'judge export' wrote", "use 'returns' or 'output'");
    for (PerLanguage::Entry& entry : own.raises.entries) {
        static const Regex class_name(R"(\A[\w$]+(?:(?:\.|::)[\w$]+)*\z)");
        if (!class_name.find(entry.text) || entry.text == "false")
            reader.expected(*node.find("raises"), "the class of an exception, or true for any",
                            "write it like ValueError");
        if (entry.text == "true") entry.text.clear();
    }
    const int outcomes =
        (own.returns ? 1 : 0) + (own.equals.entries.empty() ? 0 : 1) + (own.raises.entries.empty() ? 0 : 1);
    if (outcomes > 1)
        reader.error(node.location, "a test has only one of 'returns', 'equals' and 'raises'", "keep one");
    const auto asserts = [](const PerLanguage::Entry& entry) { return contains(entry.text, "assert"); };
    const bool has_answer =
        outcomes > 0 || own.states_output || own.answer || std::ranges::all_of(own.code.entries, asserts);
    const auto is_misspelt = [](const Node& item) {
        return nearest(item.key, {"returns", "equals", "raises", "output"}).has_value();
    };
    if (!has_answer && !problem.reference && std::ranges::none_of(node.items, is_misspelt))
        reader.error(node.location, "this test expects nothing, and there is no reference to give its answer",
                     "add 'returns', 'equals', 'raises' or 'output', or a 'reference:'");
    test.settings.type_settings = pack(own);
}

void finish_code_tests(Reader& reader, const Node& root, Problem& problem) {
    auto& settings = std::any_cast<CodeSettings&>(problem.type_settings);
    std::vector<Syntax> syntaxes(code_syntaxes.begin(), code_syntaxes.end());
    std::string why = code_languages;
    const auto drop_unless = [&](const auto& has_it, const std::string& reason) {
        for (const Syntax syntax : code_syntaxes) {
            if (has_it(syntax) || std::erase(syntaxes, syntax) == 0) continue;
            if (problem.allows(harness::language_with(problem, syntax))) why = reason;
        }
    };
    for (TestSpec& test : problem.tests) {
        if (test.settings.type_settings.empty())
            return reader.error(test.location, "this test has no 'code', and the problem's others do",
                                "keep tests that are code in a problem of their own");
        CodeTest own = code_test_of(test.settings);
        own.number = &test - problem.tests.data();
        test.settings.type_settings = pack(own);
        const std::string place = "the test on line " + std::to_string(test.location.line);
        drop_unless([&](Syntax syntax) { return own.code.in(syntax) != nullptr; },
                    place + " has no code in it");
        drop_unless([&](Syntax syntax) { return syntax != Syntax::c || own.raises.entries.empty(); },
                    place + " expects an exception");
        if (!settings.syntax && own.code.entries[0].syntax != Syntax::other)
            settings.syntax = own.code.entries[0].syntax;
        const std::string stem = problem.reference ? os::stem_of(problem.reference->path) : "";
        for (const PerLanguage::Entry& entry : own.code.entries) {
            const Language& language = harness::language_with(
                problem,
                entry.syntax != Syntax::other ? entry.syntax : settings.syntax.value_or(Syntax::python));
            for (const toolchain::Import& import : toolchain::imports_of(entry.text, &language)) {
                if (settings.module.empty() && import.stem() == stem) settings.module = stem;
            }
        }
    }
    if (!settings.preludes.empty())
        drop_unless([&](Syntax syntax) { return settings.preludes.contains(syntax); },
                    "there is no prelude in it");
    harness::allow_only(reader, root, problem, syntaxes, why);
}

}  // namespace judge::task_types
