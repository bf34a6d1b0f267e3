#include "judge/engine/harness/outline.hpp"

#include <algorithm>
#include <span>

#include "judge/problem/model/source_tokens.hpp"

namespace judge::harness {
namespace {

using Part = Declaration::Kind;
constexpr int max_nesting = 50;

struct PlacedToken {
    std::string_view text;
    bool is_word = false;
    std::size_t offset = 0;
    bool starts_line = false;
    std::size_t column = 0;

    std::size_t end() const { return offset + text.size(); }
    bool is(std::string_view words) const { return contains(split_words(words), text); }
    int nesting() const {
        return text.size() != 1 ? 0 : contains("([{", text) ? 1 : contains(")]}", text) ? -1 : 0;
    }
};

using PlacedTokens = std::vector<PlacedToken>;

PlacedTokens placed_tokens(std::string_view source, const Language& language) {
    PlacedTokens tokens;
    for (const SourceToken& token : tokenize(source, language)) {
        const std::size_t offset = token.text.data() - source.data();
        const std::size_t before = tokens.empty() ? 0 : tokens.back().end();
        const std::size_t line_break = source.substr(before, offset - before).rfind('\n');
        const bool starts_line = tokens.empty() || (line_break != source.npos && tokens.back().text != "\\");
        tokens.push_back({token.text, token.kind == SourceToken::Kind::word, offset, starts_line,
                          offset - before - (line_break + 1)});
    }
    return tokens;
}

class PythonOutliner {
public:
    explicit PythonOutliner(PlacedTokens tokens) : tokens_(std::move(tokens)) {
        int depth = 0;
        for (PlacedToken& token : tokens_) {
            token.starts_line &= depth <= 0;
            depth += token.nesting();
        }
        add_block(0, tokens_.size(), std::nullopt, 0);
    }

    Outline outline;

private:
    void add_block(std::size_t first, std::size_t end, std::optional<std::size_t> parent, int depth) {
        while (first < end) {
            std::size_t head = first;
            std::size_t next = first + 1;
            for (; next < end; ++next) {
                if (!tokens_[next].starts_line || tokens_[next].column > tokens_[first].column) continue;
                if (tokens_[head].text == "@") {
                    head = next;
                } else if (!tokens_[next].is("else elif except finally")) {
                    break;
                }
            }
            add(first, head, next, parent, depth);
            first = next;
        }
    }

    void add(std::size_t first, std::size_t head, std::size_t end, std::optional<std::size_t> parent,
             int depth) {
        if (tokens_[head].text == "async" && head + 1 < end) ++head;
        Declaration one{.begin = tokens_[first].offset, .end = tokens_[end - 1].end(), .parent = parent};
        if (tokens_[head].is("def class") && head + 1 < end) {
            one.kind = tokens_[head].text == "def" ? Part::function : Part::type;
            one.names = {std::string(tokens_[head + 1].text)};
        }
        int nesting = 0;
        for (std::size_t at = head; one.kind == Part::other && at + 1 < end;
             nesting += tokens_[at++].nesting()) {
            if (tokens_[at].text == "import") one.kind = Part::import;
            const bool is_target =
                tokens_[at].starts_line ? tokens_[at + 1].is("= , :") : tokens_[at + 1].text == "=";
            if (nesting == 0 && tokens_[at].is_word && is_target && !tokens_[at].is("else try finally") &&
                (at == head || tokens_[at - 1].text != "."))
                one.names.emplace_back(tokens_[at].text);
        }
        outline.push_back(one);
        std::size_t body = head + 1;
        while (body < end && !tokens_[body].starts_line) ++body;
        if (one.kind == Part::type && depth < max_nesting)
            add_block(body, end, outline.size() - 1, depth + 1);
    }

    PlacedTokens tokens_;
};

class BraceOutliner {
public:
    BraceOutliner(const PlacedTokens& all, bool is_java) : is_java_(is_java) {
        for (std::size_t at = 0; at < all.size(); ++at) {
            if (is_java || !all[at].starts_line || all[at].text != "#") {
                tokens_.push_back(all[at]);
                continue;
            }
            const std::size_t first = at;
            while (at + 1 < all.size() && !all[at + 1].starts_line) ++at;
            directives_.push_back(std::span(all).subspan(first, at + 1 - first));
        }
        for (; at_ < tokens_.size(); ++at_) add_block(std::nullopt, 0);
        add_directives(SIZE_MAX, std::nullopt);
    }

    Outline outline;

private:
    const PlacedToken& token(std::size_t at) const {
        static const PlacedToken none;
        return at < tokens_.size() ? tokens_[at] : none;
    }

    /// Those before `offset`. One that lies inside a declaration stays a part of that.
    void add_directives(std::size_t offset, std::optional<std::size_t> parent) {
        for (; next_directive_ < directives_.size() && directives_[next_directive_][0].offset < offset;
             ++next_directive_) {
            const std::span<const PlacedToken> line = directives_[next_directive_];
            const std::string_view word = line.size() > 1 ? line[1].text : "";
            if ((word.starts_with("el") || word == "endif") && !conditions_.empty()) conditions_.pop_back();
            if (word.starts_with("el") || word.starts_with("if"))
                conditions_.emplace_back(line[0].text.data(), line.back().end() - line[0].offset);
            if (line[0].offset < covered_) continue;
            outline.push_back(
                {word == "include" ? Part::import : Part::directive, line[0].offset, line.back().end()});
            outline.back().parent = parent;
            if (word == "define" && line.size() > 2) outline.back().names.emplace_back(line[2].text);
        }
    }

    /// From an opening bracket to its partner.
    void skip_brackets() {
        for (int depth = 0; at_ < tokens_.size() && (depth += token(at_).nesting()) > 0;) ++at_;
    }

    void add_block(std::optional<std::size_t> parent, int depth) {
        while (at_ < tokens_.size() && token(at_).text != "}") {
            add_directives(token(at_).offset, parent);
            if (token(at_).is("public protected private") && token(at_ + 1).text == ":") {
                at_ += 2;
            } else if (token(at_).text == ";") {
                ++at_;
            } else {
                add_declaration(parent, depth);
            }
        }
    }

    /// What has been seen of a declaration, outside all brackets.
    struct Head {
        Part keyword = Part::other;
        std::string type_name;
        std::string function_name;
        bool is_enum = false;
        bool has_value = false;
        bool has_initialisers = false;
    };

    void skip_annotation() {
        for (at_ += 1; token(at_ + 1).text == ".";) at_ += 2;
        if (token(at_ + 1).text != "(") return;
        ++at_;
        skip_brackets();
    }

    void note_word(Head& head, Declaration& one) {
        const PlacedToken& word = token(at_);
        if (head.has_value || !head.function_name.empty()) return;
        head.is_enum |= word.text == "enum";
        if (word.text == "operator" && !is_java_) {
            head.function_name = "operator";
            while (at_ + 1 < tokens_.size() && token(at_ + 1).text != "(")
                head.function_name += token(++at_).text;
        } else if (word.is(is_java_ ? "class interface record" : "class struct union namespace") ||
                   (word.text == "extern" && token(at_ + 1).text.starts_with('"'))) {
            head.keyword = word.is("namespace extern") ? Part::scope : Part::type;
            head.type_name = token(at_ + 1).is_word ? token(at_ + 1).text : "";
        } else if (token(at_ + 1).text == "(" && !word.is("decltype alignas __attribute__")) {
            if (is_java_ && head.keyword == Part::type) return;
            head.function_name = word.text;
            one.is_qualified = at_ > 1 && token(at_ - 1).is(": ~") && token(at_ - 2).text == ":";
        } else if (token(at_ + 1).is("= , ; [ {") && !word.is("static final")) {
            one.names.emplace_back(word.text);
        }
    }

    /// True if the declaration ends with these braces.
    bool take_braces(Head& head, std::size_t index, int depth) {
        const bool is_member_value =
            head.has_initialisers && (token(at_ - 1).is_word || token(at_ - 1).text == ">");
        const bool is_block = is_java_ && head.keyword == Part::other && !head.is_enum;
        if (!head.has_value && !is_member_value && (!head.function_name.empty() || is_block)) {
            outline[index].kind = Part::function;
            outline[index].names = {head.function_name};
            outline[index].body = token(at_).offset;
            skip_brackets();
            return true;
        }
        if (!head.has_value && !is_member_value && !head.is_enum && head.keyword != Part::other &&
            depth < max_nesting) {
            outline[index].kind = head.keyword;
            outline[index].names = {head.type_name};
            covered_ = token(at_++).end();
            add_block(index, depth + 1);
            add_directives(token(at_).offset, index);
            head.has_value = true;  // so that nothing after the braces is taken for its name
            if (!is_java_ && token(at_ + 1).is_word && token(at_ + 2).text == ";")
                outline[index].names.emplace_back(token(at_ + 1).text);
            return is_java_ || head.keyword == Part::scope;
        }
        const std::size_t first = at_;
        skip_brackets();
        for (std::size_t at = first; head.is_enum && at < at_; ++at) {
            if (token(at).is_word) outline[index].names.emplace_back(token(at).text);
        }
        return is_java_ && head.is_enum;
    }

    void add_declaration(std::optional<std::size_t> parent, int depth) {
        const std::size_t index = outline.size();
        const bool is_import =
            token(at_).is(is_java_ ? "import package" : "using") && token(at_ + 2).text != "=";
        outline.push_back({.kind = is_import ? Part::import : Part::other,
                           .begin = token(at_).offset,
                           .parent = parent,
                           .conditions = conditions_});
        Head head;
        for (; at_ < tokens_.size() && !token(at_).is("; }"); ++at_) {
            const PlacedToken& now = token(at_);
            if (now.text == "@" && token(at_ + 1).text != "interface") {
                skip_annotation();
            } else if (now.text == "template" && token(at_ + 1).text == "<") {
                for (int open = 0; ++at_ < tokens_.size() && (open += token(at_).text == "<"   ? 1
                                                                      : token(at_).text == ">" ? -1
                                                                                               : 0) > 0;) {
                }
            } else if (now.is_word) {
                note_word(head, outline[index]);
            } else if (now.text == "{") {
                if (take_braces(head, index, depth)) break;
            } else {
                head.has_value |= now.text == "=";
                head.has_initialisers |= now.text == ":" && (token(at_ - 1).is(") noexcept"));
                skip_brackets();
            }
        }
        Declaration& one = outline[index];
        // A brace that closes the class is not part of a last member with no semicolon.
        const bool has_own_end =
            at_ < tokens_.size() && (token(at_).text == ";" || one.kind != Part::other || head.is_enum);
        covered_ = one.end = tokens_[std::min(has_own_end ? at_++ : at_ - 1, tokens_.size() - 1)].end();
        if (one.kind == Part::other && !head.function_name.empty()) one.names.push_back(head.function_name);
    }

    bool is_java_;
    PlacedTokens tokens_;
    std::vector<std::span<const PlacedToken>> directives_;
    std::size_t next_directive_ = 0;
    std::size_t covered_ = 0;
    Strings conditions_;
    std::size_t at_ = 0;
};

}  // namespace

Syntax syntax_of(const Language& language) {
    static const Strings extensions{".py", ".java", ".cpp", ".c", ".js"};
    if (language.extensions.empty()) return Syntax::other;
    return static_cast<Syntax>(std::ranges::find(extensions, language.extensions.front()) -
                               extensions.begin());
}

Outline outline_of(std::string_view source, const Language& language) {
    const PlacedTokens tokens = placed_tokens(source, language);
    Outline outline = syntax_of(language) == Syntax::python
                          ? PythonOutliner(tokens).outline
                          : BraceOutliner(tokens, language.has_java_layout).outline;
    std::vector<std::size_t> line_starts{0};
    for (std::size_t at = 0; (at = source.find('\n', at)) != source.npos;) line_starts.push_back(++at);
    const auto line_of = [&](std::size_t offset) {
        return static_cast<int>(std::ranges::upper_bound(line_starts, offset) - line_starts.begin());
    };
    for (Declaration& one : outline)
        std::tie(one.first_line, one.last_line) = std::pair(line_of(one.begin), line_of(one.end - 1));
    return outline;
}

std::optional<std::size_t> declaration_at(const Outline& outline, std::string_view source, int line,
                                          int column) {
    std::optional<std::size_t> found;
    for (std::size_t index = 0; index < outline.size() && outline[index].first_line <= line; ++index) {
        const Declaration& one = outline[index];
        if (one.last_line < line) continue;
        const bool starts_later =
            found && column > 0 && one.first_line == line &&
            one.begin - (source.rfind('\n', one.begin) + 1) >= static_cast<std::size_t>(column);
        if (!starts_later) found = index;
    }
    return found;
}

std::string edited(std::string_view source, std::vector<Edit> edits) {
    std::ranges::sort(edits, [](const Edit& a, const Edit& b) {
        return a.begin != b.begin ? a.begin < b.begin : a.end > b.end;
    });
    std::string text;
    std::size_t copied = 0;
    for (const Edit& edit : edits) {
        if (edit.begin < copied) continue;
        text.append(source.substr(copied, edit.begin - copied)) += edit.text;
        text.append(std::ranges::count(source.substr(edit.begin, edit.end - edit.begin), '\n'), '\n');
        copied = edit.end;
    }
    return text.append(source.substr(copied));
}

}  // namespace judge::harness
