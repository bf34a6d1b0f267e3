#include "judge/course/report/highlight.hpp"

#include <algorithm>
#include <set>

#include "judge/common/os/paths.hpp"
#include "judge/problem/model/source_tokens.hpp"

namespace judge::report {
namespace {

struct Syntax {
    std::string_view extensions;
    std::string line_comment;
    std::string_view keywords;
    bool ignores_case = false;
};

const Syntax* syntax_of(std::string_view file_name) {
    static const std::vector<Syntax> all{
        {".py .py3 .pyw .ipynb", "#",
         "False None True and as assert async await break class continue def del elif else except finally "
         "for "
         "from global if import in is lambda nonlocal not or pass raise return try while with yield"},
        {".c .h .cpp .cc .cxx .c++ .cp .hpp .hh .hxx", "//",
         "auto bool break case catch char class const constexpr continue default define delete do double "
         "else "
         "enum extern false float for friend goto if include inline int long namespace new nullptr operator "
         "private protected public return short signed sizeof static struct switch template this throw true "
         "try typedef typename union unsigned using virtual void while"},
        {".java .cs .kt", "//",
         "abstract bool boolean break byte case catch char class continue default do double else enum "
         "extends "
         "false final finally float for foreach fun if implements import instanceof int interface long "
         "namespace new null override package private protected public return short static super switch this "
         "throw throws true try using val var void when while"},
        {".js .cjs .mjs .go .rs", "//",
         "async await break case catch class const continue default do else enum export extends false "
         "finally "
         "fn for func function if impl import in let loop match mut new null of package pub range return "
         "struct switch this throw true try type typeof undefined use var while yield"},
        {".sql", "--",
         "and as asc between by case create delete desc distinct else end exists from group having in inner "
         "insert into is join left like limit not null on or order select set table then union update values "
         "when where with",
         true},
        {".pas .pp .dpr", "//",
         "and array begin case const div do downto else end for function if mod not of or procedure program "
         "record repeat then to type until uses var while",
         true}};
    const std::string extension = os::extension_of(std::string(file_name));
    const auto found = std::ranges::find_if(
        all, [&](const Syntax& syntax) { return contains(split_words(syntax.extensions), extension); });
    return found != all.end() ? &*found : nullptr;
}

class Lines {
public:
    std::vector<std::vector<SourceRun>> all{1};

    /// Each text has to start where the last one ended.
    void add(std::string_view style, std::string_view text) {
        for (std::size_t end = 0; (end = text.find('\n')) != text.npos; text.remove_prefix(end + 1)) {
            extend_line(style, text.substr(0, end > 0 && text[end - 1] == '\r' ? end - 1 : end));
            all.emplace_back();
        }
        extend_line(style, text);
    }

private:
    void extend_line(std::string_view style, std::string_view text) {
        std::vector<SourceRun>& line = all.back();
        if (text.empty()) return;
        if (line.empty() || line.back().style != style) return line.push_back({style, text});
        line.back().text = {line.back().text.data(), line.back().text.size() + text.size()};
    }
};

}  // namespace

std::vector<std::vector<SourceRun>> highlight(std::string_view file_name, std::string_view source) {
    using enum SourceToken::Kind;
    Lines lines;
    const Syntax* syntax = syntax_of(file_name);
    const auto add_gap = [&](std::size_t size) {
        const std::string_view gap = source.substr(0, size);
        lines.add(syntax == nullptr || trim(gap).empty() ? "" : "comment", gap);
        source.remove_prefix(size);
    };
    if (syntax != nullptr) {
        const auto words = split_words(syntax->keywords);
        const std::set<std::string_view> keywords(words.begin(), words.end());
        for (const SourceToken& token : tokenize(source, {.line_comment = syntax->line_comment})) {
            add_gap(token.text.data() - source.data());
            const bool is_keyword =
                token.kind == word &&
                keywords.contains(syntax->ignores_case ? lower_case(token.text) : std::string(token.text));
            lines.add(is_keyword             ? "keyword"
                      : token.kind == string ? "string"
                      : token.kind == number ? "number"
                                             : "",
                      token.text);
            source.remove_prefix(token.text.size());
        }
    }
    add_gap(source.size());
    if (lines.all.back().empty()) lines.all.pop_back();
    return std::move(lines.all);
}

}  // namespace judge::report
