#include "judge/problem/formats/reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/common/os/confinement.hpp"
#include "judge/common/os/folders.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::formats {
namespace {

Strings words_of(std::string_view text) {
    const auto words = split_words(text);
    return {words.begin(), words.end()};
}

std::string describe(const Node& node) {
    if (node.is_text()) return in_quotes(node.text, 40);
    return node.is_list() ? "a list" : node.is_map() ? "a map" : "empty";
}

}  // namespace

Reader::Reader(const std::string& file) : folder_(os::parent_of(file)) {}

void Reader::error(const Location& at, std::string message, std::string remedy) {
    const auto is_same = [&](const Diagnostic& known) {
        return known.location.line == at.line && known.location.column == at.column &&
               known.message == message;
    };
    if (diagnostics.size() < 500 && std::ranges::none_of(diagnostics, is_same))
        diagnostics.push_back({at, std::move(message), std::move(remedy)});
}

void Reader::expected(const Node& node, std::string_view wanted, std::string remedy) {
    const std::string name = node.key.empty() ? "the file" : in_quotes(node.key);
    error(node.location, fmt::format("{} should be {}, but is {}", name, wanted, describe(node)),
          std::move(remedy));
}

Diagnostics Reader::finish() {
    std::ranges::stable_sort(diagnostics, {}, [](const Diagnostic& d) {
        return std::tuple(d.location.file, d.location.line, d.location.column);
    });
    if (has_errors(diagnostics)) throw UserError(std::move(diagnostics));
    return std::move(diagnostics);
}

void Reader::check_format(const Node& root, int newest) {
    const std::string line = "format: " + std::to_string(newest);
    if (!root.is_map()) {
        throw UserError(root.location, "this file should hold keys and values, but is " + describe(root),
                        "start it with '" + line + "'");
    }
    const Node* format = require(root, "format", line);
    if (const auto version = integer(format, 1, INT32_MAX); version > newest) {
        throw UserError(
            format->location,
            fmt::format("this file has format {}, but this judge reads up to format {}", *version, newest),
            "update judge");
    }
}

bool Reader::is_section(const Node* node, std::string_view keys) {
    if (node == nullptr) return false;
    const Strings known = words_of(keys);
    if (!node->is_map()) {
        expected(*node, "a map", "give it keys, from: " + join(known, ", "));
        return false;
    }
    for (const Node& item : node->items) {
        if (contains(known, item.key)) continue;
        std::string remedy = suggest(item.key, known);
        if (item.kind == Node::Kind::nothing && contains(item.key, ":"))
            remedy = "put a space after the colon";
        if (item.kind == Node::Kind::nothing && !item.key.empty() && is_digit(item.key[0])) {
            remedy = "a comma ends a value inside braces: write 100_000, or quote the value";
        }
        if ((item.key.starts_with("time") || item.key.starts_with("memory")) && contains(known, "limits"))
            remedy = "write it like 'limits: {time: 1s, memory: 256MiB}'";
        error(item.key_location, "unknown key " + in_quotes(item.key), remedy);
    }
    return true;
}

const Node* Reader::require(const Node& map, std::string_view key, std::string_view example) {
    if (const Node* node = map.find(key)) return node;
    const auto is_reported_typo = [&](const Node& item) {
        return nearest(item.key, {std::string(key)}).has_value() &&
               contains(diagnostics, "unknown key " + in_quotes(item.key), &Diagnostic::message);
    };
    if (std::ranges::none_of(map.items, is_reported_typo)) {
        error(map.location, in_quotes(key) + " is missing", fmt::format("add it, as in '{}'", example));
    }
    return nullptr;
}

std::span<const Node> Reader::list(const Node* node) {
    if (node == nullptr || node->kind == Node::Kind::nothing) return {};
    return node->is_list() ? std::span<const Node>(node->items) : std::span<const Node>(node, 1);
}

std::optional<std::string> Reader::text(const Node* node) {
    if (node == nullptr) return std::nullopt;
    if (node->is_text()) return node->text;
    expected(*node, "text", "write a value, in quotes if it starts with a symbol such as # [ or {");
    return std::nullopt;
}

Strings Reader::texts(const Node* node) {
    Strings all;
    for (const Node& item : list(node)) {
        if (auto one = text(&item)) all.push_back(std::move(*one));
    }
    return all;
}

std::optional<std::int64_t> Reader::integer(const Node* node, std::int64_t low, std::int64_t high) {
    if (node == nullptr) return std::nullopt;
    if (const auto value = parse_integer(node->text); value && *value >= low && *value <= high) return value;
    expected(*node, "a whole number", fmt::format("write one from {} to {}", low, high));
    return std::nullopt;
}

std::optional<double> Reader::points(const Node* node, bool may_be_negative) {
    if (node == nullptr) return std::nullopt;
    if (const auto value = parse_real(node->text);
        value && *value <= 1e6 && *value >= (may_be_negative ? -1e6 : 0))
        return value;
    expected(*node, may_be_negative ? "a number" : "a number from 0 to 1000000", "write it like 10 or 2.5");
    return std::nullopt;
}

std::optional<bool> Reader::flag(const Node* node) {
    if (node == nullptr) return std::nullopt;
    const std::string word = lower_case(node->text);
    if (contains(split_words("true yes on"), word)) return true;
    if (contains(split_words("false no off"), word)) return false;
    expected(*node, "true or false", "write one of those");
    return std::nullopt;
}

std::optional<Duration> Reader::duration(const Node* node, Duration min) {
    if (node == nullptr) return std::nullopt;
    if (const auto value = parse_duration(node->text); value >= min) return value;
    expected(*node, "a time from " + to_string(min) + " to an hour",
             "write it with its unit, like 2s or 1500ms");
    return std::nullopt;
}

std::optional<Bytes> Reader::bytes(const Node* node, Bytes min) {
    if (node == nullptr) return std::nullopt;
    if (const auto value = parse_bytes(node->text); value >= min) return value;
    expected(*node, "a size of at least " + to_string(min), "write it with its unit, like 256MiB or 1GiB");
    return std::nullopt;
}

std::optional<std::size_t> Reader::choice(const Node* node, std::string_view words) {
    if (node == nullptr) return std::nullopt;
    const Strings known = words_of(words);
    const auto at =
        std::ranges::find(known, replace_all(replace_all(lower_case(node->text), "_", "-"), " ", "-"));
    if (at != known.end()) return at - known.begin();
    expected(*node, "one of " + join(known, ", "), suggest(node->text, known));
    return std::nullopt;
}

std::optional<std::string> Reader::pattern(const Node* node) {
    auto expression = text(node);
    if (!expression) return std::nullopt;
    try {
        const Regex checked(*expression);
    } catch (const std::invalid_argument& error) {
        expected(*node, "a regular expression", error.what());
        return std::nullopt;
    }
    return expression;
}

std::optional<std::string> Reader::path(const Node* node) {
    const auto written = text(node);
    if (!written) return std::nullopt;
    // People on Windows write backslashes.
    for (const std::string& spelling : {*written, replace_all(*written, "\\", "/")}) {
        std::string found = os::resolve(folder_, spelling);
        os::require_reachable(found);
        if (!spelling.empty() && os::exists(found)) return found;
    }
    const std::string sought = os::resolve(folder_, *written);
    const auto close = nearest(os::name_of(sought), os::names_in(os::parent_of(sought)));
    error(node->location, "there is no file " + in_quotes(*written, 200),
          close ? "did you mean '" + *close + "'?"
                : "paths start from the folder of this file, so it was sought at " + sought);
    return std::nullopt;
}

}  // namespace judge::formats
