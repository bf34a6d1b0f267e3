#include "judge/engine/toolchain/declaration.hpp"

#include <gtest/gtest.h>

#include "judge/problem/formats/languages_yaml.hpp"

namespace judge::toolchain {
namespace {

TEST(Declarations, AreInEachLanguagesOwnTypes) {
    const auto in = [](const char* language) {
        return declaration_of({"f", {{"string", 1}, {"real", 2}, {"bool"}}, {"long", 1}},
                              *find_language(formats::load_languages(), language));
    };
    EXPECT_EQ(in("c"),
              "long long* f(const char** a, size_t a_length, double** b, size_t b_rows, size_t b_columns, "
              "bool c, size_t* result_length)");
    EXPECT_EQ(
        in("cpp"),
        "std::vector<long long> f(std::vector<std::string> a, std::vector<std::vector<double>> b, bool c)");
    EXPECT_EQ(in("java"), "long[] f(String[] a, double[][] b, boolean c)");
    EXPECT_EQ(in("python"), "def f(a, b, c)");
    EXPECT_EQ(in("javascript"), "function f(a, b, c)");
}

}  // namespace
}  // namespace judge::toolchain
