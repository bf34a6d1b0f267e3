#include "judge/engine/harness/names.hpp"

#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/problem/model/source_tokens.hpp"

namespace judge::harness {
namespace {

struct Occurrence {
    std::string_view name;
    std::string_view before;
    std::string_view after;
    bool is_assigned = false;
};

std::vector<Occurrence> occurrences_in(std::string_view source, const Language& language) {
    const std::vector<SourceToken> tokens = tokenize(source, language);
    const auto text = [&](std::size_t at) { return at < tokens.size() ? tokens[at].text : ""; };
    std::vector<Occurrence> all;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (tokens[at].kind == SourceToken::Kind::word)
            all.push_back({text(at), text(at - 1), text(at + 1), text(at + 1) == "=" && text(at + 2) != "="});
    }
    return all;
}

Regex naming(const Strings& phrases) {
    return Regex("(?|" + replace_all(join(phrases, "|"), "@", R"(([^\s'"`.:,;()<>*&~\[\]]+))") + ")");
}

const Regex& missing_name() {
    static const Regex pattern = naming(
        {// Python
         "name '@' is not defined", "cannot import name '@'", R"(No module named '(?:\w+\.)*@')",
         R"((?:module '[\w.]+'|type object '\w+'|'(?!NoneType')[A-Z_]\w*' object) has no attribute '@')",
         // JavaScript
         "@ is not (?:defined|a function|a constructor)",
         // Java
         R"(symbol:\s+(?:method|class|variable|static) @)", R"(package (?:\w+\.)*@ does not exist)",
         // GCC, and its linker
         R"('(?:\w+::)*@' (?:was not declared|has not been declared|does not name a|is not a (?:member|namespace)|in (?:namespace|')|undeclared))",
         "(?:no member named|unknown type name|type-specifier before|declaration of function) '@'",
         R"(undefined reference to .(?:vtable for |typeinfo for )?(?:[^(\n]*::)?~?@)"});
    return pattern;
}

const Regex& unfit_name() {
    static const Regex pattern =
        naming({R"(@\(\) (?:takes|missing \d|got an unexpected))",
                R"((?:method|constructor) @ (?:in .* )?cannot be applied)", R"(no suitable \w+ found for @)",
                R"(@(?:\(.*\))? has private access)", R"(non-static \w+ @)",
                R"(no matching function for call to '(?:[^(\n]*::)?@\()",
                R"(too \w+ arguments to function '[^(\n]*?@[('])",
                R"(@(?:\[\S+\])?(?:\([^)]*\)[^']{0,20})?' is (?:private|protected))"});
    return pattern;
}

std::optional<std::string> near_miss(const std::string& name, const Strings& used, const Strings& own) {
    const auto folded = [](const std::string& text) { return replace_all(lower_case(text), "_", ""); };
    Strings candidates;
    for (const std::string& one : own) {
        if (one != name && folded(one) == folded(name)) return one;
        if (2 * one.size() > name.size() && !std::ranges::binary_search(used, one)) candidates.push_back(one);
    }
    if (auto close = nearest(name, candidates)) return close;
    // `halve` for `half`, or `withdraw_money` for `withdraw`.
    const std::string start = name.substr(0, std::max<std::size_t>(3, name.size() - name.size() / 4));
    const auto longer = std::ranges::find_if(
        candidates, [&](const auto& one) { return one != name && one.starts_with(start); });
    return longer != candidates.end() && name.size() >= 3 ? std::optional(*longer) : std::nullopt;
}

}  // namespace

Strings names_used(std::string_view tests, const Language& language) {
    const std::vector<Occurrence> all = occurrences_in(tests, language);
    std::set<std::string_view> own;
    const Outline outline =
        syntax_of(language) == Syntax::javascript ? Outline() : outline_of(tests, language);
    for (const Declaration& one : outline) {
        if (one.kind == Declaration::Kind::function || one.kind == Declaration::Kind::type)
            own.insert(one.names[0]);
    }
    for (const Occurrence& one : all) {
        if (one.is_assigned) own.insert(one.name);
    }
    std::set<std::string> used;
    for (const Occurrence& one : all) {
        if (!own.contains(one.name) || one.before == "." || one.before == "import") used.emplace(one.name);
    }
    return {used.begin(), used.end()};
}

Strings names_defined(std::string_view source, const Language& language) {
    static const Regex in_javascript(
        R"(^(?:export\h+(?:default\h+)?)?(?|(?:async\h+)?(?:function\*?|class)\h+([\w$]+)|(?:(?:const|let|var)\h+|(?:module\.)?exports\.)([\w$]+)\h*=\h*(?:async\b|function\b|class\b|.*=>)))");
    std::set<std::string> names;
    if (syntax_of(language) == Syntax::javascript) {
        for (const std::string_view name : in_javascript.captures(source)) names.emplace(name);
        return {names.begin(), names.end()};
    }
    const Outline outline = outline_of(source, language);
    for (const Declaration& one : outline) {
        if (one.parent && outline[*one.parent].kind != Declaration::Kind::scope) continue;
        if (one.kind == Declaration::Kind::type) names.insert(one.names.begin(), one.names.end());
        if (one.kind == Declaration::Kind::function && !one.is_qualified) names.insert(one.name());
    }
    names.erase("main");
    names.erase("");
    return {names.begin(), names.end()};
}

Strings names_mentioned(std::string_view source, const Language& language) {
    std::set<std::string> names;
    for (const Occurrence& one : occurrences_in(source, language)) {
        if (one.after == "(" || one.is_assigned ||
            contains(split_words("class struct namespace record enum interface }"), one.before))
            names.emplace(one.name);
    }
    for (const std::string_view keyword :
         split_words("if for while switch return catch print sizeof public private"))
        names.erase(std::string(keyword));
    return {names.begin(), names.end()};
}

std::string with_suffix(const std::string& source, const Strings& names, std::string_view suffix,
                        const Language& language) {
    std::vector<Edit> edits;
    for (const Occurrence& one :
         names.empty() ? std::vector<Occurrence>() : occurrences_in(source, language)) {
        const std::size_t end = one.name.data() + one.name.size() - source.data();
        if (one.before != "." && contains(names, one.name)) edits.push_back({end, end, std::string(suffix)});
    }
    return edited(source, edits);
}

void add_names(Strings& names, const Strings& more) {
    Strings all;
    std::ranges::set_union(names, more, std::back_inserter(all));
    names = std::move(all);
}

bool says_name_is_missing(std::string_view error) {
    return missing_name().find(clip(error, 1000)).has_value();
}

UserMessage explain_missing_name(std::string_view error, const Strings& used, const Strings& own) {
    const auto named_by = [&](const Regex& pattern) {
        const auto match = pattern.find(clip(error, 1000));
        const std::string name = match ? std::string(match->at(1)) : "";
        return std::ranges::binary_search(used, name) ? name : "";
    };
    if (const std::string name = named_by(missing_name()); !name.empty()) {
        if (const auto close = near_miss(name, used, own))
            return tr("{1} is missing; the submission has {2}", in_quotes(name), in_quotes(*close));
        return contains(error, "undefined reference") && contains(own, name)
                   ? tr("{1} is declared, but not defined", in_quotes(name))
                   : tr("{1} is missing", in_quotes(name));
    }
    const std::string name = named_by(unfit_name());
    if (name.empty() || !contains(own, name)) return {};
    return tr("{1} cannot be called as the test calls it; check how it is declared", in_quotes(name));
}

}  // namespace judge::harness
