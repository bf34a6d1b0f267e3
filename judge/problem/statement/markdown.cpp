#include <md4c-html.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "judge/common/base/text.hpp"
#include "judge/problem/statement/render.hpp"

namespace judge::statement {
namespace {

std::string_view without_title(std::string_view text) {
    const std::size_t start = std::min(text.find_first_not_of(" \t\r\n"), text.size());
    return text.substr(start).starts_with("# ") ? text.substr(std::min(text.find('\n', start), text.size()))
                                                : text;
}

/// The label of `[^label]` at the start of the text; empty if that is not there.
std::string_view footnote_label(std::string_view text) {
    const std::size_t end = text.starts_with("[^") ? text.substr(0, 40).find(']') : text.npos;
    return end != text.npos ? text.substr(2, end - 2) : "";
}

/// md4c knows no footnotes, and would take a short one for the definition of a link. Each stays where it is
/// written, under its label in brackets.
std::string with_plain_footnotes(std::string_view text) {
    std::set<std::string_view> labels;
    for (std::size_t at = text.find("\n[^"); at != text.npos; at = text.find("\n[^", at + 1)) {
        const std::string_view label = footnote_label(text.substr(at + 1));
        if (!label.empty() && text.substr(at + label.size() + 4).starts_with(':')) labels.insert(label);
    }
    std::string done;
    std::size_t copied = 0;
    for (std::size_t at = text.find("[^"); at != text.npos; at = text.find("[^", std::max(at + 1, copied))) {
        const std::string_view label = footnote_label(text.substr(at));
        if (!labels.contains(label)) continue;
        done.append(text.substr(copied, at - copied));
        copied = at + label.size() + 3;
        const bool is_note = at > 0 && text[at - 1] == '\n' && text.substr(copied).starts_with(':');
        done.append(is_note ? "\n\\[" : "\\[").append(label) += "\\]";
        copied += is_note ? 1 : 0;
    }
    return done.append(text.substr(copied));
}

/// Undoes what md4c does to an address.
std::string file_name_in(std::string_view attribute) {
    const std::string encoded = replace_all(replace_all(attribute, "&#x27;", "'"), "&amp;", "&");
    std::string name;
    for (std::size_t at = 0; at < encoded.size(); ++at) {
        const char* digits = encoded.data() + at + 1;
        unsigned char byte = 0;
        const bool is_code = encoded[at] == '%' && at + 2 < encoded.size() &&
                             std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        name += is_code ? static_cast<char>(byte) : encoded[at];
        at += is_code ? 2 : 0;
    }
    return name;
}

/// Every `<` and `"` of the statement's own is escaped by now, so these are md4c's tags.
std::string with_own_addresses(std::string_view html, const FileAddress& address_of) {
    std::string done;
    std::size_t copied = 0;
    for (std::size_t at = html.find('<'); at != html.npos; at = html.find('<', std::max(at + 1, copied))) {
        const bool is_link = html.substr(at).starts_with("<a href=\"");
        if (!is_link && !html.substr(at).starts_with("<img src=\"")) continue;
        const std::size_t start = html.find('"', at) + 1;
        const std::string_view target = html.substr(start, html.find('"', start) - start);
        const std::string address =
            is_link && is_web_link(target)
                ? std::string(target)
                : address_of(file_name_in(target), is_link ? Use::link : Use::picture);
        done.append(html.substr(copied, (address.empty() ? html.find(' ', at) : start) - copied));
        if (!address.empty()) done += address + '"';
        copied = start + target.size() + 1;
    }
    return done.append(html.substr(copied));
}

std::string html_of(std::string_view markdown, const FileAddress& address_of) {
    std::string html;
    const auto append = [](const MD_CHAR* text, MD_SIZE size, void* target) {
        static_cast<std::string*>(target)->append(text, size);
    };
    // No strikethrough: md4c takes single tildes for it, and "1~5, 7~9" is how Korean writes ranges.
    md_html(markdown.data(), static_cast<MD_SIZE>(markdown.size()), append, &html,
            MD_FLAG_NOHTML | MD_FLAG_LATEXMATHSPANS | MD_FLAG_TABLES, 0);
    return with_own_addresses(html, address_of);
}

std::string markdown_for_tag(std::string_view name, std::string_view tag) {
    static const auto blocks = split_words("p /p div /div ul /ul ol /ol tr br h1 h2 h3 /h1 /h2 /h3");
    if (name == "li") return "\n- ";
    if (contains(blocks, name)) return "\n\n";
    const std::size_t source = name == "img" ? lower_case(tag).find("src=") : tag.npos;
    if (source == tag.npos) return "";
    std::string_view value = tag.substr(source + 4);
    const bool is_quoted = value.starts_with('"') || value.starts_with('\'');
    value = is_quoted ? value.substr(1, value.find(value[0], 1) - 1) : value.substr(0, value.find(' '));
    return "![](<" + std::string(value) + ">)";
}

}  // namespace

std::vector<Section> render_markdown(std::string_view text, const FileAddress& address_of) {
    constexpr std::string_view next = "{{nextsample}}";
    constexpr std::string_view remaining = "{{remainingsamples}}";
    const std::string whole = with_plain_footnotes(without_title(text));
    const std::string_view markdown = whole;
    std::vector<Section> sections;
    std::size_t start = 0;
    for (std::size_t at = markdown.find("{{"); at != markdown.npos; at = markdown.find("{{", at + 1)) {
        const bool is_next = markdown.substr(at).starts_with(next);
        if (!is_next && !markdown.substr(at).starts_with(remaining)) continue;
        sections.push_back({html_of(markdown.substr(start, at - start), address_of),
                            is_next ? Section::Samples::next : Section::Samples::remaining});
        start = at + (is_next ? next : remaining).size();
    }
    sections.push_back({html_of(markdown.substr(start), address_of)});
    return sections;
}

std::string markdown_from_html(std::string_view html) {
    const std::string lower = lower_case(html);
    const auto past = [&](std::string_view ending, std::size_t from) {
        const std::size_t found = lower.find(ending, from);
        return found == lower.npos ? lower.size() : found + ending.size();
    };
    std::string markdown;
    for (std::size_t at = 0; at < html.size();) {
        const char after = at + 1 < html.size() ? html[at + 1] : ' ';
        if (html[at] != '<' || (!is_letter(after) && after != '/' && after != '!')) {
            // An indent would make a block of code.
            const bool is_indent =
                (html[at] == ' ' || html[at] == '\t') && (markdown.empty() || markdown.back() == '\n');
            if (!is_indent) markdown += html[at];
            ++at;
            continue;
        }
        const std::size_t end = past(html.substr(at).starts_with("<!--") ? "-->" : ">", at);
        const std::string_view tag = html.substr(at + 1, end - at - 1);
        const std::string name = lower_case(tag.substr(0, tag.find_first_of(" \t\n/>", 1)));
        markdown += markdown_for_tag(name, tag.substr(0, tag.size() - 1));
        at = name == "script" || name == "style" || name == "head" ? past("</" + name + ">", end) : end;
    }
    return replace_all(replace_all(markdown, "$$$$$$", "$$"), "$$$", "$");
}

}  // namespace judge::statement
