#include "judge/problem/formats/input_yaml.hpp"

#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/problem/formats/domain_reader.hpp"

namespace judge::formats {
namespace {

class InputReader {
public:
    InputReader(Reader& reader, const Node* where) : domains(reader, where), reader_(reader) {}

    DomainReader domains;

    std::vector<Item> items(const Node* block) {
        std::vector<Item> all;
        for (const Node& entry : Reader::list(block)) {
            if (!reader_.is_section(&entry, "line list string grid lines tree graph repeat require"))
                continue;
            for (const Node& node : entry.items) add_item(node, all);
        }
        if (block != nullptr && Reader::list(block).empty())
            reader_.expected(*block, "a list of items", "add one, like '- line: {n: 1..9}'");
        return all;
    }

private:
    void add_item(const Node& node, std::vector<Item>& all) {
        if (has_read_to_the_end_ && node.key != "require") {
            reader_.error(node.key_location, "nothing can follow lines that run to the end of the file",
                          "end them with a sentinel");
        }
        const auto is = [&](std::string_view kind, std::string_view keys) {
            return node.key == kind && reader_.is_section(&node, keys);
        };
        if (node.key == "line") all.push_back({line(node, false)});
        if (is("list", "name length of distinct sorted counted")) all.push_back({list(node)});
        if (is("string", "name length chars")) all.push_back({string(node)});
        if (is("grid", "name rows columns chars of")) all.push_back({grid(node)});
        if (is("lines", "count of until require distinct")) all.push_back({lines(node)});
        if (is("tree", "nodes weight directed first")) all.push_back({edges(node, true)});
        if (is("graph", "nodes edges connected simple acyclic directed weight first"))
            all.push_back({edges(node, false)});
        if (is("repeat", "count of sum")) all.push_back({repeat(node)});
        if (node.key != "require") return;
        for (const Node& condition : Reader::list(&node))
            all.push_back({Require{domains.expression(&condition)}});
    }

    Field field(const std::string& name, const Location& at, Domain domain) {
        domains.narrow(name, domain);
        const std::size_t slot = domains.declare(name, at, domain, domain.is_string());
        return {name.empty() ? "the string" : name, slot, std::move(domain)};
    }

    Line line(const Node& node, bool allows_keywords) {
        Line result;
        if (!node.is_map() || node.items.empty()) {
            reader_.expected(node, "a map from names to ranges", "write it like {n: 1..100, k: 0..n}");
            return {{field("", node.location, {})}};
        }
        for (const Node& item : node.items) {
            const bool is_cut_off = item.kind == Node::Kind::nothing && !is_identifier(item.key);
            result.fields.push_back(field(item.key, item.key_location,
                                          is_cut_off ? Domain() : domains.domain(&item, allows_keywords)));
            const Domain& domain = result.fields.back().domain;
            if (domain.kind == Domain::Kind::text && &item != &node.items.back()) {
                reader_.error(item.location, "text with spaces has to be last on its line",
                              "move it, or make it a word");
            }
            if (node.items.size() > 1) require_not_empty(item, domain);
        }
        return result;
    }

    void require_not_empty(const Node& node, const Domain& domain) {
        if (domain.is_string() && domain.range.low.slots_used().empty() && domain.range.low.floor({}) == 0) {
            reader_.error(node.location, "an empty word cannot share a line with other values",
                          "start its length at 1");
        }
    }

    /// What may stand many times on one line.
    Domain element(const Node* node, const std::string& name) {
        Domain domain = domains.domain(node);
        domains.narrow(name, domain);
        if (domain.kind == Domain::Kind::text)
            reader_.error(node->location, "text with spaces needs a line to itself", "use 'lines'");
        if (node != nullptr) require_not_empty(*node, domain);
        return domain;
    }

    List list(const Node& node) {
        const std::string name = reader_.text(node.find("name")).value_or("");
        List result{.name = name.empty() ? "the list" : name,
                    .length = domains.lengths(reader_.require(node, "length", "length: n")),
                    .of = element(reader_.require(node, "of", "of: 1..100"), name),
                    .is_distinct = reader_.flag(node.find("distinct")).value_or(false)};
        result.is_counted = reader_.flag(node.find("counted")).value_or(false);
        result.order = read_order(reader_, node.find("sorted"));
        result.slot = domains.declare(name, node.location, {.range = result.length}, true);
        return result;
    }

    Line string(const Node& node) {
        const Node* length = reader_.require(node, "length", "length: 1..50");
        return {{field(reader_.text(node.find("name")).value_or(""), node.location,
                       domains.string_domain(length, node.find("chars"), Domain::Kind::word))}};
    }

    Grid grid(const Node& node) {
        const std::string name = reader_.text(node.find("name")).value_or("");
        Grid result{.name = name.empty() ? "the grid" : name, .is_packed = node.find("chars") != nullptr};
        const Expression rows = domains.count(reader_.require(node, "rows", "rows: n"));
        const Expression columns = domains.count(reader_.require(node, "columns", "columns: m"));
        result.rows = {rows, rows, true};
        result.columns = {columns, columns, true};
        if (result.is_packed == (node.find("of") != nullptr)) {
            reader_.error(node.location, "a grid needs either 'chars' or 'of'",
                          "'chars: 0-9' gives rows like 407, and 'of: 0..9' like 4 0 7");
        }
        result.of =
            result.is_packed ? domains.character_domain(node.find("chars")) : element(node.find("of"), name);
        result.slot = domains.declare(name, node.location, {.range = result.rows}, true);
        return result;
    }

    Lines lines(const Node& node) {
        Lines result{.is_distinct = reader_.flag(node.find("distinct")).value_or(false)};
        const Node* count = reader_.require(node, "count", "count: m");
        if (const auto until = reader_.text(node.find("until"))) {
            const bool is_end_of_file = *until == "end" || lower_case(*until) == "eof";
            result.end = is_end_of_file ? Lines::End::by_end_of_file : Lines::End::by_sentinel;
            result.sentinel = trim_end(*until);
            if (contains(result.sentinel, "\n"))
                reader_.error(node.find("until")->location, "a sentinel has to be one line",
                              "write it like 'until: \"0 0\"'");
            has_read_to_the_end_ = is_end_of_file;
        }
        if (result.end != Lines::End::by_count) {
            result.count = domains.lengths(count);
        } else if (count != nullptr && contains(count->text, "..")) {
            reader_.error(count->location, "a program could not tell how many lines there are",
                          "add 'until: eof', or a sentinel like 'until: \"0 0\"'");
        } else {
            const Expression exactly = domains.count(count);
            result.count = {exactly, exactly, true};
        }
        const Node* shapes = reader_.require(node, "of", "of: {u: 1..n, v: 1..n}");
        if (shapes != nullptr && Reader::list(shapes).empty())
            reader_.expected(*shapes, "the shape of a line", "write it like {x: 1..9}");
        for (Node shape : Reader::list(shapes))
            add_shape(std::move(shape), node.find("require"), shapes->is_list(), result);
        return result;
    }

    /// A shape's names are in scope only on its own line.
    void add_shape(Node shape, const Node* shared_conditions, bool allows_keywords, Lines& lines) {
        const std::vector<NamedSlot> outer = domains.names();
        const Node own_conditions = shape.find("require") != nullptr ? *shape.find("require") : Node();
        std::erase_if(shape.items, [](const Node& item) { return item.key == "require"; });
        if (shape.is_text()) {
            shape.key = "value";
            shape = {.kind = Node::Kind::map, .items = {shape}, .location = shape.location};
        }
        lines.shapes.push_back(line(shape, allows_keywords));
        std::vector<Expression>& conditions = lines.conditions.emplace_back();
        for (const Node* source : {shared_conditions, &own_conditions}) {
            for (const Node& condition : Reader::list(source))
                conditions.push_back(domains.expression(&condition));
        }
        domains.names() = outer;
    }

    Edges edges(const Node& node, bool is_tree) {
        const auto flag = [&](const char* key, bool fallback) {
            return reader_.flag(node.find(key)).value_or(fallback);
        };
        Edges result{.nodes = domains.count(reader_.require(node, "nodes", "nodes: n")), .is_tree = is_tree};
        result.edges = is_tree ? Expression::combine(Expression::Operator::subtract, result.nodes, 1)
                               : domains.count(reader_.require(node, "edges", "edges: m"));
        result.is_connected = flag("connected", is_tree);
        result.is_simple = flag("simple", is_tree);
        result.is_acyclic = flag("acyclic", is_tree);
        result.is_directed = flag("directed", result.is_acyclic && !is_tree);
        result.first_node = reader_.integer(node.find("first"), 0, 1).value_or(1);
        if (const Node* weight = node.find("weight")) result.weight = element(weight, "weight");
        return result;
    }

    Repeat repeat(const Node& node) {
        const std::vector<NamedSlot> outer = domains.names();
        const std::size_t first_slot = domains.slot_count();
        Repeat result{.count = domains.count(reader_.require(node, "count", "count: t"))};
        const Node* sums = node.find("sum");
        if (sums != nullptr && !sums->is_map())
            reader_.expected(*sums, "a map from names to bounds", "write it like {n: 200000}");
        const std::span<const Node> bounded =
            sums != nullptr && sums->is_map() ? sums->items : std::span<const Node>();
        for (const Node& sum : bounded) result.sums.push_back({sum.key, 0, domains.count(&sum)});
        result.items = items(reader_.require(node, "of", "of: [{line: {n: 1..9}}]"));
        if (has_read_to_the_end_)
            reader_.error(node.location, "a case cannot run to the end of the file",
                          "end its lines with a sentinel");
        for (std::size_t i = 0; i < bounded.size(); ++i) {
            const auto named = std::ranges::find(domains.names(), bounded[i].key, &NamedSlot::name);
            if (named != domains.names().end() && named->slot >= first_slot) {
                result.sums[i].slot = named->slot;
            } else {
                reader_.error(bounded[i].key_location,
                              "a case has no value named " + in_quotes(bounded[i].key),
                              "name one from its 'of'");
            }
        }
        domains.names() = outer;
        return result;
    }

    Reader& reader_;
    bool has_read_to_the_end_ = false;
};

}  // namespace

std::shared_ptr<InputSyntax> read_input(Reader& reader, const Node& block, const Node* where) {
    InputReader input(reader, where);
    auto syntax = std::make_shared<InputSyntax>(InputSyntax{.items = input.items(&block)});
    input.domains.check_where();
    syntax->slot_count = input.domains.slot_count();
    syntax->location = where != nullptr ? where->location : block.key_location;
    syntax->fingerprint = block.canonical() + (where != nullptr ? where->canonical() : "");
    return syntax;
}

}  // namespace judge::formats
