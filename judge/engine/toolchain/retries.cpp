#include "judge/engine/toolchain/retries.hpp"

#include <algorithm>

#include "judge/common/base/regex.hpp"

namespace judge::toolchain {
namespace {

using CompileWith = std::function<Compiled(const Strings&)>;

/// The linker runs only once the compiler succeeds, so one retry can bring out the need for another.
constexpr int max_retries = 3;

/// The first group of each match, which may be empty.
std::vector<std::string_view> matches(const std::string& pattern, const std::string& messages) {
    return Regex("(?:" + pattern + ")()").captures(messages);
}

void append_once(Strings& flags, const Strings& more) {
    if (std::search(flags.begin(), flags.end(), more.begin(), more.end()) == flags.end())
        flags.insert(flags.end(), more.begin(), more.end());
}

ExtraFlags with_remedies(ExtraFlags extra, const Language& language, const std::string& messages) {
    for (const Retry& retry : language.retries) {
        if (retry.uses_cp949) continue;
        for (const std::string_view group : matches(retry.when, messages)) {
            Strings flags = retry.flags;
            for (std::string& flag : flags) flag = replace_all(flag, "{1}", group);
            append_once(extra.compile, flags);
            append_once(extra.run, retry.run_flags);
        }
    }
    return extra;
}

/// A teacher who sets these wants the compiler to refuse.
bool is_strict(const Language& language) {
    return contains(language.flags, "-Werror") || contains(language.flags, "-pedantic-errors");
}

bool is_no_worse(const Compiled& next, const Compiled& best) {
    if (next.succeeded || best.succeeded) return next.succeeded;
    const std::string errors =
        R"(^\S.*(?:(?<!collect2): (?:fatal )?error|undefined reference|multiple definition))";
    // A link error is further on than any compile error.
    const auto distance = [&](const Compiled& one) {
        return std::pair(!contains(one.messages, "ld returned"), matches(errors, one.messages).size());
    };
    return distance(next) <= distance(best);
}

/// Hangul takes two bytes a syllable on Korean Windows, and three in UTF-8.
void try_cp949(Attempt& best, const Retry& retry, const CompileWith& compile_with) {
    const auto overflows = [&](const Attempt& attempt) {
        const std::size_t plain = matches(retry.when, attempt.compiled.messages).size();
        if (retry.check.empty()) return plain;
        Strings flags = attempt.extra.compile;
        append_once(flags, retry.check);
        return plain + matches(retry.when, compile_with(flags).messages).size();
    };
    const std::size_t before = overflows(best);
    if (before == 0) return;
    Attempt next{best.extra};
    next.extra.uses_cp949 = true;
    append_once(next.extra.compile, retry.flags);
    next.compiled = compile_with(next.extra.compile);
    if (is_no_worse(next.compiled, best.compiled) && overflows(next) < before) best = std::move(next);
}

}  // namespace

Attempt compile_with_retries(const Language& language, const ExtraFlags& extra, bool allows_cp949,
                             const CompileWith& compile_with) {
    Attempt last{extra, compile_with(extra.compile)};
    if (is_strict(language)) return last;
    Attempt best = last;
    for (int round = 0; round < max_retries && last.compiled.exceeded_limit.empty(); ++round) {
        if (last.compiled.messages.empty()) break;
        const ExtraFlags more = with_remedies(last.extra, language, last.compiled.messages);
        if (more.compile == last.extra.compile) break;
        last = {more, compile_with(more.compile)};
        if (is_no_worse(last.compiled, best.compiled)) best = last;
    }
    for (const Retry& retry : language.retries) {
        if (retry.uses_cp949 && allows_cp949 && last.compiled.exceeded_limit.empty())
            try_cp949(best, retry, compile_with);
    }
    return best;
}

}  // namespace judge::toolchain
