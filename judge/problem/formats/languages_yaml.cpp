#include "judge/problem/formats/languages_yaml.hpp"

#include <algorithm>

#include "judge/common/base/bundled.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/problem/formats/overlay.hpp"

namespace judge::formats {
namespace {

constexpr std::string_view language_keys =
    "like title aliases extensions also_compiles companions tool flags compile run files function notebook "
    "warm_start resident "
    "retries advice environment interpreted java_layout includes entry encoding_declaration out_of_memory "
    "uncaught "
    "line_comment time_factor extra_time memory_factor extra_memory processes hello common";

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
    overlay.set("tool", language.tool);
    overlay.set("flags", language.flags);
    overlay.set(language.program);
    if (reader.is_section(node.find("function"), "compile run files"))
        Overlay(reader, *node.find("function")).set(language.function);
    if (reader.is_section(node.find("notebook"), "compile run files"))
        Overlay(reader, *node.find("notebook")).set(language.notebook);
    if (reader.is_section(node.find("warm_start"), "lines sample make flags")) {
        Overlay warm(reader, *node.find("warm_start"));
        warm.set_pattern("lines", language.warm_start.lines);
        warm.set("sample", language.warm_start.sample);
        warm.set("make", language.warm_start.make);
        warm.set("flags", language.warm_start.flags);
    }
    read_retries(reader, node.find("retries"), language.retries);
    read_advice(reader, node.find("advice"), language.advice);
    overlay.set("environment", language.environment);
    overlay.set("interpreted", language.is_interpreted);
    overlay.set("java_layout", language.has_java_layout);
    overlay.set("resident", language.has_resident_runtime);
    overlay.set_pattern("includes", language.includes);
    overlay.set_pattern("entry", language.entry);
    overlay.set_pattern("encoding_declaration", language.encoding_declaration);
    overlay.set_pattern("out_of_memory", language.out_of_memory);
    overlay.set_pattern("uncaught", language.uncaught);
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

void read_bundled(const std::string& name, Languages& languages) {
    Reader reader(name);
    read_file(parse_yaml(bundled_text("engine/toolchain/languages/" + name), name, reader.diagnostics),
              reader, languages);
}

Languages read_host_languages() {
    Languages languages;
    read_bundled("languages.yaml", languages);
    if (const std::string path = teachers_language_file(); !path.empty()) {
        Reader reader(path);
        read_file(read_yaml(path, reader.diagnostics), reader, languages);
    }
    return languages;
}

}  // namespace

std::string teachers_language_file() { return teachers_file("JUDGE_LANGUAGES", "languages.yaml"); }

const Language& sql_language() {
    static const Language sql = [] {
        Languages languages = *host_languages();
        if (const Language* own = find_language(languages, "sql")) return *own;
        read_bundled("sql.yaml", languages);
        return languages.back();
    }();
    return sql;
}

void add_sql_language(Problem& problem) {
    if (find_language(*problem.languages, "sql") != nullptr) return;
    auto more = std::make_shared<Languages>(*problem.languages);
    more->push_back(sql_language());
    problem.languages = std::move(more);
}

void read_language_choices(Reader& reader, const Node* node, Problem& problem) {
    if (node == nullptr) return;
    const Node* only = node->is_map() ? node->find("only") : node;
    const auto is_sql = [](const Node& item) {
        return contains(Strings{"sql", "sqlite"}, lower_case(item.text));
    };
    if (std::ranges::any_of(Reader::list(only), is_sql)) add_sql_language(problem);
    if (node->is_map()) {
        auto changed = std::make_shared<Languages>(*problem.languages);
        read_languages(reader, node, *changed);
        problem.languages = std::move(changed);
    }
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
