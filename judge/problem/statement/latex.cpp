#include <algorithm>

#include "judge/common/base/text.hpp"
#include "judge/problem/statement/html_writer.hpp"
#include "judge/problem/statement/latex_scanner.hpp"
#include "judge/problem/statement/latex_words.hpp"
#include "judge/problem/statement/render.hpp"

namespace judge::statement {
namespace {

using Block = HtmlWriter::Block;

/// Each level scans its text again.
constexpr int max_group_depth = 24;

template <class Value>
const Value* look_up(const latex::ByName<Value>& table, std::string_view name) {
    const auto found = table.find(name);
    return found != table.end() ? &found->second : nullptr;
}

class Renderer {
public:
    Renderer(std::string_view language, const FileAddress& address_of)
        : is_korean_(language == "ko"), address_of_(address_of) {}

    std::vector<Section> run(std::string_view text) {
        number_labels(text);
        group(text);
        sections_.push_back({out_.take()});
        return std::move(sections_);
    }

private:
    /// How many blocks and styles were open before an environment.
    struct Environment {
        std::size_t blocks = 0;
        std::size_t styles = 0;
    };

    /// A label has the number of the caption before it. Figures and tables share one count.
    void number_labels(std::string_view text) {
        int captions = 0;
        for (LatexScanner in(text); !in.at_end();) {
            in.until("\\");
            const std::string_view name = in.command();
            if (name == "caption") ++captions;
            if (name == "label") figure_labels_.emplace(in.argument(), captions);
        }
    }

    void group(std::string_view text, std::string_view tag = "", const std::string& attributes = "") {
        if (depth_ == max_group_depth) return out_.text(text);
        const std::size_t styles = out_.style_count();
        const bool was_code = is_code_;
        ++depth_;
        if (!tag.empty()) add_style(tag, attributes);
        for (LatexScanner in(text); !in.at_end();) next(in);
        --depth_;
        is_code_ = was_code;
        out_.drop_styles(styles);
    }

    void add_style(std::string_view tag, const std::string& attributes = "") {
        out_.add_style(tag, attributes);
        is_code_ |= tag == "code";
    }

    void next(LatexScanner& in) {
        const std::string_view rest = in.rest();
        switch (rest[0]) {
            case '\\': in.take(1); return command(in.command(), in);
            case '{': return group(in.argument());
            case '}': in.take(1); return;
            case '&': in.take(1); return out_.end_cell();
            case '$': {
                const bool is_display = rest.starts_with("$$");
                return mathematics(in.until_unescaped(in.take(is_display ? 2 : 1)), is_display);
            }
            case ' ':
            case '\t':
            case '\n':
            case '~':
                return std::ranges::count(in.take(rest.find_first_not_of(" \t\n~")), '\n') > 1
                           ? out_.end_paragraph()
                           : out_.space();
            default: return words(in);
        }
    }

    /// Code keeps its dashes and quotes, which a program may have to print.
    void words(LatexScanner& in) {
        constexpr std::pair<std::string_view, std::string_view> ligatures[] = {
            {"---", "—"}, {"--", "–"}, {"``", "“"}, {"''", "”"},
            {"`", "‘"},   {"'", "’"},  {"<<", "«"}, {">>", "»"}};
        for (const auto& [typed, sign] : ligatures) {
            if (!is_code_ && in.rest()[0] == typed[0] && in.skip(typed)) return out_.text(sign);
        }
        out_.text(in.take(in.rest().find_first_of("\\{}&$ \t\n~-`'<>", 1)));
    }

    void mathematics(std::string_view formula, bool is_display) {
        out_.markup((is_display ? "<x-equation type=\"display\">" : "<x-equation>") +
                    escape_html(replace_all(formula, "\\mbox", "\\text")) + "</x-equation>");
    }

    void command(std::string_view name, LatexScanner& in) {
        if (name.empty() || is_space(name[0])) return out_.space();
        if (is_letter(name[0]) && name != "verb") in.skip("*");
        if (common_command(name, in) || block_command(name, in) || inline_command(name, in)) return;
        out_.text("\\" + std::string(name));
        while (in.rest().starts_with('{')) {
            out_.text("{");
            group(in.argument());
            out_.text("}");
        }
    }

    /// Each of these three says whether it knew the command.
    bool common_command(std::string_view name, LatexScanner& in) {
        if (const auto* symbol = look_up(latex::symbols(), name)) {
            out_.text(*symbol);
            if (is_letter(name[0])) in.skip_spaces();
        } else if (const auto* mark = look_up(latex::accents(), name)) {
            const std::string_view letter = in.argument();
            group(letter);
            out_.text(letter.empty() ? name : *mark);
        } else if (const auto* tag = look_up(latex::styles(), name)) {
            group(in.argument(), *tag);
        } else if (const auto* lasting = look_up(latex::switches(), name)) {
            add_style(*lasting);
            in.skip_spaces();
        } else if (const int* count = look_up(latex::layout_commands(), name)) {
            skip_arguments(in, *count);
        } else {
            return false;
        }
        return true;
    }

    bool block_command(std::string_view name, LatexScanner& in) {
        if (name == "begin") {
            begin(std::string(in.argument()), in);
        } else if (name == "end") {
            in.argument();
            end();
        } else if (const auto* known = look_up(latex::headings(), name)) {
            heading(*known);
        } else if (name == "section" || name == "subsection" || name == "subsubsection") {
            in.option();
            block(name == "section" ? Block::heading : Block::subheading, in.argument());
        } else if (name == "problemname") {
            // The page has the title already.
            if (in.rest().starts_with('{')) in.argument();
        } else if (name == "item") {
            out_.next_item();
            in.skip_spaces();
            group(in.option(), "strong");
            out_.space();
        } else if (name == "\\" || name == "newline" || name == "linebreak" || name == "tabularnewline") {
            in.skip("*");
            in.option();
            out_.end_line();
        } else if (name == "par") {
            out_.end_paragraph();
        } else if (name == "multicolumn" || name == "multicol") {
            out_.next_item(" colspan=\"" + escape_html(in.argument()) + "\"");
            in.argument();
        } else if (name == "caption") {
            in.option();
            paragraph("(" + std::to_string(++captions_) + ") " + std::string(in.argument()));
        } else if (name == "illustration") {
            skip_arguments(in, 1);
            out_.end_paragraph();
            picture(in.argument());
            paragraph(in.argument());
        } else if (name == "epigraph") {
            const std::string quoted(in.argument());
            block(Block::quotation, quoted + "\\par " + std::string(in.argument()));
        } else if (name == "nextsample" || name == "remainingsamples") {
            samples(name == "nextsample" ? Section::Samples::next : Section::Samples::remaining);
        } else {
            return false;
        }
        return true;
    }

    bool inline_command(std::string_view name, LatexScanner& in) {
        if (name == "(" || name == "[") {
            mathematics(in.until_unescaped(name == "(" ? "\\)" : "\\]"), name == "[");
        } else if (name == "ensuremath") {
            mathematics(in.argument(), false);
        } else if (name == "verb" || name == "lstinline") {
            in.skip("*");
            const bool has_braces = name != "verb" && in.rest().starts_with('{');
            out_.markup("<code>" + escape_html(has_braces ? in.argument() : in.until(in.take(1))) +
                        "</code>");
        } else if (name == "includegraphics") {
            in.skip_spaces();
            in.option();
            picture(in.argument());
        } else if (name == "url" || name == "href") {
            link(name == "href", in);
        } else if (name == "footnote" || name == "footnotetext") {
            out_.space();
            group("(" + std::string(in.argument()) + ")", "small");
        } else if (name == "ref" || name == "autoref" || name == "cref" || name == "Cref") {
            const auto label = figure_labels_.find(in.argument());
            out_.text(label != figure_labels_.end() ? std::to_string(label->second) : "?");
        } else {
            return false;
        }
        return true;
    }

    static void skip_arguments(LatexScanner& in, int count) {
        for (; count > 0; --count) {
            in.option();
            in.argument();
        }
    }

    void begin(const std::string& name, LatexScanner& in) {
        static const auto formulas = split_words("equation displaymath align gather multline eqnarray");
        const std::string_view plain = std::string_view(name).substr(0, name.find('*'));
        const auto contents = [&] { return in.until("\\end{" + name + "}"); };
        if (contains(formulas, plain)) return displayed(plain, contents());
        if (name == "tikzpicture") {
            contents();
            return picture("\\begin{tikzpicture}");
        }
        if (name == "example" || name == "examplewide") {
            contents();
            return samples(Section::Samples::remaining);
        }
        in.option();
        if (is_verbatim(name)) {
            if (name == "minted") in.argument();
            in.skip("\n");
            return out_.preformatted(trim_end(contents()));
        }
        out_.end_paragraph();
        environments_.push_back({out_.block_count(), out_.style_count()});
        if (const int* count = look_up(latex::layout_environments(), name)) skip_arguments(in, *count);
        if (const auto* known = look_up(latex::headings(), name)) heading(*known);
        if (name == "itemize" || name == "description" || name == "shortitems") out_.open(Block::list);
        if (name == "enumerate" || name == "shortnums") out_.open(Block::numbered_list);
        if (name == "quote" || name == "quotation") out_.open(Block::quotation);
        if (name.starts_with("tabular") || name == "longtable") out_.open(Block::table);
    }

    void end() {
        if (environments_.empty()) return;
        out_.drop_styles(environments_.back().styles);
        out_.close_blocks(environments_.back().blocks);
        out_.end_paragraph();
        environments_.pop_back();
    }

    /// In the forms that may stand inside a formula.
    void displayed(std::string_view environment, std::string_view body) {
        const std::string inner = environment == "eqnarray" ? "array"
                                  : environment == "align"  ? "aligned"
                                                            : "gathered";
        mathematics("\\begin{" + inner + (inner == "array" ? "}{rcl}" : "}") + std::string(body) + "\\end{" +
                        inner + "}",
                    true);
    }

    void heading(const latex::Heading& words) {
        block(Block::heading, is_korean_ ? words.korean : words.english);
    }

    void block(Block kind, std::string_view text) {
        const std::size_t outer = out_.block_count();
        out_.open(kind);
        group(text);
        out_.close_blocks(outer);
    }

    void paragraph(std::string_view text) {
        out_.end_paragraph();
        group(text, "small");
        out_.end_paragraph();
    }

    /// Samples that are asked for inside a list or table come at the end.
    void samples(Section::Samples which) {
        if (out_.block_count() == 0) sections_.push_back({out_.take(), which});
    }

    void picture(std::string_view written) {
        const std::string name(trim(written));
        const std::string address = escape_html(address_of_(name, Use::picture));
        if (address.empty()) return out_.markup("<img alt=\"\">");
        // A browser shows no PDF as a picture.
        out_.markup(lower_case(name).ends_with(".pdf")
                        ? "<a href=\"" + address + "\">" + escape_html(name) + "</a>"
                        : "<img src=\"" + address + "\" alt=\"\">");
    }

    void link(bool has_words, LatexScanner& in) {
        const std::string target = replace_all(trim(in.argument()), "\\", "");
        const std::string attributes = is_web_link(target) ? " href=\"" + escape_html(target) + "\"" : "";
        if (has_words) return group(in.argument(), "a", attributes);
        out_.markup("<a" + attributes + ">" + escape_html(target) + "</a>");
    }

    const bool is_korean_;
    const FileAddress& address_of_;
    HtmlWriter out_;
    std::vector<Section> sections_;
    std::vector<Environment> environments_;
    latex::ByName<int> figure_labels_;
    int captions_ = 0;
    int depth_ = 0;
    bool is_code_ = false;
};

}  // namespace

std::vector<Section> render_latex(std::string_view text, std::string_view language,
                                  const FileAddress& address_of) {
    const std::string expanded = expand_latex(text);
    std::string_view body = expanded;
    if (const std::size_t start = body.find("\\begin{document}"); start != body.npos)
        body = body.substr(start, body.find("\\end{document}", start) - start);
    return Renderer(language, address_of).run(body);
}

}  // namespace judge::statement
