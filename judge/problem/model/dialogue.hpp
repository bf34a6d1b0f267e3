#pragma once

#include <tuple>

#include "judge/common/base/text.hpp"

// A terminal session as a test. What the user types stands between << and >>, at the end of its line.

namespace judge {

struct TypedLine {
    /// How much the program has printed before it.
    std::size_t offset = 0;
    std::string text;

    static auto members(auto& self) { return std::tie(self.offset, self.text); }
};

struct Dialogue {
    /// What the program prints. A terminal, and not the program, echoes what is typed.
    std::string output;
    std::vector<TypedLine> typed;

    std::string input() const;
    /// As a terminal shows it, with the marks.
    std::string transcript() const;
    /// The output, with only the line break of each typed line.
    std::string output_in_lines() const;
    /// The output, less the words that stand before typed text on its line. An earlier sentence there, or one
    /// with a number, may be a result, and stays.
    std::string output_without_prompts() const;
};

/// Throws std::invalid_argument, naming the line, if something follows what is typed.
Dialogue parse_dialogue(std::string_view transcript);

/// Puts the typed lines into another program's output, after the same prompts, or where those should be.
Dialogue align_dialogue(const Dialogue& expected, std::string output);

}  // namespace judge
