#pragma once

#include "judge/engine/prepare/author_tools.hpp"
#include "judge/kit/choices.hpp"
#include "judge/problem/input/shrink.hpp"

namespace judge::authoring {

/// What a generator printed and, if it uses the kit, the choices behind that.
struct Recording {
    std::string input;
    std::vector<kit::Choice> choices;
    std::vector<kit::Span> spans;
};

/// Takes the kit's record off the end of what a generator printed.
Recording read_recording(const std::string& printed);

/// Throws AuthorProgramError.
Recording record(prepare::AuthorTools& tools, const AuthorProgram& generator, std::uint64_t seed,
                 std::optional<std::int64_t> budget);

/// Shrinks by replaying edited choices through the generator. The oracle has to validate what it is given.
input::Shrunk shrink_recording(prepare::AuthorTools& tools, const AuthorProgram& generator, Recording failing,
                               const input::ShrinkOracle& oracle);

}  // namespace judge::authoring
