#pragma once

#include <map>
#include <set>

#include "judge/engine/toolchain/layout.hpp"

namespace judge::toolchain {

/// What a compiler said, made fit for the submission's author: files have the names that they know, and no
/// line of the problem's own files or of a driver is quoted.
class CompilerMessages {
public:
    CompilerMessages(std::string_view raw, const Sources& sources, const Layout& layout,
                     const std::vector<SourceFile>& shims);

    /// The warnings about the submission's own files, and nothing else.
    std::string warnings() const;
    /// The errors, and as many of those warnings as leave the errors in sight.
    std::string for_failure() const;
    /// Whether an error lies in a function's driver, as it does when the function has another signature.
    bool blames_driver() const;

private:
    enum class Owner { nobody, submission, problem, driver, shim };
    enum class Kind { context, warning, error, note, other };
    /// A heading, and the lines below it that quote the source.
    struct Part {
        Kind kind;
        Owner owner;
        Strings lines;
    };
    struct File {
        Owner owner;
        std::string shown_name;
    };
    using Diagnostic = std::vector<Part>;

    void add(Part part);
    File file_at(std::string_view path) const;
    std::string with_known_names(std::string_view line) const;
    Strings lines_of(const Diagnostic& diagnostic) const;
    static const Part& main_part(const Diagnostic& diagnostic);

    /// By their names in the layout.
    std::map<std::string, File> files_;
    /// Without white space.
    std::set<std::string> hidden_lines_;
    std::vector<Diagnostic> diagnostics_;
};

}  // namespace judge::toolchain
