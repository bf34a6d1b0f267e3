#pragma once

#include <tuple>

#include "judge/common/base/user_message.hpp"
#include "judge/problem/model/language.hpp"

namespace judge::toolchain {

struct SourceFile {
    std::string name;  // a relative path
    std::string bytes;

    static auto members(auto& self) { return std::tie(self.name, self.bytes); }
};

/// A program as somebody handed it in, with its language identified.
struct Sources {
    /// Null for a ready executable, and for what is no program at all.
    const Language* language = nullptr;
    /// Source is UTF-8 with LF line ends, whatever it was saved as.
    std::vector<SourceFile> files;
    /// Why this is no program, such as "this is a PDF document". It becomes a compile error.
    UserMessage defect;

    /// The names of the files that the problem brought.
    Strings included;
    /// The files are answers to an output-only problem, and no program.
    bool holds_outputs = false;
    /// If it is known, the name of the file where the program starts or the function is defined, as it was
    /// given to `identify`. Only a grader among the included files outranks it.
    std::string start;
    /// It has all the files of a folder, for the problem's own build command.
    bool is_project = false;

    bool is_ready_executable() const { return language == nullptr && defect.empty() && !holds_outputs; }
};

inline constexpr Bytes max_source_size = 16_MiB;
inline constexpr Bytes max_executable_size = 256_MiB;
inline constexpr std::size_t max_source_files = 1000;

/// Works out the language, unless it is `forced`, and decodes the files that belong to it.
/// Throws a UserError, located at `origin`, when that would take a guess.
Sources identify(std::vector<SourceFile> files, const Languages& languages, const Language* forced,
                 const std::string& origin);

/// The name that `identify` gives a file: UTF-8, with its letters composed.
std::string normal_name(std::string_view name);

/// Reads one file, or the sources in a folder. Nothing else is read, whatever the source includes.
Sources read_submission(const std::string& path, const Languages& languages, const Language* forced);

/// As `read_submission`, and a single file brings along the files that it includes or imports, from beside it
/// or from among `resources`.
Sources read_author_program(const std::string& path, const Languages& languages, const Language* forced,
                            const Strings& resources = {});

/// A file, or everything in a folder, with text as UTF-8.
std::vector<SourceFile> read_files(const std::string& path);

/// Null if none. Also looks behind `.txt`, which Notepad and upload forms add.
const Language* language_by_name(const Languages& languages, const std::string& name);

bool is_linux_executable(std::string_view bytes);

/// Folders of build products and editor settings, which hold nothing to judge.
bool is_clutter(std::string_view name);

}  // namespace judge::toolchain
