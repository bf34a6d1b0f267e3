#include "judge/problem/model/comparison.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "judge/common/base/units.hpp"

namespace judge {
namespace {

using Mode = Comparison::Mode;

constexpr std::array<std::string_view, 8> mode_names{"tokens", "lines",   "exact",    "json",
                                                     "icpc",   "numbers", "contains", "regex"};

std::optional<Comparison> parse_mode(std::string_view text) {
    const std::size_t colon = text.find(':');
    const std::string_view name = trim(text.substr(0, colon));
    const auto tolerance = colon == text.npos ? std::nullopt : parse_real(text.substr(colon + 1));
    if (colon != text.npos && !(tolerance >= 0.0)) return std::nullopt;
    if (name == "float") return Comparison{.tolerance = tolerance.value_or(1e-6)};
    const auto* known = std::ranges::find(mode_names, name);
    const auto mode = static_cast<Mode>(known - mode_names.begin());
    if (known == mode_names.end() || mode == Mode::icpc ||
        (tolerance && mode != Mode::json && mode != Mode::numbers))
        return std::nullopt;
    return Comparison{mode, tolerance};
}

std::optional<Comparison> parse_icpc_flags(const std::vector<std::string_view>& words) {
    Comparison comparison{.mode = Mode::icpc, .ignores_case = true};
    for (std::size_t i = 1; i < words.size(); ++i) {
        const std::string_view flag = words[i];
        const bool is_absolute = flag == "float_absolute_tolerance" || flag == "float_tolerance";
        const bool is_relative = flag == "float_relative_tolerance" || flag == "float_tolerance";
        if (flag == "case_sensitive") {
            comparison.ignores_case = false;
        } else if (flag == "space_change_sensitive") {
            comparison.is_space_sensitive = true;
        } else if (!(is_absolute || is_relative) || ++i == words.size() || !(parse_real(words[i]) >= 0.0)) {
            return std::nullopt;
        }
        if (is_absolute) comparison.tolerance = parse_real(words[i]);
        if (is_relative) comparison.relative_tolerance = parse_real(words[i]);
    }
    return comparison;
}

std::string icpc_flags(const Comparison& comparison) {
    std::string text = comparison.ignores_case ? "" : " case_sensitive";
    if (comparison.is_space_sensitive) text += " space_change_sensitive";
    if (comparison.tolerance) text += fmt::format(" float_absolute_tolerance {}", *comparison.tolerance);
    if (comparison.relative_tolerance)
        text += fmt::format(" float_relative_tolerance {}", *comparison.relative_tolerance);
    return text;
}

}  // namespace

std::optional<Comparison> parse_comparison(std::string_view text) {
    if (const auto words = split_words(text); !words.empty() && words[0] == "icpc")
        return parse_icpc_flags(words);
    const std::string lowered = replace_all(lower_case(text), "_", "-");
    const auto parts = split(lowered, ',');
    auto comparison = parts.empty() ? std::nullopt : parse_mode(parts[0]);
    for (std::size_t i = 1; comparison && i < parts.size(); ++i) {
        if (trim(parts[i]) == "ignore-case") {
            comparison->ignores_case = true;
        } else if (trim(parts[i]) == "ignore-prompts") {
            comparison->ignores_prompts = true;
        } else {
            comparison.reset();
        }
    }
    return comparison;
}

std::string to_string(const Comparison& comparison) {
    std::string text(mode_names.at(static_cast<std::size_t>(comparison.mode)));
    if (comparison.mode == Mode::icpc) return text + icpc_flags(comparison);
    if (comparison.tolerance)
        text = fmt::format("{}:{}", comparison.mode == Mode::tokens ? "float" : text, *comparison.tolerance);
    return text + (comparison.ignores_case ? ",ignore-case" : "") +
           (comparison.ignores_prompts ? ",ignore-prompts" : "");
}

Strings comparison_names() {
    return {"tokens", "lines", "exact", "float:1e-6", "numbers", "contains", "regex"};
}

}  // namespace judge
