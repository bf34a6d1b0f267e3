#include "judge/engine/toolchain/layout.hpp"

#include <algorithm>
#include <functional>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/engine/toolchain/imports.hpp"
#include "judge/engine/toolchain/java_outline.hpp"
#include "judge/problem/model/source_tokens.hpp"

namespace judge::toolchain {
namespace {

/// Keeps the candidates that pass the test, unless none does.
template <class Item, class Test>
void prefer(std::vector<Item>& candidates, const Test& test) {
    if (std::ranges::any_of(candidates, test)) std::erase_if(candidates, std::not_fn(test));
}

bool mentions(std::string_view source, const Language& language, std::string_view word) {
    return std::ranges::any_of(tokenize(source, language),
                               [&](const SourceToken& token) { return token.text == word; });
}

/// Whether the source includes or imports a file with this stem, or in Java names such a class.
bool mentions_file(const SourceFile& file, const Language& language, const std::string& stem) {
    // In `from shapes import solution`, the file is not `solution`.
    if (language.is_interpreted)
        return !FileIndex({stem + language.extensions.front()}, language).used_by(file).empty();
    if (!contains(lower_case(file.bytes), lower_case(stem))) return false;
    if (language.has_java_layout) return mentions(file.bytes, language, stem);
    return std::ranges::any_of(imports_of(file.bytes, &language), [&](const Import& import) {
        const std::string own = import.stem();
        return !is_standard(import) &&
               (has_c_headers(language) ? lower_case(own) == lower_case(stem) : own == stem);
    });
}

/// The headers that the files include in quotes, and that are not among them.
Strings headers_lacking(const std::vector<SourceFile>& files, const Language& language) {
    Strings names;
    for (const SourceFile& file : files) names.push_back(file.name);
    const FileIndex index(names, language);
    Strings lacking;
    for (const SourceFile& file : has_c_headers(language) ? files : std::vector<SourceFile>()) {
        for (const Import& import : imports_of(file.bytes, &language)) {
            if (import.kind == Import::Kind::path && !is_standard(import) &&
                index.find(import, file.name).empty() && !contains(lacking, os::name_of(import.name)))
                lacking.push_back(os::name_of(import.name));
        }
    }
    return lacking;
}

bool is_start(const SourceFile& file, const Sources& sources) {
    return !sources.start.empty() && file.name == normal_name(sources.start);
}

/// A name for a file's unnamed class that is valid, and that no class inside it has.
std::string name_for_unnamed_class(std::string name, const SourceFile& file, const Language& java) {
    if (!is_identifier(name)) name = "Main";
    for (int tries = 0; tries < 8 && mentions(file.bytes, java, name); ++tries) name += '_';
    return name;
}

Layout lay_out_java(const Sources& sources, const std::optional<Signature>& function) {
    Layout layout;
    Strings owners;
    Strings included_owners;
    Strings start_owners;
    Strings classic_owners;
    for (const SourceFile& file : sources.files) {
        const bool is_included = contains(sources.included, file.name);
        if (is_included && os::extension_of(file.name) != ".java") continue;
        JavaOutline outline = outline_java(file.bytes, *sources.language, function ? function->name : "main");
        // Each file has a folder of its own, because two may need the same name.
        const std::string folder =
            sources.files.size() == 1 ? "" : std::to_string(layout.files.size() + 1) + "/";
        const std::string own_name = sources.files.size() == 1 ? "Main" : os::stem_of(file.name);
        if (own_name == "module-info") continue;
        if (outline.has_unnamed_class)
            outline.public_class = outline.owners[0] =
                name_for_unnamed_class(own_name, file, *sources.language);
        layout.files.push_back(
            {folder + (outline.public_class.empty() ? own_name : outline.public_class) + ".java",
             file.bytes});
        layout.compiled.push_back(layout.files.back().name);
        for (const std::string& owner : outline.owners) {
            owners.push_back(owner);
            if (is_included) included_owners.push_back(owner);
            if (!outline.has_new_main) classic_owners.push_back(owner);
        }
        if (sources.files.size() == 1 || is_start(file, sources)) {
            start_owners = outline.owners;
            // Within one file, the public class is the program.
            prefer(start_owners, [&](const std::string& owner) {
                return ("." + owner).ends_with("." + outline.public_class);
            });
        }
        if (!outline.owners.empty()) layout.entry = layout.compiled.back();
    }
    for (const Strings* favoured : {&included_owners, &start_owners, &classic_owners})
        prefer(owners, [&](const std::string& owner) { return contains(*favoured, owner); });
    prefer(owners, [&](const std::string& owner) {
        return ("." + owner).ends_with(function ? ".Solution" : ".Main");
    });
    if (owners.size() > 1)
        layout.defect = tr("cannot tell where to start: {1} each have the method; call one class {2}",
                           join(owners, " and "), function ? "Solution" : "Main");
    if (!owners.empty()) layout.main_class = owners[0];
    return layout;
}

bool has_stem(const SourceFile& file, std::string_view stems) {
    return contains(split_words(stems), lower_case(os::stem_of(file.name)));
}

/// Whether it is for a test runner. It imports the program, and is not where that starts.
bool is_unit_test(const SourceFile& file, const Language& language) {
    static const Regex name(R"((?:\A|/)(?:test|conftest)[^/]*\z|(?:_test|\.test|\.spec)\.\w+\z)");
    static const Regex framework(
        R"(^(?:(?:import|from) +(?:unittest|pytest)\b|def test_|(?:describe|test|it)\(\s*['"`]))");
    return language.is_interpreted && name.find(file.name) && framework.find(file.bytes);
}

void choose_entry(Layout& layout, const Sources& sources, const std::set<std::string>& used,
                  const std::optional<Signature>& function) {
    const Language& language = *sources.language;
    std::vector<const SourceFile*> candidates;
    for (const SourceFile& file : layout.files) {
        if (contains(layout.compiled, file.name) &&
            (!function || mentions(file.bytes, language, function->name)))
            candidates.push_back(&file);
    }
    if (candidates.empty()) {
        layout.defect = function
                            ? tr("the source does not define a function named {1}", in_quotes(function->name))
                            : tr("there is no file to start from");
        return;
    }
    const auto is_included = [&](const auto* file) { return contains(sources.included, file->name); };
    const auto is_named_start = [&](const auto* file) { return is_start(*file, sources); };
    if (std::ranges::any_of(candidates, is_named_start))
        prefer(candidates, [&](const auto* file) { return is_named_start(file) || is_included(file); });
    prefer(candidates, [&](const auto* file) { return can_start(file->bytes, language, function); });
    prefer(candidates, [&](const auto* file) { return !is_unit_test(*file, language); });
    // What the problem brings is either a library, or a grader that takes over the start.
    prefer(candidates,
           [&](const auto* file) { return is_included(file) && has_stem(*file, "main __main__ grader"); });
    prefer(candidates,
           [&](const auto* file) { return sources.included.empty() || !used.contains(file->name); });
    prefer(candidates, std::not_fn(is_included));
    prefer(candidates,
           [&](const auto* file) { return has_stem(*file, function ? "solution" : "main __main__ index"); });
    prefer(candidates, [&](const auto* file) { return !used.contains(file->name); });
    prefer(candidates, [&](const auto* file) {
        return !trim(file->bytes).empty() &&
               !contains(split_words("__init__ setup"), os::stem_of(file->name));
    });
    if (!language.entry.empty())
        prefer(candidates,
               [&](const auto* file) { return Regex(language.entry).find(file->bytes).has_value(); });
    layout.entry = candidates[0]->name;
    if (candidates.size() > 1 && language.is_interpreted) {
        layout.defect = tr("cannot tell whether to start from {1} or {2}; name the right one {3}",
                           in_quotes(candidates[0]->name), in_quotes(candidates[1]->name),
                           (function ? "solution" : "main") + language.extensions.front());
    }
}

}  // namespace

bool can_start(std::string_view source, const Language& language, const std::optional<Signature>& function) {
    const std::string name = function ? function->name : "main";
    if (language.has_java_layout) return !outline_java(source, language, name).owners.empty();
    if (language.is_interpreted && !function) return true;
    std::string code;
    for (const SourceToken& token : tokenize(source, language)) {
        if (token.kind != SourceToken::Kind::string) code.append(token.text) += ' ';
    }
    const Regex definition(
        replace_all(R"(\b(def|function|const|let|var) @ |\b@ \([^;{}]{0,999}\) (try |noexcept |- > \w+ )?\{)",
                    "@", name));
    return definition.find(code).has_value();
}

Sources with_included(Sources sources, const std::vector<SourceFile>& included) {
    if (included.empty() || sources.language == nullptr) return sources;
    for (const SourceFile& file : included) sources.included.push_back(file.name);
    if (sources.files.size() == 1) {
        const auto is_known_as = [&](const std::string& stem) {
            return std::ranges::any_of(included, [&](const SourceFile& file) {
                return mentions_file(file, *sources.language, stem);
            });
        };
        const std::string extension = sources.language->extensions.front();
        std::string& name = sources.files[0].name;
        if (!contains(sources.language->companions, os::extension_of(name))) {
            name = (!is_known_as("solution") && is_known_as(os::stem_of(name)) ? os::stem_of(name)
                                                                               : "solution") +
                   extension;
            if (contains(sources.included, name)) name = "submission" + extension;
        } else if (const Strings lacking = headers_lacking(included, *sources.language);
                   lacking.size() == 1) {
            name = lacking[0];
        }
    }
    std::erase_if(sources.files,
                  [&](const SourceFile& file) { return contains(sources.included, file.name); });
    sources.files.insert(sources.files.end(), included.begin(), included.end());
    return sources;
}

Layout lay_out(const Sources& sources, const std::optional<Signature>& function) {
    const Language& language = *sources.language;
    if (language.has_java_layout) return lay_out_java(sources, function);
    Layout layout{.files = sources.files};
    if (layout.files.size() == 1) {
        const std::string extension = os::extension_of(layout.files[0].name);
        const bool extension_matters = language.is_interpreted && contains(language.extensions, extension);
        layout.files[0].name = "main" + (extension_matters ? extension : language.extensions.front());
    }
    Strings names;
    std::set<std::string> used;
    for (const SourceFile& file : layout.files) names.push_back(file.name);
    const FileIndex index(names, language);
    for (const SourceFile& file : layout.files) {
        if (names.size() == 1 || is_unit_test(file, language)) continue;
        for (std::string& name : index.used_by(file)) used.insert(std::move(name));
    }
    const bool has_start =
        std::ranges::any_of(layout.files, [&](const SourceFile& file) { return is_start(file, sources); });
    const bool is_start_included =
        !function && layout.files.size() > sources.included.size() + 1 &&
        std::ranges::any_of(layout.files, [&](const SourceFile& file) {
            return contains(sources.included, file.name) && can_start(file.bytes, language, function);
        });
    // It is the student's own way to try their header out.
    const auto is_own_driver = [&](const SourceFile& file) {
        return is_start_included && std::ranges::count(names, os::stem_of(file.name), os::stem_of) == 1;
    };
    for (const SourceFile& file : layout.files) {
        const std::string extension = os::extension_of(file.name);
        if (!contains(language.extensions, extension) && !contains(language.also_compiles, extension))
            continue;
        // A source file that another includes would be compiled twice, and a second `main` would not link.
        const bool is_rival = ((has_start && !is_start(file, sources)) || is_own_driver(file)) &&
                              !contains(sources.included, file.name) &&
                              can_start(file.bytes, language, function);
        if (language.is_interpreted || (!used.contains(file.name) && !is_rival))
            layout.compiled.push_back(file.name);
    }
    choose_entry(layout, sources, used, function);
    return layout;
}

}  // namespace judge::toolchain
