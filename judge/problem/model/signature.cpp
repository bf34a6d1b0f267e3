#include "judge/problem/model/signature.hpp"

#include <map>

#include "judge/common/base/text.hpp"

namespace judge {

std::optional<ValueType> parse_value_type(std::string_view text) {
    ValueType type;
    for (text = trim(text); text.ends_with("[]"); text.remove_suffix(2)) ++type.rank;
    type.element = lower_case(trim(text));
    static const std::map<std::string, std::string> aliases{
        {"long long", "long"}, {"integer", "int"},  {"double", "real"},
        {"float", "real"},     {"boolean", "bool"}, {"str", "string"},
    };
    if (aliases.contains(type.element)) type.element = aliases.at(type.element);
    const bool is_known = contains(split_words("int long real bool string"), type.element);
    return is_known && type.rank <= 2 ? std::optional(type) : std::nullopt;
}

std::string to_string(const ValueType& type) {
    std::string text = type.element;
    for (int i = 0; i < type.rank; ++i) text += "[]";
    return text;
}

}  // namespace judge
