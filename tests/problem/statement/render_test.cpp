#include "judge/problem/statement/render.hpp"

#include "judge/problem/statement/files.hpp"
#include "tests/support/fixture.hpp"

namespace judge::test {
namespace {

using statement::Section;

std::vector<Section> sections_of(const char* format, const std::string& text, const char* language = "en") {
    return statement::render(format, text, language, [](const std::string& name, statement::Use) {
        return name == "a.png" ? "/files/0" : "";
    });
}

std::string html(const char* format, const std::string& text, const char* language = "en") {
    std::string all;
    for (const Section& section : sections_of(format, text, language)) all += section.html;
    return all;
}

TEST(Statements, KeepMathematicsAndOwnPicturesOnly) {
    EXPECT_EQ(html(".md", "# Title\n$a_1<b_1$ ![](a.png) ![](b.png) [x](data:x) <b>"),
              "<p><x-equation>a_1&lt;b_1</x-equation> <img src=\"/files/0\" alt=\"\"> <img alt=\"\"> "
              "<a>x</a> &lt;b&gt;</p>\n");
    EXPECT_EQ(html(".tex", "\\section*{Input}\nOne \\emph{line}~$n$. % why"),
              "<h2>Input</h2>\n<p>One <em>line</em> <x-equation>n</x-equation>.</p>\n");
    EXPECT_EQ(
        html(".tex", "<b> \\href{javascript:x}{y} \\url{https://a.example/\"z}"),
        "<p>&lt;b&gt; <a>y</a> <a href=\"https://a.example/&quot;z\">https://a.example/&quot;z</a></p>\n");
    EXPECT_EQ(html(".html", "<script>x</script><p>$$$n$$$ <IMG SRC='a.png'></p>"),
              "<p><x-equation>n</x-equation> <img src=\"/files/0\" alt=\"\"></p>\n");
}

TEST(Statements, LatexOfContestsLeavesNoCommandBehind) {
    const std::string text = R"(\problemname{Eggs}\newcommand{\most}[1]{10^{#1}}
\illustration{0.3}{a.png}{An egg}
\begin{Input}\begin{itemize}\item $n \le \most{5}$ \item \textbf{two \emph{words}}\end{itemize}\end{Input}
\OutputFile Print ``\texttt{--1}''.
\begin{tabular}{|l|l|}\hline a & 5\% \\ \hline\end{tabular})";
    EXPECT_THAT(html(".tex", text),
                AllOf(HasSubstr("<img src=\"/files/0\""), HasSubstr("<h2>Input</h2>"),
                      HasSubstr("<li><x-equation>n \\le 10^{5}</x-equation></li>"),
                      HasSubstr("<strong>two <em>words</em></strong>"), HasSubstr("<h2>Output</h2>"),
                      HasSubstr("“<code>--1</code>”"), HasSubstr("<tr><td>a</td><td>5%</td></tr>"),
                      Not(HasSubstr("Eggs"))));
    EXPECT_THAT(replace_all(html(".tex", text), "\\le", ""), Not(HasSubstr("\\")));
    EXPECT_THAT(html(".tex", text, "ko"), HasSubstr("<h2>입력</h2>"));
    EXPECT_EQ(html(".tex", "\\unheard{of}"), "<p>\\unheard{of}</p>\n");
}

TEST(Statements, TildesOfRangesStay) { EXPECT_EQ(html(".md", "1~2, 3~4"), "<p>1~2, 3~4</p>\n"); }

TEST(Statements, AreCutWhereTheyAskForSamples) {
    for (const auto& sections : {sections_of(".md", "a {{nextsample}} b {{remainingsamples}} c"),
                                 sections_of(".tex", "a \\nextsample b \\remainingsamples c")}) {
        ASSERT_EQ(sections.size(), 3);
        EXPECT_EQ(sections[0].samples, Section::Samples::next);
        EXPECT_EQ(sections[1].samples, Section::Samples::remaining);
        EXPECT_EQ(sections[1].html, "<p>b</p>\n");
    }
}

TEST(Statements, RunawayLatexStaysSmall) {
    EXPECT_LT(html(".tex", "\\def\\a{\\a\\a\\a xyz}\\a").size(), 3'000'000);
    EXPECT_THAT(html(".tex", std::string(20'000, '{') + "deep"), HasSubstr("deep"));
}

statement::StatementFiles files_of(const Workspace& space, const std::string& name, const std::string& text) {
    Problem problem;
    problem.constants = {{"most", "99"}, {"most.tex", "9^9"}};
    return statement::read_statement(problem, {"en", space.write("p/statement/" + name, text)});
}

TEST(StatementFiles, HaveTheirConstantsAndInputsInPlace) {
    const Workspace space;
    EXPECT_EQ(files_of(space, "a.md", encoded_as("CP949", "최대 {{most}} {{other}}")).text,
              "최대 99 {{other}}");
    space.write("p/statement/bounds.tex", "\\constant{most.tex}");
    EXPECT_EQ(files_of(space, "a.tex", "\\constant{most} \\input{bounds}").text, "99 9^9");
}

TEST(StatementFiles, NameEachPictureThatIsMissingOrCannotBeShown) {
    const Workspace space;
    for (const char* name :
         {"p/statement/a b.png", "p/statement/img/c.jpg", "p/statement/d.eps", "outside.png"})
        space.write(name, "picture");
    const auto errors = [](const statement::StatementFiles& files) {
        Strings found;
        for (const Diagnostic& fault : files.diagnostics) {
            if (fault.severity == Severity::error) found.push_back(fault.message);
        }
        return found;
    };
    const auto markdown = files_of(space, "a.md",
                                   "![](a%20b.png) ![x][c] ![](A.png) `![](code.png)` ![](../../outside.png) "
                                   "![](https://a.example/x.png)\n\n[c]: img/c.jpg");
    EXPECT_EQ(markdown.pictures.size(), 2);
    EXPECT_THAT(errors(markdown), ElementsAre(HasSubstr("'A.png' is missing"), HasSubstr("outside.png")));
    EXPECT_THAT(markdown.diagnostics.back().message, HasSubstr("x.png' cannot be shown"));

    const auto latex = files_of(space, "a.tex",
                                "\\graphicspath{{img/}}\\includegraphics[width=2cm]{c} \\includegraphics{d}\n"
                                "% \\includegraphics{old}\n\\illustration{0.5}{gone.jpg}{}");
    ASSERT_EQ(latex.pictures.size(), 1);
    EXPECT_EQ(latex.pictures[0].name, "img/c.jpg");
    EXPECT_THAT(errors(latex), ElementsAre(HasSubstr("'gone.jpg' is missing")));
}

}  // namespace
}  // namespace judge::test
