#pragma once

#include "judge/engine/evaluate/task_type.hpp"
#include "judge/engine/harness/assembly.hpp"

// A submission that tests call, and that has no start of its own.

namespace judge::harness {

/// What the task types whose tests are code have in common.
class LibraryType : public evaluate::TaskType {
public:
    /// A header by itself is a submission too. Two versions of one part are refused.
    toolchain::Sources load(const Problem& problem, const std::string& path,
                            const std::string& language) const override;
    toolchain::Sources accept(const Problem& problem, SourceFiles files, const std::string& language,
                              const std::string& origin) const override;

private:
    toolchain::Sources checked(const Problem& problem, toolchain::Sources sources,
                               const std::string& origin) const;
};

/// Narrows the languages that a problem allows to these. It is an error if its file names another, or none is
/// left.
void allow_only(formats::Reader& reader, const formats::Node& root, Problem& problem,
                const std::vector<Syntax>& syntaxes, const std::string& why);
/// The first language with this syntax, and one that the problem allows if there is any.
const Language& language_with(const Problem& problem, Syntax syntax);
/// The one to show tests in to somebody who has chosen none.
const Language& default_language(const Problem& problem);
/// The problem's `include` for this language.
SourceFiles included_files(const evaluate::PreparedProblem& prepared, const Language& language);

/// As opposed to a header or a data file.
bool is_source_file(const SourceFile& file, const Language& language);
/// Whether it uses a test framework, and so is a student's own test.
bool uses_framework(const SourceFile& file);
/// A C or C++ source.
std::string without_main(const std::string& source, const Language& language);
/// The C or C++ files that have to be named to the compiler: those that are no header, and that nothing
/// includes.
Strings files_to_compile(const SourceFiles& files, const SourceFiles& includers, const Language& language);

/// For a C or C++ unit that starts with `#include <start.cpp>`, and whose driver defines `__wrap_main`.
void adapt_native_language(Language& language);

/// Empty for the unnamed one.
std::string package_of(const std::string& java_source);
/// Java sources under the names of their classes, in `folder`. If they name at most one package, all move to
/// `package`.
SourceFiles as_java_files(SourceFiles files, const Language& java, const std::string& folder,
                          const std::optional<std::string>& package);

}  // namespace judge::harness
