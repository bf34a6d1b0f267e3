#include "judge/engine/task_types/function/own_input.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/common/base/text.hpp"
#include "judge/common/base/units.hpp"

namespace judge::task_types {
namespace {

using nlohmann::json;

bool has_type(const json& value, const ValueType& type) {
    if (type.rank > 0) {
        const auto fits = [&](const json& item) {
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

std::string example_of(const ValueType& type) {
    if (type.rank > 0) {
        const std::string item = example_of({type.element, type.rank - 1});
        return "[" + item + ", " + item + "]";
    }
    return type.element == "string" ? "\"abc\""
           : type.element == "bool" ? "true"
           : type.element == "real" ? "2.5"
                                    : "7";
}

}  // namespace

UserMessage check_arguments(const Signature& function, std::string_view input) {
    const std::vector<std::string_view> lines = split(trim_end(input), '\n');
    if (lines.size() != function.parameters.size())
        return tr("Your input was not run. Write each argument on a line of its own: {1} needed, {2} given.",
                  function.parameters.size(), lines.size());
    for (std::size_t index = 0; index < lines.size(); ++index) {
        const ValueType& type = function.parameters[index];
        if (!has_type(json::parse(lines[index], nullptr, false), type))
            return tr("Your input was not run. Line {1} has to be a value of type {2}, like {3}", index + 1,
                      to_string(type), example_of(type));
    }
    return {};
}

}  // namespace judge::task_types
