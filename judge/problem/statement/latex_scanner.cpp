#include "judge/problem/statement/latex_scanner.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/text.hpp"

namespace judge::statement {
namespace {

class Expander {
public:
    explicit Expander(std::size_t size) : budget_(4 * size + (1 << 20)) {}

    std::string done;

    void expand(std::string_view text, int depth) {
        for (LatexScanner in(text); !in.at_end();) {
            done += in.take(in.rest().find('\\'));
            const std::string_view start = in.rest();
            const std::string_view name = in.skip("\\") ? in.command() : "";
            if (define(name, in) || replace(name, in, depth)) continue;
            if (name == "verb") in.until(in.take(1));
            if (const std::string environment(name == "begin" ? in.argument() : ""); is_verbatim(environment))
                in.until("\\end{" + environment + "}");
            done += start.substr(0, start.size() - in.rest().size());
        }
    }

private:
    struct Macro {
        std::size_t parameters = 0;
        /// The default of the first parameter, which is then given in brackets.
        std::optional<std::string> fallback;
        std::string body;
    };

    bool define(std::string_view way, LatexScanner& in) {
        static const auto ways =
            split_words("def newcommand renewcommand providecommand DeclareMathOperator");
        if (!contains(ways, way)) return false;
        in.skip("*");
        const std::string_view name = trim(in.argument());
        Macro macro;
        in.skip_spaces();
        for (; in.skip("#"); in.take(1)) ++macro.parameters;
        if (const std::string_view count = in.option(); count.size() == 1 && is_digit(count[0]))
            macro.parameters = count[0] - '0';
        if (in.rest().starts_with('[')) macro.fallback = in.option();
        macro.parameters = std::min<std::size_t>(macro.parameters, 9);
        macro.body = in.argument();
        if (way == "DeclareMathOperator") macro.body = "\\operatorname{" + macro.body + "}";
        if (name.starts_with('\\')) macros_[std::string(name.substr(1))] = std::move(macro);
        return true;
    }

    bool replace(std::string_view name, LatexScanner& in, int depth) {
        const auto found = macros_.find(name);
        if (found == macros_.end() || depth == 16 || budget_ <= found->second.body.size()) return false;
        const Macro& macro = found->second;
        budget_ -= macro.body.size() + 1;
        std::vector<std::string_view> arguments;
        if (macro.fallback) arguments.push_back(in.rest().starts_with('[') ? in.option() : *macro.fallback);
        while (arguments.size() < macro.parameters) arguments.push_back(in.argument());
        std::string body;
        for (std::size_t at = 0; at < macro.body.size(); ++at) {
            const std::size_t index = macro.body[at] == '#' ? macro.body[at + 1] - '1' : arguments.size();
            if (index >= arguments.size()) {
                body += macro.body[at];
                continue;
            }
            const std::string_view argument = arguments[index].substr(0, budget_);
            budget_ -= argument.size();
            body += argument;
            ++at;
        }
        // Or `\le\max` would become one word.
        if (!body.empty() && is_letter(body[0]) && ends_in_command()) done += ' ';
        expand(body, depth + 1);
        return true;
    }

    bool ends_in_command() const {
        const std::string_view end =
            std::string_view(done).substr(done.size() - std::min<std::size_t>(done.size(), 32));
        const auto before = std::find_if_not(end.rbegin(), end.rend(), is_letter);
        return before != end.rbegin() && before != end.rend() && *before == '\\';
    }

    std::map<std::string, Macro, std::less<>> macros_;
    /// How much more text the macros may make.
    std::size_t budget_;
};

}  // namespace

std::string_view LatexScanner::take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
}

bool LatexScanner::skip(std::string_view wanted) {
    const bool is_next = rest_.starts_with(wanted);
    if (is_next) take(wanted.size());
    return is_next;
}

void LatexScanner::skip_spaces() { take(rest_.find_first_not_of(" \t")); }

std::string_view LatexScanner::until(std::string_view ending) {
    const std::string_view taken = take(rest_.find(ending));
    take(ending.size());
    return taken;
}

std::string_view LatexScanner::until_unescaped(std::string_view ending) {
    std::size_t at = 0;
    while (at < rest_.size() && (rest_[at] != ending[0] || !rest_.substr(at).starts_with(ending)))
        at += rest_[at] == '\\' ? 2 : 1;
    const std::string_view taken = take(at);
    take(ending.size());
    return taken;
}

std::string_view LatexScanner::character() {
    std::size_t size = 1;
    while (size < rest_.size() && continues_character(rest_[size])) ++size;
    return take(size);
}

std::string_view LatexScanner::command() {
    const std::size_t letters = std::ranges::find_if_not(rest_, is_letter) - rest_.begin();
    return letters > 0 ? take(letters) : character();
}

std::string_view LatexScanner::argument() {
    take(rest_.find_first_not_of(" \t\n"));
    const std::string_view start = rest_;
    if (skip("\\")) return start.substr(0, 1 + command().size());
    if (!skip("{")) return character();
    std::size_t at = 0;
    for (std::size_t open = 1; at < rest_.size(); at += rest_[at] == '\\' ? 2 : 1) {
        if (rest_[at] == '{') ++open;
        if (rest_[at] == '}' && --open == 0) break;
    }
    const std::string_view inside = take(at);
    take(1);
    return inside;
}

std::string_view LatexScanner::option() {
    const std::size_t end = rest_.starts_with('[') ? rest_.substr(0, 300).find(']') : rest_.npos;
    return end != rest_.npos ? take(end + 1).substr(1, end - 1) : "";
}

bool is_verbatim(std::string_view environment) {
    return environment == "verbatim" || environment == "verbatim*" || environment == "Verbatim" ||
           environment == "lstlisting" || environment == "minted";
}

std::string without_comments(std::string_view text) {
    std::string kept;
    for (LatexScanner in(text); !in.at_end();) {
        kept += in.take(in.rest().find_first_of("\\%"));
        if (in.skip("%")) {
            in.until("\n");
            const std::string_view indent = in.take(in.rest().find_first_not_of(" \t"));
            // The blank line that follows a comment still ends the paragraph.
            if (in.rest().starts_with('\n')) kept.append("\n").append(indent);
            continue;
        }
        const std::string_view start = in.rest();
        const std::string_view name = in.skip("\\") ? in.command() : "";
        if (name == "iffalse" || (name == "begin" && in.skip("{comment}"))) {
            const std::string_view ending = name == "iffalse" ? "\\fi" : "\\end{comment}";
            do in.until(ending);
            while (name == "iffalse" && !in.at_end() && is_letter(in.rest()[0]));
            continue;
        }
        if (name == "url" || name == "href") in.argument();
        if (name == "verb") in.until(in.take(1));
        if (const std::string environment(name == "begin" ? in.argument() : ""); is_verbatim(environment))
            in.until("\\end{" + environment + "}");
        kept += start.substr(0, start.size() - in.rest().size());
    }
    return kept;
}

std::string expand_latex(std::string_view text) {
    Expander expander(text.size());
    expander.expand(without_comments(text), 0);
    return std::move(expander.done);
}

}  // namespace judge::statement
