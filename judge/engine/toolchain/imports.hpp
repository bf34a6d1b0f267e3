#pragma once

#include <map>
#include <set>

#include "judge/engine/toolchain/sources.hpp"

namespace judge::toolchain {

/// Something that a source includes or imports.
struct Import {
    enum class Kind { path, angled, module };

    Kind kind = Kind::path;
    /// As written. A module's dots are slashes, and a relative one starts with `./` or `../`.
    std::string name;

    /// Of the file that it would be: `calc` for `..\inc\calc.h`, `./calc` and `tools.calc`.
    std::string stem() const;
    friend auto operator<=>(const Import&, const Import&) = default;
};

/// What a source includes or imports. `language` is null for a C header. `from a.b import c` gives `a`, `a/b`
/// and `a/b/c`, since any may be a file. Java names classes and not files, and gives nothing.
std::set<Import> imports_of(std::string_view source, const Language* language);

/// Whether it is most likely part of the language's own library.
bool is_standard(const Import& import);

bool has_c_headers(const Language& language);

/// Finds what imports stand for among the files of one program.
class FileIndex {
public:
    FileIndex(const Strings& names, const Language& language);

    /// The best fits: none, one, or several that are equally good. A C header may be in any folder, and be
    /// named as Windows allows: in any case, and with backslashes.
    Strings find(const Import& import, const std::string& importer) const;
    /// The files that it includes or imports.
    Strings used_by(const SourceFile& file) const;

private:
    Strings find_header(const Import& import, const std::string& importer) const;
    Strings find_at(const std::string& path) const;

    const Language& language_;
    std::set<std::string> names_;
    /// By the last step of the name, in lower case.
    std::multimap<std::string, std::string> headers_;
};

/// The path as seen from the folder of `file`. Its only `..` steps are those that lead out of the program.
std::string path_from(const std::string& file, std::string_view path);

}  // namespace judge::toolchain
