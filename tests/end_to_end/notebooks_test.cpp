#include "tests/support/fixture.hpp"

namespace judge::test {
namespace {

class Notebooks : public Judge {
protected:
    static std::string notebook_of(const Strings& cells) {
        json list{{{"cell_type", "markdown"}, {"source", "print('not code')"}}};
        for (const std::string& cell : cells)
            list.push_back({{"cell_type", "code"}, {"source", {cell}}, {"outputs", {"x"}}});
        return json{{"metadata", json::object()}, {"cells", list}}.dump();
    }

    const Strings troubles{"%matplotlib inline\n!echo it's\nfiles = !ls\nlen?\nif True:\n    %time pass",
                           "import no_such_module\nlost = 1", "%%bash\nfor i in 1 2; do echo; done",
                           "def broken(:\n    pass"};
};

TEST_F(Notebooks, AProgramsCellsRunPastMagicsAndFailures) {
    Strings cells = troubles;
    cells.insert(cells.end(), {"%%time\nn = (int(input())\n% 10)", "  print(n)"});
    const std::string problem = one_test("18", "8");
    const json result = graded(problem, "hw.ipynb", notebook_of(cells));
    EXPECT_THAT(result, Gets("AC"));
    EXPECT_THAT(result["warnings"].get<std::string>(), HasSubstr("code cell 4 was left out"));
    cells.back() = "print(lost + 7)";
    EXPECT_THAT(graded(problem, "hw.ipynb", notebook_of(cells)), Gets("RE", "NameError"));
}

TEST_F(Notebooks, ACellThatFailsCostsOnlyTheTestsThatNeedIt) {
    Strings cells = troubles;
    cells.insert(cells.end(), {"def f(n): return 2 * n", "print(f(1) / 0)"});
    write("hw 1.ipynb", "\xEF\xBB\xBF" + notebook_of(cells));
    write("code.yaml", "format: 1\ntests: [{code: f(4), returns: 8}, {code: broken(), returns: 1}]");
    EXPECT_EQ(verdicts(run("code.yaml", "hw 1.ipynb")), "AC RE");
    write("test_hw.py", "from hw import *\ndef test_f(): assert f(4) == 8\ndef test_broken(): broken()\n");
    EXPECT_EQ(verdicts(run("test_hw.py", "hw 1.ipynb")), "AC RE");
    write("f.yaml",
          "format: 1\nfunction: {name: f, parameters: {n: int}, returns: int}\ntests: [{arguments: [4], "
          "returns: 8}]");
    EXPECT_THAT(run("f.yaml", "hw 1.ipynb"), Gets("AC"));
}

TEST_F(Notebooks, InAClassSourceOutranksANotebookAndTwoNotebooksAreADoubt) {
    const std::string right = notebook_of({"print(8)"});
    write("class/ann/hw.ipynb", right);
    write("class/ann/.ipynb_checkpoints/hw-checkpoint.ipynb", notebook_of({"print(1)"}));
    write("class/bo/hw.py", "print(8)");
    write("class/bo/scratch.ipynb", notebook_of({"print(1)"}));
    write("class/cy/a.ipynb", right);
    write("class/cy/b.ipynb", notebook_of({"print(1)"}));
    const std::string problem = one_test("", "8");
    EXPECT_THAT(
        column(judge({"grade", problem, "class", "--out", "out", "--json"}).json()["students"], "score"),
        ElementsAre("100", "100", "null"));
    for (const char* folder : {"class/ann", "class/bo"}) EXPECT_THAT(run(problem, folder), Gets("AC"));
}

TEST_F(Notebooks, WhatIsNoPythonNotebookIsNamed) {
    const std::string problem = one_test("", "8");
    EXPECT_THAT(graded(problem, "a.ipynb", "{\"cells\": ["), Gets("CE", "cannot be read as a notebook"));
    EXPECT_THAT(graded(problem, "a.ipynb", notebook_of({})), Gets("CE", "no code cell"));
    EXPECT_THAT(graded(problem, "a.ipynb", R"({"metadata": {"kernelspec": {"language": "R"}}})"),
                Gets("CE", "'R'"));
}

TEST_F(Notebooks, WhatIsUsualInANotebookCostsNothing) {
    const std::string problem = one_test("", "8", "checks: [{check: style, points: 5}]");
    Strings cells{"ls", "pip install " + std::string(90, 'x'), "display(8)", "import sys\nsys.exit('stop')"};
    const json result = graded(problem, "hw.ipynb", notebook_of(cells));
    EXPECT_EQ(result["score"], 105) << result;
    EXPECT_EQ(result["warnings"], "");
    cells.emplace_back("x=1");
    EXPECT_THAT(graded(problem, "hw.ipynb", notebook_of(cells)), Gets("WA", "E225"));
}

}  // namespace
}  // namespace judge::test
