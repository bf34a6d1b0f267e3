#pragma once

#include "judge/engine/evaluate/prepared_problem.hpp"
#include "judge/engine/toolchain/toolchain.hpp"

namespace judge::prepare {

/// One of the author's programs failed, or an input is invalid. Whoever knows the test adds its name.
struct AuthorProgramError {
    /// Who is at fault: "the generator gen.py". Empty when it is the input.
    std::string culprit;
    std::string complaint;
    std::string remedy;
    /// Of the program, when it is known.
    Location location;
};

/// Runs a problem's own programs. Any thread may call it.
/// Methods throw AuthorProgramError, and bypass the cache for everything but compiles.
class AuthorTools {
public:
    /// Both must outlive it.
    AuthorTools(toolchain::Toolchain& toolchain, const Problem& problem)
        : toolchain_(toolchain), problem_(problem) {}

    exec::Executor& executor() const { return toolchain_.executor(); }
    toolchain::Toolchain& toolchain() const { return toolchain_; }
    const Problem& problem() const { return problem_; }

    /// Builds all of them, in parallel. Throws a UserError that lists each one that does not compile.
    void build_all();
    /// The problem with its programs built, and no tests. Throws a UserError.
    const evaluate::PreparedProblem& with_programs();

    /// A solution, read as a submission would be. Throws a UserError.
    toolchain::Sources sources_of(const AuthorProgram& solution) const;
    /// The digest of everything that decides what the program does. It has to have been built.
    Digest key_of(const AuthorProgram& program);
    Digest key_of(const InputValidator& validator);
    /// The same for all the rules that an input of this syntax has to meet.
    Digest rules_key(const InputSyntax* syntax);

    /// Makes a test's input.
    store::Blob generate(const Generated& recipe, std::uint64_t seed);
    /// `input` and `environment` carry the kit's protocol for shrinking.
    store::Blob generate(const AuthorProgram& generator, std::uint64_t seed,
                         const store::Blob& input = store::Blob(), const Strings& environment = {});
    /// A test's settings, data files and display, with no input or answer yet. Throws a UserError.
    evaluate::TestData blank_test(const TestSpec& test) const;
    /// Returns the test's input without blanks at the ends of its lines. `syntax` may be null.
    store::Blob validate(const InputSyntax* syntax, const evaluate::TestData& test);
    void validate_with(const InputValidator& validator, const evaluate::TestData& test,
                       const Strings& more_arguments = {});
    /// Whether the reference makes the answers. It does not where an output validator drives the program.
    bool makes_answers() const;
    /// The test with the reference's answer, and with the effects that it left open. The answer is empty
    /// unless `makes_answers`.
    evaluate::TestData solve(const evaluate::TestData& test);
    /// As `solve`, for an input that was drawn: what the reference refuses of it is left out, and is no
    /// fault. False if nothing is left.
    bool solve_drawn(evaluate::TestData& test);

private:
    static void add_unless_named(std::vector<exec::NamedBlob>& files, exec::NamedBlob file);
    /// Sets the test's answer. Returns why the input had to change, if it did.
    std::string run_reference(evaluate::TestData& test);
    /// What lies where it runs, besides the test's own files.
    const std::vector<exec::NamedBlob>& files_of(const InputValidator& validator);
    const std::shared_ptr<const toolchain::Program>& built(const AuthorProgram& program);
    toolchain::Sources read_program(const AuthorProgram& program, const Languages& languages) const;
    toolchain::Sources read_tool(const AuthorProgram& program) const;
    /// A file, or all those in a folder, byte for byte but for the constants.
    std::vector<exec::NamedBlob> data_files_at(const std::string& path) const;
    store::Blob run_generator(const AuthorProgram& generator, toolchain::Program::Call call,
                              const std::string& file);

    toolchain::Toolchain& toolchain_;
    const Problem& problem_;
    exec::Memoizer<std::pair<std::string, bool>, std::shared_ptr<const toolchain::Program>> programs_;
    exec::Memoizer<std::string, std::vector<exec::NamedBlob>> validator_files_;
    exec::Memoizer<bool, evaluate::PreparedProblem> with_programs_;
};

}  // namespace judge::prepare
