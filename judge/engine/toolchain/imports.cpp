#include "judge/engine/toolchain/imports.hpp"

#include <algorithm>

#include "judge/common/base/regex.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::toolchain {
namespace {

using Kind = Import::Kind;

/// No file's name is longer.
constexpr std::size_t max_import_length = 240;

constexpr std::string_view standard_headers =
    "assert.h ctype.h errno.h float.h inttypes.h iso646.h limits.h locale.h malloc.h math.h memory.h "
    "setjmp.h signal.h stdarg.h stdbool.h stddef.h stdint.h stdio.h stdlib.h string.h time.h unistd.h "
    "wchar.h wctype.h algorithm array bitset cassert cctype cfloat chrono climits cmath complex cstdint "
    "cstdio cstdlib cstring ctime deque fstream functional iomanip iostream iterator limits list map memory "
    "numeric queue random set sstream stack string tuple unordered_map unordered_set utility vector "
    "bits/stdc++.h sys/types.h sys/stat.h";

constexpr std::string_view standard_modules =
    "array bisect cmath collections copy dataclasses datetime decimal enum fractions functools heapq io "
    "itertools json math numpy operator os pathlib queue random re statistics string sys time typing";

std::string last_step(const std::string& path) { return path.substr(path.rfind('/') + 1); }

/// Adds the module and the packages above it, and returns the start of the paths below it.
std::string add_module(std::string_view dotted, std::set<Import>& imports) {
    if (dotted.size() > max_import_length) return "";
    const std::size_t dots = std::min(dotted.find_first_not_of('.'), dotted.size());
    std::string path = dots == 1 ? "./" : "";
    for (std::size_t up = 1; up < dots; ++up) path += "../";
    for (const std::string_view step : split(dotted.substr(dots), '.')) {
        imports.insert({Kind::module, path.append(step)});
        path += '/';
    }
    return path;
}

void add_python_statement(std::string_view statement, std::set<Import>& imports) {
    static const Regex parts(R"((?s)\A(?:from\s*([^\s\\]+?)[\s\\]*)?\bimport\b(.*))");
    static const Regex item(R"(#.*(*SKIP)(*F)|([^\s,()\\#*]+)(?:[\s\\]+as[\s\\]+[^\s,)#]+)?)");
    const auto match = parts.find(statement);
    if (!match) return;
    const std::string package = add_module(match->at(1), imports);
    for (const std::string_view name : item.captures(match->at(2))) {
        if (match->at(1).empty()) add_module(name, imports);
        if (!package.empty() && name.size() <= max_import_length)
            imports.insert({Kind::module, package + std::string(name)});
    }
}

/// Keeps the names that score highest.
template <class Score>
void keep_best(Strings& names, const Score& score) {
    if (names.size() < 2) return;
    const auto best = score(*std::ranges::max_element(names, {}, score));
    std::erase_if(names, [&](const std::string& name) { return score(name) < best; });
}

}  // namespace

std::string Import::stem() const { return os::stem_of(replace_all(name, "\\", "/")); }

std::set<Import> imports_of(std::string_view source, const Language* language) {
    static const Regex c_include(R"(^\h*#\h*include\h*(?|"([^"\n]+)\"|(<[^>\n]+>)))");
    static const Regex statement(R"(\A(?:from[\s.]|import\s))");
    std::set<Import> imports;
    if (language != nullptr && language->includes.empty()) return imports;
    try {
        for (const std::string_view text :
             (language != nullptr ? Regex(language->includes) : c_include).captures(source)) {
            if (statement.find(text) && (language != nullptr && !has_c_headers(*language))) {
                add_python_statement(text, imports);
            } else if (text.size() > 2 && text.size() <= max_import_length && text[0] == '<' &&
                       text.back() == '>') {
                imports.insert({Kind::angled, std::string(text.substr(1, text.size() - 2))});
            } else if (!text.empty() && text.size() <= max_import_length) {
                imports.insert({Kind::path, std::string(text)});
            }
        }
    } catch (const RegexTooSlow&) {
        imports.clear();  // no source that anybody wrote; the compiler will say what it is
    }
    return imports;
}

bool is_standard(const Import& import) {
    static const auto headers = split_words(standard_headers);
    static const auto modules = split_words(standard_modules);
    // A module's own name may be a file's, which Python then takes. What is below it is a function.
    const std::size_t slash = import.name.find('/');
    if (import.kind == Kind::module)
        return slash != std::string::npos && contains(modules, import.name.substr(0, slash));
    return import.kind == Kind::angled && contains(headers, import.name);
}

bool has_c_headers(const Language& language) { return contains(language.companions, ".h"); }

std::string path_from(const std::string& file, std::string_view path) {
    Strings steps;
    const std::string whole = file.substr(0, file.rfind('/') + 1).append(path);
    for (const std::string_view step : split(whole, '/')) {
        if (step == ".." && !steps.empty() && steps.back() != "..") {
            steps.pop_back();
        } else if (!step.empty() && step != ".") {
            steps.emplace_back(step);
        }
    }
    return join(steps, "/");
}

FileIndex::FileIndex(const Strings& names, const Language& language)
    : language_(language), names_(names.begin(), names.end()) {
    if (!has_c_headers(language)) return;
    for (const std::string& name : names) headers_.emplace(lower_case(last_step(name)), name);
}

Strings FileIndex::find_at(const std::string& path) const {
    if (names_.contains(path)) return {path};
    const std::string folder = path.empty() ? "" : path + "/";
    for (const std::string& stem : {folder + "__init__", path, folder + "index", folder + "mod"}) {
        for (const Strings* extensions : {&language_.extensions, &language_.companions}) {
            for (const std::string& extension : *extensions) {
                if (names_.contains(stem + extension)) return {stem + extension};
            }
        }
    }
    return {};
}

Strings FileIndex::find_header(const Import& import, const std::string& importer) const {
    if (is_standard(import)) return {};
    if (const std::string beside = path_from(importer, import.name); names_.contains(beside)) return {beside};
    const std::string wanted = replace_all(lower_case(import.name), "\\", "/");
    const std::string beside = path_from(lower_case(importer), wanted);
    // An IDE's folders are often lost on the way, so `../include/a.h` and `C:\week3\a.h` may be any `a.h`.
    const bool only_name_counts =
        import.kind == Kind::path && (contains(wanted, "../") || contains(wanted, ":"));
    const auto ends_as_wanted = [&](const std::string& name) {
        return ("/" + lower_case(name)).ends_with("/" + path_from("", wanted));
    };
    Strings fits;
    for (auto [one, end] = headers_.equal_range(last_step(wanted)); one != end; ++one) {
        if (one->second != importer && (only_name_counts || ends_as_wanted(one->second)))
            fits.push_back(one->second);
    }
    keep_best(fits, [&](const std::string& name) { return lower_case(name) == beside; });
    keep_best(fits, [&](const std::string& name) { return last_step(name) == last_step(import.name); });
    keep_best(fits, [&](const std::string& name) {
        return std::count(name.begin(), std::ranges::mismatch(name, importer).in1, '/');
    });
    return fits;
}

Strings FileIndex::find(const Import& import, const std::string& importer) const {
    if (has_c_headers(language_)) return find_header(import, importer);
    const bool is_relative = import.kind != Kind::module || import.name.starts_with('.');
    for (std::string place = importer;; place.erase(place.rfind('/'))) {
        Strings found = find_at(path_from(place, import.name));
        if (!found.empty() || is_relative || !contains(place, "/")) return found;
    }
}

Strings FileIndex::used_by(const SourceFile& file) const {
    std::set<std::string> used;
    for (const Import& import : imports_of(file.bytes, &language_)) {
        for (std::string& name : find(import, file.name)) used.insert(std::move(name));
    }
    used.erase(file.name);
    return {used.begin(), used.end()};
}

}  // namespace judge::toolchain
