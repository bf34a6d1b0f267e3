#include "judge/common/os/paths.hpp"
#include "tests/support/fixture.hpp"

namespace judge::test {
namespace {

class MoreLanguages : public Judge {
protected:
    struct Programs {
        std::string file;
        /// Prints the sum of two numbers, and then does what stands in place of LATER.
        std::string sum;
        std::string crash;
        std::string hog;
    };

    void try_language(const std::string& language, const Programs& programs) {
        const std::string problem = one_test("2 3", "5", "limits: {time: 10s, memory: 64MiB}");
        const auto with = [&](const std::string& later) {
            write(programs.file, with_crlf(replace_all(programs.sum, "LATER", later)));
            return run(problem, programs.file, {"--language", language});
        };
        const json result = with("");
        if (contains(result["message"].get<std::string>(), "is not installed"))
            GTEST_SKIP() << result["message"];
        EXPECT_THAT(result, Gets("AC"));
        EXPECT_THAT(with(")("), Gets("CE"));
        EXPECT_THAT(with(programs.crash), Gets("RE"));
        EXPECT_THAT(with(programs.hog), Gets("MLE"));
    }
};

TEST_F(MoreLanguages, PyPy) {
    try_language("pypy", {"a.py", "print(sum(map(int, input().split())))\nLATER", "1 // 0",
                          "held = [b'x' * (1 << 20) + bytes(i) for i in range(800)]"});
}

TEST_F(MoreLanguages, Kotlin) {
    try_language(
        "kotlin",
        {"a.kt", "fun main() {\nprintln(readLine()!!.split(\" \").map { it.toInt() }.sum())\nLATER\n}",
         "error(\"no\")", "println(Array(800) { ByteArray(1 shl 20) }.size)"});
}

TEST_F(MoreLanguages, Rust) {
    const std::string rustup = os::environment_value("RUSTUP_HOME");
    environment = {"RUSTUP_HOME=" + (rustup.empty() ? os::environment_value("HOME") + "/.rustup" : rustup)};
    try_language(
        "rust",
        {"a b.rs", R"(fn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap();
println!("{}", s.split_whitespace().map(|w| w.parse::<i64>().unwrap()).sum::<i64>()); LATER })",
         "panic!();", R"(println!("{:p}", vec![1u8; 800 << 20].as_ptr());)"});
}

TEST_F(MoreLanguages, Go) {
    try_language("go", {"a_test.go",
                        "package main\nimport \"fmt\"\nfunc main() { var a, b int; fmt.Scan(&a, &b); "
                        "fmt.Println(a + b); LATER }",
                        "panic(1)", "held := make([]byte, 800<<20); for i := range held { held[i] = 1 }"});
}

TEST_F(MoreLanguages, CSharp) {
    try_language(
        "csharp",
        {"a.cs",
         "using System; using System.Linq; class A { static void Main() { "
         "Console.WriteLine(Console.ReadLine().Split().Sum(int.Parse)); LATER } }",
         "throw new Exception();",
         "Enumerable.Range(0, 800).Select(i => Enumerable.Repeat(1L, 1 << 17).ToArray()).ToList();"});
}

TEST_F(MoreLanguages, Pascal) {
    try_language("pascal",
                 {"a.pas", "var a, b: longint; p: pointer;\nbegin readln(a, b); writeln(a + b); LATER end.",
                  "writeln(b div (a - 2))", "getmem(p, 800000000); fillchar(p^, 800000000, 1)"});
}

TEST_F(MoreLanguages, AProblemOrAnAssignmentChangesFlagsAndAddsLanguages) {
    write("in/99990001.c", "// not ANSI\n" + sum_in_c);
    write("in/99990002.shell", "read a b; echo $((a + b))");
    write("check.c", "// the author's own tools keep the usual flags\nint main(void) { return 42; }");
    const std::string tests = "format: 1\nchecker: check.c\ntests: [{input: \"1 2\\n\"}]\n";
    write("plain.yaml", tests);
    write("strict.yaml", tests + "languages: {c: {flags: -ansi -Werror}}");
    EXPECT_THAT(run("plain.yaml", "in/99990001.c"), Gets("AC"));
    EXPECT_THAT(run("strict.yaml", "in/99990001.c"), Gets("CE", "C++ style comments"));

    write("a.yaml",
          "format: 1\nproblems: [plain.yaml]\nlanguages:\n  c: {flags: -ansi}\n  shell: {extensions: .shell, "
          "interpreted: true, tool: {names: dash}, run: '{tool} {entry}'}");
    ASSERT_EQ(judge({"export", "a.yaml", "--to", "classroom50", "--out", "hook"}).exit_status, 0);
    for (const char* assignment : {"a.yaml", "hook/assignment/assignment.yaml"})
        EXPECT_THAT(
            column(judge({"grade", assignment, "in", "--out", "out", "--json"}).json()["students"], "score"),
            ElementsAre("0", "100"))
            << assignment;
}

}  // namespace
}  // namespace judge::test
