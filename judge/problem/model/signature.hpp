#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace judge {

/// The type of a function's parameter or result.
struct ValueType {
    /// int, long, real, bool or string.
    std::string element = "int";
    /// 0 for one value, 1 for a list, 2 for a list of lists.
    int rank = 0;

    static auto members(auto& self) { return std::tie(self.element, self.rank); }
};

/// Reads `int`, `string[]`, `real[][]` and so on.
std::optional<ValueType> parse_value_type(std::string_view text);
std::string to_string(const ValueType& type);

/// What a function problem asks a submission to define.
struct Signature {
    std::string name;
    std::vector<ValueType> parameters;
    ValueType result;
    /// As the problem has them. They need not be fit for code.
    std::vector<std::string> parameter_names;

    static auto members(auto& self) {
        return std::tie(self.name, self.parameters, self.result, self.parameter_names);
    }
};

}  // namespace judge
