#pragma once

#include "judge/engine/evaluate/pass.hpp"
#include "judge/engine/toolchain/toolchain.hpp"
#include "judge/problem/formats/task_type_reader.hpp"

namespace YAML {
class Node;
}

namespace judge::evaluate {

/// A kind of problem. Each is a folder of engine/task_types, and overrides only where it departs from a
/// standard problem: a whole program that reads an input and prints an answer. Any thread may call it.
class TaskType : public formats::TaskTypeReader {
public:
    struct Capabilities {
        /// For refusals, as in "the ICPC format has no function problems".
        std::string_view name;
        /// A submission is the tests' outputs themselves.
        bool takes_outputs = false;
        /// Whether `stress` and `harden` can try a submission on an input that is not among the tests.
        bool runs_new_input = false;
        /// The same for a student, with no check of the output.
        bool runs_own_input = false;
        bool exports_to_icpc = false;
    };

    virtual Capabilities capabilities() const = 0;
    /// Sets its own keys in the problem file of a hosted grader or a student's pack.
    virtual void write(const Problem& /*problem*/, YAML::Node& /*yaml*/) const {}

    // Taking a submission. `language` is a name, or empty to go by the files. The first two throw UserError.

    /// From a file or folder.
    virtual toolchain::Sources load(const Problem& problem, const std::string& path,
                                    const std::string& language) const;
    virtual toolchain::Sources accept(const Problem& problem, std::vector<toolchain::SourceFile> files,
                                      const std::string& language, const std::string& origin) const;
    /// What the language's driver needs to know.
    virtual toolchain::BuildOptions build_options(const Problem& /*problem*/) const { return {}; }
    /// Why a student's own input cannot be run; empty if it can.
    virtual UserMessage check_input(const Problem& /*problem*/, std::string_view /*input*/) const {
        return {};
    }

    // Judging. These throw HostError.

    /// With the problem's included files.
    virtual toolchain::Build build(toolchain::Toolchain& toolchain, const PreparedProblem& prepared,
                                   const toolchain::Sources& sources) const;
    /// Judges the test at this index.
    using TestRunner = std::function<Outcome(std::size_t)>;
    /// Builds the submission, and notes that in `result`. Null after a compile error.
    virtual TestRunner start(toolchain::Toolchain& toolchain, const PreparedProblem& prepared,
                             const toolchain::Sources& sources, Result& result) const;
    /// One run of a submission or of the reference.
    virtual Pass run(const toolchain::Program& program, const PreparedProblem& prepared,
                     const PassRequest& request) const;
    /// Adds to a wrong answer what may have caused it. `answer` and `output` are only the starts.
    virtual void advise(Outcome& /*wrong*/, const sandbox::RunResult& /*run*/, std::string_view /*answer*/,
                        std::string_view /*output*/) const {}
    /// Whether a run of the reference gives a test's answer.
    virtual bool makes_answers(const Problem& /*problem*/) const { return true; }
};

}  // namespace judge::evaluate
