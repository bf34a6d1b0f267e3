#include "judge/engine/task_types/function/parameters.hpp"

#include <nlohmann/json.hpp>

namespace judge::task_types {

using formats::Node;

void ParameterReader::add_all(const Node* parameters, Signature& signature) {
    for (const Node& group : formats::Reader::list(parameters)) {
        if (!group.is_map())
            reader_.expected(group, "a map from names to ranges", "write it like {n: 1..100}");
        for (std::size_t i = 0; group.is_map() && i < group.items.size(); ++i) {
            signature.parameters.push_back(add(group.items[i]));
            signature.parameter_names.push_back(group.items[i].key);
        }
    }
}

ValueType ParameterReader::read_type(const Node& node) {
    const auto type = parse_value_type(node.text);
    if (!type)
        reader_.expected(node, "a type", "use int, long, real, bool or string, with [] or [][] for lists");
    return type.value_or(ValueType());
}

ValueType ParameterReader::add(const Node& node) {
    if (const auto type = node.text == "bool" ? std::nullopt : parse_value_type(node.text)) {
        lacks_ranges = true;
        return *type;
    }
    const int rank = node.find("of") == nullptr ? 0 : node.find("rows") == nullptr ? 1 : 2;
    Domain domain = domains.domain(rank == 0 ? &node : node.find("of"));
    ValueType type{element_type(domain), rank};
    domains.narrow(node.key, domain);
    if (rank == 0) {
        const std::size_t slot = domains.declare(node.key, node.key_location, domain, domain.is_string());
        items.push_back({Line{{{node.key, slot, std::move(domain)}}}});
    } else if (rank == 1) {
        add_list(node, std::move(domain));
    } else {
        add_grid(node, std::move(domain));
    }
    return type;
}

std::string ParameterReader::element_type(const Domain& domain) const {
    switch (domain.kind) {
        case Domain::Kind::integer: return domains.fits_32_bits(domain.range) ? "int" : "long";
        case Domain::Kind::real: return "real";
        case Domain::Kind::boolean: return "bool";
        default: return "string";
    }
}

/// `where` reaches a length as `len(name)`.
Range ParameterReader::narrowed_lengths(const Node& node, const char* key, const std::string& label) {
    Domain lengths{.range = domains.lengths(reader_.require(node, key, std::string(key) + ": 1..100"))};
    domains.narrow(label, lengths);
    return lengths.range;
}

void ParameterReader::add_list(const Node& node, Domain domain) {
    reader_.is_section(&node, "length of distinct sorted");
    List list{.name = node.key,
              .length = narrowed_lengths(node, "length", "len(" + node.key + ")"),
              .of = std::move(domain),
              .is_distinct = reader_.flag(node.find("distinct")).value_or(false),
              .order = formats::read_order(reader_, node.find("sorted"))};
    list.slot = domains.declare(node.key, node.key_location, {.range = list.length}, true);
    items.push_back({std::move(list)});
}

void ParameterReader::add_grid(const Node& node, Domain domain) {
    reader_.is_section(&node, "rows columns of");
    Grid grid{.name = node.key,
              .rows = narrowed_lengths(node, "rows", "len(" + node.key + ")"),
              .columns = domains.lengths(reader_.require(node, "columns", "columns: 1..100")),
              .of = std::move(domain)};
    grid.slot = domains.declare(node.key, node.key_location, {.range = grid.rows}, true);
    items.push_back({std::move(grid)});
}

bool has_type(const nlohmann::json& value, const ValueType& type) {
    if (type.rank > 0) {
        const auto fits = [&](const nlohmann::json& item) {
            return has_type(item, {type.element, type.rank - 1}) &&
                   (type.rank == 1 || item.size() == value[0].size());
        };
        return value.is_array() && std::all_of(value.begin(), value.end(), fits);
    }
    if (type.element == "string") return value.is_string();
    if (type.element == "bool") return value.is_boolean();
    if (type.element == "real") return value.is_number();
    const auto whole = value.is_number_integer() ? parse_integer(value.dump()) : std::nullopt;
    return whole && (type.element == "long" || (*whole >= INT32_MIN && *whole <= INT32_MAX));
}

}  // namespace judge::task_types
