"""Tests the programs that print facts for structure checks."""

import subprocess
import sys
import tempfile
import textwrap
import unittest
from pathlib import Path

PROGRAMS = Path(__file__).resolve().parents[2] / "judge/engine/toolchain/languages"
PYTHON = [sys.executable, "-I", str(PROGRAMS / "structure.py")]
CLANG = [sys.executable, "-I", str(PROGRAMS / "structure_clang.py")]
JAVA = ["java", "-XX:TieredStopAtLevel=1", str(PROGRAMS / "Structure.java")]
C = ["--", "-x", "c", "-std=gnu17", "-O2"]
CPP = ["--", "-x", "c++", "-std=gnu++20"]


class Facts:
    def __init__(self, program, files, flags=()):
        with tempfile.TemporaryDirectory() as folder:
            for name, text in files.items():
                Path(folder, name).write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
            run = subprocess.run(
                [*program, *files, *flags], cwd=folder, capture_output=True, encoding="utf-8"
            )
        self.status, self.errors = run.returncode, run.stderr
        if self.status not in (0, 3):
            raise AssertionError(run.stderr)
        self.rows = [line.rsplit(" ", 4) for line in run.stdout.splitlines()]
        self.functions = {owner: name for _, kind, owner, name, _ in self.rows if kind == "function"}

    def names(self, kind):
        return {row[3] for row in self.rows if row[1] == kind}

    def lines(self, kind):
        return [int(row[0].split(":")[-2]) for row in self.rows if row[1] == kind]

    def edges(self, kind="call"):
        named = self.functions
        return {(named.get(row[2]), named[row[4]]) for row in self.rows if row[1] == kind and row[4] != "-"}

    def recursive(self, kind="call"):
        return {self.functions[row[2]] for row in self.rows if row[1] == kind and row[2] == row[4] != "-"}


class PythonTest(unittest.TestCase):
    def test_recursion_is_found_and_not_invented(self):
        source = """
            import math
            fact = lambda n: n * fact(n - 1) if n else 1
            def factorial(n): return math.factorial(n)
            def shadowed(shadowed): return shadowed()
            def outer():
                def inner(xs): return list(map(inner, xs))
            class Base:
                def run(self): self.step()
                def step(self): pass
            class Tree(Base):
                def __init__(self, other):
                    self.items, self.left, self.other = [], None, other
                def grow(self): self.left = Tree(None)
                def append(self, x): self.items.append(x)
                def height(self): return self.left.height()
                def size(self): return self.other.size()
                def step(self): super().step()
                def __len__(self): return len(self.left) + len(self.items)
        """
        facts = Facts(PYTHON, {"a b.py": source})
        self.assertEqual(facts.recursive(), {"fact", "outer.inner", "Tree.height", "Tree.__len__"})
        self.assertEqual(facts.recursive("maybe_call"), {"Tree.size"})
        self.assertLessEqual({("Base.run", "Tree.step"), ("Tree.grow", "Tree.__init__")}, facts.edges())
        self.assertLessEqual({"math.factorial", "list.append"}, facts.names("call"))
        self.assertEqual(facts.rows[0], ["a b.py:1:", "import", "-", "math", "-"])

    def test_imports_and_aliases(self):
        source = """
            from __future__ import annotations
            import os.path as p, other, importlib
            from math import sqrt as root, pi
            from other import g
            def f(xs): return g(root(pi)), p.join(xs), xs.sort(), other.g(), isinstance(xs, list)
            order = sorted
            sum = sum([])
            __import__("re"), importlib.import_module(order)
        """
        facts = Facts(PYTHON, {"main.py": source, "other.py": "def g(): pass"})
        self.assertEqual(facts.names("import"), {"os.path", "importlib", "math", "re", "?"})
        self.assertLessEqual({"math.sqrt", "os.path.join", ".sort", "sorted", "sum"}, facts.names("call"))
        self.assertFalse({"list", "math.pi"} & facts.names("call"))
        self.assertEqual(facts.edges(), {("f", "g")})

    def test_globals(self):
        source = """
            import sys
            LIMITS, MEMO, modulus, count, unused = [1], {}, 10**9 + 7, 0, []
            n = int(input())
            read = sys.stdin.readline
            def f(unused):
                global count
                count += 1
                MEMO[n] = LIMITS[0] % modulus + read() + unused
        """
        facts = Facts(PYTHON, {"a.py": source})
        self.assertEqual(facts.names("global"), {"count", "MEMO", "n"})
        self.assertEqual(facts.names("uses_global"), {"count", "MEMO", "n"})

    def test_a_class_variable_is_global_if_a_function_changes_it(self):
        source = "class C:\n  n, size, items = 0, 3, []\ndef f():\n  C.n += C.size\n  C.items.append(1)"
        self.assertEqual(Facts(PYTHON, {"a.py": source}).names("uses_global"), {"n", "items"})

    def test_statements(self):
        facts = Facts(
            PYTHON, {"a.py": "# for\nwhile 'for':\n  break\nsum(x for x in [])\nx = " + "1+" * 5000 + "1"}
        )
        self.assertEqual(
            [facts.lines(k) for k in ("for", "while", "break", "comprehension")], [[], [2], [3], [4]]
        )

    def test_a_syntax_error_is_refused(self):
        self.assertEqual(Facts(PYTHON, {"a.py": "def f(:"}).status, 3)


class ClangTest(unittest.TestCase):
    def test_macros_and_statements(self):
        source = """
            #include <assert.h>
            #include <ctype.h>
            #include <sys/select.h>
            #define REP(i, n) for (int i = 0; i < n; ++i)
            void main() {
                fd_set set; FD_ZERO(&set); assert(isdigit('1'));
                REP(i, 3) { switch (i) { case 1: break; }
                    if (i) break; }
                int n = FD_SETSIZE > 1 ? 2 : 3, a[n] = {0};
                while (a[0]) undeclared(a[1]);
            }
        """
        facts = Facts(CLANG, {"a b.c": source}, C)
        self.assertEqual([facts.lines(k) for k in ("for", "while", "break", "if")], [[7], [10], [8], [8, 9]])
        self.assertEqual(facts.names("call"), {"assert", "isdigit", "undeclared"})

    def test_a_body_that_runs_once_is_no_loop(self):
        source = "#define ONCE do { } while (0)\nvoid f(int n) {\nONCE;\ndo { } while (n);\n}"
        self.assertEqual(Facts(CLANG, {"a.c": source}, C).lines("while"), [4])

    def test_several_files_and_globals(self):
        files = {
            "a.c": """
                #include <stdlib.h>
                #include "b.h"
                const char *text = "x", *moved = "y", *days[] = {"a"};
                const int table[2] = {1, 2};
                static int own(const void *a, const void *b) { static int calls; return *moved++ + *text; }
                int even(int n) { qsort(0, 0, 0, own); return odd(n) + total + *days[0]; }
            """,
            "b.c": '#include "b.h"\nint total;\nstatic void own(void) {}\nint odd(int n) { return even(n); }',
            "b.h": "#include <math.h>\nextern int total;\nint odd(int), even(int);",
            "lone.h": "static void lone(void) { lone(); }",
        }
        facts = Facts(CLANG, files, C)
        self.assertEqual(facts.edges(), {("even", "odd"), ("odd", "even"), ("even", "own"), ("lone", "lone")})
        self.assertEqual(len(facts.functions), 5)
        self.assertEqual(facts.names("import"), {"stdlib.h", "math.h"})
        self.assertEqual(facts.names("global"), {"moved", "calls", "total"})
        self.assertEqual(facts.names("uses_global"), {"moved", "total"})

    def test_recursion_in_cpp(self):
        source = """
            #include <algorithm>
            #include <functional>
            #include <vector>
            using namespace std;
            template <class T> T power(T x, int n) { return n ? x * power(x, n - 1) : 1; }
            template <class T> T pad(T x, int) { return x; }
            template <class T> T pad(T x) { return pad(x, 0); }
            template <class T> struct Node {
                Node<T>* left; vector<T> items; static int made;
                ~Node() { delete left; }
                int height() { return left->height(); }
                int size() { return items.size(); }
                void order() { sort(items.begin(), items.end()); }
            };
            struct Base { virtual int f() { return 0; } };
            struct Heir : Base { int f() override { return Base::f(); } };
            struct Pair : Base { Base* first; int f() override { return first->f(); } };
            struct Sum { Sum operator+(int n) { return *this + (n - 1); } };
            constexpr int limit = 3;
            main() {
                function<int(int)> named = [&](int n) { return named(n - 1); }, late;
                late = [&](int n) { return late(n); };
                auto generic = [](auto me, int n) -> int { return me(me, n); };
                auto apply = [](auto f) { return f(1); };
                int n = 2, a[n] = {0}, narrow{1.5 * n};
                for (int x : a) power(x, limit);
                Node<int>().height();
            }
        """
        facts = Facts(CLANG, {"a.cpp": source}, CPP)
        expected = {"power", "Node.~Node", "Node.height", "Pair.f", "Sum.operator+"}
        self.assertEqual(
            facts.recursive(), expected | {"main.named", "main.late", "main.generic"}, facts.errors
        )
        self.assertEqual(facts.recursive("maybe_call"), set())
        self.assertLessEqual(
            {("main", "power"), ("main", "Node.height"), ("Pair.f", "Heir.f")}, facts.edges()
        )
        self.assertLessEqual({"std.sort", "std.vector.size"}, facts.names("call"))
        self.assertEqual((facts.names("global"), facts.lines("for")), ({"made"}, [26]))

    def test_a_declaration_may_follow_a_label(self):
        source = "void f(int n) { switch (n) {\ncase 1: int a = n ? 1 : 2; case 2: int b; f(b); default: } }"
        facts = Facts(CLANG, {"a.c": source}, C)
        self.assertEqual((facts.recursive(), facts.lines("if")), ({"f"}, [2]), facts.errors)

    def test_deep_expressions(self):
        source = "int f(int x) { return " + "(" * 1000 + "x+" * 5000 + "f(x)" + ")" * 1000 + "; }"
        self.assertEqual(Facts(CLANG, {"a.c": source}, C).recursive(), {"f"})

    def test_lost_statements_are_refused(self):
        for source in ('#include "absent.h"', "int f() { int g() { for (;;); } }"):
            self.assertEqual(Facts(CLANG, {"a.c": source}, C).status, 3)


class JavaTest(unittest.TestCase):
    def test_facts(self):
        source = """
            import java.util.*;
            import static java.lang.Math.abs;
            public class Main {
                static int count;
                static final int[] TABLE = {1}, MEMO = {0};
                static final List<Integer> SEEN = new ArrayList<>();
                static java.util.function.IntUnaryOperator fact = n -> Main.fact.applyAsInt(n);
                int pad(int n) { return pad(n, 0); }
                int pad(int n, int m) { MEMO[0] = TABLE[0]; SEEN.add(count); return abs(n); }
                void add(int n) { var list = new java.util.LinkedList<Integer>(); list.add(n); }
                void each(List<Main> all) { Arrays.sort(MEMO); all.forEach(Main::named); }
                void named() {
                    outer: for (;;) { switch (count) { case 1: break;
                        default: break outer; } }
                }
                int absent(Teacher t) { Teacher.absent(t); do {} while (t.more()); return 0; }
                int walk(Teacher t) { org.some.Tool.use(); return walk(t.next()); }
                int deep(int x) { return DEEP deep(x); }
            }
        """.replace("DEEP", "x +" * 5000)
        shapes = """
            interface Shape { int area(); }
            record Group(Shape first) implements Shape { public int area() { return first.area(); } }
            class Base { Base(int n) { new Base(n - 1); } void f() {} }
            class Heir extends Base { Heir() { super(1); } void f() { super.f(); } }
            enum Day { ONE }
        """
        facts = Facts(JAVA, {"Main.java": source, "a b.java": shapes})
        expected = {"Main.fact", "Main.walk", "Main.deep", "Group.area", "Base.Base"}
        self.assertEqual(facts.recursive(), expected, facts.errors)
        self.assertLessEqual({("Main.each", "Main.named"), ("Heir.Heir", "Base.Base")}, facts.edges())
        self.assertLessEqual({"java.util.Arrays.sort", "java.lang.Math.abs"}, facts.names("call"))
        self.assertEqual(facts.names("global"), {"count", "MEMO", "SEEN", "fact"})
        self.assertEqual([facts.lines(kind) for kind in ("for", "while", "break")], [[13], [16], [14]])
        full_names = {"java.util.function.IntUnaryOperator", "java.util.LinkedList", "org.some.Tool"}
        self.assertEqual(facts.names("import"), {"java.util", "java.lang.Math"} | full_names)

    def test_a_syntax_error_is_refused(self):
        self.assertEqual(Facts(JAVA, {"A.java": "class A { void f( }"}).status, 3)


if __name__ == "__main__":
    unittest.main()
