#pragma once

#include <nlohmann/json_fwd.hpp>

#include "judge/engine/harness/assembly.hpp"
#include "judge/engine/task_types/class/class_yaml.hpp"

// A class as code in each language: for students to start from, to read calls in, and for the driver.

namespace judge::task_types {

/// In C, the function for a method: the one among `defined` that spells it in any usual way, or else
/// `ring_buffer_push`, and `ring_buffer_new` for the constructor.
std::string c_function_for(const ClassInterface& interface, const Method& method,
                           const Strings& defined = {});

toolchain::SourceFile starter_file(const ClassInterface& interface, const Language& language);
/// A valid call as a statement, without its semicolon. `defined` is as above.
std::string call_as_code(const ClassInterface& interface, const nlohmann::json& call,
                         const Language& language, const Strings& defined);
/// The C or C++ that makes the calls on standard input. Each method has a function, so that one which does
/// not compile costs only its own calls.
std::string native_driver(const ClassInterface& interface, const Language& language, const Strings& defined);

}  // namespace judge::task_types
