#pragma once

#include <memory>

#include "judge/problem/formats/reader.hpp"
#include "judge/problem/model/input_syntax.hpp"
#include "judge/problem/model/signature.hpp"

namespace judge::task_types {

struct FunctionBlock {
    Signature signature;
    /// Null if a parameter is given only by its type.
    std::shared_ptr<InputSyntax> input;
};

/// Reads a `function:` block, narrowed by a group's `where`, which may be null.
FunctionBlock read_function(formats::Reader& reader, const formats::Node& block, const formats::Node* where);

/// An argument or result that a test gives in YAML, as JSON.
std::string to_json(formats::Reader& reader, const formats::Node& value, const ValueType& type);

}  // namespace judge::task_types
