#pragma once

#include "judge/engine/toolchain/sources.hpp"

namespace judge::authoring {

struct Mutant {
    /// "sort.cpp:12:7: '<' to '<='".
    std::string name;
    toolchain::Sources sources;
};

/// Copies of a program, each with one comparison, bound, constant or operator changed, or one integer type
/// narrowed. Some will not compile. Of more than `max`, an even spread is kept.
std::vector<Mutant> mutants_of(const toolchain::Sources& original, std::size_t max);

}  // namespace judge::authoring
