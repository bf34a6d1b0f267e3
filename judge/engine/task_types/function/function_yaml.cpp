#include "judge/engine/task_types/function/function_yaml.hpp"

#include "judge/common/base/unicode.hpp"
#include "judge/problem/formats/domain_reader.hpp"

namespace judge::task_types {

using formats::DomainReader;
using formats::Node;
using formats::Reader;

namespace {

class ParameterReader {
public:
    ParameterReader(Reader& reader, const Node* where) : domains(reader, where), reader_(reader) {}

    DomainReader domains;
    std::vector<Item> items;
    std::vector<ValueType> types;

    /// Some parameter is given only by its type.
    bool lacks_ranges = false;

    void add(const Node& node) {
        if (const auto type = node.text == "bool" ? std::nullopt : parse_value_type(node.text)) {
            types.push_back(*type);
            lacks_ranges = true;
            return;
        }
        const int rank = node.find("of") == nullptr ? 0 : node.find("rows") == nullptr ? 1 : 2;
        Domain domain = domains.domain(rank == 0 ? &node : node.find("of"));
        types.push_back({element_type(domain), rank});
        domains.narrow(node.key, domain);
        if (rank == 0) {
            const std::size_t slot = domains.declare(node.key, node.key_location, domain, domain.is_string());
            items.push_back({Line{{{node.key, slot, std::move(domain)}}}});
        } else if (rank == 1) {
            add_list(node, std::move(domain));
        } else {
            add_grid(node, std::move(domain));
        }
    }

private:
    std::string element_type(const Domain& domain) const {
        switch (domain.kind) {
            case Domain::Kind::integer: return domains.fits_32_bits(domain.range) ? "int" : "long";
            case Domain::Kind::real: return "real";
            case Domain::Kind::boolean: return "bool";
            default: return "string";
        }
    }

    /// `where` reaches a length as `len(name)`.
    Range narrowed_lengths(const Node& node, const char* key, const std::string& label) {
        Domain lengths{.range = domains.lengths(reader_.require(node, key, std::string(key) + ": 1..100"))};
        domains.narrow(label, lengths);
        return lengths.range;
    }

    void add_list(const Node& node, Domain domain) {
        reader_.is_section(&node, "length of distinct sorted");
        List list{.name = node.key,
                  .length = narrowed_lengths(node, "length", "len(" + node.key + ")"),
                  .of = std::move(domain),
                  .is_distinct = reader_.flag(node.find("distinct")).value_or(false),
                  .order = formats::read_order(reader_, node.find("sorted"))};
        list.slot = domains.declare(node.key, node.key_location, {.range = list.length}, true);
        items.push_back({std::move(list)});
    }

    void add_grid(const Node& node, Domain domain) {
        reader_.is_section(&node, "rows columns of");
        Grid grid{.name = node.key,
                  .rows = narrowed_lengths(node, "rows", "len(" + node.key + ")"),
                  .columns = domains.lengths(reader_.require(node, "columns", "columns: 1..100")),
                  .of = std::move(domain)};
        grid.slot = domains.declare(node.key, node.key_location, {.range = grid.rows}, true);
        items.push_back({std::move(grid)});
    }

    Reader& reader_;
};

}  // namespace

FunctionBlock read_function(Reader& reader, const Node& block, const Node* where) {
    ParameterReader parameters(reader, where);
    Signature signature{.name = "solution"};
    if (reader.is_section(&block, "name parameters returns require")) {
        signature.name = reader.text(block.find("name")).value_or(signature.name);
        if (!is_identifier(signature.name) || signature.name == "main")
            reader.expected(*block.find("name"), "a function's name",
                            "use letters, digits and underscores, and not 'main'");
        const Node* listed = reader.require(block, "parameters", "parameters: {n: 1..100}");
        for (const Node& group : Reader::list(listed)) {
            if (!group.is_map())
                reader.expected(group, "a map from names to ranges", "write it like {n: 1..100}");
            for (std::size_t i = 0; group.is_map() && i < group.items.size(); ++i) {
                parameters.add(group.items[i]);
                signature.parameter_names.push_back(group.items[i].key);
            }
        }
        if (listed != nullptr && listed->items.empty() && !listed->is_text())
            reader.expected(*listed, "at least one parameter", "write it like {n: 1..100}");
        for (const Node& condition : Reader::list(block.find("require")))
            parameters.items.push_back({Require{parameters.domains.expression(&condition)}});
        if (const Node* returns = reader.require(block, "returns", "returns: int")) {
            const auto type = parse_value_type(returns->text);
            if (!type)
                reader.expected(*returns, "a type",
                                "use int, long, real, bool or string, with [] or [][] for lists");
            signature.result = type.value_or(ValueType());
        }
    }
    parameters.domains.check_where();
    signature.parameters = parameters.types;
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
