#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "judge/common/base/errors.hpp"
#include "judge/common/base/text.hpp"
#include "judge/problem/model/expression.hpp"

// What an `input:` block, or a function's parameters, say. One description validates, draws and shrinks.

namespace judge {

/// Both ends are included.
struct Range {
    Expression low;
    Expression high;

    /// Whether it was written as one expression, such as `n`.
    bool is_exact = false;
};

/// The values that one place in the input may take.
struct Domain {
    enum class Kind {
        integer,
        real,
        literal,  // one of `literals`
        boolean,
        word,
        text,  // may hold spaces, and runs to the end of its line
    };
    Kind kind = Kind::integer;
    /// Of the number, of the index into `literals`, or of the length.
    Range range;
    int decimals = 0;
    Strings literals;
    std::u32string characters;  // in rising order

    bool is_string() const { return kind == Kind::word || kind == Kind::text; }
};

struct Field {
    std::string name;
    std::size_t slot = 0;
    Domain domain;
};

struct Line {
    std::vector<Field> fields;
};

enum class Order { any, rising, falling };

struct List {
    std::string name;
    std::size_t slot = 0;  // holds the length
    Range length;
    Domain of;
    bool is_distinct = false;
    Order order = Order::any;
    /// Its line starts with its length.
    bool is_counted = false;
};

struct Grid {
    std::string name;
    std::size_t slot = 0;  // holds the number of rows
    Range rows;
    Range columns;
    Domain of;
    /// Single characters with nothing between them.
    bool is_packed = false;
};

struct Lines {
    enum class End { by_count, by_sentinel, by_end_of_file };
    Range count;
    std::vector<Line> shapes;
    /// For each shape, conditions on its values.
    std::vector<std::vector<Expression>> conditions;
    End end = End::by_count;
    std::string sentinel;
    bool is_distinct = false;
};

/// A tree or graph, one edge to a line.
struct Edges {
    Expression nodes;
    Expression edges;
    bool is_tree = false;
    bool is_connected = false;
    bool is_simple = false;
    bool is_acyclic = false;
    bool is_directed = false;
    std::int64_t first_node = 1;
    std::optional<Domain> weight;
};

struct Require {
    Expression condition;
};

struct Item;

struct Repeat {
    struct Sum {
        std::string name;
        std::size_t slot = 0;
        Expression max;
    };
    Expression count;
    std::vector<Item> items;
    std::vector<Sum> sums;
};

struct Item {
    std::variant<Line, List, Grid, Lines, Edges, Require, Repeat> form;
};

struct InputSyntax {
    std::vector<Item> items;
    std::size_t slot_count = 0;
    /// A function's arguments: each item is one JSON value on a line.
    bool is_json = false;
    /// Calls on an object, each a JSON list that starts with a name. The last item is a `Lines` with a shape
    /// for each method. Those before it are the name and the arguments of the constructor, and make one line.
    bool is_calls = false;
    Location location;
    /// Differs whenever the description does.
    std::string fingerprint;
};

}  // namespace judge
