// What programs print: submissions, drivers, compilers and checkers.

#include <algorithm>
#include <cmath>

#include "judge/common/base/encoding.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/base/unicode.hpp"
#include "judge/course/report/line_diff.hpp"
#include "judge/engine/authoring/replay.hpp"
#include "judge/engine/checks/memcheck_report.hpp"
#include "judge/engine/evaluate/checker_protocol.hpp"
#include "judge/engine/harness/compile_errors.hpp"
#include "judge/engine/harness/names.hpp"
#include "judge/engine/harness/records.hpp"
#include "judge/engine/harness/value.hpp"
#include "judge/engine/task_types/sql/tables.hpp"
#include "judge/engine/task_types/suite/outcomes.hpp"
#include "judge/engine/toolchain/compiler_messages.hpp"
#include "judge/problem/compare/compare.hpp"
#include "judge/problem/compare/matchers.hpp"
#include "judge/problem/formats/languages_yaml.hpp"
#include "judge/problem/model/dialogue.hpp"
#include "tests/fuzz/targets.hpp"

namespace judge::fuzz {
namespace {

/// The plainest reading of the rule for a tolerance. Empty where rounding could decide it.
std::optional<bool> agree_within(std::string_view answer, std::string_view output, double tolerance) {
    const auto wanted = split_words(answer);
    const auto found = split_words(output);
    if (wanted.size() != found.size()) return false;
    for (std::size_t at = 0; at < wanted.size(); ++at) {
        if (wanted[at] == found[at]) continue;
        const auto a = compare::read_number(wanted[at]);
        const auto b = compare::read_number(found[at]);
        const double share = a && b ? std::abs(*a - *b) / std::max(1.0, std::abs(*a)) / tolerance : 2;
        if (share > 0.999) return share > 1.001 ? std::optional(false) : std::nullopt;
    }
    return true;
}

void read_values(const nlohmann::json& expected, const nlohmann::json& found) {
    for (const bool is_lenient : {false, true})
        harness::are_equal(expected, found, {1e-6, is_lenient, is_lenient});
    harness::incomparable_part(found, {"Node"});
    using enum harness::Syntax;
    for (const auto syntax : {python, java, cpp, c, javascript}) harness::show_value(found, syntax);
    is_taken<nlohmann::json::exception>([&] {
        if (task_types::compare_runs(expected, found, {})) task_types::as_tables(found, 4096);
    });
}

void read_compiler(std::string_view messages, const Language& language) {
    const toolchain::Sources sources{
        &language, {{"a.cpp", "int f();\n"}, {"grader.cpp", "int secret();\n"}}, {}, {"grader.cpp"}};
    const toolchain::CompilerMessages read(messages, sources, {.files = sources.files}, {});
    read.warnings();
    read.for_failure();
    read.blames_driver();
    harness::errors_in(messages, sources.files);
    harness::first_error_in(messages);
    harness::explain_missing_name(messages, {"area"}, {"Area"});
    harness::own_frames(messages, {"Main.java"});
}

void read_checker(std::string_view output, std::string_view errors, const Language& language) {
    toolchain::Program::RunOutput ran{.output = os::memory_file(),
                                      .files = {{"score.txt", store::Blob(std::string(output))},
                                                {"teammessage.txt", store::Blob(std::string(errors))}}};
    ran.output.write(output);
    ran.result.errors = errors;
    using enum Protocol;
    for (const auto& [protocol, code] : {std::pair(icpc, 42), {testlib, 7}, {testlib, 1}, {cms, 0}}) {
        ran.result.exit_code = code;
        const OutputValidator checker{.protocol = protocol, .unit = ScoreUnit::share};
        const double share =
            evaluate::read_checker_result(checker, "checker", language, {}, ran).outcome.share.value_or(0);
        require(share >= 0 && share <= 1, "a share is from 0 to 1");
    }
}

}  // namespace

/// An answer, and after `%` an output.
void comparer(std::string_view bytes) {
    using enum Comparison::Mode;
    const auto parts = halves(bytes);
    const auto accepts = [&](const Comparison& how) {
        return !compare::compare(how, parts.first, parts.second);
    };
    for (const auto mode : {lines, icpc, json, numbers, Comparison::Mode::contains}) {
        accepts({.mode = mode, .tolerance = 1e-3});
        accepts({.mode = mode, .ignores_case = true, .ignores_prompts = true});
    }
    const bool is_exact = accepts({.mode = exact});
    const bool has_same_tokens = accepts({.mode = tokens});
    const bool is_near = accepts({.mode = tokens, .tolerance = 1e-3});
    report::diff_outputs(parts.first, parts.second, 1);
    const std::string want(parts.first);
    for (const char* flag : {"ELLIPSIS", "NORMALIZE_WHITESPACE", "IGNORE_EXCEPTION_DETAIL"}) {
        task_types::meets_example({.want = want, .flags = {flag}}, std::string(parts.second), false);
        task_types::meets_example({.exception = want, .flags = {flag}}, std::string(parts.second), true);
    }
    std::optional<Dialogue> dialogue;
    if (is_taken<std::invalid_argument>([&] { dialogue = parse_dialogue(parts.first); })) {
        dialogue->output_without_prompts();
        dialogue->output_in_lines();
        align_dialogue(*dialogue, std::string(parts.second)).transcript();
    }
    if (!is_ascii(bytes)) return;
    require(is_exact == (parts.first == parts.second), "exact means the same bytes");
    require(has_same_tokens == (split_words(parts.first) == split_words(parts.second)),
            "tokens means the same words");
    require(is_near == agree_within(parts.first, parts.second, 1e-3).value_or(is_near),
            "a tolerance means what it says");
}

/// What is expected, and after `%` what was found; or a program's output, and then its errors.
void program_replies(std::string_view bytes) {
    const auto [first, second] = halves(bytes);
    const Language& language = require_language(formats::load_languages(), "cpp", {});
    const auto expected = nlohmann::json::parse(first, nullptr, false);
    const auto found = nlohmann::json::parse(second, nullptr, false);
    if (!expected.is_discarded() && !found.is_discarded()) read_values(expected, found);
    for (const harness::Reply& reply : harness::read_replies(second, language).replies) {
        if (reply.value) read_values(*reply.value, *reply.value);
    }
    read_compiler(bytes, language);
    read_checker(first, second, language);
    const auto recording = authoring::read_recording(std::string(bytes));
    for (const kit::Span& span : recording.spans)
        require(span.end <= recording.choices.size(), "a span lies among the choices");
    checks::read_memcheck_report(std::string(bytes),
                                 [](const std::string& /*folder*/, const std::string& file) { return file; });
    require(printable(bytes).find('\x1b') == std::string::npos, "nothing printable drives a terminal");
}

}  // namespace judge::fuzz
