#include "judge/engine/toolchain/java_outline.hpp"

#include <utility>

#include "judge/problem/model/source_tokens.hpp"

namespace judge::toolchain {

JavaOutline outline_java(std::string_view source, const Language& java, std::string_view method) {
    const std::vector<SourceToken> tokens = tokenize(source, java);
    JavaOutline outline;
    std::string package;
    Strings blocks;  // for each open brace: the class that it opens, or nothing
    std::string declared;
    Strings interfaces;
    Strings new_owners;
    bool has_stray_brace = false;
    int brackets = 0;
    std::vector<std::string_view> statement;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const std::string_view text = tokens[i].text;
        const SourceToken next =
            i + 1 < tokens.size() ? tokens[i + 1] : SourceToken{SourceToken::Kind::symbol, ""};
        const bool is_member_access = i > 0 && tokens[i - 1].text == ".";
        const bool declares_type =
            text == "class" || text == "interface" || text == "enum" || text == "record";
        if (declares_type && !is_member_access && next.kind == SourceToken::Kind::word) {
            declared = (blocks.empty() ? package : blocks.back() + "$") + std::string(next.text);
            if (blocks.empty() && contains(statement, "public") && outline.public_class.empty())
                outline.public_class = next.text;
        }
        const bool is_in_class = !blocks.empty() && !blocks.back().empty() && !blocks.back().starts_with('$');
        if (declares_type && text == "interface") interfaces.push_back(declared);
        if (text == method && next.text == "(" && !is_member_access && !contains(statement, "=")) {
            const bool is_new_main =
                method == "main" && i > 0 && tokens[i - 1].text == "void" && !contains(statement, "private");
            const bool is_classic = is_in_class && contains(statement, "static") &&
                                    (contains(statement, "public") || contains(interfaces, blocks.back())) &&
                                    i + 2 < tokens.size() && tokens[i + 2].text != ")";
            Strings& owners = method != "main" || is_classic ? outline.owners : new_owners;
            if (is_in_class && (&owners == &outline.owners || is_new_main) &&
                !contains(owners, blocks.back()))
                owners.push_back(blocks.back());
            outline.has_unnamed_class |= is_new_main && blocks.empty();
        }
        if (text == ";" && !statement.empty() && statement[0] == "package") {
            for (std::size_t part = 1; part < statement.size(); ++part) package += statement[part];
            package += '.';
        }
        if (text == "{") blocks.push_back(std::exchange(declared, ""));
        has_stray_brace |= text == "}" && blocks.empty();
        if (text == "}" && !blocks.empty()) blocks.pop_back();
        // What is in brackets, such as an annotation's `value = ...`, says nothing of the declaration.
        brackets += text == "(" ? 1 : text == ")" ? -1 : 0;
        if (brackets <= 0) statement.push_back(text);
        if (text == ";" || text == "{" || text == "}") statement.clear();
    }
    // With a brace too many, a `main` outside its class is a slip, which the compiler will point at.
    outline.has_unnamed_class &= !has_stray_brace;
    if (outline.has_unnamed_class) return {.owners = {""}, .has_new_main = true, .has_unnamed_class = true};
    outline.has_new_main = outline.owners.empty() && !new_owners.empty();
    if (outline.has_new_main) outline.owners = std::move(new_owners);
    return outline;
}

}  // namespace judge::toolchain
