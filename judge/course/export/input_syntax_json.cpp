#include "judge/course/export/input_syntax_json.hpp"

#include <nlohmann/json.hpp>

#include "judge/common/base/unicode.hpp"

namespace judge::exporting {
namespace {

using Json = nlohmann::json;

Json of(const Expression& expression) {
    static const auto names = split_words("constant name + - * / % ^ min max < <= == != and or");
    Json json{{"op", names.at(static_cast<std::size_t>(expression.operation()))},
              {"value", expression.value()},
              {"decimals", expression.decimals()}};
    for (const Expression& operand : expression.operands()) json["of"].push_back(of(operand));
    return json;
}

Json of(const Range& range) { return Json::array({of(range.low), of(range.high)}); }

Json of(const Domain& domain) {
    return {{"range", of(domain.range)},
            {"decimals", domain.decimals},
            {"literals", domain.literals},
            {"characters", to_utf8(domain.characters)},
            {"kind", domain.kind == Domain::Kind::text ? "text"
                     : domain.is_string()              ? "word"
                                                       : "number"}};
}

Json of(const std::vector<Item>& items);

Json of(const Line& line) {
    Json json{{"item", "line"}, {"fields", Json::array()}};
    for (const Field& field : line.fields)
        json["fields"].push_back({{"slot", field.slot}, {"of", of(field.domain)}});
    return json;
}

Json of(const List& list) {
    return {{"item", "list"},
            {"slot", list.slot},
            {"length", of(list.length)},
            {"of", of(list.of)},
            {"distinct", list.is_distinct},
            {"with_length", list.is_counted},
            {"order", list.order == Order::any      ? 0
                      : list.order == Order::rising ? 1
                                                    : -1}};
}

Json of(const Grid& grid) {
    return {{"item", "grid"},        {"slot", grid.slot},
            {"rows", of(grid.rows)}, {"length", of(grid.columns)},
            {"of", of(grid.of)},     {"packed", grid.is_packed}};
}

Json of(const Lines& lines) {
    Json json{{"item", "lines"},
              {"distinct", lines.is_distinct},
              {"count", of(lines.count)},
              {"counted", lines.end == Lines::End::by_count},
              {"sentinel", lines.end == Lines::End::by_sentinel ? Json(lines.sentinel) : Json()}};
    for (std::size_t shape = 0; shape < lines.shapes.size(); ++shape) {
        Json line = of(lines.shapes[shape]);
        for (const Expression& condition : lines.conditions[shape])
            line["conditions"].push_back(of(condition));
        json["shapes"].push_back(std::move(line));
    }
    return json;
}

Json of(const Edges& edges) {
    return {{"item", "edges"},
            {"nodes", of(edges.nodes)},
            {"edges", of(edges.edges)},
            {"first", edges.first_node},
            {"connected", edges.is_connected},
            {"simple", edges.is_simple},
            {"acyclic", edges.is_acyclic},
            {"directed", edges.is_directed},
            {"weight", edges.weight ? of(*edges.weight) : Json()}};
}

Json of(const Require& require) { return {{"item", "require"}, {"condition", of(require.condition)}}; }

Json of(const Repeat& repeat) {
    Json json{{"item", "repeat"},
              {"count", of(repeat.count)},
              {"items", of(repeat.items)},
              {"sums", Json::array()}};
    for (const Repeat::Sum& sum : repeat.sums)
        json["sums"].push_back({{"slot", sum.slot}, {"most", of(sum.max)}});
    return json;
}

Json of(const std::vector<Item>& items) {
    Json json = Json::array();
    for (const Item& item : items)
        json.push_back(std::visit([](const auto& form) { return of(form); }, item.form));
    return json;
}

}  // namespace

std::string input_syntax_json(const InputSyntax& syntax) { return of(syntax.items).dump(1) + "\n"; }

}  // namespace judge::exporting
