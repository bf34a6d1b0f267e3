#include "judge/engine/task_types/class/call_lines.hpp"

#include <fmt/core.h>

#include "judge/engine/harness/value.hpp"
#include "judge/engine/task_types/function/parameters.hpp"

namespace judge::task_types {

nlohmann::json raising() { return {{"raises", true}}; }

JsonLines json_lines(std::string_view text) {
    JsonLines lines;
    for (const std::string_view line : split(trim(text), '\n'))
        lines.push_back(nlohmann::json::parse(line, nullptr, false));
    return lines;
}

std::string as_lines(const JsonLines& lines) {
    std::string text;
    for (const nlohmann::json& line : lines) text += line.dump() + "\n";
    return text;
}

std::string fault_in(const ClassInterface& interface, const JsonLines& calls) {
    for (std::size_t index = 0; index < calls.size(); ++index) {
        const nlohmann::json& call = calls[index];
        const Method* method = call.is_array() && !call.empty() && call[0].is_string()
                                   ? interface.find(call[0].get<std::string>())
                                   : nullptr;
        if (method == nullptr || (index == 0) != (method->name == interface.name()))
            return fmt::format("line {} should be a JSON list that starts with {}", index + 1,
                               index == 0 ? '"' + interface.name() + '"' : "a method's name");
        if (!std::equal(call.begin() + 1, call.end(), method->parameters.begin(), method->parameters.end(),
                        has_type))
            return fmt::format("the arguments on line {} do not fit the parameters of {}", index + 1,
                               method->name);
    }
    return calls.empty() ? "it has no calls" : "";
}

nlohmann::json as_declared(const nlohmann::json& value, const ValueType& type) {
    if (value.is_array()) {
        nlohmann::json items = nlohmann::json::array();
        for (const nlohmann::json& item : value)
            items.push_back(as_declared(item, {type.element, type.rank - 1}));
        return items;
    }
    if (value.contains("tuple")) return as_declared(value["tuple"], type);
    if (value.contains("record") && value["record"].size() == 2 && value["record"].back().is_array())
        return as_declared(value["record"].back(), type);
    if (value.contains("real") && value["real"].is_string()) {
        if (const auto real = parse_real(value["real"].get<std::string>())) return as_declared(*real, type);
    }
    if (type.element == "real" && value.is_number()) return value.get<double>();
    if (type.element == "bool" && (value.dump() == "0" || value.dump() == "1")) return value == 1;
    return value;
}

nlohmann::json answer_from(const harness::Reply& reply, const Method& method) {
    if (!reply.raises.empty()) return raising();
    return method.returns_value() ? as_declared(reply.value.value_or(nullptr), method.result) : nullptr;
}

JsonLines answer_lines(std::string_view text, std::size_t calls) {
    JsonLines lines = json_lines(text);
    if (lines.size() + 1 == calls) lines.insert(lines.begin(), nullptr);
    return lines;
}

std::string ShownCalls::call(std::size_t index) const {
    return call_as_code(interface, calls[index], language, defined);
}

std::string ShownCalls::code(std::size_t count) const {
    std::string text;
    for (std::size_t index = 0; index < count; ++index)
        text += call(index) + (harness::syntax_of(language) == harness::Syntax::python ? "\n" : ";\n");
    return text;
}

std::string ShownCalls::value(const nlohmann::json& line) const {
    return line == raising() ? "an exception" : harness::show_value(line, harness::syntax_of(language));
}

std::string ShownCalls::result(std::size_t index, const nlohmann::json& line) const {
    return call(index) + " → " + (line == raising() ? "Exception" : value(line)) + "\n";
}

}  // namespace judge::task_types
