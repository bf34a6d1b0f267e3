#pragma once

#include <nlohmann/json_fwd.hpp>

#include "judge/problem/formats/domain_reader.hpp"
#include "judge/problem/model/signature.hpp"

namespace judge::task_types {

/// Reads the parameters of a function or a method: their types, and how to draw them.
class ParameterReader {
public:
    ParameterReader(formats::Reader& reader, const formats::Node* where)
        : domains(reader, where), reader_(reader) {}

    formats::DomainReader domains;
    /// One for each parameter that has a range.
    std::vector<Item> items;
    /// Some parameter is given only by its type.
    bool lacks_ranges = false;

    /// A map from names to ranges or types, or a list of such maps.
    void add_all(const formats::Node* parameters, Signature& signature);
    /// `returns`.
    ValueType read_type(const formats::Node& node);

private:
    ValueType add(const formats::Node& node);
    std::string element_type(const Domain& domain) const;
    Range narrowed_lengths(const formats::Node& node, const char* key, const std::string& label);
    void add_list(const formats::Node& node, Domain domain);
    void add_grid(const formats::Node& node, Domain domain);

    formats::Reader& reader_;
};

bool has_type(const nlohmann::json& value, const ValueType& type);

}  // namespace judge::task_types
