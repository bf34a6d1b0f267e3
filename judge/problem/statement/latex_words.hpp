#pragma once

#include <map>
#include <string_view>

#include "judge/common/base/text.hpp"

// The LaTeX commands and environments that are alike but for a word or a number. Each table is built on first
// use, so that a start of the judge does not pay for it.

namespace judge::statement::latex {

template <class Value>
using ByName = std::map<std::string_view, Value>;

struct Heading {
    std::string_view english;
    std::string_view korean;
};

/// Each entry has the space-separated names that share its value.
template <class Value>
ByName<Value> table(std::initializer_list<std::pair<std::string_view, Value>> entries) {
    ByName<Value> all;
    for (const auto& [names, value] : entries) {
        for (const std::string_view name : split_words(names)) all.emplace(name, value);
    }
    return all;
}

/// Commands that stand for a text.
inline const auto& symbols() {
    static const auto all = table<std::string_view>({{"%", "%"},
                                                     {"$", "$"},
                                                     {"&", "&"},
                                                     {"#", "#"},
                                                     {"_ textunderscore", "_"},
                                                     {"{ textbraceleft", "{"},
                                                     {"} textbraceright", "}"},
                                                     {", ; : thinspace", "\u202f"},
                                                     {"quad qquad enspace", "\u2003"},
                                                     {"ldots dots textellipsis", "…"},
                                                     {"textbackslash", "\\"},
                                                     {"textasciitilde", "~"},
                                                     {"textasciicircum", "^"},
                                                     {"textless", "<"},
                                                     {"textgreater", ">"},
                                                     {"textbar", "|"},
                                                     {"textquotesingle", "'"},
                                                     {"textquotedbl", "\""},
                                                     {"textquotedblleft", "“"},
                                                     {"textquotedblright", "”"},
                                                     {"lq textquoteleft", "‘"},
                                                     {"rq textquoteright", "’"},
                                                     {"guillemotleft", "«"},
                                                     {"guillemotright", "»"},
                                                     {"textendash", "–"},
                                                     {"textemdash", "—"},
                                                     {"textdegree degree", "°"},
                                                     {"textbullet", "•"},
                                                     {"textvisiblespace", "␣"},
                                                     {"copyright textcopyright", "©"},
                                                     {"textregistered", "®"},
                                                     {"texttrademark", "™"},
                                                     {"euro texteuro", "€"},
                                                     {"pounds", "£"},
                                                     {"S", "§"},
                                                     {"dag", "†"},
                                                     {"slash", "/"},
                                                     {"LaTeX", "LaTeX"},
                                                     {"TeX", "TeX"},
                                                     {"ss", "ß"},
                                                     {"o", "ø"},
                                                     {"O", "Ø"},
                                                     {"aa", "å"},
                                                     {"AA", "Å"},
                                                     {"ae", "æ"},
                                                     {"AE", "Æ"},
                                                     {"oe", "œ"},
                                                     {"l", "ł"},
                                                     {"L", "Ł"},
                                                     {"i", "ı"}});
    return all;
}

/// Commands that put a combining mark on their argument.
inline const auto& accents() {
    static const auto all = table<std::string_view>({{"`", "\u0300"},
                                                     {"'", "\u0301"},
                                                     {"^", "\u0302"},
                                                     {"~", "\u0303"},
                                                     {"=", "\u0304"},
                                                     {"u", "\u0306"},
                                                     {".", "\u0307"},
                                                     {"\"", "\u0308"},
                                                     {"r", "\u030a"},
                                                     {"H", "\u030b"},
                                                     {"v", "\u030c"},
                                                     {"c", "\u0327"},
                                                     {"k", "\u0328"}});
    return all;
}

/// Commands that put their argument in an HTML element.
inline const auto& styles() {
    static const auto all = table<std::string_view>({{"textbf paragraph subparagraph", "strong"},
                                                     {"emph textit textsl", "em"},
                                                     {"texttt t", "code"},
                                                     {"underline uline ul", "u"},
                                                     {"sout st", "del"},
                                                     {"textsuperscript", "sup"},
                                                     {"textsubscript", "sub"}});
    return all;
}

/// Commands that put the rest of their group in one.
inline const auto& switches() {
    static const auto all = table<std::string_view>({{"bf bfseries", "strong"},
                                                     {"it em itshape sl slshape", "em"},
                                                     {"tt ttfamily", "code"},
                                                     {"tiny scriptsize footnotesize small", "small"}});
    return all;
}

/// Commands and environments that start a part of the statement.
inline const auto& headings() {
    static const auto all = table<Heading>({{"Input InputFile", {"Input", "입력"}},
                                            {"Output OutputFile", {"Output", "출력"}},
                                            {"Interaction", {"Interaction", "상호작용"}},
                                            {"Note Notes", {"Note", "참고"}},
                                            {"Scoring", {"Scoring", "채점"}},
                                            {"Constraints", {"Constraints", "제한"}},
                                            {"Explanation Explanations", {"Explanation", "설명"}},
                                            {"Specification", {"Specification", "명세"}}});
    return all;
}

/// Commands of layout, with how many of their arguments are not to be shown.
inline const auto& layout_commands() {
    static const auto all = table<int>(
        {{"noindent indent centering raggedright raggedleft normalsize large Large LARGE huge Huge rm sf sc "
          "rmfamily sffamily scshape upshape normalfont textsc textrm textsf textup textmd textnormal text "
          "mbox "
          "hbox fbox makebox framebox centerline num numprint hline toprule midrule bottomrule hfill vfill "
          "hrule smallskip medskip bigskip newpage clearpage pagebreak nopagebreak nobreak allowbreak relax "
          "protect xspace maketitle sloppy strut footnotemark Example Examples - / @ !",
          0},
         {"label vspace hspace cline cmidrule phantom hphantom vphantom color textcolor colorbox cellcolor "
          "rowcolor scalebox rotatebox raisebox parbox usepackage documentclass usetikzlibrary graphicspath "
          "pagestyle thispagestyle lstset tikzset captionsetup captionof enlargethispage",
          1},
         {"setlength addtolength setcounter resizebox multirow rule", 2},
         {"definecolor", 3}});
    return all;
}

/// The same for environments.
inline const auto& layout_environments() {
    static const auto all = table<int>({{"tabular longtable minipage subfigure multicols", 1},
                                        {"tabular* tabularx wrapfigure wraptable", 2},
                                        {"problem", 5}});
    return all;
}

}  // namespace judge::statement::latex
