#include "judge/course/export/latex.hpp"

#include <md4c.h>

#include <map>
#include <utility>

#include "judge/common/base/text.hpp"
#include "judge/common/base/unicode.hpp"

namespace judge::exporting {
namespace {

/// Writes what md4c reads.
class LatexWriter {
public:
    explicit LatexWriter(const PictureFile& file_of) : file_of_(file_of) {}

    std::string latex;

    void enter(MD_BLOCKTYPE type, const void* detail) {
        switch (type) {
            case MD_BLOCK_H:
                // The title is in \problemname.
                is_title_ = static_cast<const MD_BLOCK_H_DETAIL*>(detail)->level == 1 && latex.empty();
                return put("\\section*{");
            case MD_BLOCK_UL: return put("\\begin{itemize}\n");
            case MD_BLOCK_OL: return put("\\begin{enumerate}\n");
            case MD_BLOCK_LI: return put("\\item ");
            case MD_BLOCK_QUOTE: return put("\\begin{quote}\n");
            case MD_BLOCK_CODE: is_verbatim_ = true; return put("\\begin{verbatim}\n");
            case MD_BLOCK_TABLE:
                return put("\\begin{tabular}{" +
                           std::string(static_cast<const MD_BLOCK_TABLE_DETAIL*>(detail)->col_count, 'l') +
                           "}\n");
            case MD_BLOCK_TR: is_first_cell_ = true; return;
            case MD_BLOCK_TH:
            case MD_BLOCK_TD: return put(std::exchange(is_first_cell_, false) ? "" : " & ");
            default: return;
        }
    }

    void leave(MD_BLOCKTYPE type) {
        switch (type) {
            case MD_BLOCK_H:
                put("}\n\n");
                is_title_ = false;
                return;
            case MD_BLOCK_P: return put("\n\n");
            case MD_BLOCK_UL: return put("\\end{itemize}\n\n");
            case MD_BLOCK_OL: return put("\\end{enumerate}\n\n");
            case MD_BLOCK_LI: return put("\n");
            case MD_BLOCK_QUOTE: return put("\\end{quote}\n\n");
            case MD_BLOCK_CODE: is_verbatim_ = false; return put("\\end{verbatim}\n\n");
            case MD_BLOCK_TABLE: return put("\\end{tabular}\n\n");
            case MD_BLOCK_THEAD: return put("\\hline\n");
            case MD_BLOCK_TR: return put(" \\\\\n");
            default: return;
        }
    }

    void enter(MD_SPANTYPE type, const void* detail) {
        switch (type) {
            case MD_SPAN_EM: return put("\\emph{");
            case MD_SPAN_STRONG: return put("\\textbf{");
            case MD_SPAN_CODE: return put("\\texttt{");
            case MD_SPAN_LATEXMATH: return put("$");
            case MD_SPAN_LATEXMATH_DISPLAY: return put("$$");
            case MD_SPAN_IMG: {
                const MD_ATTRIBUTE& source = static_cast<const MD_SPAN_IMG_DETAIL*>(detail)->src;
                if (const std::string file = file_of_({source.text, source.size}); !file.empty())
                    put("\\includegraphics[width=0.6\\textwidth]{" + file + "} ");
                return;
            }
            default: return;
        }
    }

    void leave(MD_SPANTYPE type) {
        if (type == MD_SPAN_EM || type == MD_SPAN_STRONG || type == MD_SPAN_CODE) put("}");
        if (type == MD_SPAN_LATEXMATH || type == MD_SPAN_LATEXMATH_DISPLAY) enter(type, nullptr);
    }

    void text(MD_TEXTTYPE type, std::string_view words) {
        if (type == MD_TEXT_BR) return put("\\\\\n");
        put(is_verbatim_ || type == MD_TEXT_LATEXMATH ? std::string(words) : latex_text(words));
    }

private:
    void put(std::string_view words) {
        if (!is_title_) latex += words;
    }

    const PictureFile& file_of_;
    bool is_title_ = false;
    bool is_verbatim_ = false;
    bool is_first_cell_ = false;
};

template <class Type>
int on_enter(Type type, void* detail, void* writer) {
    static_cast<LatexWriter*>(writer)->enter(type, detail);
    return 0;
}

template <class Type>
int on_leave(Type type, void* /*detail*/, void* writer) {
    static_cast<LatexWriter*>(writer)->leave(type);
    return 0;
}

int on_text(MD_TEXTTYPE type, const MD_CHAR* text, MD_SIZE size, void* writer) {
    static_cast<LatexWriter*>(writer)->text(type, {text, size});
    return 0;
}

}  // namespace

std::string latex_text(std::string_view text) {
    static const std::map<char32_t, std::string_view> signs{{U'\\', "\\textbackslash{}"},
                                                            {U'^', "\\^{}"},
                                                            {U'~', "\\~{}"},
                                                            {U'<', "$<$"},
                                                            {U'>', "$>$"},
                                                            {U'≤', "$\\le$"},
                                                            {U'≥', "$\\ge$"},
                                                            {U'≠', "$\\ne$"},
                                                            {U'×', "$\\times$"},
                                                            {U'→', "$\\to$"},
                                                            {U'−', "-"},
                                                            {U'–', "--"},
                                                            {U'—', "---"},
                                                            {U'’', "'"},
                                                            {U'…', "\\ldots{}"}};
    std::string latex;
    for (const char32_t c : to_characters(text).value_or(U"")) {
        if (signs.contains(c)) {
            latex += signs.at(c);
            continue;
        }
        if (std::u32string_view(U"#$%&_{}").find(c) != std::u32string_view::npos) latex += '\\';
        latex += c < 128 ? static_cast<char>(c) : '?';
    }
    return latex;
}

std::string latex_from_markdown(std::string_view markdown, const PictureFile& file_of) {
    const MD_PARSER parser{.flags = MD_FLAG_NOHTML | MD_FLAG_LATEXMATHSPANS | MD_FLAG_TABLES,
                           .enter_block = on_enter<MD_BLOCKTYPE>,
                           .leave_block = on_leave<MD_BLOCKTYPE>,
                           .enter_span = on_enter<MD_SPANTYPE>,
                           .leave_span = on_leave<MD_SPANTYPE>,
                           .text = on_text};
    LatexWriter writer(file_of);
    md_parse(markdown.data(), static_cast<MD_SIZE>(markdown.size()), &parser, &writer);
    return std::string(trim(writer.latex)) + "\n";
}

}  // namespace judge::exporting
