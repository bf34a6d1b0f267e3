#include "judge/course/export/languages.hpp"

#include "judge/problem/formats/languages_yaml.hpp"

namespace judge::exporting {
namespace {

/// Writes the members in which `own` differs from `usual`.
template <class Whole>
struct Changes {
    YAML::Node yaml;
    const Whole& own;
    const Whole& usual;

    template <class Value>
    Changes& add(const char* key, Value Whole::*member) {
        if (own.*member == usual.*member) return *this;
        if constexpr (std::is_same_v<Value, Duration> || std::is_same_v<Value, Bytes>) {
            yaml[key] = exactly(own.*member);
        } else {
            yaml[key] = own.*member;
        }
        return *this;
    }
};

void add_commands(const YAML::Node& yaml, const CommandTemplates& own, const CommandTemplates& usual) {
    using T = CommandTemplates;
    Changes<T>{yaml, own, usual}.add("compile", &T::compile).add("run", &T::run).add("files", &T::files);
}

void add_changes(YAML::Node yaml, const Language& own, const Language& usual) {
    using L = Language;
    using T = ToolSearch;
    Changes<L> changes{yaml, own, usual};
    changes.add("title", &L::title)
        .add("aliases", &L::aliases)
        .add("extensions", &L::extensions)
        .add("flags", &L::flags);
    changes.add("also_compiles", &L::also_compiles).add("companions", &L::companions).add("hello", &L::hello);
    changes.add("environment", &L::environment)
        .add("interpreted", &L::is_interpreted)
        .add("entry", &L::entry);
    changes.add("java_layout", &L::has_java_layout)
        .add("includes", &L::includes)
        .add("common", &L::is_common);
    changes.add("encoding_declaration", &L::encoding_declaration).add("out_of_memory", &L::out_of_memory);
    changes.add("line_comment", &L::line_comment)
        .add("time_factor", &L::time_factor)
        .add("processes", &L::processes);
    changes.add("extra_time", &L::extra_time)
        .add("memory_factor", &L::memory_factor)
        .add("extra_memory", &L::extra_memory);
    Changes<T> tool{yaml["tool"], own.tool, usual.tool};
    tool.add("names", &T::names).add("package", &T::package).add("ask", &T::ask).add("answer", &T::answer);
    tool.add("version", &T::version).add("reads", &T::reads);
    Changes<WarmStart>{yaml["warm_start"], own.warm_start, usual.warm_start}
        .add("lines", &WarmStart::lines)
        .add("sample", &WarmStart::sample)
        .add("make", &WarmStart::make)
        .add("flags", &WarmStart::flags);
    add_commands(yaml, own.program, usual.program);
    add_commands(yaml["function"], own.function, usual.function);
    add_commands(yaml["notebook"], own.notebook, usual.notebook);
    changes.add("uncaught", &L::uncaught).add("resident", &L::has_resident_runtime);
}

}  // namespace

void add_language_choices(YAML::Node& yaml, const Problem& problem) {
    for (Language own : *problem.languages) {
        const Language* usual =
            own.name == "sql" ? &formats::sql_language() : find_language(formats::load_languages(), own.name);
        own.libraries.clear();
        if (usual == nullptr || own != *usual)
            add_changes(yaml["languages"][own.name], own, usual != nullptr ? *usual : Language());
        if (contains(problem.allowed_languages, own.name)) yaml["languages"]["only"].push_back(own.name);
    }
}

}  // namespace judge::exporting
