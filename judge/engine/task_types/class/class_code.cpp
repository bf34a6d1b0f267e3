#include "judge/engine/task_types/class/class_code.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "judge/common/base/regex.hpp"
#include "judge/engine/harness/value.hpp"
#include "judge/engine/toolchain/declaration.hpp"

namespace judge::task_types {
namespace {

using harness::Syntax;

std::string snake_case(const std::string& name) {
    static const Regex word(R"(([A-Z]+(?![a-z])\d*|[A-Z]?[a-z\d]+))");
    Strings words;
    for (const std::string_view one : word.captures(name)) words.push_back(lower_case(one));
    return join(words, "_");
}

bool is_constructor(const ClassInterface& interface, const Method& method) {
    return method.name == interface.name();
}

std::string placeholder_for(const ValueType& type, Syntax syntax) {
    if (type.rank > 0 || type.element == "string")
        return syntax == Syntax::cpp ? "{}" : syntax == Syntax::c ? "NULL" : "null";
    return type.element == "bool" ? "false" : "0";
}

/// `self` goes before the parameters.
std::string declaration_with(const Signature& signature, const Language& language, const std::string& self) {
    std::string text = toolchain::declaration_of(signature, language);
    return text.insert(text.find('(') + 1, self + (self.empty() || text.ends_with("()") ? "" : ", "));
}

std::string starter_method(const ClassInterface& interface, const Method& method, const Language& language) {
    const Syntax syntax = harness::syntax_of(language);
    const bool is_first = is_constructor(interface, method);
    Signature signature = method;
    if (is_first && language.is_interpreted)
        signature.name = syntax == Syntax::python ? "__init__" : "constructor";
    if (syntax == Syntax::python)
        return "    " + declaration_with(signature, language, "self") + ":\n        pass\n";
    const std::string statement =
        method.returns_value() ? "return " + placeholder_for(method.result, syntax) + ";\n" : "";
    if (syntax == Syntax::c) {
        signature.name = c_function_for(interface, method);
        const std::string head =
            declaration_with(signature, language, is_first ? "" : interface.name() + "* self");
        if (!is_first) return head + " {\n" + (statement.empty() ? "" : "    " + statement) + "}\n";
        return fmt::format("{0}*{1} {{\n    {0}* self = calloc(1, sizeof *self);\n    return self;\n}}\n",
                           interface.name(), replace_all(head.substr(4), "()", "(void)"));
    }
    std::string head = declaration_with(signature, language, "");
    if (is_first || syntax == Syntax::javascript) head.erase(0, head.find(' ') + 1);
    return (syntax == Syntax::java ? "    public " : "    ") + head + " {\n" +
           (statement.empty() ? "" : "        " + statement) + "    }\n";
}

std::string literal_of(const nlohmann::json& value, const ValueType& type, const Language& language,
                       bool is_inner = false) {
    const Syntax syntax = harness::syntax_of(language);
    if (type.rank == 0 || language.is_interpreted)
        return harness::show_value(value, syntax) +
               (syntax == Syntax::java && type.element == "long" ? "L" : "");
    Strings items;
    for (const nlohmann::json& item : value)
        items.push_back(literal_of(item, {type.element, type.rank - 1}, language, true));
    std::string list = "{" + join(items, ", ") + "}";
    if (syntax != Syntax::c)
        return syntax == Syntax::java && !is_inner ? "new " + toolchain::type_name(type, language) + list
                                                   : list;
    list = "(" + toolchain::type_name({type.element, type.rank - 1}, language) + "[])" + list;
    if (is_inner) return list;
    return list + fmt::format(", {}", value.size()) +
           (type.rank == 2 ? fmt::format(", {}", value.empty() ? 0 : value[0].size()) : "");
}

std::string cpp_call(const ClassInterface& interface, const Method& method, const Language& language) {
    std::string body;
    Strings arguments;
    for (const ValueType& type : method.parameters) {
        arguments.push_back(fmt::format("judge_{}", arguments.size() + 1));
        body += fmt::format("{0} {1};\njudge_driver::read(judge_now[{2}], {1});\n",
                            toolchain::type_name(type, language), arguments.back(), arguments.size());
    }
    const std::string call = method.name + "(" + join(arguments, ", ") + ")";
    if (is_constructor(interface, method))
        return body + "JUDGE_SEND((void)(judge_object = new " + call + "));\n";
    return body + "JUDGE_SEND(" + (method.returns_value() ? "" : "(void)") + "judge_object->" + call + ");\n";
}

std::string c_call(const ClassInterface& interface, const Method& method, const Strings& defined) {
    Strings arguments;
    if (!is_constructor(interface, method)) arguments.emplace_back("judge_object");
    for (std::size_t index = 0; index < method.parameters.size(); ++index) {
        const ValueType& type = method.parameters[index];
        const char* member = type.element == "real"     ? "fraction"
                             : type.element == "string" ? "text"
                                                        : "whole";
        std::string argument = type.rank == 0 ? fmt::format("@.judge_{}", member)
                                              : fmt::format("judge_array(&@, judge_{}, {}), @.judge_length",
                                                            type.element, type.rank);
        if (type.rank == 2) argument += ", @.judge_length ? @.judge_items->judge_length : 0";
        arguments.push_back(replace_all(argument, "@", fmt::format("judge_now[{}]", index + 1)));
    }
    const int rank = method.result.rank;
    if (rank > 0) arguments.emplace_back(rank == 1 ? "&judge_rows" : "&judge_rows, &judge_columns");
    const std::string call = c_function_for(interface, method, defined) + "(" + join(arguments, ", ") + ")";
    if (is_constructor(interface, method)) return "JUDGE_SEND((void)(judge_object = (void*)" + call + "));\n";
    if (rank == 0)
        return std::string("JUDGE_SEND(") + (method.returns_value() ? "" : "(void)") + call + ");\n";
    const auto loop = [](const char* counter, const char* count, const std::string& write_item) {
        return fmt::format(
            R"(judge_write("["); for ({0} = 0; {0} < {1}; ++{0}) {{ judge_write({0} ? "," : ""); {2}; }} judge_write("]"))",
            counter, count, write_item);
    };
    return "judge_size judge_i, judge_j, judge_rows = 0, judge_columns = 0;\n__extension__ __auto_type "
           "judge_list = " +
           call + ";\nJUDGE_KEEP(judge_list);\njudge_open_record(\"{\\\"value\\\":\");\n" +
           loop("judge_i", "judge_rows",
                rank == 1 ? "JUDGE_WRITE(judge_list[judge_i])"
                          : loop("judge_j", "judge_columns", "JUDGE_WRITE(judge_list[judge_i][judge_j])")) +
           ";\njudge_close_record(\"}\");\n";
}

}  // namespace

std::string c_function_for(const ClassInterface& interface, const Method& method, const Strings& defined) {
    const auto folded = [](const std::string& name) { return replace_all(lower_case(name), "_", ""); };
    const Strings verbs = is_constructor(interface, method) ? Strings{"new", "create"} : Strings{method.name};
    for (const std::string& verb : verbs) {
        for (const std::string& spelling : {interface.name() + verb, verb + interface.name()}) {
            if (const auto found = std::ranges::find(defined, folded(spelling), folded);
                found != defined.end())
                return *found;
        }
    }
    return snake_case(interface.name()) + "_" + snake_case(verbs[0]);
}

toolchain::SourceFile starter_file(const ClassInterface& interface, const Language& language) {
    static const std::map<Syntax, std::string> frames{
        {Syntax::python, "class @:\n%"},
        {Syntax::java, "public class @ {\n%}\n"},
        {Syntax::cpp, "#include <string>\n#include <vector>\n\nclass @ {\npublic:\n%};\n"},
        {Syntax::c,
         "#include <stdbool.h>\n#include <stdlib.h>\n\ntypedef struct @ {\n    int unused;\n} @;\n\n%"},
        {Syntax::javascript, "class @ {\n%}\n"}};
    Strings methods;
    for (const Method& method : interface.methods)
        methods.push_back(starter_method(interface, method, language));
    return {(language.has_java_layout ? interface.name() : snake_case(interface.name())) +
                language.extensions.front(),
            replace_all(replace_all(frames.at(harness::syntax_of(language)), "@", interface.name()), "%",
                        join(methods, "\n"))};
}

std::string call_as_code(const ClassInterface& interface, const nlohmann::json& call,
                         const Language& language, const Strings& defined) {
    const Method& method = *interface.find(call[0].get<std::string>());
    const Syntax syntax = harness::syntax_of(language);
    const bool is_first = is_constructor(interface, method);
    Strings arguments;
    if (syntax == Syntax::c && !is_first) arguments.emplace_back("obj");
    for (std::size_t index = 0; index < method.parameters.size(); ++index)
        arguments.push_back(literal_of(call[index + 1], method.parameters[index], language));
    if (syntax == Syntax::c && method.result.rank > 0)
        arguments.emplace_back(method.result.rank == 1 ? "&length" : "&rows, &columns");
    const std::string list = "(" + join(arguments, ", ") + ")";
    if (syntax == Syntax::c)
        return (is_first ? method.name + "* obj = " : "") + c_function_for(interface, method, defined) + list;
    if (!is_first) return "obj." + method.name + list;
    if (syntax == Syntax::cpp) return method.name + " obj" + (arguments.empty() ? "" : list);
    if (syntax == Syntax::python) return "obj = " + method.name + list;
    return (syntax == Syntax::java ? method.name : "const") + " obj = new " + method.name + list;
}

std::string native_driver(const ClassInterface& interface, const Language& language, const Strings& defined) {
    const bool is_cpp = harness::syntax_of(language) == Syntax::cpp;
    std::string text = "#pragma GCC diagnostic ignored \"-Wunused-variable\"\n#include \"driver.h\"\n";
    text += is_cpp ? "#include \"arguments.hpp\"\nstatic " + interface.name() + "* judge_object;\n"
                   : "static void* judge_object;\n";
    text += "static const struct judge_value* judge_now;\n";
    std::string choice;
    for (const Method& method : interface.methods) {
        text += "static void judge_call_" + method.name + "(void) {\n" +
                (is_cpp ? cpp_call(interface, method, language) : c_call(interface, method, defined)) + "}\n";
        choice += fmt::format(
            "if (__builtin_strcmp(judge_now->judge_text, \"{0}\") == 0) judge_method = judge_call_{0};\n",
            method.name);
    }
    return text + fmt::format(R"(void judge_call(void) {{
long judge_index, judge_count = judge_start();
for (judge_index = 0; judge_index < judge_count; ++judge_index) {{
void (*judge_method)(void) = 0;
judge_now = judge_argument(judge_index)->judge_items;
{}{}
}}
judge_finish();
}}
)",
                              choice,
                              is_cpp ? "if (!judge_driver::run(judge_method) && judge_index == 0) break;"
                                     : "judge_method();");
}

}  // namespace judge::task_types
