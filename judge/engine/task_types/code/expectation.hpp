#pragma once

#include "judge/engine/evaluate/task_type.hpp"
#include "judge/engine/harness/records.hpp"
#include "judge/engine/task_types/code/code_test.hpp"

namespace judge::task_types {

/// All that a code test expects, from its own keys and from the reference. As JSON, it is the test's answer.
struct Expected {
    std::optional<nlohmann::json> value;
    /// In a language that it has no class for, any exception will do.
    PerLanguage raises;
    std::optional<std::string> output;
    /// The language that the value comes from.
    harness::Syntax syntax = harness::Syntax::python;

    static Expected from_json(std::string_view text);
    std::string to_json() const;
    /// As it is shown to somebody who writes in this language.
    std::string shown(harness::Syntax reader) const;
};

/// The test's code, and below it its input.
std::string shown_code(const evaluate::TestData& test, harness::Syntax syntax, Bytes max);

/// Holds a run to what is expected of it. Throws a UserError if the run shows that the test is itself at
/// fault.
Outcome judge_code(const toolchain::Program& program, const Problem& problem, const evaluate::TestData& test,
                   const Expected& expected, const evaluate::Pass& pass);
/// As `harness::read_replies`, which also throws that error.
harness::Replies replies_to(const evaluate::Pass& pass, const Language& language, const Location& test);

}  // namespace judge::task_types
