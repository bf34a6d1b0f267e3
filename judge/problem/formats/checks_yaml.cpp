#include "judge/problem/formats/checks_yaml.hpp"

#include <algorithm>
#include <span>

#include "judge/common/base/bundled.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/problem/formats/languages_yaml.hpp"
#include "judge/problem/formats/overlay.hpp"
#include "judge/problem/formats/tests_yaml.hpp"

namespace judge::formats {
namespace {

using ToolsByLanguage = CheckTools::mapped_type;

/// A map from languages, separated by spaces, to tools. An entry changes only the keys that it gives.
void read_check_tools(Reader& reader, const Node* map, ToolsByLanguage& tools) {
    if (map == nullptr) return;
    if (!map->is_map())
        return reader.expected(*map, "a map from languages to tools", "write it like {python: {run: ...}}");
    for (const Node& node : map->items) {
        if (!reader.is_section(&node,
                               "tool run flags environment files config config_names findings failure "
                               "suppressions"))
            continue;
        for (const std::string_view language : split_words(node.key)) {
            CheckTool& tool = tools[std::string(language)];
            Overlay overlay(reader, node);
            overlay.set("tool", tool.tool);
            overlay.set("run", tool.run);
            overlay.set("flags", tool.flags);
            overlay.set("environment", tool.environment);
            overlay.set_bundled("files", tool.files);
            overlay.set("config", tool.config);
            overlay.set_pattern("config_names", tool.config_names);
            overlay.set_pattern("findings", tool.findings);
            overlay.set_pattern("failure", tool.failure);
            overlay.set_pattern("suppressions", tool.suppressions);
            if (tool.run.empty()) reader.require(node, "run", "run: '{tool} {sources}'");
            if (!tool.findings.empty() && !Regex(tool.findings).group_named("message"))
                reader.error(node.location, "the pattern of 'findings' has no group named 'message'",
                             "write it like '^(?<file>.+?):(?<line>\\d+): (?<message>.+)'");
        }
    }
}

void read_check_file(const Node& root, Reader& reader, CheckTools& tools) {
    reader.check_format(root, 1);
    reader.is_section(&root, "format checks");
    const Node* map = reader.require(root, "checks", "checks: {name: {python: {run: ...}}}");
    for (const Node& check : map != nullptr ? std::span<const Node>(map->items) : std::span<const Node>())
        read_check_tools(reader, &check, tools[check.key]);
    reader.finish();
}

/// A language that is like another, such as PyPy, has that one's tool.
const CheckTool* tool_in(const ToolsByLanguage& tools, const Language& language) {
    const Language* model = language_of_extension(*host_languages(), language.extensions.front());
    for (const std::string& name : Strings{language.name, model != nullptr ? model->name : "", "default"}) {
        if (const auto found = tools.find(name); found != tools.end()) return &found->second;
    }
    return nullptr;
}

Strings read_features(Reader& reader, const Node* list) {
    const std::vector<std::string_view> known = split_words(structure_features);
    Strings features;
    for (const Node& item : Reader::list(list)) {
        // The singular reads as well.
        const auto is_it = [&](std::string_view name) {
            return name == item.text + "s" || name == item.text + "es";
        };
        const auto plural = std::ranges::find_if(known, is_it);
        if (plural != known.end()) {
            features.emplace_back(*plural);
        } else if (const auto index = reader.choice(&item, structure_features)) {
            features.emplace_back(known[*index]);
        }
    }
    return features;
}

StructureRules read_structure(Reader& reader, const Node& node) {
    StructureRules rules{reader.text(node.find("function")).value_or(""),
                         read_features(reader, node.find("uses")), read_features(reader, node.find("avoids")),
                         reader.texts(node.find("calls")), reader.texts(node.find("avoids_calls"))};
    if (node.find("imports") != nullptr) rules.imports = reader.texts(node.find("imports"));
    if (rules.function.empty() && rules.uses.empty() && rules.avoids.empty() && rules.calls.empty() &&
        rules.avoids_calls.empty() && !rules.imports)
        reader.error(node.location, "this check has no rule",
                     "add one, like 'uses: recursion' or 'avoids: loops'");
    for (const std::string& feature : rules.uses) {
        if (contains(rules.avoids, feature))
            reader.error(node.location, in_quotes(feature) + " is under both 'uses' and 'avoids'",
                         "keep one");
    }
    return rules;
}

class CheckReader {
public:
    CheckReader(Reader& reader, const Node& node, const Problem& problem)
        : reader_(reader), node_(node), problem_(problem) {}

    std::optional<CheckSpec> read() {
        const Node* kind = node_.find("check");
        const std::string own_keys = kind != nullptr && kind->text == "structure"
                                         ? "function uses avoids calls avoids_calls imports"
                                         : "config flags program";
        if (!reader_.is_section(&node_,
                                "check name points hint allow per_finding languages tools " + own_keys) ||
            !reader_.text(reader_.require(node_, "check", "check: style")))
            return std::nullopt;
        check_ = {kind->text,
                  reader_.text(node_.find("name")).value_or(kind->text),
                  reader_.points(reader_.require(node_, "points", "points: 5")).value_or(0),
                  reader_.text(node_.find("hint")).value_or(""),
                  node_.location,
                  static_cast<std::size_t>(reader_.integer(node_.find("allow"), 0, 1'000'000).value_or(0)),
                  reader_.points(node_.find("per_finding"))};
        check_name(reader_, kind->location, check_.name);
        for (const Node& name : Reader::list(node_.find("languages"))) {
            if (const Language* language = language_named(name.text, name.location))
                check_.languages.push_back(language->name);
        }
        if (check_.kind == "structure") check_.structure = read_structure(reader_, node_);
        check_.program = read_program(reader_, node_.find("program"), "source", "source args language");
        if (node_.find("program") == nullptr && !read_tools(*kind)) return std::nullopt;
        return std::move(check_);
    }

private:
    const Language* language_named(const std::string& name, const Location& at) {
        const Language* language = find_language(*problem_.languages, name);
        if (language == nullptr)
            reader_.error(at, "there is no language " + in_quotes(name),
                          "name one that 'judge doctor' lists");
        return language;
    }

    bool read_tools(const Node& kind) {
        const auto known = host_check_tools().find(check_.kind);
        ToolsByLanguage tools = known != host_check_tools().end() ? known->second : ToolsByLanguage();
        read_check_tools(reader_, node_.find("tools"), tools);
        if (tools.empty()) {
            Strings names;
            for (const auto& entry : host_check_tools()) names.push_back(entry.first);
            reader_.error(kind.location, "there is no check " + in_quotes(check_.kind),
                          suggest(check_.kind, names) + " A check of your own needs 'program' or 'tools'.");
            return false;
        }
        for (const Language& language : *problem_.languages) {
            if (const CheckTool* tool = tool_in(tools, language); tool != nullptr && check_.is_for(language))
                check_.tools[language.name] = *tool;
        }
        read_setting("flags", [&](const Node& value, CheckTool& tool) {
            const Node map{.kind = Node::Kind::map, .items = {value}};
            Overlay(reader_, map).set(value.key, tool.flags);
        });
        read_setting("config", [&](const Node& value, CheckTool& tool) {
            const auto path = reader_.path(&value);
            const auto text = path ? decode_text(os::read_user_file(*path, 1_MiB)) : std::nullopt;
            if (path && !text) reader_.expected(value, "a text file", "name the linter's configuration");
            tool.config = text.value_or("");
        });
        return true;
    }

    /// A map by language, or one value for the one program that it can be meant for.
    void read_setting(const std::string& key, const std::function<void(const Node&, CheckTool&)>& apply) {
        const Node* node = node_.find(key);
        if (node == nullptr) return;
        for (const Node& value : node->is_map() ? std::span<const Node>(node->items) : std::span(node, 1)) {
            const Language* named = node->is_map() ? language_named(value.key, value.key_location) : nullptr;
            std::vector<CheckTool*> takers;
            for (auto& [name, tool] : check_.tools) {
                const Language& language = *find_language(*problem_.languages, name);
                const bool is_meant = named != nullptr ? language.extensions == named->extensions
                                                       : !node->is_map() && problem_.allows(language);
                if (is_meant && contains(join(tool.run, " "), "{" + key + "}")) takers.push_back(&tool);
            }
            const auto is_not_named = [&](const CheckTool* tool) {
                return key != "config" || tool->config_names.empty() ||
                       !Regex(tool->config_names).find(value.text);
            };
            if (!std::ranges::all_of(takers, is_not_named)) std::erase_if(takers, is_not_named);
            const auto is_other = [&](const CheckTool* tool) {
                return tool->findings != takers[0]->findings;
            };
            if (takers.empty() || std::ranges::any_of(takers, is_other)) {
                reader_.error(value.location,
                              takers.empty() ? "this check takes no '" + key + "' in that language"
                                             : "cannot tell which language this is for",
                              takers.empty() ? "remove it" : "write it like " + key + ": {python: ...}");
                continue;
            }
            for (CheckTool* tool : takers) apply(value, *tool);
        }
    }

    Reader& reader_;
    const Node& node_;
    const Problem& problem_;
    CheckSpec check_;
};

void narrow_languages(Reader& reader, bool are_stated, const CheckSpec& check, Problem& problem) {
    Strings kept;
    Strings lacking;
    for (const Language& language : *problem.languages) {
        const bool can_be_made =
            check.program || !check.is_for(language) || check.tools.contains(language.name);
        if (problem.allows(language) && (language.is_common || !problem.allowed_languages.empty()))
            (can_be_made ? kept : lacking).push_back(language.name);
    }
    if (kept.empty() || (are_stated && !lacking.empty()))
        return reader.error(
            check.location,
            "the check " + in_quotes(check.kind) + " cannot be made in " + join(lacking, ", "),
            "give it 'languages' of its own; the others then get its points");
    if (!lacking.empty()) problem.allowed_languages = kept;
}

}  // namespace

const CheckTools& host_check_tools() {
    static const CheckTools all = [] {
        CheckTools tools = bundled_check_tools();
        if (const std::string path = teachers_file("JUDGE_CHECKS", "checks.yaml"); !path.empty()) {
            Reader reader(path);
            read_check_file(read_yaml(path, reader.diagnostics), reader, tools);
        }
        return tools;
    }();
    return all;
}

const CheckTools& bundled_check_tools() {
    static const CheckTools all = [] {
        CheckTools tools;
        Reader reader("checks.yaml");
        read_check_file(parse_yaml(bundled_text("engine/toolchain/languages/checks.yaml"), "checks.yaml",
                                   reader.diagnostics),
                        reader, tools);
        return tools;
    }();
    return all;
}

void read_checks(Reader& reader, const Node& root, Problem& problem) {
    const Node* list = root.find("checks");
    if (list == nullptr) return;
    if (problem.is_output_only)
        return reader.error(list->key_location, "an output-only problem has no source to check",
                            "remove 'checks'");
    if (contains(problem.groups, checks_group, &Group::name))
        reader.error(list->key_location, "a group is named 'checks', which is where results list these",
                     "rename the group");
    const Node* languages = root.find("languages");
    const bool are_stated =
        languages != nullptr && (!languages->is_map() || languages->find("only") != nullptr);
    for (const Node& node : Reader::list(list)) {
        std::optional<CheckSpec> check = CheckReader(reader, node, problem).read();
        if (!check) continue;
        const std::string name = check->name;
        for (int number = 2; contains(problem.checks, check->name, &CheckSpec::name); ++number)
            check->name = name + "-" + std::to_string(number);
        narrow_languages(reader, are_stated && languages->text != "all", *check, problem);
        problem.checks.push_back(std::move(*check));
    }
}

}  // namespace judge::formats
