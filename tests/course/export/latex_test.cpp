#include "judge/course/export/latex.hpp"

#include <gtest/gtest.h>

namespace judge::exporting {
namespace {

TEST(LatexExport, MarkdownKeepsItsMathematicsListsAndPictures) {
    const auto file_of = [](const std::string& name) { return name == "a b.png" ? "picture-1.png" : ""; };
    EXPECT_EQ(latex_from_markdown("# Title\n\n## In\n\n1. **5%** of $a_1$, `x_y`\n\n![](<a b.png>)![](c.gif)",
                                  file_of),
              "\\section*{In}\n\n\\begin{enumerate}\n\\item \\textbf{5\\%} of $a_1$, \\texttt{x\\_y}\n"
              "\\end{enumerate}\n\n\\includegraphics[width=0.6\\textwidth]{picture-1.png}\n");
}

}  // namespace
}  // namespace judge::exporting
