#include "judge/engine/harness/outline.hpp"

#include <gmock/gmock.h>

#include "judge/engine/harness/names.hpp"
#include "judge/problem/formats/languages_yaml.hpp"

namespace judge::harness {
namespace {

using testing::ElementsAre;

Strings defined_in(const std::string& language, const std::string& source) {
    static const Languages languages = formats::load_languages();
    return names_defined(source, *find_language(languages, language));
}

TEST(Outline, CommentsStringsAndMembersDefineNothing) {
    EXPECT_THAT(defined_in("python",
                           "# def a():\ns = '''\ndef b(): pass\n'''\n@cache\ndef c(): pass\n"
                           "class D:\n    def e(self): pass\n"),
                ElementsAre("D", "c"));
    EXPECT_THAT(
        defined_in("java",
                   "/* class A {} */ @B({1}) class C { String s = \"}\"; class D {} } record E(int x) {}"),
        ElementsAre("C", "E"));
    EXPECT_THAT(
        defined_in("cpp",
                   "namespace n { template <class T> T a(T x) { return '{'; } }\n"
                   "struct B { B() : x{1} {} int c(); int x; };\nint B::c() { return 1; }\nint main() {}"),
        ElementsAre("B", "a"));
}

TEST(Outline, AnEditKeepsTheNumberOfEveryLine) {
    EXPECT_EQ(edited("a{\nb\n}\nc", {{1, 6, "{}"}, {3, 4, "inside"}}), "a{}\n\n\nc");
}

TEST(MissingNames, OnlyANameThatTheTestsUseIsRepeated) {
    const auto explained = [](const std::string& error) {
        return explain_missing_name(error, {"count_words"}, {"countWords"}).english();
    };
    EXPECT_EQ(explained("NameError: name 'count_words' is not defined"),
              "'count_words' is missing; the submission has 'countWords'");
    EXPECT_EQ(explained("NameError: name 'a_hidden_value' is not defined"), "");
}

}  // namespace
}  // namespace judge::harness
