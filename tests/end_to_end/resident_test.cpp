#include <fmt/core.h>

#include "judge/common/os/paths.hpp"
#include "tests/support/fixture.hpp"

namespace judge::test {
namespace {

class ResidentRuntimes : public Judge {
protected:
    void SetUp() override {
        if (!setting.obstacle().empty() || setting.isolation != "full") GTEST_SKIP() << "it needs namespaces";
    }

    /// Tests 1 to `count`, each of which has its number as its input and as its answer.
    void write_problem(int count = 4, const std::string& more = "") {
        std::string problem = "format: 1\n" + more + "\ntests:\n";
        for (int test = 1; test <= count; ++test)
            problem += fmt::format("- {{input: {0}, output: {0}}}\n", test);
        write("p.yaml", problem);
    }

    /// The verdicts, with `*` after those from a resident runtime. It checks that fresh processes agree.
    std::string both_ways(const std::string& name, const std::string& source) {
        write(name, source);
        const json result = run("p.yaml", name, {"--jobs", "1"});
        const json fresh = run("p.yaml", name, {"--fresh-processes"});
        EXPECT_EQ(verdicts(result), verdicts(fresh)) << source;
        EXPECT_EQ(column(result["tests"], "message"), column(fresh["tests"], "message")) << source;
        EXPECT_THAT(fresh.dump(), Not(HasSubstr("\"resident\"")));
        return marked(result);
    }

    static std::string marked(const json& result) {
        Strings words;
        for (const json& test : result["tests"])
            words.push_back(test["verdict"].get<std::string>() + (test.contains("resident") ? "*" : ""));
        return words.empty() ? result.dump() : join(words, " ");
    }

    std::string python(const std::string& source) { return both_ways("main.py", source); }

    std::string java(const std::string& statements, const std::string& members = "") {
        return both_ways("Main.java", "import java.util.*;\nimport java.io.*;\npublic class Main {\n" +
                                          members +
                                          "\npublic static void main(String[] args) throws Exception {\n"
                                          "int n = new Scanner(System.in).nextInt();\n" +
                                          statements + "\n}\n}\n");
    }

    const std::string all_resident = "AC* AC* AC* AC*";
};

TEST_F(ResidentRuntimes, APythonTestStartsWithNothingOfTheOneBefore) {
    write_problem();
    EXPECT_EQ(python(R"(import builtins, os, sys, threading
assert not os.listdir(".") and not hasattr(builtins, "seen") and "SEEN" not in os.environ
assert sys.getrecursionlimit() == 1000 and os.getpid() <= 3
assert os.get_blocking(0) and os.umask(0o777) != 0o777
assert sorted(os.listdir("/proc/self/fd")) == ["0", "1", "2", "3"]
print(open("/dev/stdin").read())
builtins.seen = os.environ["SEEN"] = "1"
open("left", "w").close()
sys.setrecursionlimit(5000)
os.set_blocking(0, False)
threading.Thread(target=int).start()
)"),
              all_resident);
}

TEST_F(ResidentRuntimes, AForkedChildIsConfinedAndCannotReachItsParent) {
    write_problem();
    const std::string source = R"(import ctypes, os, resource, socket
def refused(call, *arguments):
    try:
        call(*arguments)
    except OSError:
        return True
parent = os.getppid()
assert refused(os.fork) and refused(socket.socket) and refused(os.setsid) and refused(os.setpgid, 0, parent)
assert refused(os.kill, parent, 0) and refused(os.kill, -1, 0) and not refused(os.kill, os.getpid(), 0)
assert refused(resource.prlimit, parent, resource.RLIMIT_CPU) and os.getpgrp() == os.getpid()
assert refused(open, f"/proc/{parent}/mem", "rb") and refused(os.listdir, f"/proc/{parent}/fd")
assert [name for name in os.listdir("/proc") if name.isdigit()] == [str(os.getpid())]
assert ctypes.CDLL(None).ptrace(16, parent, 0, 0) == -1
assert resource.getrlimit(resource.RLIMIT_NPROC)[1] < 270
print(input())
)";
    EXPECT_EQ(python(source), all_resident);
    Workspace other(Setting::named("user"));
    if (!other.setting.obstacle().empty()) return;
    other.write("p.yaml", read("p.yaml"));
    other.write("main.py", source);
    EXPECT_EQ(marked(other.run("p.yaml", "main.py")), all_resident);
}

TEST_F(ResidentRuntimes, APythonProgramEndsAsItWouldInAFreshProcess) {
    write_problem();
    for (const char* source :
         {"out = open(1, 'w')\nout.write(input())", "import sys\nsys.stdout = open(1, 'w')\nprint(input())",
          "class A:\n    def __del__(self): print(self.n)\na = A()\na.n = input()",
          "def g(n):\n    try: yield\n    finally: print(n)\nx = g(input())\nnext(x)",
          "import atexit\natexit.register(print, input())",
          "import threading\nthreading.Timer(0.02, print, [input()]).start()",
          "import ctypes\nctypes.CDLL(None).puts(input().encode())", "print(input())\nexit()"})
        EXPECT_EQ(python(source), all_resident) << source;
    EXPECT_EQ(python("import os, sys\nn = int(input())\nprint(n)\n"
                     "[0, lambda: sys.exit(3), lambda: 1 / 0, os.abort, lambda: os.close(1)][n]()"),
              "RE* RE* RE* RE*");
    EXPECT_EQ(python("try:\n    print(input())\n    raise SystemExit(2)\nfinally:\n    del __file__"),
              "RE* RE* RE* RE*");
}

TEST_F(ResidentRuntimes, ASubmissionsOwnModulesAndRecursionAreAsInAFreshProcess) {
    write_problem();
    write("s/struct.py", "def same(x): return x");
    write("s/resource.py", "read = input");
    write("s/main.py",
          "import struct, resource\nif __name__ == '__main__': print(struct.same(resource.read()))");
    EXPECT_EQ(marked(run("p.yaml", "s")), all_resident);
    // The message quotes what it prints, and is compared.
    EXPECT_EQ(python("import sys\ndef f(n):\n    try: return f(n + 1)\n    except RecursionError: return n\n"
                     "print(f(0), sys.argv, __file__, sys.path[0], sep='')"),
              "WA* WA* WA* WA*");
}

TEST_F(ResidentRuntimes, LimitsHoldForEachForkedTest) {
    write_problem(
        5, "limits: {memory: 32MiB, output: 1MiB}\nlanguages: {python: {extra_time: 300ms, time_factor: 1}}");
    write("main.py",
          "n = int(input())\nwhile n == 1: pass\nwhile n == 2: print('x' * 9999)\n"
          "x = b'x' * (200_000_000 * (n == 4))\nprint(n)");
    EXPECT_EQ(marked(run("p.yaml", "main.py", {"--jobs", "1", "--time-limit", "1ms"})),
              "TLE* OLE* AC* MLE AC");
}

TEST_F(ResidentRuntimes, ArgumentsAndFilesAreEachTestsOwn) {
    std::string problem = "format: 1\ntests:\n";
    for (const char* word : {"가", "b c", "-d"})
        problem +=
            fmt::format("- {{args: ['{0}'], given_files: {{f: {{text: '{0}'}}}}, output: '{0}{0}'}}\n", word);
    write("p.yaml", problem);
    EXPECT_EQ(python("import sys\nprint(*sys.argv[1:], open('f').read(), sep='')"), "AC* AC* AC*");
    EXPECT_EQ(
        both_ways("Main.java",
                  "class Main { public static void main(String[] a) { System.out.println(a[0] + a[0]); } }"),
        "AC* AC* AC*");
}

TEST_F(ResidentRuntimes, VisibleAndHiddenTestsAndOtherSubmissionsHaveRuntimesOfTheirOwn) {
    write("p.yaml",
          "format: 1\nsamples: [&t {input: 1, output: x}, {input: 2, output: x}, {input: 3, output: x}]\n"
          "tests: [{input: 4, output: x}, {input: 5, output: x}, {input: 6, output: x}]");
    // The kernel gives each interpreter its own addresses, which its children keep.
    write("main.py", "print(id(print))");
    std::vector<std::size_t> counts;
    std::set<std::string> runtimes;
    for (int submission = 0; submission < 2; ++submission) {
        const json result = run("p.yaml", "main.py", {"--jobs", "1", "--no-cache"});
        for (const json& test : result["tests"]) {
            const std::string message = test["message"];
            runtimes.insert(message.substr(message.find("found")));
            counts.push_back(runtimes.size());
        }
    }
    EXPECT_THAT(counts, ElementsAre(1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4));
}

TEST_F(ResidentRuntimes, APythonThatSkipsTheServerRunsFresh) {
    write_problem(4, "languages: {python: {flags: -S}}");
    EXPECT_EQ(python("print(input())"), "AC AC AC AC");
    write_problem(4, "languages: {python: {resident: false}}");
    EXPECT_EQ(python("print(input())"), "AC AC AC AC");
}

TEST_F(ResidentRuntimes, AJavaTestHasNewStaticsAndStreams) {
    write_problem();
    EXPECT_EQ(java("PrintWriter out = new PrintWriter(System.out); total += n;"
                   "Map<String, List<Integer>> all = new HashMap<>();"
                   "all.computeIfAbsent(\"\" + n, k -> new ArrayList<>()).add(total);"
                   "for (var one : all.entrySet()) out.printf(\"%d%n\", one.getValue().get(0));"
                   "out.close(); System.in.close();",
                   "static int total;"),
              all_resident);
}

TEST_F(ResidentRuntimes, AJavaFailureIsSettledByAFreshJvm) {
    write_problem(5);
    EXPECT_EQ(java("System.out.println(n == 2 ? 0 : n);"), "AC* WA AC AC AC*");
    EXPECT_EQ(java("System.out.println(n); if (n == 2) System.exit(1); if (n == 5) throw new Error();"),
              "AC* RE AC AC RE");
    // A fresh JVM never writes this byte out.
    EXPECT_EQ(java("System.out.write('0' + n);"), "WA WA WA WA WA");
    EXPECT_EQ(java("long[] big = new long[n == 2 ? 30_000_000 : 0]; System.out.println(n);"),
              "AC* AC AC AC AC*");
}

TEST_F(ResidentRuntimes, AJvmThatGivesUpIsNoFaultOfAShellsLimit) {
    write_problem(3);
    write("Main.java",
          "class Main { public static void main(String[] a) { System.out.println(new "
          "java.util.Scanner(System.in).next()); System.exit(0); } }");
    Workspace user(Setting::named("user"));
    if (!user.setting.obstacle().empty()) GTEST_SKIP() << user.setting.obstacle();
    for (const char* name : {"p.yaml", "Main.java"}) user.write(name, read(name));
    os::ChildProcess::Setup limited = user.call({"run", "p.yaml", "Main.java", "--json"});
    limited.arguments.insert(limited.arguments.begin(),
                             {"/bin/sh", "-c", "ulimit -f 100000; exec \"$@\"", "sh"});
    EXPECT_EQ(marked(json::parse(os::capture(limited, 120s).output)), "AC AC AC");
}

TEST_F(ResidentRuntimes, JavaThatCouldReachSharedStateRunsFresh) {
    write_problem(3);
    // Each would pass its later tests if its state were carried over.
    EXPECT_EQ(java("int k = Integer.getInteger(\"k\", 0) + 1; System.setProperty(\"k\", \"\" + k); "
                   "System.out.println(k);"),
              "AC WA WA");
    EXPECT_EQ(java("String s = new StringBuilder(\"s\").append(7).toString(); System.out.println(s.intern() "
                   "== s ? 1 : n);"),
              "AC WA WA");
    EXPECT_EQ(java("Set<Point> all = new HashSet<>(List.of(new Point())); for (Point p : all) "
                   "System.out.println(n);",
                   "static class Point {}"),
              "AC AC AC");
    EXPECT_EQ(java("Map<Key, Integer> all = new HashMap<>(); all.put(new Key(), n); for (int v : "
                   "all.values()) System.out.println(v);",
                   "static class Key {}"),
              "AC AC AC");
}

TEST_F(ResidentRuntimes, FunctionsAndCodeTestsShareThemToo) {
    write("p.yaml",
          "format: 1\nfunction: {name: twice, parameters: {x: 1..9}, returns: int}\n"
          "tests: [{input: 1, output: 2}, {input: 2, output: 4}, {input: 3, output: 7}]");
    const std::string in_python = "def twice(x): return 2 * x";
    const std::string in_java = "class Solution { static int twice(int x) { return 2 * x; } }";
    EXPECT_EQ(python(in_python), "AC* AC* WA*");
    EXPECT_EQ(both_ways("Solution.java", in_java), "AC* AC* WA");
    std::string tests = "format: 1\nlanguages: [python, java]\ntests:\n";
    for (const auto& [x, twice] : {std::pair(1, 2), {2, 4}, {3, 7}})
        tests += fmt::format("- {{code: {{python: twice({0}), java: Solution.twice({0})}}, returns: {1}}}\n",
                             x, twice);
    write("p.yaml", tests);
    EXPECT_EQ(python(in_python), "AC* AC* WA*");
    EXPECT_EQ(both_ways("Solution.java", in_java), "AC* AC* WA");
}

}  // namespace
}  // namespace judge::test
