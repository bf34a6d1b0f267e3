#include "judge/course/similarity/corpus.hpp"

#include <gmock/gmock.h>

#include "judge/kit/random.hpp"

namespace judge::similarity {
namespace {

const std::string gcd =
    "int gcd(int a, int b) { while (b != 0) { int r = a % b; a = b; b = r; } return a; }\n";
const std::string entry =
    "int main() { int n, best = 1; scanf(\"%d\", &n); for (int i = 2; i < n; i++) best += gcd(n, i) == 1; "
    "printf(\"%d\", best); }\n";
const std::string other =
    "long f(long k) { if (k < 2) return k; return f(k - 1) + f(k - 2) * 3; }\nvoid g(char* s) { do "
    "putchar(*s ^ 32); while (*++s); }\n";

Fingerprint print_of(const std::string& source, const Language& language = {}) {
    Fingerprint fingerprint;
    add_to_fingerprint(fingerprint, source, language);
    return fingerprint;
}

double score_of(const std::vector<std::string>& sources, const std::string& starter = "") {
    std::vector<Fingerprint> prints(sources.size());
    for (std::size_t i = 0; i < sources.size(); ++i) prints[i] = print_of(sources[i]);
    for (const Pair& pair : Corpus(prints, print_of(starter)).best_pairs(10000)) {
        if (pair.a == 0 && pair.b == 1) return pair.score;
    }
    return 0;
}

TEST(Similarity, RenamingReformattingCommentsAndOrderChangeNothing) {
    std::string disguised = "#include <stdio.h>\n/* mine */" + entry + "// also mine\n" + gcd;
    for (const auto& [from, to] : {std::pair("gcd", "f"), {"best", "개수"}, {"; ", ";\n\t"}, {" = ", "="}})
        disguised = replace_all(disguised, from, to);
    EXPECT_EQ(score_of({gcd + entry, disguised}), 1);
    EXPECT_LT(score_of({gcd + entry, other}), 0.2);

    const Language python{.is_interpreted = true, .line_comment = "#"};
    const std::string first = "def f(a):\n    return a * 2 + 1\n";
    const std::string second = "def g(b):\n\tfor c in b:\n\t\tprint(f(c))\n";
    EXPECT_EQ(print_of(first + second + "g([1, 2])\n", python),
              print_of("import os\n" + second + "# x\n" + first + "g([1, 2])\n", python));
}

TEST(Similarity, CodeThatDoesNotCompileIsStillCompared) {
    EXPECT_GT(score_of({gcd + entry, "}} \" @\n" + gcd + entry + "/*"}), 0.9);
}

TEST(Similarity, StarterCodeAndWhatMostOfTheClassSharesAreDiscounted) {
    std::vector<std::string> sources{
        entry + other + gcd,
        entry + other +
            "int h(int x) { switch (x) { case 1: x <<= 4; break; default: x = ~x | 9; } return -x; }"};
    EXPECT_GT(score_of(sources), 0.6);
    EXPECT_LT(score_of(sources, entry + other), 0.1);
    sources.resize(40, entry + other);
    EXPECT_LT(score_of(sources), 0.25);
}

TEST(Similarity, ALargeClassFindsItsCopiesWithTheirExactScores) {
    kit::Random random(1);
    std::vector<Fingerprint> prints(max_compared_in_full + 100);
    for (std::size_t student = 0; student < prints.size(); ++student) {
        for (Hash hash = 0; hash < 5000; ++hash) {
            if (random.chance(1, hash < 60 ? 2 : 100)) prints[student].push_back(hash);
        }
    }
    prints[590] = prints[3];
    prints[7] = {prints[400].begin() + 10, prints[400].end()};
    const std::vector<Pair> pairs = Corpus(prints, {}).best_pairs(3);
    ASSERT_EQ(pairs.size(), 3);
    EXPECT_EQ(std::tuple(pairs[0].a, pairs[0].b, pairs[0].score), std::tuple(3, 590, 1));
    EXPECT_EQ(std::pair(pairs[1].a, pairs[1].b), (std::pair<std::size_t, std::size_t>(7, 400)));
    EXPECT_GT(pairs[1].score, 0.95);
    EXPECT_LT(pairs[2].score, 0.5);
}

TEST(Similarity, OnlySharedPassagesAreMarked) {
    std::string marked;
    for (const Passage& passage :
         Corpus({print_of(gcd + entry), print_of(other + gcd)}, {}).mark(gcd + entry, {}, 1))
        marked += passage.is_match ? passage.text : "";
    EXPECT_EQ(marked, gcd.substr(0, gcd.rfind(';')));
}

}  // namespace
}  // namespace judge::similarity
