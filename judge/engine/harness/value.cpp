#include "judge/engine/harness/value.hpp"

#include <algorithm>
#include <cmath>
#include <compare>
#include <map>
#include <nlohmann/json.hpp>

#include "judge/common/base/unicode.hpp"

namespace judge::harness {
namespace {

struct Value {
    enum class Kind {
        none,
        boolean,
        integer,
        real,
        character,
        text,
        list,
        tuple,
        set,
        map,
        fields,
        record,
        object,
        opaque
    };

    Kind kind = Kind::opaque;
    /// A whole number's digits, a text, or a class.
    std::string text;
    double number = 0;
    /// Those of a map are lists of two.
    std::vector<Value> items;

    bool is_number() const { return kind >= Kind::boolean && kind <= Kind::character; }
    bool is_unordered() const { return kind >= Kind::set && kind <= Kind::fields; }
};

using Form = Value::Kind;

/// Any order in which equal values get the same place.
std::partial_ordering order_of(const Value& a, const Value& b) {
    const auto rank = [](const Value& one) {
        const bool is_nan = std::isnan(one.number);
        const Form kind = one.is_number() ? Form::real : one.kind == Form::tuple ? Form::list : one.kind;
        return std::tuple(kind, is_nan, is_nan ? 0 : one.number,
                          one.is_number() && std::abs(one.number) < 1e15 ? std::string_view() : one.text);
    };
    std::partial_ordering order = rank(a) <=> rank(b);
    for (std::size_t at = 0; std::is_eq(order) && at < std::min(a.items.size(), b.items.size()); ++at)
        order = order_of(a.items[at], b.items[at]);
    return std::is_eq(order) ? a.items.size() <=> b.items.size() : order;
}

bool comes_before(const Value& a, const Value& b) { return std::is_lt(order_of(a, b)); }

Value decode(const nlohmann::json& json);

Value decode_tagged(const std::string& tag, const nlohmann::json& content) {
    static const std::map<std::string, Form> lists{
        {"tuple", Form::tuple}, {"set", Form::set}, {"map", Form::map}, {"fields", Form::fields}};
    const std::string text = content.is_string() ? content.get<std::string>() : "";
    if (tag == "int" || tag == "real")
        return {tag == "int" ? Form::integer : Form::real, text, std::strtod(text.c_str(), nullptr)};
    if (tag == "char" && content.is_number_integer())
        return {Form::character, content.dump(), content.get<double>()};
    if (!content.is_array()) return {Form::opaque, text};
    Value value = decode(content);
    if ((tag == "record" || tag == "object") && value.items.size() == 2)
        return {tag == "record" ? Form::record : Form::object, value.items[0].text, 0, {value.items[1]}};
    const auto is_entry = [](const Value& item) { return item.items.size() == 2; };
    if (!lists.contains(tag) || (lists.at(tag) >= Form::map && !std::ranges::all_of(value.items, is_entry)))
        return {};
    value.kind = lists.at(tag);
    if (value.is_unordered()) std::ranges::sort(value.items, comes_before);
    return value;
}

Value decode(const nlohmann::json& json) {
    if (json.is_null()) return {Form::none};
    if (json.is_boolean()) return {Form::boolean, json.get<bool>() ? "1" : "0", json.get<bool>() ? 1.0 : 0.0};
    if (json.is_number())
        return {json.is_number_float() ? Form::real : Form::integer, json.dump(), json.get<double>()};
    if (json.is_string()) return {Form::text, json.get<std::string>()};
    if (json.is_object())
        return json.size() == 1 ? decode_tagged(json.begin().key(), json.begin().value()) : Value();
    Value list{Form::list};
    list.items.reserve(json.size());
    for (const nlohmann::json& item : json) list.items.push_back(decode(item));
    return list;
}

bool numbers_are_equal(const Value& expected, const Value& found, const Equality& equality) {
    if ((expected.kind == Form::boolean) != (found.kind == Form::boolean) && !equality.booleans_are_numbers)
        return false;
    if (expected.kind != Form::real && found.kind != Form::real) return expected.text == found.text;
    if (!std::isfinite(expected.number))
        return expected.number == found.number || (std::isnan(expected.number) && std::isnan(found.number));
    // In a long double, a 64-bit whole number keeps every digit.
    const auto exact = [](const Value& one) {
        return one.kind == Form::real ? one.number : std::strtold(one.text.c_str(), nullptr);
    };
    const double scale = expected.kind == Form::real ? std::max(1.0, std::abs(expected.number)) : 1;
    return std::abs(exact(expected) - exact(found)) <= equality.tolerance * scale;
}

Value as_text(const Value& value) {
    if (value.kind == Form::character) return {Form::text, std::string(1, static_cast<char>(value.number))};
    return value.kind == Form::integer ? Value{Form::text, value.text} : value;
}

bool values_are_equal(const Value& expected, const Value& found, const Equality& equality) {
    if (expected.is_number() && found.is_number()) return numbers_are_equal(expected, found, equality);
    if (expected.kind == Form::character || found.kind == Form::character)
        return (expected.kind == Form::text || found.kind == Form::text) &&
               as_text(expected).text == as_text(found).text;
    if (expected.kind == Form::fields && found.kind == Form::map)
        return values_are_equal({Form::map, "", 0, expected.items}, found, equality);
    if (expected.kind == Form::map && found.kind == Form::fields) {
        Value fields{Form::fields, "", 0, expected.items};
        for (Value& entry : fields.items) entry.items[0] = as_text(entry.items[0]);
        std::ranges::sort(fields.items, comes_before);
        return values_are_equal(fields, found, equality);
    }
    const auto kind_of = [&](const Value& one) {
        return one.kind == Form::tuple && equality.tuples_are_lists ? Form::list : one.kind;
    };
    const auto agree = [&](const Value& a, const Value& b) { return values_are_equal(a, b, equality); };
    return kind_of(expected) == kind_of(found) && found.kind != Form::opaque && expected.text == found.text &&
           std::ranges::equal(expected.items, found.items, agree);
}

std::string show(const Value& value, Syntax syntax) {
    const bool is_python = syntax == Syntax::python;
    Strings items;
    for (const Value& item : value.items) {
        const bool is_entry = value.kind == Form::map || value.kind == Form::fields;
        items.push_back(is_entry ? show(item.items[0], syntax) + ": " + show(item.items[1], syntax)
                                 : show(item, syntax));
    }
    const std::string inside = join(items, ", ");
    switch (value.kind) {
        case Form::none: return is_python ? "None" : "null";
        case Form::boolean:
            return value.number != 0 ? (is_python ? "True" : "true") : (is_python ? "False" : "false");
        case Form::integer: return value.text;
        case Form::real:
            return std::isfinite(value.number) ? nlohmann::json(value.number).dump() : value.text;
        case Form::character:
            return value.number >= ' ' && value.number < 127 ? "'" + as_text(value).text + "'" : value.text;
        case Form::text: {
            const std::string quoted = json_string(value.text);
            const bool is_plain = is_python && value.text.find_first_of("'\"") == value.text.npos;
            return is_plain ? "'" + quoted.substr(1, quoted.size() - 2) + "'" : quoted;
        }
        case Form::list: return "[" + inside + "]";
        case Form::tuple:
            return is_python ? "(" + inside + (items.size() == 1 ? ",)" : ")") : "[" + inside + "]";
        case Form::record:
        case Form::object: return value.text + "(" + inside + ")";
        case Form::opaque: return "<" + value.text + ">";
        default: return is_python && value.kind == Form::set && items.empty() ? "set()" : "{" + inside + "}";
    }
}

std::string find_incomparable(const Value& value, const Strings& own_classes) {
    if (value.kind == Form::opaque || (value.kind == Form::object && contains(own_classes, value.text)))
        return value.text.empty() ? "?" : value.text;
    for (const Value& item : value.items) {
        if (std::string found = find_incomparable(item, own_classes); !found.empty()) return found;
    }
    return "";
}

}  // namespace

Equality equality_for(Syntax submission, Syntax answer, std::optional<double> tolerance) {
    return {.tolerance = tolerance.value_or(Equality().tolerance),
            .tuples_are_lists = submission != Syntax::python || answer != Syntax::python,
            .booleans_are_numbers =
                answer == Syntax::c || (submission != Syntax::java && submission != Syntax::javascript)};
}

bool are_equal(const nlohmann::json& expected, const nlohmann::json& found, const Equality& equality) {
    return values_are_equal(decode(expected), decode(found), equality);
}

std::string show_value(const nlohmann::json& value, Syntax syntax) { return show(decode(value), syntax); }

std::string incomparable_part(const nlohmann::json& value, const Strings& own_classes) {
    return find_incomparable(decode(value), own_classes);
}

}  // namespace judge::harness
