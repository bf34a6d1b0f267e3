#include "judge/toolchain/layout.hpp"

#include <algorithm>
#include <functional>

#include "judge/base/pattern.hpp"
#include "judge/base/printable.hpp"
#include "judge/model/source_tokens.hpp"
#include "judge/os/paths.hpp"
#include "judge/toolchain/java_outline.hpp"

namespace judge::toolchain {
namespace {

/// Keeps the candidates that pass the test, unless none does.
template <class Item, class Test>
void prefer(std::vector<Item>& candidates, const Test& test) {
    if (std::ranges::any_of(candidates, test)) std::erase_if(candidates, std::not_fn(test));
}

std::string undefined(const std::string& function) {
    return "the source does not define a function named " + in_quotes(function);
}

Layout lay_out_java(const Sources& sources, const std::optional<Signature>& function) {
    Layout layout;
    Strings owners;
    Strings included_owners;
    for (const SourceFile& file : sources.files) {
        const bool is_included = contains(sources.included, file.name);
        if (is_included && os::extension_of(file.name) != ".java") continue;
        const JavaOutline outline =
            outline_java(file.bytes, *sources.language, function ? function->name : "main");
        // Each file has a folder of its own, because two may need the same name.
        const std::string folder =
            sources.files.size() == 1 ? "" : std::to_string(layout.files.size() + 1) + "/";
        const std::string own_name = sources.files.size() == 1 ? "Main" : os::stem_of(file.name);
        if (own_name == "module-info") continue;
        layout.files.push_back(
            {folder + (outline.public_class.empty() ? own_name : outline.public_class) + ".java",
             file.bytes});
        layout.compiled.push_back(layout.files.back().name);
        const std::size_t known = owners.size();
        owners.insert(owners.end(), outline.owners.begin(), outline.owners.end());
        if (is_included)
            included_owners.insert(included_owners.end(), outline.owners.begin(), outline.owners.end());
        // Within one file, the public class is the program.
        if (sources.files.size() == 1)
            prefer(owners, [&](const std::string& owner) {
                return ("." + owner).ends_with("." + outline.public_class);
            });
        if (known < owners.size()) layout.entry = layout.compiled.back();
    }
    prefer(owners, [&](const std::string& owner) { return contains(included_owners, owner); });
    prefer(owners, [&](const std::string& owner) {
        return ("." + owner).ends_with(function ? ".Solution" : ".Main");
    });
    if (owners.size() > 1)
        layout.defect = "cannot tell where to start: " + join(owners, " and ") +
                        " each have the method; call one class " + (function ? "Solution" : "Main");
    if (!owners.empty()) layout.main_class = owners[0];
    return layout;
}

bool mentions(std::string_view source, const Language& language, std::string_view word) {
    return std::ranges::any_of(tokenize(source, language),
                               [&](const SourceToken& token) { return token.text == word; });
}

void choose_entry(Layout& layout, const Sources& sources, const Strings& used,
                  const std::optional<Signature>& function) {
    const Language& language = *sources.language;
    std::vector<const SourceFile*> candidates;
    for (const SourceFile& file : layout.files) {
        if (contains(layout.compiled, file.name) &&
            (!function || mentions(file.bytes, language, function->name)))
            candidates.push_back(&file);
    }
    if (candidates.empty()) {
        layout.defect = function ? undefined(function->name) : "there is no file to start from";
        return;
    }
    prefer(candidates, [&](const SourceFile* file) { return can_start(file->bytes, language, function); });
    // What the problem brings is either a library, or a grader that takes over the start.
    const auto is_included = [&](const SourceFile* file) { return contains(sources.included, file->name); };
    prefer(candidates, [&](const SourceFile* file) {
        return is_included(file) &&
               contains(split_words("main __main__ grader"), lower_case(os::stem_of(file->name)));
    });
    prefer(candidates,
           [&](const SourceFile* file) { return sources.included.empty() || !contains(used, file->name); });
    prefer(candidates, std::not_fn(is_included));
    prefer(candidates, [&](const SourceFile* file) {
        return contains(split_words(function ? "solution" : "main __main__ index"),
                        lower_case(os::stem_of(file->name)));
    });
    prefer(candidates, [&](const SourceFile* file) { return !contains(used, file->name); });
    if (!language.entry.empty())
        prefer(candidates,
               [&](const SourceFile* file) { return Pattern(language.entry).find(file->bytes).has_value(); });
    layout.entry = candidates[0]->name;
    if (candidates.size() > 1 && language.is_interpreted) {
        layout.defect = "cannot tell whether to start from " + in_quotes(candidates[0]->name) + " or " +
                        in_quotes(candidates[1]->name) + "; name the right one " +
                        (function ? "solution" : "main") + language.extensions.front();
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
    const Pattern definition(
        replace_all(R"(\b(def|function|const|let|var) @ |\b@ \([^;{}]{0,999}\) (try |noexcept |- > \w+ )?\{)",
                    "@", name));
    return definition.find(code).has_value();
}

bool mentions_file(std::string_view source, const Language* language, const std::string& stem) {
    static const Pattern c_include(R"(^\h*#\h*include\h*"([^"\n]+)\")");
    if (!contains(source, stem)) return false;
    if (language != nullptr && language->has_java_layout) return mentions(source, *language, stem);
    if (language != nullptr && language->includes.empty()) return false;
    const auto is_it = [&](std::string_view mention) { return os::stem_of(std::string(mention)) == stem; };
    return std::ranges::any_of(
        (language != nullptr ? Pattern(language->includes) : c_include).captures(source), is_it);
}

Sources with_included(Sources sources, const std::vector<SourceFile>& included) {
    if (included.empty() || sources.language == nullptr) return sources;
    for (const SourceFile& file : included) sources.included.push_back(file.name);
    if (sources.files.size() == 1) {
        const auto is_known_as = [&](const std::string& stem) {
            return std::ranges::any_of(included, [&](const SourceFile& file) {
                return mentions_file(file.bytes, sources.language, stem);
            });
        };
        const std::string extension = sources.language->extensions.front();
        std::string& name = sources.files[0].name;
        name = (!is_known_as("solution") && is_known_as(os::stem_of(name)) ? os::stem_of(name) : "solution") +
               extension;
        if (contains(sources.included, name)) name = "submission" + extension;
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
    Strings used;
    for (const SourceFile& file : layout.files) names.push_back(file.name);
    for (const SourceFile& file : layout.files) {
        for (std::string& name : files_used_by(file, language, names)) used.push_back(std::move(name));
    }
    for (const std::string& name : names) {
        // A source file that another includes would be compiled twice.
        const bool is_part_of_another = contains(used, name) && !language.is_interpreted;
        const std::string extension = os::extension_of(name);
        if ((contains(language.extensions, extension) || contains(language.also_compiles, extension)) &&
            !is_part_of_another)
            layout.compiled.push_back(name);
    }
    choose_entry(layout, sources, used, function);
    return layout;
}

}  // namespace judge::toolchain
