#pragma once

#include "judge/engine/evaluate/pass.hpp"
#include "judge/engine/toolchain/toolchain.hpp"
#include "judge/problem/formats/task_type_reader.hpp"

namespace YAML {
class Node;
}

namespace judge::evaluate {

/// A test as somebody reads it.
struct TestText {
    std::string input;
    std::string answer;
    TestDetails details;
};

/// What a compiler or linter needs, beside a submission's own files, to read them.
struct SourceContext {
    std::vector<toolchain::SourceFile> files;
    /// One of those, which each C or C++ source starts with. Empty for none.
    std::string prelude;
    /// A command line of the build, or several in a row, from which the flags that matter are taken.
    Strings flags;
    /// The sources that were compiled, if that is not all of them.
    std::optional<Strings> compiled;
    /// Those that the build made for itself, and compiled.
    Strings generated;
    /// Those of `files` that were compiled with the submission.
    Strings callers;
};

/// Where a type writes its part of a problem for a hosted grader, or for students.
struct Export {
    YAML::Node& yaml;
    /// Otherwise nothing of a hidden test may be written.
    bool has_hidden_tests = true;
    /// Adds a file beside the problem file.
    std::function<void(const std::string& name, std::string bytes)> add_file;
};

/// What a type needs to make its tests or answers by itself.
struct Authoring {
    toolchain::Toolchain& toolchain;
    std::optional<toolchain::Sources> reference;
    /// The problem's own, before any flag has changed them.
    ProblemLimits limits;
    /// It is `verify` that asks, so slow checks are wanted too.
    bool is_thorough = false;
};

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
        /// A test is code that calls the submission, which is then a library with no start of its own.
        bool tests_are_code = false;
        /// Its own keys give the tests, and `write` exports them.
        bool brings_own_tests = false;
        /// A submission is a whole folder, with its files that are not source.
        bool takes_projects = false;
    };

    virtual Capabilities capabilities() const = 0;
    /// Sets its own keys in the problem file of a hosted grader or a student's pack.
    virtual void write(const PreparedProblem& /*prepared*/, const Export& /*out*/) const {}
    /// The same for a written test of a type that `has_own_answers`.
    virtual void write_test(const Problem& /*problem*/, const TestData& /*test*/,
                            YAML::Node& /*yaml*/) const {}
    /// Debian's packages that judging needs, beyond the languages' own.
    virtual Strings packages(const Problem& /*problem*/) const { return {}; }
    /// The names, or shell patterns, of the files that a submission has to have.
    virtual Strings required_files(const Problem& /*problem*/) const { return {}; }
    /// Files for a student to start from.
    virtual std::vector<toolchain::SourceFile> starter_code(const Problem& /*problem*/,
                                                            const Language& /*language*/) const {
        return {};
    }
    /// The start of a test, as it is shown to somebody who writes in this language, which may be null.
    virtual TestText describe(const Problem& problem, const TestData& test, const Language* language,
                              Bytes max) const;

    // Making tests. These throw UserError and HostError.

    /// Whether a run of the reference gives a test's answer.
    virtual bool makes_answers(const Problem& /*problem*/) const { return true; }
    /// Turns what that run put out, in `test.answer`, into the answer. Where the reference refuses part of
    /// the input, it takes that part out of `test.input` and says why; the rest then has to be run again.
    virtual std::string take_answer(const Problem& /*problem*/, TestData& /*test*/) const { return ""; }
    /// Adds the tests and answers that the type makes by itself, once the others have been made.
    virtual void complete(PreparedProblem& /*prepared*/, const Authoring& /*authoring*/) const {}
    /// Warnings about the finished tests, for `verify`.
    virtual Diagnostics review(const PreparedProblem& /*prepared*/) const { return {}; }

    // Taking a submission. `language` is a name, or empty to go by the files. The first two throw UserError.

    /// From a file or folder.
    virtual toolchain::Sources load(const Problem& problem, const std::string& path,
                                    const std::string& language) const;
    virtual toolchain::Sources accept(const Problem& problem, std::vector<toolchain::SourceFile> files,
                                      const std::string& language, const std::string& origin) const;
    /// Whether a solution of the author's is read with `load`. Otherwise it brings along what it imports.
    virtual bool loads_solution(const Problem& /*problem*/, const std::string& /*path*/) const {
        return capabilities().tests_are_code;
    }
    /// The names that the tests need and that this file supplies. Files that share none are parts of one
    /// submission, and files that share one are versions of each other.
    virtual Strings names_supplied(const Problem& /*problem*/, const toolchain::SourceFile& /*file*/,
                                   const Language& /*language*/) const {
        return {};
    }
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
    /// For the checks. `result` is that of the tests.
    virtual SourceContext context_of(toolchain::Toolchain& toolchain, const PreparedProblem& prepared,
                                     const toolchain::Sources& sources, const Result& result) const;
    /// Judges the test at this index.
    using TestRunner = std::function<Outcome(std::size_t)>;
    /// Builds the submission, and notes that in `result`. Null after a compile error.
    virtual TestRunner start(toolchain::Toolchain& toolchain, const PreparedProblem& prepared,
                             const toolchain::Sources& sources, Result& result) const;
    /// One run of a submission or of the reference.
    virtual Pass run(const toolchain::Program& program, const PreparedProblem& prepared,
                     const PassRequest& request) const;
    /// The outcome of a run, with its transcript, where the type has its own way to tell.
    virtual std::optional<Outcome> judge(const toolchain::Program& /*program*/, const Problem& /*problem*/,
                                         const TestData& /*test*/, const Pass& /*pass*/) const {
        return std::nullopt;
    }
    /// Adds to a wrong answer what may have caused it. `answer` and `output` are only the starts.
    virtual void advise(Outcome& /*wrong*/, const sandbox::RunResult& /*run*/, std::string_view /*answer*/,
                        std::string_view /*output*/) const {}

protected:
    /// Whether the problem takes this language. If not, `result` says why.
    static bool admits_language(const Problem& problem, const toolchain::Sources& sources, Result& result);
    /// Notes a build in `result`. False after a compile error, or a breach of the rules on the source.
    static bool admits_build(const Problem& problem, const toolchain::Sources& sources,
                             const toolchain::Build& build, Result& result);
};

}  // namespace judge::evaluate
