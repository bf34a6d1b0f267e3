#include "judge/problem/formats/domain_reader.hpp"

#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/common/base/unicode.hpp"

namespace judge::formats {
namespace {

using Kind = Domain::Kind;
using Operator = Expression::Operator;

bool is_constant(const Range& range) {
    return range.low.slots_used().empty() && range.high.slots_used().empty();
}

bool is_empty(const Range& range, int decimals) {
    return is_constant(range) && range.low.ceiling({}, decimals) > range.high.floor({}, decimals);
}

}  // namespace

Expression DomainReader::parse(const Node& node, std::string_view text) {
    try {
        return Expression::parse(text, names_);
    } catch (const std::invalid_argument& error) {
        const bool was_cut = std::ranges::count(text, '(') > std::ranges::count(text, ')');
        reader_.error(node.location, "cannot read " + in_quotes(node.text) + ": " + error.what(),
                      was_cut ? "inside braces, quote a value that holds a comma"
                              : "write a range like 1..100 or 0..n-1, using only names that come earlier");
        return 1;
    }
}

Expression DomainReader::expression(const Node* node) {
    const auto text = reader_.text(node);
    return text ? parse(*node, *text) : 1;
}

Expression DomainReader::count(const Node* node) {
    if (node != nullptr && contains(node->text, "..")) {
        reader_.expected(*node, "a number or an earlier name",
                         "give the range on an earlier line, as in 'line: {n: 1..9}', and write n here");
        return 1;
    }
    return lengths(node).low;
}

Range DomainReader::range(const Node* node) {
    if (node != nullptr && !node->is_text()) reader_.expected(*node, "a range", "write it like 1..100");
    if (node == nullptr || !node->is_text()) return {1, 1, true};
    const std::string text = replace_all(node->text, "~", "..");
    const std::size_t dots = text.find("..");
    static const Regex with_dash(R"(\A-?\d[\d_]*-\d[\d_e]*\z)");
    if (with_dash.find(text))
        reader_.error(node->location, in_quotes(text) + " is a subtraction, not a range",
                      "write it with two dots, like 1..100");
    const std::size_t faults_before = reader_.diagnostics.size();
    Range found{parse(*node, text.substr(0, dots)),
                parse(*node, text.substr(dots == text.npos ? 0 : dots + 2)), dots == text.npos};
    if (reader_.diagnostics.size() == faults_before &&
        is_empty(found, std::max(found.low.decimals(), found.high.decimals()))) {
        reader_.error(node->location, "the range " + in_quotes(text) + " is empty",
                      "put the lower bound first");
    }
    return found;
}

Range DomainReader::lengths(const Node* node) {
    Range found = range(node);
    const bool is_negative = found.low.slots_used().empty() && found.low.floor({}) < 0;
    if (is_negative || found.low.decimals() > 0 || found.high.decimals() > 0) {
        reader_.expected(*node, "a whole number that is not negative", "it counts things");
    }
    return found;
}

std::u32string DomainReader::characters(const Node* node) {
    const std::u32string written = to_characters(reader_.text(node).value_or("a-z")).value_or(U"");
    static const Regex described(
        R"(\A(?:\[.+-.+\]|(?:lower|upper)(?:case)?|letters|digits|alpha(?:bet|numeric)?)\z)", true);
    if (described.find(to_utf8(written)))
        reader_.expected(*node, "the characters themselves",
                         "write them like a-z or a-zA-Z0-9, with no brackets");
    std::u32string all;
    for (std::size_t i = 0; i < written.size(); ++i) {
        const bool is_span = i + 2 < written.size() && written[i + 1] == '-' && written[i] <= written[i + 2];
        for (char32_t c = written[i]; c <= written[is_span ? i + 2 : i]; ++c) all += c;
        i += is_span ? 2 : 0;
    }
    std::ranges::sort(all);
    all.erase(std::unique(all.begin(), all.end()), all.end());
    const auto is_unfit = [](char32_t c) { return c < ' ' || (c >= 0xD800 && c <= 0xDFFF); };
    if (all.empty() || all == U" " || std::ranges::any_of(all, is_unfit)) {
        reader_.expected(*node, "printable characters", "write them like a-z, 0-9 or \".#\"");
        return U"a";
    }
    return all;
}

Domain DomainReader::string_domain(const Node* length, const Node* allowed, Kind kind) {
    Domain domain{.kind = kind, .range = lengths(length), .characters = characters(allowed)};
    if (kind == Kind::text && allowed == nullptr) domain.characters.insert(0, U" ");
    if (domain.characters[0] == ' ') domain.kind = Kind::text;
    return domain;
}

Domain DomainReader::character_domain(const Node* allowed) {
    Strings literals;
    for (const char32_t c : characters(allowed)) literals.push_back(to_utf8({&c, 1}));
    return literal_domain(*allowed, std::move(literals));
}

Domain DomainReader::literal_domain(const Node& node, Strings literals) {
    const auto is_one_word = [](const std::string& literal) {
        return split_words(literal).size() == 1 && trim(literal) == literal;
    };
    if (literals.empty() || !std::ranges::all_of(literals, is_one_word)) {
        reader_.error(node.location, "each choice should be one word with no spaces",
                      "write them like [yes, no]");
        literals = {"x"};
    }
    const Range indices{0, std::ssize(literals) - 1};
    return {.kind = Kind::literal, .range = indices, .literals = std::move(literals)};
}

Domain DomainReader::described_domain(const Node& node) {
    reader_.is_section(&node, "real decimals word text length chars one_of");
    if (const Node* choices = node.find("one_of")) return literal_domain(*choices, reader_.texts(choices));
    if (const Node* length = node.find("text")) return string_domain(length, node.find("chars"), Kind::text);
    for (const char* key : {"word", "length"}) {
        if (const Node* length = node.find(key)) return string_domain(length, node.find("chars"), Kind::word);
    }
    if (node.find("real") == nullptr) {
        reader_.error(
            node.location, in_quotes(node.key) + " does not say what kind of value it is",
            "write a range, or one of {real: 0..1, decimals: 2}, {word: 1..9}, {text: 1..80} and [yes, no]");
    }
    return {
        .kind = Kind::real,
        .range = range(node.find("real")),
        .decimals = static_cast<int>(reader_.integer(node.find("decimals"), 1, max_decimals).value_or(2))};
}

Domain DomainReader::domain(const Node* node, bool allows_keyword) {
    if (node == nullptr) return {};
    if (node->is_map()) return described_domain(*node);
    if (node->is_list() && std::ranges::any_of(node->items, [](const Node& item) {
            return contains(item.text, "..") && is_digit(item.text.back());
        })) {
        reader_.error(node->location, "brackets hold a choice of words, not a range",
                      "write the range without them, like 1..100");
    }
    if (node->is_list()) return literal_domain(*node, reader_.texts(node));
    const bool is_name = contains(names_, node->text, &NamedSlot::name);
    if (node->text == "bool" && !is_name)
        return {.kind = Kind::boolean, .range = {0, 1}, .literals = {"false", "true"}};
    const bool is_keyword =
        !node->text.empty() && std::ranges::none_of(node->text, is_digit) && !contains(node->text, "..");
    if (allows_keyword && is_keyword && !is_name) return literal_domain(*node, {node->text});
    Domain numbers{.range = range(node)};
    numbers.decimals = std::max(numbers.range.low.decimals(), numbers.range.high.decimals());
    if (numbers.decimals > 0) numbers.kind = Kind::real;
    return numbers;
}

void DomainReader::narrow(const std::string& name, Domain& domain) {
    if (!domain.literals.empty()) return;
    narrowable_.push_back(name);
    const Node* node = where_ == nullptr ? nullptr : where_->find(name);
    if (node == nullptr) return;
    const std::size_t faults_before = reader_.diagnostics.size();
    const Range narrower = range(node);
    const std::string original = domain.range.low.text() + ".." + domain.range.high.text();
    domain.range.low = Expression::combine(Operator::maximum, narrower.low, domain.range.low);
    domain.range.high = Expression::combine(Operator::minimum, narrower.high, domain.range.high);
    if (reader_.diagnostics.size() == faults_before && is_empty(domain.range, domain.decimals)) {
        reader_.error(node->location,
                      in_quotes(node->text) + " has nothing in common with the range of " + name,
                      "'where' can only narrow " + original);
    }
}

void DomainReader::check_where() {
    if (where_ == nullptr) return;
    if (!where_->is_map())
        return reader_.expected(*where_, "a map from names to ranges", "write it like {n: 1..100}");
    for (const Node& item : where_->items) {
        if (contains(narrowable_, item.key)) continue;
        reader_.error(item.key_location, "the input has no range named " + in_quotes(item.key),
                      suggest(item.key, narrowable_));
    }
}

std::size_t DomainReader::declare(const std::string& name, const Location& at, const Domain& domain,
                                  bool is_length) {
    const std::size_t slot = slot_count();
    if (!name.empty() && !is_identifier(name)) {
        reader_.error(at, in_quotes(name) + " is not a name",
                      is_digit(name[0])
                          ? "a comma ends a value inside braces: write 100_000, or quote the value"
                          : "use Latin letters, digits and underscores, with a space after the colon");
    } else if (contains(names_, name, &NamedSlot::name)) {
        reader_.error(at, "the name " + in_quotes(name) + " is already taken", "choose another");
    } else if (!name.empty()) {
        names_.push_back({name, slot, domain.decimals, is_length});
    }
    const Range& range = domain.range;
    const std::int64_t low =
        std::min(range.low.floor(lows_, domain.decimals), range.low.floor(highs_, domain.decimals));
    const std::int64_t high =
        std::max(range.high.floor(lows_, domain.decimals), range.high.floor(highs_, domain.decimals));
    lows_.push_back(low);
    highs_.push_back(high);
    return slot;
}

bool DomainReader::fits_32_bits(const Range& range) const {
    return std::min(range.low.floor(lows_), range.low.floor(highs_)) >= INT32_MIN &&
           std::max(range.high.floor(lows_), range.high.floor(highs_)) <= INT32_MAX;
}

Order read_order(Reader& reader, const Node* node) {
    const std::size_t sorted = reader.choice(node, "false true ascending descending").value_or(0);
    return sorted == 0 ? Order::any : sorted == 3 ? Order::falling : Order::rising;
}

}  // namespace judge::formats
