#include "judge/problem/statement/latex_words.hpp"

#include <initializer_list>
#include <utility>

#include "judge/common/base/text.hpp"

namespace judge::statement::latex {
namespace {

/// Each entry has the space-separated names that share its value.
template <class Value>
ByName<Value> table(std::initializer_list<std::pair<std::string_view, Value>> entries) {
    ByName<Value> all;
    for (const auto& [names, value] : entries) {
        for (const std::string_view name : split_words(names)) all.emplace(name, value);
    }
    return all;
}

}  // namespace

const ByName<std::string_view>& symbols() {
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

const ByName<std::string_view>& accents() {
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

const ByName<std::string_view>& styles() {
    static const auto all = table<std::string_view>({{"textbf paragraph subparagraph", "strong"},
                                                     {"emph textit textsl", "em"},
                                                     {"texttt t", "code"},
                                                     {"underline uline ul", "u"},
                                                     {"sout st", "del"},
                                                     {"textsuperscript", "sup"},
                                                     {"textsubscript", "sub"}});
    return all;
}

const ByName<std::string_view>& switches() {
    static const auto all = table<std::string_view>({{"bf bfseries", "strong"},
                                                     {"it em itshape sl slshape", "em"},
                                                     {"tt ttfamily", "code"},
                                                     {"tiny scriptsize footnotesize small", "small"}});
    return all;
}

const ByName<Heading>& headings() {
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

const ByName<int>& layout_commands() {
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

const ByName<int>& layout_environments() {
    static const auto all = table<int>({{"tabular longtable minipage subfigure multicols", 1},
                                        {"tabular* tabularx wrapfigure wraptable", 2},
                                        {"problem", 5}});
    return all;
}

}  // namespace judge::statement::latex
