#pragma once

#include <nlohmann/json.hpp>

#include "judge/common/base/text.hpp"

// For JSON from another site, in which anything may be missing or of the wrong type.

namespace judge::server {

/// Null unless it is an object. What is nested more than 32 deep is dropped.
nlohmann::json parse_object(std::string_view text);
/// Null if there is none.
const nlohmann::json& member_at(const nlohmann::json& object, const std::string& key);
/// A string, or an integer's digits. Otherwise empty.
std::string text_at(const nlohmann::json& object, const std::string& key);
/// A list's strings, or the one string.
Strings texts_at(const nlohmann::json& object, const std::string& key);
/// For showing: one short line.
std::string label_at(const nlohmann::json& object, const std::string& key);

}  // namespace judge::server
