#include "judge/engine/harness/library.hpp"

#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/common/os/folders.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/engine/toolchain/imports.hpp"
#include "judge/engine/toolchain/java_outline.hpp"
#include "judge/problem/model/source_tokens.hpp"

namespace judge::harness {
namespace {

/// Names alone do not tell the language of headers, nor which files of a folder matter.
std::string language_to_force(const Problem& problem, const Strings& names, const std::string& given) {
    if (!given.empty()) return given;
    Strings present;
    std::string of_headers;
    for (const std::string& name : names) {
        const Language* own = toolchain::language_by_name(*problem.languages, name);
        if (own != nullptr && !contains(present, own->name)) present.push_back(own->name);
        for (const Language& language : *problem.languages) {
            if (problem.allows(language) && toolchain::has_c_headers(language) &&
                contains(language.companions, os::extension_of(name)))
                of_headers = language.name;
        }
    }
    if (present.empty()) return of_headers;
    const std::size_t all = present.size();
    std::erase_if(present,
                  [&](const std::string& name) { return !contains(problem.allowed_languages, name); });
    return all > 1 && present.size() == 1 ? present[0] : "";
}

const Regex& package_statement() {
    static const Regex statement(R"(\A(?:\s++|//.*+|/\*(?s:.*?)\*/)*+(package\s+([\w.]+)\s*;))");
    return statement;
}

/// A Java source in the package `to`, where all that was in `from` is too.
std::string moved_to(const std::string& to, const std::string& source, const std::string& from,
                     const Language& java) {
    static const Regex own_import(R"(\Aimport\s+(?:static\s+)?([\w.]+)\.(\w+|\*)\s*;)");
    const auto match = package_statement().find(source);
    const std::size_t end = match ? match->front().size() : 0;
    std::vector<Edit> edits{
        {end - (match ? match->at(1).size() : 0), end, to.empty() ? "" : "package " + to + "; "}};
    // Nothing can be imported from the unnamed package, so such names are written out.
    std::map<std::string, std::string, std::less<>> owners;
    std::size_t done = end;
    std::string_view before;
    for (const SourceToken& token :
         from.empty() || from == to ? std::vector<SourceToken>() : tokenize(source, java)) {
        const std::size_t at = token.text.data() - source.data();
        const std::string_view rest = std::string_view(source).substr(at);
        if (contains(Strings{".", "case", "class", "enum", "interface", "record"},
                     std::exchange(before, token.text)) ||
            at < done)
            continue;
        const auto import = to.empty() && token.text == "import" ? own_import.find(rest) : std::nullopt;
        if (import && (std::string(import->at(1)) + ".").starts_with(from + ".")) {
            if (import->at(1) != from)
                owners[std::string(import->at(2))] = import->at(1).substr(from.size() + 1);
            edits.push_back({at, done = at + import->front().size()});
        } else if (rest.starts_with(from + ".") && rest.size() > from.size() + 1 &&
                   (std::isupper(rest[from.size() + 1]) != 0 || rest[from.size() + 1] == '*')) {
            edits.push_back({at, done = at + from.size() + 1, to.empty() ? "" : to + "."});
        } else if (const auto owner = owners.find(token.text); owner != owners.end()) {
            edits.push_back({at, at, owner->second + "."});
        }
    }
    return package_of(source) == to && edits.size() == 1 ? source : edited(source, edits);
}

}  // namespace

toolchain::Sources LibraryType::load(const Problem& problem, const std::string& path,
                                     const std::string& language) const {
    const Strings names =
        os::is_folder(path) ? os::user_files_below(path, 20'000, toolchain::is_clutter) : Strings{path};
    return checked(problem, TaskType::load(problem, path, language_to_force(problem, names, language)), path);
}

toolchain::Sources LibraryType::accept(const Problem& problem, SourceFiles files, const std::string& language,
                                       const std::string& origin) const {
    Strings names;
    for (const SourceFile& file : files) names.push_back(file.name);
    return checked(
        problem,
        TaskType::accept(problem, std::move(files), language_to_force(problem, names, language), origin),
        origin);
}

toolchain::Sources LibraryType::checked(const Problem& problem, toolchain::Sources sources,
                                        const std::string& origin) const {
    if (sources.is_ready_executable())
        return {.defect = tr("the tests call the submission's code, so this problem needs source code")};
    if (sources.language == nullptr || sources.files.size() == 1) return sources;
    std::map<std::string, const SourceFile*> suppliers;
    for (const SourceFile& file : sources.files) {
        for (const std::string& name :
             uses_framework(file) ? Strings() : names_supplied(problem, file, *sources.language)) {
            const SourceFile& other = *suppliers.emplace(name, &file).first->second;
            if (other.bytes != file.bytes)
                throw UserError({origin},
                                in_quotes(other.name) + " and " + in_quotes(file.name) + " both supply " +
                                    in_quotes(name),
                                "remove one, or name the right file");
        }
    }
    return sources;
}

void allow_only(formats::Reader& reader, const formats::Node& root, Problem& problem,
                const std::vector<Syntax>& syntaxes, const std::string& why) {
    const formats::Node* stated = root.find("languages");
    Strings allowed;
    for (const Language& language : *problem.languages) {
        if (!problem.allows(language)) continue;
        if (contains(syntaxes, syntax_of(language))) {
            // PyPy is taken only where it is asked for.
            if (language.is_common || !problem.allowed_languages.empty()) allowed.push_back(language.name);
        } else if (!problem.allowed_languages.empty()) {
            reader.error(stated->location, language.title + " cannot be used: " + why,
                         "remove it from 'languages'");
        }
    }
    if (allowed.empty() && problem.allowed_languages.empty())
        reader.error(root.location, "no language can be used: " + why, "");
    if (!allowed.empty()) problem.allowed_languages = allowed;
}

const Language& language_with(const Problem& problem, Syntax syntax) {
    // Those that are allowed come first.
    return *std::ranges::find(*problem.languages, syntax, syntax_of);
}

const Language& default_language(const Problem& problem) {
    const Language* own = problem.reference
                              ? toolchain::language_by_name(*problem.languages, problem.reference->name)
                              : nullptr;
    const Language& python = language_with(problem, Syntax::python);
    if (own != nullptr && problem.allows(*own)) return *own;
    return problem.allows(python) ? python
                                  : require_language(*problem.languages, problem.allowed_languages.at(0), {});
}

SourceFiles included_files(const evaluate::PreparedProblem& prepared, const Language& language) {
    const auto& all = prepared.programs.included;
    const auto own = all.find(all.contains(language.name) ? language.name : "");
    return own != all.end() ? own->second : SourceFiles();
}

bool is_source_file(const SourceFile& file, const Language& language) {
    const std::string extension = os::extension_of(file.name);
    return contains(language.extensions, extension) || contains(language.also_compiles, extension);
}

bool uses_framework(const SourceFile& file) {
    static const Regex framework(
        R"(^(?:(?:import|from)\h+pytest\b|\h*class\b.*\bTestCase\b|\h*import\h+(?:static\h+)?(?:org\.)?junit\.|\h*#\h*include\h*[<"](?:gtest/|gmock/|catch2/|(?:.*/)?(?:catch\w*\.hpp|unity\.h))))");
    return framework.find(file.bytes).has_value();
}

std::string without_main(const std::string& source, const Language& language) {
    std::vector<Edit> edits;
    for (const Declaration& one : contains(source, "main") ? outline_of(source, language) : Outline()) {
        if (!one.parent && one.kind == Declaration::Kind::function && one.name() == "main")
            edits.push_back({one.begin, one.end});
    }
    return edited(source, edits);
}

Strings files_to_compile(const SourceFiles& files, const SourceFiles& includers, const Language& language) {
    Strings names;
    for (const SourceFile& file : files) {
        if (is_source_file(file, language)) names.push_back(file.name);
    }
    const toolchain::FileIndex index(names, language);
    for (const SourceFile& file : includers) {
        for (const std::string& included : index.used_by(file)) std::erase(names, included);
    }
    return names;
}

void adapt_native_language(Language& language) {
    // What only `main` used is unused once that is gone.
    for (const char* flag : {"-ftrack-macro-expansion=0", "-Wno-unused-function", "-Wl,--wrap=main"})
        language.flags.emplace_back(flag);
    // Only the file that asks for it gets the precompiled header, so it cannot make up for a missing
    // #include.
    language.warm_start.flags = {"-I../warm", "--param", "ggc-min-heapsize=524288"};
    if (syntax_of(language) == Syntax::c) language.warm_start = {};
}

std::string package_of(const std::string& java_source) {
    const auto match = package_statement().find(java_source);
    return match ? std::string(match->at(2)) : "";
}

SourceFiles as_java_files(SourceFiles files, const Language& java, const std::string& folder,
                          const std::optional<std::string>& package) {
    std::erase_if(files, [](const SourceFile& file) { return os::stem_of(file.name) == "module-info"; });
    std::set<std::string> packages;
    for (const SourceFile& file : files) packages.insert(package_of(file.bytes));
    packages.erase("");
    std::set<std::string> taken;
    for (SourceFile& file : files) {
        if (package && packages.size() <= 1)
            file.bytes = moved_to(*package, file.bytes, packages.empty() ? "" : *packages.begin(), java);
        std::string name = toolchain::outline_java(file.bytes, java, "main").public_class;
        if (name.empty()) name = is_identifier(os::stem_of(file.name)) ? os::stem_of(file.name) : "Solution";
        file.name = folder + (taken.insert(name).second ? "" : std::to_string(&file - files.data()) + "/") +
                    name + ".java";
    }
    return files;
}

}  // namespace judge::harness
