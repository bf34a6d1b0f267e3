#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "judge/common/base/errors.hpp"
#include "judge/common/base/text.hpp"
#include "judge/common/base/units.hpp"

namespace judge {

/// How to find a language's compiler or interpreter.
struct ToolSearch {
    Strings names;
    std::string package;
    /// For a version manager's shim: arguments that make it name the real program, and a pattern whose
    /// first group is that path in what it prints.
    Strings ask;
    std::string answer;
    /// Arguments that print its version.
    Strings version;
    /// Shell patterns for what it needs to read: absolute, or from the folder above its `bin`.
    Strings reads;
    /// Whether a Python virtual environment brings its packages along.
    bool sees_virtual_environment = false;
    /// Modules that a Python has to have.
    Strings imports;
    /// Real paths to show beside `reads`.
    Strings files;

    static auto members(auto& self) {
        return std::tie(self.names, self.ask, self.answer, self.version, self.reads,
                        self.sees_virtual_environment, self.imports, self.files);
    }
    friend bool operator==(const ToolSearch&, const ToolSearch&) = default;
};

struct CommandTemplates {
    /// May be empty.
    Strings compile;
    Strings run;
    /// Bundled files to put beside the sources.
    Strings files;

    static auto members(auto& self) { return std::tie(self.compile, self.run, self.files); }
    friend bool operator==(const CommandTemplates&, const CommandTemplates&) = default;
};

/// How to prepare, once, what the compiler would do for every source.
struct WarmStart {
    /// A pattern for the lines that many sources start with, to make it from.
    std::string lines;
    /// It is made from those lines and then this. With neither, it is made from `hello`.
    std::string sample;
    /// The command. Empty if the language has no warm start.
    Strings make;
    /// Added to a compile's flags.
    Strings flags;

    friend bool operator==(const WarmStart&, const WarmStart&) = default;
};

/// Flags to compile with again, when the compiler objects to something that other compilers take.
struct Retry {
    /// A pattern for the compiler's words. `{1}` in `flags` stands for its first group.
    std::string when;
    Strings flags;
    Strings run_flags;
    /// `when` says that text overflows its array, and `flags` store the text in CP949.
    bool uses_cp949 = false;
    /// With `uses_cp949`: flags under which the compiler tells of overflows that it otherwise passes over.
    Strings check;

    friend bool operator==(const Retry&, const Retry&) = default;
};

/// Something to tell a student when each of the patterns that are not empty matches.
struct Advice {
    std::string source;
    std::string compiler;
    /// For the standard error of a program that failed. It goes with neither of the others.
    std::string errors;
    /// `{1}` stands for the first group of `compiler`, or else of `source`.
    std::string say;

    static auto members(auto& self) { return std::tie(self.source, self.compiler, self.errors, self.say); }
    friend bool operator==(const Advice&, const Advice&) = default;
};

/// A library that a problem names.
struct Library {
    /// A module of Python's, what follows the linker's `-l`, or the name of a file.
    std::string name;
    /// Of a jar, an archive or a shared object. Empty for a library that is installed.
    std::string path;
    /// Debian's. Empty if none is needed.
    std::string package;
    Location location;

    friend bool operator==(const Library& a, const Library& b) {
        return std::tie(a.name, a.path) == std::tie(b.name, b.path);
    }
};

/// Is given a file that each run of a program leaves, such as a memory checker's report. Such runs are not
/// cached.
struct RunObserver {
    std::string file;
    /// On the thread that asked for the run. The text is empty if there is no such file.
    std::function<void(const std::string&)> on_report;
};

/// A language, as data. docs/reference/language-file.md gives the meaning of each key.
struct Language {
    std::string name;
    std::string title;
    Strings aliases;
    /// The first is the one a lone source file is given.
    Strings extensions;
    /// Of other languages' files that are compiled along with this one's.
    Strings also_compiles;
    /// Of files that are kept beside the sources, such as headers.
    Strings companions;
    ToolSearch tool;
    /// What `{flags}` stands for in the commands.
    Strings flags;
    CommandTemplates program;
    /// For function problems. Has no `run` where they are not supported.
    CommandTemplates function;
    /// For the cells of a notebook: `compile` makes them valid source, and `run` goes on after one that
    /// fails.
    CommandTemplates notebook;
    WarmStart warm_start;
    std::vector<Retry> retries;
    std::vector<Advice> advice;
    Strings environment;
    /// The sources are the program, and `compile` only checks them.
    bool is_interpreted = false;
    /// Files are named, and the entry is found, by the classes inside them.
    bool has_java_layout = false;
    /// Whether its tests may run in a runtime that stays: in a shared JVM with `has_java_layout`, and
    /// otherwise forked from CPython.
    bool has_resident_runtime = false;
    /// Patterns. The first group of `includes` names another file that a source uses: it is a path, a path in
    /// angle brackets, or one of Python's import statements.
    std::string includes;
    std::string entry;
    std::string encoding_declaration;
    std::string out_of_memory;
    std::string uncaught;
    std::string line_comment = "//";
    int time_factor = 1;
    Duration extra_time{};
    int memory_factor = 1;
    Bytes extra_memory;
    int processes = 1;
    /// A program that prints "hello", for `judge doctor`.
    std::string hello;
    /// A hosted grader installs it even if the assignment does not name it.
    bool is_common = true;
    /// These come from a problem, its checks and a replay, and not from a language file.
    std::vector<Library> libraries;
    std::shared_ptr<const RunObserver> observer;
    bool reuses_results = true;

    Duration time_for(Duration base) const { return base * time_factor + extra_time; }
    Bytes memory_for(Bytes base) const { return base * memory_factor + extra_memory; }
    friend bool operator==(const Language&, const Language&) = default;
};

using Languages = std::vector<Language>;

/// By name, title or alias, in any case. Null if there is none.
const Language* find_language(const Languages& languages, std::string_view name);
/// Throws a UserError, with the nearest name, if there is none.
const Language& require_language(const Languages& languages, std::string_view name, const Location& location);
/// The first language with this extension, which is in lower case. Null if there is none.
const Language* language_of_extension(const Languages& languages, std::string_view extension);

/// Gives every language the problem's own time limit, and only the memory beyond it that its runtime needs.
void remove_allowances(Languages& languages);

}  // namespace judge
