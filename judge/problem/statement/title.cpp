#include "judge/problem/statement/title.hpp"

#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::statement {

std::string korean_title(const std::string& title, std::string_view format, std::string_view text) {
    static const Regex hangul(R"(\p{Hangul})");
    // "문제" heads a statement's first section, and is no title.
    static const Regex markdown(R"(\A\s*# +(?!문제(?: ?설명)?\s*\n)([^\n$`*]+)\n)");
    static const Regex latex(R"(\\problemname\{([^{}\\$]+)\})");
    if (hangul.find(title)) return title;
    const auto match = (format == ".tex" ? latex : markdown).find(clip(text, 2000));
    return match ? std::string(trim(match->at(1))) : title;
}

std::string korean_title(const Problem& problem) {
    for (const Statement& one : problem.statements) {
        const std::string format = os::extension_of(one.path);
        if (one.language == "ko" && format != ".pdf")
            return korean_title(problem.title, format,
                                decode_text(os::try_read(one.path).value_or("")).value_or(""));
    }
    return problem.title;
}

}  // namespace judge::statement
