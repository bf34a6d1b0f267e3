#pragma once

#include <memory>

#include "judge/engine/task_types/function/function_yaml.hpp"
#include "judge/problem/formats/input_yaml.hpp"
#include "judge/problem/input/parse.hpp"
#include "judge/problem/input/scanner.hpp"

namespace judge::test {

/// An `input:` block, or a `function:` block if it is a map. Null for a function that states only types.
inline std::shared_ptr<InputSyntax> syntax_of(const std::string& yaml) {
    formats::Reader reader("input.yaml");
    const formats::Node block = formats::parse_yaml(yaml, "input.yaml", reader.diagnostics);
    auto syntax = block.is_map() ? task_types::read_function(reader, block, nullptr).input
                                 : formats::read_input(reader, block, nullptr);
    reader.finish();
    return syntax;
}

/// What an exported validator has to accept.
inline bool is_tidy_and_valid(const InputSyntax& syntax, const std::string& text) try {
    return !input::parse(syntax, text).was_untidy;
} catch (const input::Invalid&) {
    return false;
}

/// Between them, they use every item, option and kind of value. Golden digests depend on them: only append.
// NOLINTBEGIN(bugprone-suspicious-missing-comma): long ones run over two lines
inline const Strings descriptions{
    "[line: {n: 2..300, k: 0..n-1}, list: {name: a, length: n, of: -1e9..1e9}]",
    "[line: {n: 1..60}, list: {length: n, of: 1..n, distinct: true}, list: {length: n, of: -9e18..9e18, "
    "sorted: descending, distinct: true}]",
    "[line: {n: 1..9, m: 1..9}, require: n * m <= 20, grid: {rows: n, columns: m, chars: '.#'}, grid: {rows: "
    "m, columns: n, of: -1..1}]",
    "[string: {name: s, length: 1..50, chars: a-c가-힣}, line: {k: 1..len(s), x: -1.50..1.50, w: [yes, no], "
    "t: {text: 1..20}}]",
    "[line: {n: 2..50, m: 0..80}, lines: {count: m, of: {u: 1..n, v: 1..n}, require: u < v}]",
    "[lines: {count: 0..40, until: '0 0', of: {a: 0..2, b: 0..2}}, lines: {count: 1..9, until: eof, of: "
    "[{op: push, x: 1..9}, pop]}]",
    "[line: {n: 1..70}, tree: {nodes: n, weight: 1..100}, list: {length: n, of: {word: 1..3, chars: ab}}]",
    "[line: {n: 1..12, m: 0..100}, graph: {nodes: n, edges: m, connected: true, simple: true}]",
    "[line: {n: 1..30, m: 0..40}, graph: {nodes: n, edges: m, acyclic: true, simple: true, first: 0}, graph: "
    "{nodes: n, edges: m, directed: true}]",
    "[line: {t: 1..30}, repeat: {count: t, sum: {n: 100}, of: [line: {n: 2..100}, list: {length: n, of: "
    "0..5, sorted: true}]}]",
    "[line: {a: 1..1e9, b: 1..1e9, c: 1..1e9}, require: [a + b == c, a % 2 == 0]]",
    "{returns: int, parameters: {a: {length: 0..20, of: -5..5}, k: 0..len(a), on: bool, s: {word: 0..5}, g: "
    "{rows: 1..4, columns: 1..4, of: {real: 0..1}}}}",
    "[line: {n: 1..5}, list: {length: n, of: {word: 1..2, chars: ab}, distinct: true, sorted: true}]",
};
// NOLINTEND(bugprone-suspicious-missing-comma)

}  // namespace judge::test
