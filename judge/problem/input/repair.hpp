#pragma once

#include <optional>
#include <vector>

#include "judge/problem/input/document.hpp"

namespace judge::input {

/// The places in a document that shrinking can change, in the order of the text.
struct ShrinkTargets {
    struct Number {
        Value* value;
        Bounds bounds;
        const Domain* domain;
        /// Its slot, if other items take their size from it.
        std::optional<std::size_t> sizes;
    };
    /// A list, table or block of lines whose length no other value states.
    struct Sequence {
        std::vector<Value>* values = nullptr;
        std::vector<Row>* rows = nullptr;
        bool is_by_column = false;
    };
    std::vector<Number> numbers;
    std::vector<Sequence> sequences;
};

/// Says which elements go after a size has been lowered.
struct Drop {
    const Value* size = nullptr;
    std::size_t slot = 0;
    std::size_t first = 0;
    std::int64_t count = 0;
    /// Values that the size bounds are taken for positions, and follow what they point to.
    bool renumbers = false;
};

/// Brings a document back toward its description after an edit: values into their ranges, lists into order,
/// and collections down to their stated sizes. The repair may be incomplete, so validate the result.
ShrinkTargets repair(const InputSyntax& syntax, Document& document, const Drop& drop = {});
/// The same, but collections also grow to their stated sizes, by up to 20,000 elements in all.
void repair_and_grow(const InputSyntax& syntax, Document& document);

}  // namespace judge::input
