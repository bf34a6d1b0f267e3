#pragma once

#include <optional>

#include "judge/engine/toolchain/sources.hpp"
#include "judge/kit/random.hpp"
#include "judge/problem/input/edit.hpp"

namespace judge::authoring {

/// The numbers and strings that programs spell out. Their bugs tend to lie on and beside them.
class Constants {
public:
    void add(const toolchain::Sources& sources, bool takes_strings);

    /// The input with one of them put in, if some place that was tried takes one.
    std::optional<std::string> put_into(const input::EditableInput& original, kit::Random& random) const;

private:
    std::vector<long double> numbers_;
    std::vector<std::u32string> texts_;
};

}  // namespace judge::authoring
