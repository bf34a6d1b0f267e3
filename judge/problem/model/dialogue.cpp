#include "judge/problem/model/dialogue.hpp"

#include <algorithm>
#include <stdexcept>

#include "judge/common/base/regex.hpp"

namespace judge {
namespace {

std::string interleaved(const Dialogue& dialogue, bool shows_typed) {
    std::string text;
    std::size_t copied = 0;
    for (const TypedLine& line : dialogue.typed) {
        const std::size_t end = std::min(line.offset, dialogue.output.size());
        text.append(dialogue.output, copied, end - copied);
        text += shows_typed ? "<<" + line.text + ">>\n" : "\n";
        copied = end;
    }
    return text.append(dialogue.output, copied);
}

/// The length of the start of `found` that is `wanted`, apart from white space and letter case.
std::optional<std::size_t> length_of_same(std::string_view wanted, std::string_view found) {
    std::size_t at = 0;
    for (const char c : wanted) {
        if (is_space(c)) continue;
        while (at < found.size() && is_space(found[at])) ++at;
        if (at == found.size() || lower_case(found[at++]) != lower_case(c)) return std::nullopt;
    }
    return at;
}

/// Where the last line of `wanted` ends in `found`, or else the line that has its place.
std::size_t end_of_prompt(std::string_view wanted, std::string_view found) {
    static const Regex likely(R"(\A[^\n]{0,200}?[:?>](?= ))");
    // Further than this, the same prompt is more likely a later one.
    found = found.substr(0, 2 * wanted.size() + 200);
    wanted = trim_end(wanted);
    const std::string_view before = wanted.substr(0, wanted.rfind('\n') + 1);
    const std::string_view prompt = trim(wanted.substr(before.size()));
    std::size_t at = found.find(prompt);
    for (std::size_t earlier = before.find(prompt); earlier != before.npos && at != found.npos;
         earlier = before.find(prompt, earlier + 1))
        at = found.find(prompt, at + 1);
    if (at != found.npos) return at + prompt.size();
    at = 0;
    for (auto lines = std::ranges::count(before, '\n'); lines > 0 && at < found.size(); --lines)
        at = std::min(found.find('\n', at), found.size() - 1) + 1;
    const auto other = likely.find(found.substr(at));
    return at + (other ? other->front().size() : 0);
}

}  // namespace

std::string Dialogue::output_without_prompts() const {
    std::string text;
    std::size_t copied = 0;
    for (const TypedLine& line : typed) {
        const std::string part = output.substr(copied, line.offset - copied);
        const std::size_t start =
            trim_end(part).size() < 2 ? 0 : part.find_last_of(".!\n", trim_end(part).size() - 2) + 1;
        const bool stays = part.ends_with('\n') || part.find_first_of("0123456789", start) != part.npos;
        text.append(part, 0, stays ? part.npos : start);
        if (!stays && start > 0 && part[start - 1] != '\n') text += '\n';
        copied += part.size();
    }
    return text.append(output, copied);
}

std::string Dialogue::input() const {
    std::string lines;
    for (const TypedLine& line : typed) lines.append(line.text) += '\n';
    return lines;
}

std::string Dialogue::transcript() const { return interleaved(*this, true); }

std::string Dialogue::output_in_lines() const { return interleaved(*this, false); }

Dialogue parse_dialogue(std::string_view transcript) {
    static const Regex followed(R"(<<[^<>]*[^<>\s]>>[^>\s]*\h*\S)");
    Dialogue dialogue;
    std::size_t number = 0;
    for (const std::string_view line : split(transcript, '\n')) {
        ++number;
        const std::string_view bare = trim_end(line);
        std::size_t start = bare.ends_with(">>") ? bare.find("<<") : bare.npos;
        // A prompt may end in `<` itself, and a banner is no input.
        while (start != bare.npos && bare[start + 2] == '<') ++start;
        if (start == bare.npos || bare.ends_with(" >>") || bare.ends_with(">>>")) {
            if (followed.find(bare) && !bare.ends_with(">>>"))
                throw std::invalid_argument("line " + std::to_string(number) +
                                            " goes on after what is typed");
            dialogue.output.append(line) += '\n';
            continue;
        }
        dialogue.output += bare.substr(0, start);
        dialogue.typed.push_back(
            {dialogue.output.size(), std::string(bare.substr(start + 2, bare.size() - start - 4))});
    }
    return dialogue;
}

Dialogue align_dialogue(const Dialogue& expected, std::string output) {
    Dialogue found{std::move(output)};
    const std::string& text = found.output;
    std::size_t start = 0;
    std::size_t at = 0;
    for (const TypedLine& line : expected.typed) {
        const std::string_view wanted = std::string_view(expected.output).substr(start, line.offset - start);
        const std::string_view rest = std::string_view(text).substr(at);
        const auto same = length_of_same(wanted, rest);
        at += same ? *same : end_of_prompt(wanted, rest);
        // As many of the blanks and line breaks after the prompt as the session has.
        const std::string_view gap = wanted.substr(trim_end(wanted).size());
        for (const char c : gap) {
            const std::size_t next = c == '\n' ? text.find_first_not_of(" \t\r", at) : at;
            if (next < text.size() && (c == '\n' ? text[next] == '\n' : text[next] == c)) at = next + 1;
        }
        found.typed.push_back({at, line.text});
        start = line.offset;
    }
    return found;
}

}  // namespace judge
