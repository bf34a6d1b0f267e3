#include "judge/export/latex.hpp"

#include <map>

#include "judge/base/pattern.hpp"
#include "judge/base/text.hpp"
#include "judge/base/unicode.hpp"

namespace judge::exporting {
namespace {

std::string inline_latex(std::string_view line) {
    static const Pattern span(R"((\$[^$]+\$)|`([^`]+)`|\*\*([^*]+)\*\*|\[([^\]]+)\]\([^)]*\))");
    std::string latex;
    while (const auto match = span.find(line)) {
        const auto part = [&](std::size_t index) { return index < match->size() ? match->at(index) : ""; };
        const std::size_t start = match->front().data() - line.data();
        latex += latex_text(line.substr(0, start)).append(part(1)) + latex_text(part(4));
        if (!part(2).empty()) latex += "\\texttt{" + latex_text(part(2)) + "}";
        if (!part(3).empty()) latex += "\\textbf{" + inline_latex(part(3)) + "}";
        line.remove_prefix(start + match->front().size());
    }
    return latex + latex_text(line);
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

std::string latex_from_markdown(std::string_view markdown) {
    std::string latex;
    bool is_in_code = false;
    bool is_in_list = false;
    const std::string text = std::string(markdown) + "\n\n";
    for (const std::string_view line : split(text, '\n')) {
        const bool is_item = !is_in_code && (line.starts_with("- ") || line.starts_with("* "));
        if (is_in_list && trim(line).empty()) latex += "\\end{itemize}\n";
        if (is_item && !is_in_list) latex += "\\begin{itemize}\n";
        is_in_list = is_item || (is_in_list && !trim(line).empty());
        if (line.starts_with("```")) {
            is_in_code = !is_in_code;
            latex += is_in_code ? "\\begin{verbatim}" : "\\end{verbatim}";
        } else if (is_in_code) {
            latex += line;
        } else if (line.starts_with("##")) {
            latex +=
                "\\section*{" + inline_latex(trim(line.substr(std::min(line.find(' '), line.size())))) + "}";
        } else if (!line.starts_with("# ")) {
            latex += is_item ? "\\item " + inline_latex(line.substr(2)) : inline_latex(line);
        }
        latex += '\n';
    }
    return std::string(trim(latex)) + "\n";
}

}  // namespace judge::exporting
