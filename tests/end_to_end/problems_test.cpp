#include <set>

#include "judge/common/base/digest.hpp"
#include "judge/common/os/paths.hpp"
#include "tests/support/fixture.hpp"

namespace judge::test {
namespace {

class BundledProblems : public Judge {
protected:
    struct Test {
        std::string input;
        std::string answer;
    };

    std::vector<Test> hidden_tests(const std::string& id, const std::string& seed) {
        std::vector<Test> tests;
        const json written = judge({"generate", id, "--out", "out", "--seed", seed, "--json"}).json();
        for (const json& test : written.at("tests")) {
            if (test["group"] != "samples") tests.push_back({read(test["input"]), read(test["answer"])});
        }
        std::set<std::string> distinct;
        for (const Test& test : tests) distinct.insert(test.input);
        EXPECT_GE(distinct.size(), 30) << id;
        return tests;
    }

    static std::string first_line(const Test& test) { return test.input.substr(0, test.input.find('\n')); }
};

TEST_F(BundledProblems, AllVerifyUnderTheirOwnSeedAndAnother) {
    for (const Strings& flags : {Strings{}, Strings{"--seed", "another"}}) {
        Strings arguments = os::expand(source_path("problems"), "*.yaml");
        const std::size_t count = arguments.size();
        arguments.insert(arguments.begin(), {"verify", "--json"});
        arguments.insert(arguments.end(), flags.begin(), flags.end());
        const Reply reply = judge(arguments);
        EXPECT_EQ(reply.exit_status, 0) << reply.all();
        EXPECT_EQ(reply.json()["problems"].size(), count);
    }
}

TEST_F(BundledProblems, EachHasAStatementInBothLanguages) {
    for (const std::string& problem : os::expand(source_path("problems"), "*.yaml")) {
        for (const char* ending : {".md", ".ko.md"})
            EXPECT_TRUE(os::exists(replace_all(problem, ".yaml", ending))) << problem;
    }
}

TEST_F(BundledProblems, TetrisCoversEveryScoreBothEdgesAndTheBounds) {
    std::set<std::string> sizes;
    std::set<std::string> scores;
    std::set<std::string> columns;
    for (const Test& test : hidden_tests("tetris-bar", "coverage")) {
        sizes.insert(first_line(test));
        columns.emplace(split_words(test.answer)[0]);
        scores.emplace(split_words(test.answer)[1]);
    }
    EXPECT_THAT(sizes, testing::IsSupersetOf({"5 5", "5 20", "20 5", "20 20"}));
    EXPECT_THAT(scores, ElementsAre("0", "1", "2", "3", "4"));
    EXPECT_THAT(columns, testing::IsSupersetOf({"0", "1", "20"}));
}

TEST_F(BundledProblems, TetrisRefusesABoardWithAFullRow) {
    const std::string row = "1 1 1 1 0\\n";
    write("p.yaml", "format: 1\nvalidator: " + source_path("generators/tetris-bar/no_full_row.cpp") +
                        "\ntests: [{output: 0 0, input: \"5 5\\n" + row + row + "1 1 1 1 1\\n" + row + row +
                        "\"}]");
    EXPECT_THAT(judge({"verify", "p.yaml"}).errors, HasSubstr("row 3 is already complete"));
}

TEST_F(BundledProblems, PaperPiecesCoversEveryShape) {
    std::set<std::string> shapes;
    for (const Test& test : hidden_tests("paper-pieces", "coverage")) shapes.insert(first_line(test));
    EXPECT_EQ(shapes.size(), 16);
}

TEST_F(BundledProblems, TheTilingRecurrenceAgreesWithTheCellByCellCount) {
    std::set<std::string> widths;
    for (const Test& test : hidden_tests("avant-garde-tiling", "coverage")) widths.insert(first_line(test));
    for (const int width : {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 100000})
        EXPECT_TRUE(widths.contains(std::to_string(width))) << width;

    std::string problem =
        "format: 1\nfunction: {parameters: {n: 1..999}, returns: int}\nrandom: 0\nreference: " +
        source_path("reference/avant-garde-tiling/cell_by_cell.cpp") + "\ntests:\n";
    for (int width = 1; width <= 320; ++width) problem += "- {input: " + std::to_string(width) + "}\n";
    write("p.yaml", problem);
    const json result = run("p.yaml", source_path("reference/avant-garde-tiling/recurrence.cpp"));
    EXPECT_THAT(result, Gets("AC"));
    EXPECT_EQ(result["tests"].size(), 320);
}

// Released tests must never change. If this fails, the change belongs in a new `draw:` version or a new
// generator.
TEST_F(BundledProblems, TheirTestsArePinned) {
    const std::vector<std::pair<std::string, std::string>> pinned{{"tetris-bar", "626fc1920ebc92ca"},
                                                                  {"avant-garde-tiling", "c1bae55275aee7b5"},
                                                                  {"paper-pieces", "a365f661b03042bf"}};
    for (const auto& [id, digest] : pinned) {
        std::string all;
        for (const Test& test : hidden_tests(id, "")) all += test.input + test.answer;
        EXPECT_EQ(digest_of(all).hex().substr(0, 16), digest) << id;
    }
}

}  // namespace
}  // namespace judge::test
