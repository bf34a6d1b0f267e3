#pragma once

#include <nlohmann/json_fwd.hpp>

#include "judge/engine/harness/outline.hpp"

// A value that has left the sandbox. It is plain JSON, or an object with one of these keys:
//
//   {"int": "123456789012345678901"}   {"real": "nan"}    {"char": 97}
//   {"tuple": [...]}   {"set": [...]}   {"map": [[key, value], ...]}
//   {"fields": [[name, value], ...]}    a JavaScript object, whose keys are all text
//   {"record": [class, value]}          an object that is nothing but its data: an enum, a dataclass, a date
//   {"object": [class, value]}          any other object, by its fields
//   {"opaque": class}                   what cannot be sent. It equals nothing.

namespace judge::harness {

/// How two values are held against each other.
struct Equality {
    /// For a real, absolute or relative. Against a whole number it is only absolute.
    double tolerance = 1e-6;
    bool tuples_are_lists = false;
    bool booleans_are_numbers = false;
};

/// The submission's language has the say, but for what the language of the answer could not tell apart.
Equality equality_for(Syntax submission, Syntax answer, std::optional<double> tolerance);
/// What is not in the format above equals nothing.
bool are_equal(const nlohmann::json& expected, const nlohmann::json& found, const Equality& equality);
/// As the language would write it.
std::string show_value(const nlohmann::json& value, Syntax syntax);
/// The class of the first part that cannot be compared: one that is opaque, or an object of one of
/// `own_classes`, whose fields are its author's choice. Empty if there is none.
std::string incomparable_part(const nlohmann::json& value, const Strings& own_classes);

}  // namespace judge::harness
