#include "judge/engine/task_types/class/class_yaml.hpp"

#include <algorithm>
#include <utility>
#include "judge/common/base/printable.hpp"
#include "judge/engine/task_types/function/parameters.hpp"

namespace judge::task_types {
namespace {

using formats::Node;

class ClassReader {
public:
    ClassReader(formats::Reader& reader, const Node* where) : reader_(reader), parameters_(reader, where) {}

    ClassBlock read(const Node& block, const Node* where) {
        if (!reader_.is_section(&block, "name constructor methods calls require")) return {{{Method()}}};
        const Node* name = reader_.require(block, "name", "name: RingBuffer");
        Method& constructor =
            add(reader_.text(name).value_or("Class"), name != nullptr ? name->location : block.location);
        parameters_.items.push_back({Line{{name_field(constructor.name, "the class")}}});
        parameters_.add_all(block.find("constructor"), constructor);
        for (const Node& condition : formats::Reader::list(block.find("require")))
            parameters_.items.push_back({Require{parameters_.domains.expression(&condition)}});
        std::vector<Item> items = std::exchange(parameters_.items, {});

        Domain count{.range = block.find("calls") != nullptr
                                  ? parameters_.domains.lengths(block.find("calls"))
                                  : Range{1, 100}};
        parameters_.domains.narrow("calls", count);
        Lines calls{.count = count.range, .end = Lines::End::by_end_of_file};
        calls.count.is_exact = false;  // a failing sequence is shrunk whatever the count
        const Node* methods = reader_.require(block, "methods", "methods: {size: {returns: int}}");
        if (methods != nullptr && (!methods->is_map() || methods->items.empty()))
            reader_.expected(*methods, "a map from names to methods", "write it like {size: {returns: int}}");
        for (const Node& method :
             methods != nullptr && methods->is_map() ? methods->items : std::vector<Node>())
            read_method(method, calls);
        if (methods != nullptr && !shows_state_ && !has_errors(reader_.diagnostics))
            reader_.error(methods->key_location, "no method returns a value, so any class would pass",
                          "give one 'returns'");
        items.push_back({std::move(calls)});
        parameters_.domains.check_where();
        if (parameters_.lacks_ranges) return {interface_, nullptr};
        return {interface_,
                std::make_shared<InputSyntax>(InputSyntax{
                    .items = std::move(items),
                    .slot_count = parameters_.domains.slot_count(),
                    .is_json = true,
                    .is_calls = true,
                    .location = where != nullptr ? where->location : block.key_location,
                    .fingerprint = block.canonical() + (where != nullptr ? where->canonical() : "")})};
    }

private:
    Method& add(const std::string& name, const Location& at) {
        if (!is_identifier(name) || name == "main" || interface_.find(name) != nullptr)
            reader_.error(at, in_quotes(name) + " cannot name this class or method",
                          "use letters, digits and underscores, and neither 'main' nor the class's own name");
        return interface_.methods.emplace_back(Method{{.name = name, .result = {"void"}}});
    }

    Field name_field(const std::string& name, const std::string& role) {
        const Domain domain{.kind = Domain::Kind::literal, .range = {0, 0}, .literals = {name}};
        return {role, parameters_.domains.declare("", {}, domain, false), domain};
    }

    void read_method(const Node& node, Lines& calls) {
        Method& method = add(node.key, node.key_location);
        if (node.kind != Node::Kind::nothing) reader_.is_section(&node, "parameters returns raises require");
        // A parameter may have the name of one of the constructor's, which it then hides.
        const std::vector<NamedSlot> outer = parameters_.domains.names();
        for (const Node& group : formats::Reader::list(node.find("parameters")))
            std::erase_if(parameters_.domains.names(),
                          [&](const NamedSlot& named) { return group.find(named.name) != nullptr; });
        Line& shape = calls.shapes.emplace_back(Line{{name_field(method.name, "the method")}});
        parameters_.add_all(node.find("parameters"), method);
        for (const Item& item : std::exchange(parameters_.items, {})) {
            const auto* scalar = std::get_if<Line>(&item.form);
            if (scalar != nullptr) shape.fields.push_back(scalar->fields[0]);
            if (scalar == nullptr)
                reader_.error(
                    node.location, "a list can be drawn for the constructor, but not for a method",
                    "give the parameter's type, like int[], and write the tests or use a generator");
        }
        std::vector<Expression>& conditions = calls.conditions.emplace_back();
        for (const Node& condition : formats::Reader::list(node.find("require")))
            conditions.push_back(parameters_.domains.expression(&condition));
        parameters_.domains.names() = outer;
        if (const Node* returns = node.find("returns"); returns != nullptr && returns->text != "void")
            method.result = parameters_.read_type(*returns);
        method.may_raise = reader_.flag(node.find("raises")).value_or(false);
        shows_state_ |= method.returns_value() || method.may_raise;
    }

    formats::Reader& reader_;
    ParameterReader parameters_;
    ClassInterface interface_;
    bool shows_state_ = false;
};

}  // namespace

const Method* ClassInterface::find(std::string_view method) const {
    const auto found = std::ranges::find(methods, method, &Method::name);
    return found != methods.end() ? &*found : nullptr;
}

ClassBlock read_class(formats::Reader& reader, const Node& block, const Node* where) {
    return ClassReader(reader, where).read(block, where);
}

}  // namespace judge::task_types
