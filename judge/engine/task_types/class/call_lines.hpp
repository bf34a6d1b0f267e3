#pragma once

#include <nlohmann/json.hpp>

#include "judge/engine/harness/records.hpp"
#include "judge/engine/task_types/class/class_code.hpp"

// A class problem's test: one call on each line of its input, and one value on each line of its answer.

namespace judge::task_types {

using JsonLines = std::vector<nlohmann::json>;

/// The answer to a call that has to throw.
nlohmann::json raising();

/// A line that is not JSON is a discarded value.
JsonLines json_lines(std::string_view text);
std::string as_lines(const JsonLines& lines);
/// An answer that is written may leave out the constructor's line.
JsonLines answer_lines(std::string_view text, std::size_t calls);

/// Why a driver could not make these calls; empty if it can.
std::string fault_in(const ClassInterface& interface, const JsonLines& calls);
/// The value as plain JSON of that type, as far as it is equal to one.
nlohmann::json as_declared(const nlohmann::json& value, const ValueType& type);
/// What a call came to, as a line of an answer.
nlohmann::json answer_from(const harness::Reply& reply, const Method& method);

/// A test's calls, as somebody reads them in one language.
struct ShownCalls {
    const ClassInterface& interface;
    const JsonLines& calls;
    const Language& language;
    const Strings& defined;

    std::string call(std::size_t index) const;
    /// The first `count` calls, as statements.
    std::string code(std::size_t count) const;
    std::string value(const nlohmann::json& line) const;
    std::string result(std::size_t index, const nlohmann::json& line) const;
};

}  // namespace judge::task_types
