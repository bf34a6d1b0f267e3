#include "judge/model/comparison.hpp"

#include <fmt/core.h>

#include <array>

#include "judge/base/units.hpp"

namespace judge {
namespace {

constexpr std::array<std::string_view, 4> mode_names{"tokens", "lines", "exact", "json"};

}  // namespace

std::optional<Comparison> parse_comparison(std::string_view text) {
    const std::size_t colon = text.find(':');
    const std::string name = lower_case(trim(text.substr(0, colon)));
    Comparison comparison;
    if (colon != text.npos) {
        comparison.tolerance = parse_real(text.substr(colon + 1));
        if (!comparison.tolerance || *comparison.tolerance < 0) return std::nullopt;
    }
    if (name == "float") return Comparison{.tolerance = comparison.tolerance.value_or(1e-6)};
    for (std::size_t i = 0; i < mode_names.size(); ++i) {
        comparison.mode = static_cast<Comparison::Mode>(i);
        if (name == mode_names[i] && (!comparison.tolerance || comparison.mode == Comparison::Mode::json))
            return comparison;
    }
    return std::nullopt;
}

std::string to_string(const Comparison& comparison) {
    const std::string_view name = mode_names.at(static_cast<std::size_t>(comparison.mode));
    if (!comparison.tolerance) return std::string(name);
    return fmt::format("{}:{:g}", comparison.mode == Comparison::Mode::tokens ? "float" : name,
                       *comparison.tolerance);
}

Strings comparison_names() { return {"tokens", "lines", "exact", "float:1e-6"}; }

}  // namespace judge
