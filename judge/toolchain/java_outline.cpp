#include "judge/toolchain/java_outline.hpp"

#include <utility>

#include "judge/model/source_tokens.hpp"

namespace judge::toolchain {

JavaOutline outline_java(std::string_view source, const Language& java, std::string_view method) {
    const std::vector<SourceToken> tokens = tokenize(source, java);
    JavaOutline outline;
    std::string package;
    Strings blocks;  // for each open brace: the class that it opens, or nothing
    std::string declared;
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
        if (text == method && next.text == "(" && is_in_class && !is_member_access &&
            !contains(statement, "=") && (method != "main" || contains(statement, "static")) &&
            !contains(outline.owners, blocks.back())) {
            outline.owners.push_back(blocks.back());
        }
        if (text == ";" && !statement.empty() && statement[0] == "package") {
            for (std::size_t part = 1; part < statement.size(); ++part) package += statement[part];
            package += '.';
        }
        if (text == "{") blocks.push_back(std::exchange(declared, ""));
        if (text == "}" && !blocks.empty()) blocks.pop_back();
        // What is in brackets, such as an annotation's `value = ...`, says nothing of the declaration.
        brackets += text == "(" ? 1 : text == ")" ? -1 : 0;
        if (brackets <= 0) statement.push_back(text);
        if (text == ";" || text == "{" || text == "}") statement.clear();
    }
    return outline;
}

}  // namespace judge::toolchain
