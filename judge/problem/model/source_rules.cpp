#include "judge/problem/model/source_rules.hpp"

#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/problem/model/source_tokens.hpp"

namespace judge {
namespace {

using Words = std::vector<std::string_view>;

/// The parts of `f"{x}"` or of a template literal that are code.
Words code_in(std::string_view literal) {
    const std::string_view opening = literal.starts_with('`') ? "${" : "{";
    Words parts;
    for (std::size_t at = literal.find(opening); at != literal.npos; at = literal.find(opening, at)) {
        at += opening.size();
        if (literal.substr(at).starts_with('{')) {
            ++at;  // a doubled brace is text
            continue;
        }
        parts.push_back(literal.substr(at, literal.find('}', at) - at));
        at += parts.back().size();
    }
    return parts;
}

void add_words(std::string_view source, const Language& language, Words& words) {
    for (const SourceToken& token : tokenize(source, language)) {
        const std::string before = words.empty() ? "" : lower_case(words.back());
        if (token.kind != SourceToken::Kind::string) {
            words.push_back(token.text);
        } else if (before == "include" && token.text.size() > 2) {
            // "algorithm" is the same header as <algorithm>.
            words.emplace_back("<");
            add_words(token.text.substr(1, token.text.size() - 2), language, words);
            words.emplace_back(">");
        } else {
            words.emplace_back("\"\"");
            const bool holds_code =
                token.text.starts_with('`') || before == "f" || before == "rf" || before == "fr";
            for (const std::string_view code : holds_code ? code_in(token.text.substr(0, 4096)) : Words())
                add_words(code, language, words);
        }
    }
}

}  // namespace

UserMessage check_source_rules(const std::vector<SourceRule>& rules,
                               const std::vector<std::string_view>& files, const Language& language) {
    Words words;
    for (const std::string_view file : files) add_words(file, language, words);
    UserMessage violations;
    for (const SourceRule& rule : rules) {
        Strings all;
        Strings present;
        for (const std::string& phrase : rule.phrases) {
            Words sought;
            add_words(phrase, language, sought);
            all.push_back(in_quotes(phrase));
            if (!sought.empty() &&
                std::search(words.begin(), words.end(), sought.begin(), sought.end()) != words.end())
                present.push_back(all.back());
        }
        if (rule.is_required && present.empty())
            violations.add_line(tr("this problem requires {1}", join(all, " / ")));
        if (!rule.is_required && !present.empty())
            violations.add_line(tr("this problem forbids {1}", join(present, ", ")));
    }
    return violations;
}

}  // namespace judge
