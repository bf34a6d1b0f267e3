#include "judge/engine/authoring/mutants.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/common/base/units.hpp"
#include "judge/problem/model/source_tokens.hpp"

namespace judge::authoring {
namespace {

/// Longer spellings come first. One with no replacement only keeps its parts from being taken for operators.
constexpr std::pair<std::string_view, std::string_view> replacements[] = {
    {"===", "!=="},      {"!==", "==="},       {"<<", ""},      {">>", ""},
    {"->", ""},          {"=>", ""},           {"++", ""},      {"--", ""},
    {"**", ""},          {"//", "*"},          {"<=", "<"},     {">=", ">"},
    {"==", "!="},        {"!=", "=="},         {"&&", "||"},    {"||", "&&"},
    {"+=", "-=,="},      {"-=", "+="},         {"<", "<="},     {">", ">="},
    {"+", "-"},          {"-", "+"},           {"*", "+"},      {"/", "*"},
    {"%", "/"},          {"long long", "int"}, {"long", "int"}, {"int64_t", "int32_t"},
    {"double", "float"}, {"min", "max"},       {"max", "min"},  {"and", "or"},
    {"or", "and"}};

struct Change {
    std::size_t file;
    std::size_t offset;
    std::string_view from;
    std::string to;
};

void add_changes(std::size_t file, std::string_view source, const Language& language,
                 std::vector<Change>& changes) {
    static const auto preambles = split_words("# import package");
    std::size_t skipped_to = 0;
    for (const SourceToken& token : tokenize(source, language)) {
        const std::size_t offset = token.text.data() - source.data();
        if (offset < skipped_to || token.kind == SourceToken::Kind::string) continue;
        if (contains(preambles, token.text)) skipped_to = source.find('\n', offset);
        if (const auto value = token.kind == SourceToken::Kind::number
                                   ? parse_integer(replace_all(token.text, "'", ""))
                                   : std::nullopt) {
            for (const std::int64_t other : {*value - 1, *value < INT64_MAX ? *value + 1 : 0})
                changes.push_back({file, offset, token.text,
                                   other < 0 ? fmt::format("({})", other) : std::to_string(other)});
        }
        for (const auto& [from, others] : replacements) {
            const bool is_whole =
                token.kind == SourceToken::Kind::symbol || token.text == from.substr(0, from.find(' '));
            if (!source.substr(offset).starts_with(from) || !is_whole) continue;
            for (const std::string_view to : split(others, ','))
                changes.push_back({file, offset, from, std::string(to)});
            skipped_to = offset + from.size();
            break;
        }
    }
}

}  // namespace

std::vector<Mutant> mutants_of(const toolchain::Sources& original, std::size_t max) {
    std::vector<Change> changes;
    for (std::size_t file = 0; original.language != nullptr && file < original.files.size(); ++file)
        add_changes(file, original.files[file].bytes, *original.language, changes);
    std::vector<Mutant> mutants;
    const std::size_t count = std::min(max, changes.size());
    for (std::size_t i = 0; i < count; ++i) {
        const Change& change = changes[i * changes.size() / count];
        const toolchain::SourceFile& file = original.files[change.file];
        const std::string_view before = std::string_view(file.bytes).substr(0, change.offset);
        Mutant& mutant = mutants.emplace_back(
            Mutant{fmt::format("{}:{}:{}: '{}' to '{}'", file.name, std::ranges::count(before, '\n') + 1,
                               before.size() - before.rfind('\n'), change.from, change.to),
                   original});
        mutant.sources.files[change.file].bytes.replace(change.offset, change.from.size(), change.to);
    }
    return mutants;
}

}  // namespace judge::authoring
