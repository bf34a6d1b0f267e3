#pragma once

#include "judge/engine/evaluate/prepared_problem.hpp"
#include "judge/engine/task_types/code/code_test.hpp"

namespace judge::task_types {

/// One test's code in one language.
struct Snippet {
    std::size_t number = 0;
    std::string code;
    /// It is known to end with an expression that has a value.
    bool has_value = false;
};

/// Empty where it has no code in this language.
Snippet snippet_of(const CodeTest& test, harness::Syntax syntax);
/// What the problem's tests use, in this language.
Strings names_used_by(const Problem& problem, const Language& language);

/// Builds a submission with a problem's tests. Its methods throw HostError, and a UserError for a test or a
/// prelude that is itself at fault.
class CodeBuilder {
public:
    /// `sources` may hold no files.
    CodeBuilder(toolchain::Toolchain& toolchain, const evaluate::PreparedProblem& prepared,
                const toolchain::Sources& sources);

    /// A compiled program holds these tests and no others. An interpreted one holds none, and is given each
    /// to run.
    toolchain::Build build(const std::vector<Snippet>& snippets) const;
    /// Compiles the tests with no submission, to find the faults that show even so.
    void check(const std::vector<Snippet>& snippets, const std::vector<harness::TestError>& seen = {}) const;

    /// The names that the submission, the prelude and the included files give a test. They are sorted.
    Strings names_at_hand() const;

private:
    harness::Assembly assemble(const toolchain::Sources& sources, const std::vector<Snippet>& snippets) const;

    toolchain::Toolchain& toolchain_;
    const evaluate::PreparedProblem& prepared_;
    const toolchain::Sources& sources_;
};

/// Has the call run this test.
void select_snippet(const Snippet& snippet, const Language& language, toolchain::Program::Call& call);

}  // namespace judge::task_types
