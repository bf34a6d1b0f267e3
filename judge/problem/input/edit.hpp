#pragma once

#include <optional>

#include "judge/problem/input/document.hpp"

namespace judge::input {

/// One valid input, and the valid inputs that differ from it in one place.
class EditableInput {
public:
    /// Something in it that a number describes.
    struct Position {
        enum class Kind { number, string_length, character, list_length };

        Kind kind = Kind::number;
        /// Which value or list, and for a character, where in its string.
        std::size_t index = 0;
        std::size_t offset = 0;
        /// Scaled by `decimals`.
        std::int64_t value = 0;
        Bounds bounds;
        int decimals = 0;
    };

    /// Throws Invalid.
    EditableInput(const InputSyntax& syntax, std::string_view text);

    const std::vector<Position>& positions() const { return positions_; }
    /// Collections follow their sizes. Empty if the result breaks the description.
    std::optional<std::string> with_value(const Position& position, std::int64_t value) const;
    /// For the length of a string: `part` is put in at `offset`, or with none replaces the string.
    std::optional<std::string> with_text(const Position& position, const std::u32string& part,
                                         std::optional<std::size_t> offset) const;

private:
    std::optional<std::string> if_valid(Document& edited) const;

    const InputSyntax* syntax_;
    Document document_;
    std::vector<Position> positions_;
};

}  // namespace judge::input
