#include "judge/problem/input/parse.hpp"

#include <gmock/gmock.h>

#include "tests/problem/input/descriptions.hpp"

namespace judge::test {
namespace {

std::string complaint(const std::string& yaml, const std::string& text) {
    try {
        input::parse(*syntax_of(yaml), text);
        return "valid";
    } catch (const input::Invalid& invalid) {
        return invalid.what();
    }
}

TEST(Validating, EachBrokenRuleIsNamedWithItsPlace) {
    const std::string list =
        "[line: {n: 1..3}, list: {name: a, length: n, of: 0..9, distinct: true, sorted: true}]";
    const std::string tree = "[line: {n: 1..9}, tree: {nodes: n}]";
    const auto graph = [](const std::string& options) {
        return "[graph: {nodes: 3, edges: 2, " + options + "}]";
    };
    const std::vector<std::array<std::string, 3>> cases{
        {list, "2\n1 5\n", "valid"},
        {list, "4\n", "line 1, column 1: n is 4, but should be 1..3"},
        {list, "", "line 1, column 1: the input ends before n"},
        {list, "02\n1 5\n", "line 1, column 1: n should be a plain integer, but is '02'"},
        {list, "2 1 5\n", "line 1, column 2: the line should end here, but goes on with '1 5'"},
        {list, "2\n1  5\n", "line 2, column 3: there is an extra space before a value of a"},
        {list, "2\n1\n", "line 2, column 1: a has 1 value here, but should have 2"},
        {list, "2\n5 1\n", "line 2, column 1: a should be sorted, but value 2 is out of order"},
        {list, "2\n5 5\n", "line 2, column 1: a should be distinct, but values 1 and 2 are equal"},
        {list, "1\n5\n6\n", "line 3, column 1: the input should end here, but goes on"},
        {list, "1\n99999999999999999999\n",
         "line 2, column 1: a value of a should be a plain integer, but is '99999999999999999999'"},
        {"[grid: {rows: 2, columns: 2, chars: 가나}]", "가나\n나x\n",
         "line 2, column 2: a value of the grid should be one of 가 나, but is 'x'"},
        {"[line: {x: 0.00..1.00}]", "0.125\n",
         "line 1, column 1: x should be a number with at most 2 decimals, but is '0.125'"},
        {"[string: {name: s, length: 1..2}]", "abc\n",
         "line 1, column 1: the length of s is 3, but should be 1..2"},
        {"[line: {a: 1..9, b: 1..9}, require: a < b]", "2 1\n",
         "line 1, column 1: the condition 'a < b' does not hold"},
        {"[lines: {count: 0..9, until: '0', of: {x: 1..9}}]", "1\n2\n",
         "line 3, column 1: the input ends before the line '0'"},
        {"[lines: {count: 1, of: [{op: push, x: 1..9}, pop]}]", "push 0\n",
         "line 1, column 6: x is 0, but should be 1..9"},
        {"[lines: {count: 1, of: [{op: push, x: 1..9}, pop]}]", "top\n",
         "line 1, column 1: this line has none of the allowed shapes: 'top'"},
        {"[repeat: {count: 2, sum: {n: 5}, of: [line: {n: 1..5}]}]", "3\n3\n",
         "line 2, column 1: with this case, the sum of n passes 5"},
        {tree, "3\n1 2\n2 1\n", "line 3, column 1: this edge closes a cycle"},
        {tree, "3\n1 2\n", "line 3, column 1: the input ends after 1 edge, but should have 2"},
        {graph("simple: true"), "1 2\n2 1\n", "line 2, column 1: this edge repeats an earlier one"},
        {graph("simple: true, directed: true"), "1 2\n2 1\n", "valid"},
        {graph("connected: true"), "1 2\n2 2\n", "line 1, column 1: the graph is not connected"},
        {graph("acyclic: true"), "1 2\n2 1\n", "line 1, column 1: the graph has a cycle"},
        {"{returns: int, parameters: {a: {length: 1..2, of: 1..9}}}", "[1, 2\n",
         "line 1, column 6: a ']' should come here"},
    };
    for (const auto& [yaml, text, expected] : cases) EXPECT_EQ(complaint(yaml, text), expected) << yaml;
}

TEST(Validating, BlanksAtTheEndsOfLinesAreTidiedAway) {
    const auto syntax = syntax_of("[line: {n: 1..3}, list: {length: n, of: 0..9}]");
    for (const char* text : {"2 \n1 5 \n", "2\n1 5", "2\n1 5\n\n"}) {
        const input::Parsed parsed = input::parse(*syntax, text);
        EXPECT_TRUE(parsed.was_untidy);
        EXPECT_EQ(input::render(*syntax, parsed.document), "2\n1 5\n");
    }
}

}  // namespace
}  // namespace judge::test
