#include "judge/engine/task_types/function/function_yaml.hpp"

#include "judge/common/base/unicode.hpp"
#include "judge/engine/task_types/function/parameters.hpp"

namespace judge::task_types {

using formats::Node;
using formats::Reader;

FunctionBlock read_function(Reader& reader, const Node& block, const Node* where) {
    ParameterReader parameters(reader, where);
    Signature signature{.name = "solution"};
    if (reader.is_section(&block, "name parameters returns require")) {
        signature.name = reader.text(block.find("name")).value_or(signature.name);
        if (!is_identifier(signature.name) || signature.name == "main")
            reader.expected(*block.find("name"), "a function's name",
                            "use letters, digits and underscores, and not 'main'");
        const Node* listed = reader.require(block, "parameters", "parameters: {n: 1..100}");
        parameters.add_all(listed, signature);
        if (listed != nullptr && listed->items.empty() && !listed->is_text())
            reader.expected(*listed, "at least one parameter", "write it like {n: 1..100}");
        for (const Node& condition : Reader::list(block.find("require")))
            parameters.items.push_back({Require{parameters.domains.expression(&condition)}});
        if (const Node* returns = reader.require(block, "returns", "returns: int"))
            signature.result = parameters.read_type(*returns);
    }
    parameters.domains.check_where();

    if (parameters.lacks_ranges) return {signature, nullptr};
    return {signature, std::make_shared<InputSyntax>(InputSyntax{
                           .items = std::move(parameters.items),
                           .slot_count = parameters.domains.slot_count(),
                           .is_json = true,
                           .location = where != nullptr ? where->location : block.key_location,
                           .fingerprint = block.canonical() + (where != nullptr ? where->canonical() : "")})};
}

std::string to_json(Reader& reader, const Node& value, const ValueType& type) {
    if (type.rank > 0) {
        if (!value.is_list())
            reader.expected(value, "a list of type " + to_string(type), "write it in brackets");
        Strings elements;
        for (const Node& item : value.items)
            elements.push_back(to_json(reader, item, {type.element, type.rank - 1}));
        return "[" + join(elements, ",") + "]";
    }
    if (type.element == "string") return json_string(reader.text(&value).value_or(""));
    if (type.element == "bool") return reader.flag(&value).value_or(false) ? "true" : "false";
    if (type.element != "real")
        return std::to_string(reader.integer(&value, INT64_MIN, INT64_MAX).value_or(0));
    if (!parse_real(value.text)) reader.expected(value, "a number", "write it like 2.5");
    return value.text;
}

}  // namespace judge::task_types
