#include "judge/engine/toolchain/sources.hpp"

#include <algorithm>
#include <map>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/common/base/unicode.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/folders.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/engine/toolchain/imports.hpp"
#include "judge/engine/toolchain/notebook.hpp"

namespace judge::toolchain {
namespace {

using namespace std::string_view_literals;

/// What a file is, by its first bytes, if people hand such files in by mistake. Otherwise empty.
UserMessage wrong_file_kind(std::string_view bytes) {
    static const std::pair<std::string_view, UserMessage> signatures[] = {
        {"%PDF-", tr("a PDF document")},
        {"PK\x03\x04", tr("a zip archive, or a Word or Hangul document")},
        {"\xD0\xCF\x11\xE0", tr("a Hangul (HWP) or Office document")},
        {"{\\rtf", tr("a rich-text (RTF) document")},
        {"\x89PNG", tr("a PNG picture")},
        {"\xFF\xD8\xFF", tr("a JPEG picture")},
        {"GIF8", tr("a GIF picture")},
        {"\xCA\xFE\xBA\xBE", tr("a compiled Java class or a macOS executable")},
        {"\xCF\xFA\xED\xFE", tr("a macOS executable")},
        {"\x1F\x8B", tr("a gzip archive")},
        {"7z\xBC\xAF", tr("a 7-Zip archive")},
        {"Rar!\x1A", tr("a RAR archive")},
        {"EGGA", tr("an EGG archive")},
        {"ALZ\x01", tr("an ALZ archive")},
        {"\0\5\x16\7"sv, tr("a macOS resource file")},
    };
    for (const auto& [signature, kind] : signatures) {
        if (bytes.starts_with(signature)) return kind;
    }
    if (bytes.starts_with("MZ") && contains(bytes.substr(0, 256), "\0"sv)) return tr("a Windows executable");
    if (trim(bytes).starts_with('{') && contains(bytes.substr(0, 40), "\"cells\""))
        return tr("a Jupyter notebook");
    return {};
}

/// The name of the program on a `#!` line, looking past `env`. Empty if there is no such line.
std::string interpreter_of(std::string_view bytes) {
    if (!bytes.starts_with("#!")) return "";
    for (const std::string_view word : split_words(bytes.substr(2, bytes.find('\n') - 2).substr(0, 255))) {
        if (std::string name = os::name_of(std::string(word)); name != "env" && !name.starts_with('-'))
            return name;
    }
    return "";
}

bool belongs_to(const Language& language, const std::string& name) {
    const std::string extension = os::extension_of(name);
    return contains(language.extensions, extension) || contains(language.also_compiles, extension) ||
           contains(language.companions, extension);
}

const Language* language_by_interpreter(const Languages& languages, std::string_view bytes) {
    const std::string name = interpreter_of(bytes);
    return name.empty() ? nullptr
                        : find_language(languages, name.substr(0, name.find_last_not_of("0123456789.") + 1));
}

/// The text is UTF-8 now, whatever its first lines say.
void redeclare_encoding(std::string& text, const Language& language) {
    if (language.encoding_declaration.empty()) return;
    if (const auto match = Regex(language.encoding_declaration).find(text))
        text.replace(match->at(1).data() - text.data(), match->at(1).size(), "utf-8");
}

/// Returns the defect, if the file has one.
UserMessage decode(SourceFile& file, const Language& language) {
    const std::string name = printable_line(file.name);
    const UserMessage kind =
        is_linux_executable(file.bytes) ? tr("a compiled program") : wrong_file_kind(file.bytes);
    if (!kind.empty()) return tr("{1} is {2}, not source code", name, kind);
    auto text = decode_text(file.bytes);
    // A few stray bytes in a comment should not cost a grade: the compiler decides.
    if (!text && contains(file.bytes, "\0"sv)) return tr("{1} holds binary data, not source code", name);
    if (text) redeclare_encoding(*text, language);
    if (text) file.bytes = std::move(*text);
    if (file.bytes.ends_with('\x1A')) file.bytes.pop_back();  // the end-of-file mark of DOS editors
    return {};
}

Sources decode_all(std::vector<SourceFile> files, const Language& language) {
    Bytes total;
    for (const SourceFile& file : files) total.count += file.bytes.size();
    if (total > max_source_size)
        return {.defect =
                    tr("the source has {1}; the limit is {2}", to_string(total), to_string(max_source_size))};
    for (SourceFile& file : files) {
        if (UserMessage defect = decode(file, language); !defect.empty())
            return {.defect = std::move(defect)};
    }
    if (std::ranges::all_of(files, [](const SourceFile& file) { return trim(file.bytes).empty(); }))
        return {.defect = tr("{1} is empty", printable_line(files[0].name))};
    return {&language, std::move(files)};
}

Sources identify_one(SourceFile file, const Languages& languages, const Language* language,
                     const std::string& origin) {
    if (is_linux_executable(file.bytes)) return {.files = {std::move(file)}};
    if (language == nullptr) language = language_by_name(languages, file.name);
    if (language == nullptr) language = language_by_interpreter(languages, file.bytes);
    if (language != nullptr) return decode_all({std::move(file)}, *language);
    const Language unknown;
    Sources sources = decode_all({std::move(file)}, unknown);
    if (!sources.defect.empty()) return {.defect = sources.defect};
    if (!interpreter_of(sources.files[0].bytes).empty()) return {.files = std::move(sources.files)};
    Strings known;
    for (const Language& candidate : languages) known.push_back(candidate.extensions.front());
    throw UserError({origin},
                    "cannot tell the language of " + in_quotes(sources.files[0].name) + " from its name",
                    "pass --language, or end the name with one of " + join(known, " "));
}

/// The one language that takes in every source file.
const Language* common_language(const std::vector<SourceFile>& files, const Languages& languages,
                                const std::string& origin) {
    std::vector<const Language*> present;
    Strings titles;
    for (const SourceFile& file : files) {
        const Language* language = language_of_extension(languages, os::extension_of(file.name));
        if (language == nullptr || contains(present, language)) continue;
        present.push_back(language);
        titles.push_back(language->title);
    }
    for (const Language* language : present) {
        const auto is_taken_in = [&](const Language* other) {
            return belongs_to(*language, "x" + other->extensions.front());
        };
        if (std::ranges::all_of(present, is_taken_in)) return language;
    }
    if (present.empty()) return nullptr;
    throw UserError({origin}, "this holds source in several languages: " + join(titles, ", "),
                    "name one file, or pass --language");
}

SourceFile read_one(const std::string& path, std::string name) {
    const os::Fd file = os::open_user_file(path);
    const bool is_large_kind = is_linux_executable(file.read_at({}, Bytes{4})) || is_notebook_name(name);
    const Bytes max = is_large_kind ? max_executable_size : max_source_size;
    if (file.size() > max)
        throw UserError({path},
                        "this file has " + to_string(file.size()) + "; the limit is " + to_string(max),
                        "check that it is the right file");
    return {std::move(name), file.read()};
}

bool is_python_environment(const std::string& folder) {
    return os::exists(folder + "/pyvenv.cfg") || os::is_folder(folder + "/conda-meta") ||
           os::is_folder(folder + "/Lib/site-packages") ||
           !os::expand(folder, "lib/python*/site-packages").empty();
}

/// Beginners also keep their own files in a virtual environment. Then only its usual folders are skipped.
bool is_installed(const std::string& folder) {
    static const auto usual =
        split_words("bin conda-meta dlls etc include lib lib64 library libs man scripts share tools");
    if (is_python_environment(folder)) return os::expand(folder, "*.py").empty();
    return contains(usual, lower_case(os::name_of(folder))) && is_python_environment(os::parent_of(folder));
}

Sources read_folder(const std::string& folder, const Languages& languages, const Language* forced) {
    const Strings names = os::user_files_below(folder, max_source_files, is_clutter, is_installed);
    const std::string inside = os::real_path(folder);
    const bool has_source = std::ranges::any_of(
        names, [&](const std::string& name) { return language_by_name(languages, name) != nullptr; });
    std::vector<SourceFile> files;
    Bytes total;
    for (const std::string& name : names) {
        const auto takes_it = [&](const Language& language) { return belongs_to(language, name); };
        if (names.size() > 1 && std::ranges::none_of(languages, takes_it) &&
            (has_source || !is_notebook_name(name)))
            continue;
        const std::string path = os::resolve(folder, name);
        // Through a link, a student could hand in the reference.
        if (!os::is_within(os::real_path(path), inside))
            return {.defect = tr("{1} is a link to a file outside the submission", printable_line(name))};
        total.count += files.emplace_back(read_one(path, name)).bytes.size();
        if (total > max_source_size && files.size() > 1) break;
    }
    return identify(std::move(files), languages, forced, folder);
}

}  // namespace

const Language* language_by_name(const Languages& languages, const std::string& name) {
    const std::string extension = os::extension_of(name);
    return language_of_extension(languages,
                                 extension == ".txt" ? os::extension_of(os::stem_of(name)) : extension);
}

bool is_clutter(std::string_view name) {
    static const auto names =
        split_words("__pycache__ node_modules venv site-packages dist-packages CMakeFiles x64 Debug Release");
    return contains(names, name) || name.starts_with("cmake-build-") ||
           name.starts_with("tempCodeRunnerFile") || name.ends_with(".dSYM");
}

bool is_linux_executable(std::string_view bytes) { return bytes.starts_with("\177ELF"); }

std::string normal_name(std::string_view name) { return to_nfc(decode_text(name).value_or("source")); }

Sources identify(std::vector<SourceFile> files, const Languages& languages, const Language* forced,
                 const std::string& origin) {
    for (SourceFile& file : files) file.name = normal_name(file.name);
    // Beside other source, a notebook is only where that was tried out.
    const bool has_source = std::ranges::any_of(
        files, [&](const SourceFile& file) { return language_by_name(languages, file.name) != nullptr; });
    const auto notebooks = std::ranges::count_if(files, is_notebook_name, &SourceFile::name);
    if (!has_source && notebooks > 1)
        throw UserError({origin}, "this holds " + counted(notebooks, "notebook"), "name the right one");
    for (SourceFile& file : files) {
        if (has_source || !is_notebook_name(file.name)) continue;
        if (UserMessage defect = take_code_cells(file); !defect.empty()) return {.defect = std::move(defect)};
        if (forced != nullptr && forced->notebook.run.empty()) forced = nullptr;
    }
    if (files.size() == 1) return identify_one(std::move(files[0]), languages, forced, origin);
    const Language* language = forced != nullptr ? forced : common_language(files, languages, origin);
    std::erase_if(files, [&](const SourceFile& file) {
        return language == nullptr || !belongs_to(*language, file.name);
    });
    if (files.empty())
        return {.defect = language != nullptr ? tr("there is no {1} source file", language->title)
                                              : tr("there is no source file")};
    std::ranges::sort(files, {}, &SourceFile::name);
    return decode_all(std::move(files), *language);
}

Sources read_submission(const std::string& path, const Languages& languages, const Language* forced) {
    if (os::is_folder(path)) return read_folder(path, languages, forced);
    std::vector<SourceFile> files;
    files.push_back(read_one(path, os::name_of(path)));
    return identify(std::move(files), languages, forced, path);
}

Sources read_author_program(const std::string& path, const Languages& languages, const Language* forced,
                            const Strings& resources) {
    Sources sources = read_submission(path, languages, forced);
    if (sources.language == nullptr || os::is_folder(path)) return sources;
    std::map<std::string, std::string> paths;
    for (const std::string& resource : resources) paths[os::name_of(resource)] = resource;
    for (const std::string& name : os::names_in(os::parent_of(path)))
        paths[name] = os::resolve(os::parent_of(path), name);
    Strings neighbours;
    for (const auto& [name, found] : paths) {
        if (name != os::name_of(path)) neighbours.push_back(name);
    }
    for (std::size_t next = 0; next < sources.files.size(); ++next) {
        for (const std::string& name :
             FileIndex(neighbours, *sources.language).used_by(sources.files[next])) {
            if (!os::is_plain_file(paths[name])) continue;
            decode(sources.files.emplace_back(read_one(paths[name], name)), *sources.language);
            std::erase(neighbours, name);
        }
    }
    return sources;
}

std::vector<SourceFile> read_files(const std::string& path) {
    std::vector<SourceFile> files;
    if (!os::is_folder(path)) files.push_back(read_one(path, os::name_of(path)));
    for (const std::string& name :
         files.empty() ? os::user_files_below(path, max_source_files, is_clutter) : Strings())
        files.push_back(read_one(os::resolve(path, name), name));
    for (SourceFile& file : files) file.bytes = decode_text(file.bytes).value_or(file.bytes);
    return files;
}

}  // namespace judge::toolchain
