#include "judge/problem/formats/languages_yaml.hpp"

#include <algorithm>

#include "judge/common/base/bundled.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::formats {
namespace {

constexpr std::string_view language_keys =
    "like title aliases extensions also_compiles companions tool flags compile run files function warm_start "
    "retries advice environment interpreted java_layout includes entry encoding_declaration out_of_memory "
    "line_comment time_factor extra_time memory_factor extra_memory processes hello common";

/// Overwrites a member only where the map has its key.
class Overlay {
public:
    Overlay(Reader& reader, const Node& map) : reader_(reader), map_(map) {}

    void set(std::string_view key, std::string& member) {
        member = reader_.text(map_.find(key)).value_or(member);
    }
    void set(std::string_view key, bool& member) { member = reader_.flag(map_.find(key)).value_or(member); }
    void set(std::string_view key, Duration& member) {
        member = reader_.duration(map_.find(key), {}).value_or(member);
    }
    void set(std::string_view key, Bytes& member) {
        member = reader_.bytes(map_.find(key), {}).value_or(member);
    }
    void set(std::string_view key, int& member) {
        member = static_cast<int>(reader_.integer(map_.find(key), 1, 1024).value_or(member));
    }
    void set_pattern(std::string_view key, std::string& member) {
        member = reader_.pattern(map_.find(key)).value_or(member);
    }

    /// A list, or words in one text.
    void set(std::string_view key, Strings& member) {
        const Node* node = map_.find(key);
        if (node == nullptr) return;
        const auto words = split_words(node->text);
        member = node->is_text() ? Strings(words.begin(), words.end()) : reader_.texts(node);
    }

    void set(CommandTemplates& commands) {
        set("compile", commands.compile);
        set("run", commands.run);
        set("files", commands.files);
        for (const std::string& name : commands.files) {
            const auto is_it = [&](const BundledFile& file) {
                return file.name == "engine/toolchain/languages/" + name;
            };
            if (std::ranges::none_of(bundled_files(), is_it))
                reader_.error(map_.location, "no file " + in_quotes(name) + " is bundled",
                              "remove it from 'files'");
        }
    }

private:
    Reader& reader_;
    const Node& map_;
};

void read_tool(Reader& reader, const Node* node, ToolSearch& tool) {
    if (!reader.is_section(node, "names package ask answer version reads")) return;
    Overlay overlay(reader, *node);
    overlay.set("names", tool.names);
    overlay.set("package", tool.package);
    overlay.set("ask", tool.ask);
    overlay.set_pattern("answer", tool.answer);
    overlay.set("version", tool.version);
    overlay.set("reads", tool.reads);
}

void read_retries(Reader& reader, const Node* list, std::vector<Retry>& retries) {
    if (list != nullptr) retries.clear();
    for (const Node& node : Reader::list(list)) {
        if (!reader.is_section(&node, "when flags run_flags cp949 check")) continue;
        reader.require(node, "when", "when: 'undefined reference to .sqrt'");
        reader.require(node, "flags", "flags: -lm");
        Retry& retry = retries.emplace_back();
        Overlay overlay(reader, node);
        overlay.set_pattern("when", retry.when);
        overlay.set("flags", retry.flags);
        overlay.set("run_flags", retry.run_flags);
        overlay.set("cp949", retry.uses_cp949);
        overlay.set("check", retry.check);
    }
}

void read_advice(Reader& reader, const Node* list, std::vector<Advice>& all) {
    if (list != nullptr) all.clear();
    for (const Node& node : Reader::list(list)) {
        if (!reader.is_section(&node, "source compiler errors say")) continue;
        reader.require(node, "say", "say: read the number with scanf");
        Advice& advice = all.emplace_back();
        Overlay overlay(reader, node);
        overlay.set_pattern("source", advice.source);
        overlay.set_pattern("compiler", advice.compiler);
        overlay.set_pattern("errors", advice.errors);
        overlay.set("say", advice.say);
    }
}

void read_language(Reader& reader, const Node& node, Language& language) {
    Overlay overlay(reader, node);
    overlay.set("title", language.title);
    overlay.set("aliases", language.aliases);
    overlay.set("extensions", language.extensions);
    overlay.set("also_compiles", language.also_compiles);
    overlay.set("companions", language.companions);
    read_tool(reader, node.find("tool"), language.tool);
    overlay.set("flags", language.flags);
    overlay.set(language.program);
    if (reader.is_section(node.find("function"), "compile run files"))
        Overlay(reader, *node.find("function")).set(language.function);
    if (reader.is_section(node.find("warm_start"), "lines make flags")) {
        Overlay warm(reader, *node.find("warm_start"));
        warm.set_pattern("lines", language.warm_start.lines);
        warm.set("make", language.warm_start.make);
        warm.set("flags", language.warm_start.flags);
    }
    read_retries(reader, node.find("retries"), language.retries);
    read_advice(reader, node.find("advice"), language.advice);
    overlay.set("environment", language.environment);
    overlay.set("interpreted", language.is_interpreted);
    overlay.set("java_layout", language.has_java_layout);
    overlay.set_pattern("includes", language.includes);
    overlay.set_pattern("entry", language.entry);
    overlay.set_pattern("encoding_declaration", language.encoding_declaration);
    overlay.set_pattern("out_of_memory", language.out_of_memory);
    overlay.set("line_comment", language.line_comment);
    overlay.set("time_factor", language.time_factor);
    overlay.set("extra_time", language.extra_time);
    overlay.set("memory_factor", language.memory_factor);
    overlay.set("extra_memory", language.extra_memory);
    overlay.set("processes", language.processes);
    overlay.set("hello", language.hello);
    overlay.set("common", language.is_common);
    if (language.extensions.empty() || language.program.run.empty() || language.tool.names.empty()) {
        reader.error(node.key_location, "the language " + in_quotes(node.key) + " is incomplete",
                     "a new language needs 'extensions', 'run' and 'tool: {names: [...]}'");
    }
}

/// An entry changes only the keys it gives, so it can add a language or adjust one.
void read_languages(Reader& reader, const Node* map, Languages& languages) {
    if (map == nullptr) return;
    if (!map->is_map())
        return reader.expected(*map, "a map from names to languages", "write it like {c: {flags: [-ansi]}}");
    for (const Node& node : map->items) {
        if (node.key == "only" || !reader.is_section(&node, language_keys)) continue;
        auto* language = const_cast<Language*>(find_language(languages, node.key));
        if (language == nullptr) {
            const Language* model = find_language(languages, reader.text(node.find("like")).value_or(""));
            if (model == nullptr && node.find("like") != nullptr)
                reader.expected(*node.find("like"), "an earlier language", "check its name");
            language = &languages.emplace_back(model != nullptr ? *model : Language());
            language->name = lower_case(node.key);
            language->title = node.key;
            language->aliases.clear();
        }
        read_language(reader, node, *language);
    }
}

void read_file(const Node& root, Reader& reader, Languages& languages) {
    reader.check_format(root, 1);
    reader.is_section(&root, "format languages");
    read_languages(reader, root.find("languages"), languages);
    reader.finish();
}

Languages read_host_languages() {
    Languages languages;
    Reader bundled("languages.yaml");
    read_file(parse_yaml(bundled_text("engine/toolchain/languages/languages.yaml"), "languages.yaml",
                         bundled.diagnostics),
              bundled, languages);
    if (const std::string path = teachers_language_file(); !path.empty()) {
        Reader reader(path);
        read_file(read_yaml(path, reader.diagnostics), reader, languages);
    }
    return languages;
}

}  // namespace

std::string teachers_language_file() {
    if (std::string chosen = os::environment_value("JUDGE_LANGUAGES"); !chosen.empty()) return chosen;
    const std::string xdg = os::environment_value("XDG_CONFIG_HOME");
    const std::string path =
        (xdg.empty() ? os::environment_value("HOME") + "/.config" : xdg) + "/judge/languages.yaml";
    return os::exists(path) ? path : "";
}

void read_language_choices(Reader& reader, const Node* node, Problem& problem) {
    if (node == nullptr) return;
    if (node->is_map()) {
        auto changed = std::make_shared<Languages>(*problem.languages);
        read_languages(reader, node, *changed);
        problem.languages = std::move(changed);
    }
    const Node* only = node->is_map() ? node->find("only") : node;
    if (only == nullptr || only->text == "all") return;
    problem.allowed_languages.clear();
    for (const Node& item : Reader::list(only)) {
        try {
            problem.allowed_languages.push_back(
                require_language(*problem.languages, item.text, item.location).name);
        } catch (const UserError& error) {
            reader.error(item.location, error.diagnostics()[0].message, error.diagnostics()[0].remedy);
        }
    }
    // Where two share an extension, as Python and PyPy do, the first is taken.
    auto ordered = std::make_shared<Languages>(*problem.languages);
    std::stable_partition(ordered->begin(), ordered->end(),
                          [&](const Language& language) { return problem.allows(language); });
    problem.languages = std::move(ordered);
}

const std::shared_ptr<const Languages>& host_languages() {
    static const auto languages = std::make_shared<const Languages>(read_host_languages());
    return languages;
}

}  // namespace judge::formats
