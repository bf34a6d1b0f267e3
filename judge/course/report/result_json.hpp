#pragma once

#include <nlohmann/json.hpp>

#include "judge/common/base/errors.hpp"
#include "judge/engine/authoring/harden.hpp"
#include "judge/problem/model/result.hpp"

// For sources only, and few of them: the JSON library is slow to compile.

namespace judge::report {

using Json = nlohmann::ordered_json;

/// The version of every JSON document that the judge writes.
inline constexpr int json_format = 1;

Json to_json(const Result& result);
Json to_json(const std::vector<Finding>& findings);
Json to_json(const TestDetails& details);
Json to_json(const authoring::StressResult& result);
Json to_json(const authoring::Dispute& dispute);
Json to_json(const Diagnostics& diagnostics);
/// A whole number where it is one, and null where it is absent.
Json score_json(std::optional<double> score);
inline Json verdict_json(std::optional<Verdict> verdict) {
    return verdict ? Json(to_string(*verdict)) : Json();
}
inline Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

/// Adds `format`. Always valid UTF-8.
std::string dump(Json document);

}  // namespace judge::report
