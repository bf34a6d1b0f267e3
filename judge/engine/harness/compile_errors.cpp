#include "judge/engine/harness/compile_errors.hpp"

#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/engine/harness/names.hpp"
#include "judge/engine/toolchain/imports.hpp"

namespace judge::harness {

std::string on_one_line(std::string_view text) {
    Strings words;
    for (const std::string_view word : split_words(clip(text, 2000)))
        words.push_back(replace_all(word, missing_suffix, ""));
    return printable_line(clip(replace_all(replace_all(join(words, " "), "‘", "'"), "’", "'"), 400));
}

std::vector<PlacedError> errors_in(std::string_view messages, const SourceFiles& tests) {
    static const Regex placed(
        R"(\A(?:\.\./source/)?(\S[^:]*):(\d+)(?::(\d+))?: +(?:(?:fatal )?(error): |(?=(required|in .constexpr. expansion)))(.*))");
    static const Regex javac_detail(R"(\A\s+(?:symbol|location|required|found):)");
    std::vector<PlacedError> errors;
    std::optional<PlacedError> context;
    for (const std::string_view line : split(messages, '\n')) {
        if (!errors.empty() && javac_detail.find(line))
            errors.back().text = on_one_line(errors.back().text + "; " + std::string(line));
        if (!errors.empty() && errors.back().column == 0 && trim(line) == "^")
            errors.back().column = static_cast<int>(line.size());
        if (contains(line, ": In ") && !contains(line, "In substitution")) context.reset();
        const auto match = placed.find(line);
        if (!match) continue;
        PlacedError here{{toolchain::path_from("", match->at(1)),
                          static_cast<int>(parse_integer(match->at(2)).value_or(0))},
                         static_cast<int>(parse_integer(match->at(3)).value_or(0))};
        const bool is_in_tests = contains(tests, here.file, &SourceFile::name);
        if (match->at(4).empty()) {
            if (is_in_tests && !context) context = here;
            continue;
        }
        errors.push_back(is_in_tests ? here : context.value_or(PlacedError()));
        errors.back().text = on_one_line(match->at(6));
    }
    return errors;
}

std::string first_error_in(std::string_view messages) {
    static const Regex other(R"(undefined reference.*|multiple definition.*|^\w*Error: .*)");
    const std::vector<PlacedError> errors = errors_in(messages, {});
    const auto match = other.find(messages);
    return !errors.empty() ? errors[0].text : on_one_line(match ? match->front() : messages);
}

}  // namespace judge::harness
