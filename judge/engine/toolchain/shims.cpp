#include "judge/engine/toolchain/shims.hpp"

#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/engine/toolchain/imports.hpp"

namespace judge::toolchain {
namespace {

constexpr std::size_t max_shims = 2 * max_source_files;

/// What beginners use of the headers that only Windows or its project templates have.
std::optional<std::string> windows_header(const std::string& name) {
    static const std::string text_types =
        "#ifndef _tmain\n#define _tmain main\n#define _TCHAR char\n#define TCHAR char\n"
        "#define _T(text) text\n#endif\n";
    static const std::map<std::string, std::string> headers{
        {"windows.h",
         "#include <stdlib.h>\n#include <string.h>\n#define CP_UTF8 65001\n"
         "#define Sleep(time) ((void)(time))\n"
         "#define SetConsoleCP(page) ((void)0)\n#define SetConsoleOutputCP(page) ((void)0)\n"},
        {"stdafx.h", "#include <stdio.h>\n" + text_types},
        {"tchar.h", text_types},
        {"pch.h", ""},
        {"conio.h", ""},
        {"corecrt.h", ""},
        {"crtdbg.h", ""},
        {"process.h", "#include <stdlib.h>\n"},
        {"sdkddkver.h", ""},
        {"targetver.h", ""}};
    if (const auto found = headers.find(name); found != headers.end()) return found->second;
    return std::nullopt;
}

class HeaderShims {
public:
    HeaderShims(const Layout& layout, const Language& language) : layout_(layout), language_(language) {
        for (const SourceFile& file : layout.files) sources_[file.name] = file.bytes;
    }

    Shims make() {
        Strings names;
        for (const SourceFile& file : layout_.files) names.push_back(file.name);
        const FileIndex index(names, language_);
        for (const SourceFile& file : layout_.files) {
            for (const Import& import : imports_of(file.bytes, &language_))
                add(import, file.name, index.find(import, file.name));
        }
        for (auto& [name, text] : made_) result_.files.push_back({name, std::move(text)});
        return std::move(result_);
    }

private:
    void add(const Import& import, const std::string& importer, const Strings& fits) {
        const bool is_angled = import.kind == Import::Kind::angled;
        const std::string place = path_from(is_angled ? ".headers/" : importer, import.name);
        if (!is_free(place) || import.name.starts_with('/')) return;
        const auto differs = [&](const std::string& name) { return sources_[name] != sources_[fits[0]]; };
        if (const auto other = std::ranges::find_if(fits, differs); other != fits.end()) {
            const UserMessage doubt =
                tr("cannot tell whether {1} is {2} or {3}; write its folder in the #include",
                   in_quotes(import.name), in_quotes(fits[0]), in_quotes(*other));
            // The system may have a header of that name, and then there is no doubt.
            if (is_angled) made_[place] = "#error \"" + replace_all(doubt.english(), "\"", "") + "\"\n";
            if (!is_angled) result_.defect = doubt;
            return;
        }
        const std::string usual = replace_all(lower_case(import.name), "\\", "/");
        if (!fits.empty()) {
            std::string up;
            for (const char c : place) up += c == '/' ? "../" : "";
            made_[place] = "#include \"" + up + fits[0] + "\"\n";
        } else if (const auto text = windows_header(usual)) {
            made_[place] = *text;
        } else if (usual != import.name && is_standard({Import::Kind::angled, usual})) {
            made_[place] = "#include <" + usual + ">\n";
        }
    }

    /// Whether it is inside the program, and neither a file nor a folder is in the way.
    bool is_free(const std::string& place) const {
        if (place.empty() || place == ".." || place.starts_with("../") || made_.size() == max_shims)
            return false;
        const auto is_in_the_way = [&](const auto& files) {
            const auto below = files.lower_bound(place + "/");
            if (files.contains(place) || (below != files.end() && below->first.starts_with(place + "/")))
                return true;
            for (std::size_t slash = 0; (slash = place.find('/', slash + 1)) != place.npos;) {
                if (files.contains(place.substr(0, slash))) return true;
            }
            return false;
        };
        return !is_in_the_way(sources_) && !is_in_the_way(made_);
    }

    const Layout& layout_;
    const Language& language_;
    std::map<std::string, std::string_view> sources_;
    std::map<std::string, std::string> made_;
    Shims result_;
};

bool needs_package_json(const Layout& layout) {
    static const Regex module_syntax(
        R"((?:/\*(?:[^*]++|\*(?!/))*+|`[^`]*+`|//.*|'[^'\n]*+'|"[^"\n]*+")(*SKIP)(*F)|^(?:import\h*[{*'"]|import\h+\w|export\h+[{*a-z]))");
    bool has_module = false;
    for (const SourceFile& file : layout.files) {
        if (("/" + file.name).ends_with("/package.json")) return false;
        if (!file.name.ends_with(".js")) continue;
        const bool is_module = module_syntax.find(clip(file.bytes, 1 << 20)).has_value();
        if (!is_module && (contains(file.bytes, "require(") || contains(file.bytes, "exports"))) return false;
        has_module |= is_module;
    }
    return has_module;
}

}  // namespace

Shims shims_for(const Layout& layout, const Language& language) {
    if (has_c_headers(language)) return HeaderShims(layout, language).make();
    if (needs_package_json(layout)) return {{{"package.json", R"({"type": "module"})"}}};
    return {};
}

}  // namespace judge::toolchain
