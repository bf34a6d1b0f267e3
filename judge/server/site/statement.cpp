#include "judge/server/site/statement.hpp"

#include <md4c-html.h>
#include <microhttpd.h>

#include "judge/base/pattern.hpp"

namespace judge::server {
namespace {

/// Replaces each match by what `change` makes of it.
std::string rewritten(std::string_view text, const Pattern& pattern,
                      const std::function<std::string(const Pattern::Match&)>& change) {
    std::string done;
    std::size_t copied = 0;
    while (const auto match = pattern.find(text, copied)) {
        const auto start = static_cast<std::size_t>(match->front().data() - text.data());
        done.append(text.substr(copied, start - copied)) += change(*match);
        copied = start + match->front().size();
    }
    return done.append(text.substr(copied));
}

/// Enough of LaTeX for the usual contest statement. Anything else stays as it is written.
std::string tex_as_markdown(std::string_view tex) {
    static const Pattern construct(
        R"((\$\$[^$]+\$\$|\$[^$]+\$)|(?<!\\)%.*|^[ \t]+|\\(?:begin|end)\{(?:itemize|enumerate|center|figure)\}(?:\[\w*\])?|\\(item)\b|``|''|~|)"
        R"(\\(section|subsection|textbf|emph|textit|texttt|problemname|includegraphics)\*?(?:\[[^\]]*\])?\{([^{}]*)\})");
    return rewritten(tex, construct, [](const Pattern::Match& match) -> std::string {
        const std::string_view command = match[3];
        const std::string argument(match[4]);
        if (!match[1].empty()) return std::string(match[1]);
        if (!match[2].empty()) return "-";
        if (command.ends_with("section")) return "\n## " + argument + "\n";
        if (command == "includegraphics") return "![](" + argument + ")";
        if (command.empty() || command == "problemname")
            return match[0] == "~" ? " " : match[0] == "``" ? "“" : match[0] == "''" ? "”" : "";
        const std::string mark = command == "texttt" ? "`" : command == "textbf" ? "**" : "*";
        return mark + argument + mark;
    });
}

std::string as_markdown(const StatementText& statement) {
    static const Pattern tag(R"((?is)<(script|style|head)\b.*?</\1>|<[^>]*>|^[ \t]+)");
    static const Pattern title(R"(\A\s*# .*)");
    if (statement.format == ".tex") return tex_as_markdown(statement.text);
    // The page has the title already.
    return rewritten(
        statement.text, statement.format.starts_with(".htm") ? tag : title,
        [](const Pattern::Match& match) { return lower_case(match[0]) == "</p>" ? "\n\n" : ""; });
}

}  // namespace

std::string statement_html(const StatementText& statement,
                           const std::function<std::string(const std::string&)>& picture_path) {
    const std::string markdown = as_markdown(statement);
    std::string html;
    const auto append = [](const MD_CHAR* text, MD_SIZE size, void* target) {
        static_cast<std::string*>(target)->append(text, size);
    };
    md_html(markdown.data(), static_cast<MD_SIZE>(markdown.size()), append, &html,
            MD_FLAG_NOHTML | MD_FLAG_LATEXMATHSPANS | MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH, 0);

    // Every `<` and `"` of the statement's own is escaped by now, so these are md4c's tags.
    static const Pattern target(R"x((<a href|<img src)="([^"]*)")x");
    static const Pattern harmless(R"(\A(?:https?://|mailto:|#))", true);
    return rewritten(html, target, [&](const Pattern::Match& match) {
        std::string name(match[2]);
        name.resize(MHD_http_unescape(name.data()));
        const std::string url =
            match[1] == "<a href" && harmless.find(match[2]) ? std::string(match[2]) : picture_path(name);
        return url.empty() ? std::string(match[1].substr(0, match[1].find(' ')))
                           : std::string(match[1]) + "=\"" + url + "\"";
    });
}

}  // namespace judge::server
