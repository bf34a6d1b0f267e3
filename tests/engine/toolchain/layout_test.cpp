#include "judge/engine/toolchain/layout.hpp"

#include <gmock/gmock.h>

#include "judge/engine/toolchain/imports.hpp"
#include "judge/engine/toolchain/java_launch.hpp"
#include "judge/problem/formats/languages_yaml.hpp"

namespace judge::toolchain {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

Strings imported(const std::string& language, std::string_view source) {
    Strings names;
    for (const Import& import : imports_of(source, find_language(formats::load_languages(), language)))
        names.push_back(import.name);
    return names;
}

Sources starting_at(const std::string& start, std::vector<SourceFile> files) {
    Sources sources = identify(std::move(files), formats::load_languages(), nullptr, "");
    sources.start = start;
    return sources;
}

TEST(Imports, EveryFormIsRead) {
    EXPECT_THAT(imported("python", "import a, b as x, \\\n c.d\nif a: import e; import f  # import no\n"),
                UnorderedElementsAre("a", "b", "c", "c/d", "e", "f"));
    EXPECT_THAT(imported("python", "from p import (q,  # no\n r as s)\nfrom . import t\nfrom ..u import *"),
                UnorderedElementsAre("p", "p/q", "p/r", "./t", "../u"));
    EXPECT_THAT(imported("python", "'''\nimport no\n'''\nprint('import no')\nm = __import__('yes')"),
                ElementsAre("yes"));
    EXPECT_THAT(imported("javascript",
                         "const a = require('./a');\nimport {b} from \"../b.js\";\n"
                         "// require('./no')\nawait import('./c'); require('fs')"),
                UnorderedElementsAre("./a", "../b.js", "./c"));
    EXPECT_THAT(imported("c", "#include<a.h>\n  # include \"x/b.h\"\n// #include \"no.h\""),
                UnorderedElementsAre("a.h", "x/b.h"));
    EXPECT_EQ((Import{.name = R"(..\inc\calc.h)"}.stem()), "calc");
}

TEST(Start, TheNamedFileOutranksEveryConvention) {
    const std::string decomposed = "\xE1\x84\x80\xE1\x85\xA1.py";
    const std::vector<SourceFile> python{{"main.py", "import 가"}, {decomposed, "print(1)"}};
    EXPECT_EQ(lay_out(starting_at("", python), {}).entry, "main.py");
    EXPECT_EQ(lay_out(starting_at(decomposed, python), {}).entry, "가.py");

    const std::string body = " { public static void main(String[] a) {} }";
    const std::vector<SourceFile> java{{"Main.java", "class Main" + body}, {"Sum.java", "class Sum" + body}};
    EXPECT_EQ(lay_out(starting_at("", java), {}).main_class, "Main");
    EXPECT_EQ(lay_out(starting_at("Sum.java", java), {}).main_class, "Sum");
}

TEST(Start, AnotherMainIsLeftOutOfTheLink) {
    const std::vector<SourceFile> files{
        {"a.c", "int main() {}"}, {"b.c", "int main() {}"}, {"c.c", "int c;"}};
    EXPECT_THAT(lay_out(starting_at("b.c", files), {}).compiled, ElementsAre("b.c", "c.c"));
    EXPECT_THAT(lay_out(starting_at("", files), {}).compiled, ElementsAre("a.c", "b.c", "c.c"));
}

TEST(Start, AnIncludedGraderStillStartsTheProgram) {
    const Sources own = starting_at("a.py", {{"a.py", "import b"}, {"b.py", "x = 1"}});
    EXPECT_EQ(lay_out(with_included(own, {{"grader.py", "import a"}}), {}).entry, "grader.py");
    EXPECT_EQ(lay_out(with_included(own, {{"library.py", "y = 2"}}), {}).entry, "a.py");
}

TEST(JavaLaunch, ANewFormOfMainGetsWhatEachReleaseNeeds) {
    const auto plan = [](const std::string& source, const std::string& version) {
        const Sources sources = starting_at("", {{"a.java", source}});
        return plan_java_launch(lay_out(sources, {}), *sources.language, "javac " + version);
    };
    for (const char* source : {"void main() {}", "class A { void main() {} }", "class A {} void main() {}",
                               "class A { static void main(String[] a) {} }"}) {
        EXPECT_THAT(plan(source, "17.0.15").defect.english(), HasSubstr("needs Java 21")) << source;
        EXPECT_THAT(plan(source, "21.0.2").extra.compile, ElementsAre("--enable-preview", "--source=21"));
        EXPECT_THAT(plan(source, "24").extra.run, ElementsAre("--enable-preview"));
        EXPECT_THAT(plan(source, "25.0.1").extra.compile, IsEmpty());
    }
    for (const char* version : {"1.8.0_402", "21"}) {
        const JavaLaunch classic =
            plan("class A { void main() {} public static void main(String[] a) {} }", version);
        EXPECT_THAT(classic.defect.english(), IsEmpty());
        EXPECT_THAT(classic.extra.compile, IsEmpty());
    }
}

}  // namespace
}  // namespace judge::toolchain
