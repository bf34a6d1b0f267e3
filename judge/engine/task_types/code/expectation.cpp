#include "judge/engine/task_types/code/expectation.hpp"

#include <fmt/core.h>

#include "judge/common/base/printable.hpp"
#include "judge/engine/evaluate/decide.hpp"
#include "judge/engine/evaluate/test_run.hpp"
#include "judge/engine/harness/names.hpp"
#include "judge/engine/harness/value.hpp"
#include "judge/engine/task_types/code/code_program.hpp"
#include "judge/engine/toolchain/advice.hpp"
#include "judge/problem/compare/compare.hpp"

namespace judge::harness {
NLOHMANN_JSON_SERIALIZE_ENUM(Syntax, {{Syntax::other, "any"},
                                      {Syntax::python, "python"},
                                      {Syntax::java, "java"},
                                      {Syntax::cpp, "cpp"},
                                      {Syntax::c, "c"},
                                      {Syntax::javascript, "javascript"}})
}

namespace judge::task_types {
namespace {

using harness::Syntax;

std::string simple_name(const std::string& name) { return name.substr(name.find_last_of(".:") + 1); }

/// Nothing if it raised what was expected.
std::optional<Outcome> judge_exception(const harness::Reply& reply, const std::string* wanted,
                                       const Strings& used, const Strings& own) {
    const std::string name = wanted != nullptr ? simple_name(*wanted) : "";
    // A function that is not there raises too, and must not pass for one that checks its arguments.
    const bool is_missing =
        !reply.raises.empty() && !harness::explain_missing_name(reply.exception(), used, own).empty();
    const bool has_exited = contains(reply.raises, "SystemExit");
    const bool fits =
        (is_missing || has_exited)
            ? simple_name(reply.raises[0]) == name &&
                  (has_exited || !reply.trace.empty() || name != "TypeError")
            : !reply.raises.empty() && (name.empty() || contains(reply.raises, name, simple_name));
    if (fits) return std::nullopt;
    Outcome outcome =
        evaluate::failure(Verdict::WA, reply.raises.empty() ? tr("it should have thrown an exception")
                                                            : tr("it threw another kind of exception"));
    outcome.message =
        "expected " + (name.empty() ? "an exception" : *wanted) + ", but it " +
        (reply.raises.empty() ? "raised nothing" : "raised " + printable_line(clip(reply.exception(), 200)));
    if (is_missing || has_exited) outcome.verdict = Verdict::RE;
    return outcome;
}

std::optional<Outcome> judge_value(const harness::Reply& reply, const Expected& expected, Syntax syntax,
                                   const Problem& problem) {
    const nlohmann::json found = reply.value.value_or(nullptr);
    if (harness::are_equal(*expected.value, found,
                           harness::equality_for(syntax, expected.syntax, problem.comparison.tolerance)))
        return std::nullopt;
    const UserMessage hint = !found.is_null()              ? UserMessage()
                             : trim(reply.printed).empty() ? tr("the function returned no value")
                                                           : toolchain::printed_not_returned();
    return Outcome{
        .verdict = Verdict::WA,
        .message = printable_line(fmt::format(
            "expected {}, but it returned {}{}", clip(harness::show_value(*expected.value, syntax), 100),
            clip(harness::show_value(found, syntax), 100), hint.empty() ? "" : " (" + hint.english() + ")")),
        .public_message = hint.empty() ? tr("it returned another value") : hint};
}

}  // namespace

Expected Expected::from_json(std::string_view text) {
    nlohmann::json json = nlohmann::json::parse(text);
    Expected expected{.syntax = json.value("syntax", Syntax::python)};
    if (json.contains("value")) expected.value = std::move(json["value"]);
    if (json.contains("output")) expected.output = json["output"].get<std::string>();
    for (const nlohmann::json& entry : json["raises"])
        expected.raises.entries.push_back({entry.at(0), entry.at(1)});
    return expected;
}

std::string Expected::to_json() const {
    nlohmann::json json{{"syntax", syntax}};
    if (value) json["value"] = *value;
    if (output) json["output"] = *output;
    for (const PerLanguage::Entry& entry : raises.entries)
        json["raises"].push_back({entry.syntax, entry.text});
    return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string Expected::shown(Syntax reader) const {
    std::string text = output.value_or("");
    if (!text.empty() && !text.ends_with('\n') && (value || !raises.entries.empty())) text += '\n';
    if (value) text += harness::show_value(*value, reader) + "\n";
    const std::string* name = raises.in(reader);
    return raises.entries.empty() ? text
                                  : text + (name != nullptr && !name->empty() ? *name : "Exception") + "\n";
}

std::string shown_code(const evaluate::TestData& test, Syntax syntax, Bytes max) {
    const CodeTest own = code_test_of(test.settings);
    std::string text = std::string(trim_end(own.code.in(syntax) != nullptr ? *own.code.in(syntax)
                                                                           : own.code.entries.at(0).text)) +
                       "\n";
    if (test.input.size() > Bytes{})
        text += std::string(syntax == Syntax::python ? "\n#" : "\n//") + " stdin:\n" + test.input.read(max);
    return std::string(clip(text, max.count));
}

harness::Replies replies_to(const evaluate::Pass& pass, const Language& language, const Location& test) {
    harness::Replies all =
        harness::read_replies(pass.ran.output.read_at({}, pass.ran.output.size()), language);
    if (!all.invalid.empty())
        throw UserError(test,
                        "this test, or the prelude, does not run as " + language.title + ": " +
                            printable_line(all.invalid),
                        "fix it, or name the tests' language under 'languages'");
    return all;
}

Outcome judge_code(const toolchain::Program& program, const Problem& problem, const evaluate::TestData& test,
                   const Expected& expected, const evaluate::Pass& pass) {
    if (pass.failure && pass.failure->verdict == Verdict::JE) return *pass.failure;
    const Syntax syntax = harness::syntax_of(program.language());
    const CodeTest own = code_test_of(test.settings);
    const harness::Replies all = replies_to(pass, program.language(), problem.tests.at(own.number).location);
    const harness::Reply* reply = all.replies.empty() || pass.failure ? nullptr : all.replies.data();
    const Strings used = harness::names_used(snippet_of(own, syntax).code, program.language());
    const bool should_raise = !expected.raises.entries.empty();
    const std::string printed = all.replies.empty() ? all.printed : all.replies[0].printed;

    std::optional<Outcome> failure;
    if (reply != nullptr && !reply->left_out && should_raise)
        failure = judge_exception(*reply, expected.raises.in(syntax), used, program.identifiers());
    const bool has_ended =
        reply != nullptr && !reply->left_out &&
        (should_raise ? !failure || failure->verdict == Verdict::WA : reply->raises.empty());
    if (!has_ended) failure = harness::failure_to_return(reply, pass, program, used);
    if (!failure && expected.value) failure = judge_value(*reply, expected, syntax, problem);
    const auto mismatch = !failure && expected.output
                              ? compare::compare(problem.comparison, *expected.output, printed)
                              : std::nullopt;
    if (mismatch)
        failure =
            Outcome{.verdict = Verdict::WA, .message = mismatch->message, .public_message = mismatch->hint};
    if (!failure && (!test.keeps_dialogue || printed.empty() || expected.output)) return {};

    Expected found{.output = expected.output
                                 ? std::optional(std::string(clip(printed, evaluate::transcript_size.count)))
                                 : std::nullopt};
    if (has_ended && !reply->raises.empty()) found.raises.entries.push_back({syntax, reply->exception()});
    if (has_ended && reply->raises.empty() && (expected.value || should_raise))
        found.value = reply->value.value_or(nullptr);
    Outcome outcome = failure.value_or(Outcome());
    outcome.transcript =
        Transcript{.input = shown_code(test, syntax, evaluate::transcript_size),
                   .expected = std::string(clip(expected.shown(syntax), evaluate::transcript_size.count)),
                   .found = std::string(clip(found.shown(syntax), evaluate::transcript_size.count)),
                   .errors = outcome.transcript ? outcome.transcript->errors
                                                : evaluate::last_part(pass.ran.result.errors),
                   .difference = mismatch ? mismatch->difference : std::nullopt,
                   .printed = expected.output ? "" : evaluate::last_part(printed)};
    return outcome;
}

}  // namespace judge::task_types
