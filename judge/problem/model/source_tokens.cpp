#include "judge/problem/model/source_tokens.hpp"

#include <algorithm>

namespace judge {
namespace {

using Kind = SourceToken::Kind;

constexpr bool is_name_character(char c) {
    return is_word_character(c) || c == '$' || static_cast<signed char>(c) < 0;
}

std::size_t length_through(std::string_view rest, std::size_t from, std::string_view closing) {
    const std::size_t at = rest.find(closing, from);
    return at == rest.npos ? rest.size() : at + closing.size();
}

/// A one-line string that is never closed ends with its line, so that one typo does not swallow the file.
std::size_t string_length(std::string_view rest) {
    const bool is_triple = rest.size() >= 3 && rest[1] == rest[0] && rest[2] == rest[0];
    const std::string_view quote = rest.substr(0, is_triple ? 3 : 1);
    for (std::size_t at = quote.size(); at < rest.size(); ++at) {
        if (rest.substr(at).starts_with(quote)) return at + quote.size();
        if (rest[at] == '\n' && !is_triple && rest[0] != '`') return at;
        if (rest[at] == '\\') ++at;
    }
    return rest.size();
}

std::size_t number_length(std::string_view rest) {
    std::size_t at = 1;
    const auto is_separator = [&] {
        return rest[at] == '\'' && at + 1 < rest.size() && is_digit(rest[at + 1]);
    };
    while (at < rest.size() && (is_word_character(rest[at]) || rest[at] == '.' || is_separator())) ++at;
    return at;
}

SourceToken first_token(std::string_view rest, bool is_c_like) {
    const std::size_t open = rest.substr(0, 20).find('(');
    if (is_c_like && rest.starts_with("R\"") && open != rest.npos) {
        const std::string closing = ")" + std::string(rest.substr(2, open - 2)) + '"';
        return {Kind::string, rest.substr(0, length_through(rest, open, closing))};
    }
    if (rest[0] == '"' || rest[0] == '\'' || rest[0] == '`')
        return {Kind::string, rest.substr(0, string_length(rest))};
    if (is_digit(rest[0])) return {Kind::number, rest.substr(0, number_length(rest))};
    const std::size_t length = std::ranges::find_if_not(rest, is_name_character) - rest.begin();
    return length > 0 ? SourceToken{Kind::word, rest.substr(0, length)}
                      : SourceToken{Kind::symbol, rest.substr(0, 1)};
}

}  // namespace

std::vector<SourceToken> tokenize(std::string_view source, const Language& language) {
    const bool is_c_like = language.line_comment == "//";
    std::vector<SourceToken> tokens;
    while (!source.empty()) {
        if (is_space(source[0])) {
            source.remove_prefix(1);
        } else if (!language.line_comment.empty() && source.starts_with(language.line_comment)) {
            source.remove_prefix(length_through(source, 0, "\n"));
        } else if (is_c_like && source.starts_with("/*")) {
            source.remove_prefix(length_through(source, 2, "*/"));
        } else {
            source.remove_prefix(tokens.emplace_back(first_token(source, is_c_like)).text.size());
        }
    }
    return tokens;
}

}  // namespace judge
