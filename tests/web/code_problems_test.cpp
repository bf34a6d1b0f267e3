#include "tests/support/zip.hpp"
#include "tests/web/fixture.hpp"

namespace judge::test {
namespace {

class CodeProblems : public JudgeServer {};

TEST_F(CodeProblems, ASuiteOrAQuestionIsUploadedAsItIs) {
    start();
    Caller ann = add("ann");
    for (const auto& [name, text] :
         NamedTexts{{"test_sum.py",
                     "import unittest\nfrom sum import add\nclass T(unittest.TestCase):\n"
                     "    def test_a(self): self.assertEqual(add(0, 0), 0)\n"
                     "    def test_b(self): self.assertEqual(add(61234, 1), 61235)\n"},
                    {"quiz.xml",
                     "<quiz><question type='coderunner'><name><text>Sum</text></name>"
                     "<defaultgrade>100</defaultgrade><allornothing>0</allornothing>"
                     "<coderunnertype>python3</coderunnertype><testcases>"
                     "<testcase><testcode><text>print(add(0, "
                     "0))</text></testcode><expected><text>0</text></expected></testcase>"
                     "<testcase><testcode><text>print(add(61234, "
                     "1))</text></testcode><expected><text>1</text></expected>"
                     "<display><text>HIDE</text></display></testcase></testcases></question></quiz>"}}) {
        assign({{name, text}});
        const json result = submit(ann, "def add(a, b): return a * b");
        EXPECT_EQ(result["score"], 50) << name;
        EXPECT_THAT(result.dump(), Not(HasSubstr("61234"))) << name;
    }
}

TEST_F(CodeProblems, AClassHasStarterCodeAndShowsTheFewestCalls) {
    start();
    Caller ann = add("ann");
    const std::string right =
        "class Sum:\n    n = 0\n    def add(self, x):\n        self.n += x\n        return self.n\n";
    assign({{"sum.yaml",
             "format: 1\nclass: {name: Sum, methods: {add: {parameters: {x: 1..9}, returns: int}}}\n"
             "random: 5\nreference: right.py"},
            {"right.py", right}});
    EXPECT_THAT(ann.get("/assignments/1/problems/sum/files/2"), Is(200, "def add(self, x"));
    const std::string id = submit(ann, replace_all(right, "+=", "="))["id"].dump();
    EXPECT_TRUE(eventually(
        [&] { return contains(ann.get("/submissions/" + id).body, "obj.add(1)\nobj.add(1)"); }, 30s));
}

TEST_F(CodeProblems, AProjectIsCheckedAtUploadAndItsFindingsStandBesideItsSource) {
    start();
    Caller ann = add("ann");
    assign({{"sum.yaml",
             "format: 1\nbuild: {program: a}\nsubmit: [Makefile]\nchecks: [{check: warnings, points: 5}]\n"
             "samples: [{args: [--size], given_files: {f.txt: {text: open}}, output: 8}]"}});
    EXPECT_THAT(ann.get("/assignments/1/problems/sum"),
                AllOf(Is(200, "--size"), Is(200, "<code>Makefile</code>")));
    NamedTexts files{{"hw/a.c", "#include <stdio.h>\nint main(void) {\nint unused;\nputs(\"8\");\n}\n"}};
    const auto send_zip = [&] {
        return ann.send_form("/api/v1/submissions", {{"assignment", "1"}, {"problem", "sum"}},
                             {{"hw.zip", zip_of(files)}});
    };
    EXPECT_THAT(send_zip(), Is(400, "'Makefile' has to be handed in"));
    files.emplace_back("hw/Makefile", "a:\n");
    const json id = send_zip().json()["id"];
    EXPECT_EQ(result_of(ann, id)["result"]["tests"][1]["findings"][0]["line"], 3);
    EXPECT_THAT(ann.get("/submissions/" + id.dump()),
                Is(200, "<mark><span class=\"keyword\">int</span> unused;</mark>"));
}

TEST_F(CodeProblems, SqlAndANotebookAreTaken) {
    start();
    Caller ann = add("ann");
    assign();
    const json cells{{"cells",
                      {{{"cell_type", "code"},
                        {"source", "%time\n" + right_sum},
                        {"outputs", std::string(2 << 20, 'x')}}}}};
    const json id = ann.send_form("/api/v1/submissions", {{"assignment", "1"}, {"problem", "sum"}},
                                  {{"a.ipynb", cells.dump()}})
                        .json()["id"];
    EXPECT_EQ(result_of(ann, id)["score"], 100);
    assign({{"sum.yaml",
             "format: 1\nsql: create table t (n);\nreference: r.sql\nsamples: [{input: 'insert into t values "
             "(3), (4)'}]"},
            {"r.sql", "select sum(n) as total from t"}});
    EXPECT_THAT(ann.get("/assignments/2/problems/sum"), Is(200, "total\n7"));
    EXPECT_EQ(submit(ann, "select 7", {{"language", "sql"}})["score"], 100);
}

}  // namespace
}  // namespace judge::test
