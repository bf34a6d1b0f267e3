#pragma once

#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include "judge/common/base/units.hpp"

namespace judge::exporting {

inline std::string text_of(const YAML::Node& document) { return YAML::Dump(document) + "\n"; }

// The shortest text that reads back as the same value.
inline std::string exactly(double number) { return fmt::format("{}", number); }
inline std::string exactly(Duration time) { return exactly(static_cast<double>(time.count()) / 1000) + "ms"; }
inline std::string exactly(Bytes size) { return std::to_string(size.count) + "B"; }

}  // namespace judge::exporting
