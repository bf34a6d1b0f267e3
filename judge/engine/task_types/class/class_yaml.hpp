#pragma once

#include <memory>
#include "judge/problem/formats/reader.hpp"
#include "judge/problem/model/input_syntax.hpp"
#include "judge/problem/model/signature.hpp"

namespace judge::task_types {

struct Method : Signature {
    /// A call on which the reference throws is kept, and the submission has to throw too.
    bool may_raise = false;

    bool returns_value() const { return result.element != "void"; }
};

/// What a class problem asks a submission to define.
struct ClassInterface {
    /// The first is the constructor, which has the name of the class.
    std::vector<Method> methods;

    const std::string& name() const { return methods.at(0).name; }
    /// Null if there is none.
    const Method* find(std::string_view method) const;
};

struct ClassBlock {
    ClassInterface interface;
    /// Null if no calls can be drawn.
    std::shared_ptr<InputSyntax> input;
};

/// Reads a `class:` block, narrowed by a group's `where`, which may be null.
ClassBlock read_class(formats::Reader& reader, const formats::Node& block, const formats::Node* where);

}  // namespace judge::task_types
