#include "judge/engine/evaluate/effects.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/common/base/encoding.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/engine/evaluate/decide.hpp"
#include "judge/engine/evaluate/test_run.hpp"
#include "judge/problem/compare/compare.hpp"

namespace judge::evaluate {
namespace {

constexpr std::size_t max_files_shown = 8;

/// The name of a hidden test's file is as hidden as the test.
UserMessage name_for_student(const TestData& test, const std::string& name) {
    return test.keeps_dialogue ? UserMessage(in_quotes(name, 200)) : tr("a file that it has to write");
}

/// `message` makes the words from a file's name.
template <class Message>
Outcome wrong_file(const TestData& test, const std::string& name, const Message& message) {
    return {.verdict = Verdict::WA,
            .message = message(UserMessage(in_quotes(name, 200))).english(),
            .public_message = message(name_for_student(test, name))};
}

Bytes limit_for(const exec::NamedBlob& file, const Problem& problem) {
    return problem.limits.output.value_or(std::max(64_MiB, file.blob.size() * 2));
}

/// UTF-16 counts as binary, so that a file in another encoding does not pass for it.
bool is_binary(std::string_view bytes) {
    return !decode_text(bytes) || std::ranges::any_of(bytes, [](unsigned char byte) {
        return byte < ' ' && byte != '\t' && byte != '\n' && byte != '\r';
    });
}

/// The ways to overlook a program's wording are for what it prints.
Comparison comparison_for_files(const Problem& problem, const TestData& test) {
    Comparison comparison = test.settings.comparison.value_or(problem.comparison);
    if (comparison.mode >= Comparison::Mode::numbers) comparison.mode = Comparison::Mode::tokens;
    comparison.ignores_prompts = false;
    return comparison;
}

std::optional<Outcome> check_file(const Problem& problem, const TestData& test, const exec::NamedBlob& wanted,
                                  const toolchain::Program::RunOutput& ran) {
    const auto defect = [&](const UserMessage& name) {
        return defect_of_file(ran.result, wanted.name, name);
    };
    if (!defect(wanted.name).empty()) return wrong_file(test, wanted.name, defect);
    const auto found = std::ranges::find(ran.files, wanted.name, &exec::NamedBlob::name);
    if (found == ran.files.end())
        return wrong_file(test, wanted.name,
                          [](const UserMessage& name) { return tr("{1} was not written", name); });
    if (found->blob.digest() == wanted.blob.digest()) return std::nullopt;
    std::optional<compare::Mismatch> mismatch = compare::Mismatch{"its bytes differ"};
    const Comparison comparison = comparison_for_files(problem, test);
    if (const std::string bytes = wanted.blob.read(); !is_binary(bytes)) {
        const std::string written = found->blob.read();
        mismatch = compare::compare(comparison, bytes, written);
        // An editor may have chosen its encoding and line ends. A reference has meant them.
        if (mismatch && !(comparison.mode == Comparison::Mode::exact && problem.reference))
            mismatch = compare::compare(comparison, *decode_text(bytes), written);
    }
    if (!mismatch) return std::nullopt;
    const std::size_t line = test.keeps_dialogue && mismatch->difference ? mismatch->difference->line : 0;
    Outcome outcome = wrong_file(test, wanted.name, [&](const UserMessage& name) {
        return line > 0 ? tr("{1} is wrong on line {2}", name, line) : tr("{1} is not as expected", name);
    });
    // The hints are about what a program prints.
    const std::size_t hint =
        mismatch->hint.empty() ? std::string::npos : mismatch->message.rfind(" (" + mismatch->hint.english());
    outcome.message = in_quotes(wanted.name, 200) + ": " + mismatch->message.substr(0, hint);
    return outcome;
}

std::optional<Outcome> check_errors(const Problem& problem, const TestData& test, const std::string& raw) {
    using enum ErrorsRule::Kind;
    const ErrorsRule& rule = test.effects.errors;
    if (rule.kind == any) return std::nullopt;
    const std::string errors = decode_text(raw).value_or(raw);
    const bool is_met = rule.kind == equals
                            ? !compare::compare(comparison_for_files(problem, test), rule.text, errors)
                        : rule.kind == contains ? judge::contains(errors, trim(rule.text))
                                                : Regex(rule.text).occurs_in(errors);
    if (is_met) return std::nullopt;
    Outcome outcome = failure(Verdict::WA, trim(errors).empty() ? tr("it wrote nothing to standard error")
                                                                : tr("its error output is not as expected"));
    outcome.message = fmt::format("standard error should {} {}, and is {}",
                                  rule.kind == equals     ? "be"
                                  : rule.kind == contains ? "contain"
                                                          : "match",
                                  in_quotes(trim(rule.text)), in_quotes(trim(errors)));
    return outcome;
}

std::string shown_contents(const store::Blob& blob, Bytes max) {
    if (is_binary(clip(blob.read(8_KiB), 8000))) return "(" + counted(blob.size().count, "byte") + ")";
    const std::string text(clip(blob.read(max + Bytes{4}), max.count));
    return decode_text(text).value_or(text) + (blob.size() > max ? "…" : "");
}

/// As it would be typed in a shell.
std::string command_line_of(const Strings& arguments) {
    static const Regex plain(R"(\A[\w\p{L}@%+=:,./-]+\z)");
    Strings words;
    for (const std::string& word : arguments)
        words.push_back(plain.find(word) ? word : "'" + replace_all(word, "'", "'\\''") + "'");
    return join(words, " ");
}

}  // namespace

void ask_for_effects(const TestData& test, const Problem& problem, const sandbox::Limits& limits,
                     toolchain::Program::Call& call) {
    if (test.effects.exit != ExitRule() || test.open.exit)
        call.environment.emplace_back("JUDGE_CHECKS_EXIT=1");
    call.keeps_files = test.open.has_files();
    if (!problem.output_file.empty()) call.wanted_files.push_back(problem.output_file);
    if (!problem.output_file.empty() || call.keeps_files)
        call.limits.scratch = call.limits.scratch + limits.output;
    for (const exec::NamedBlob& file : test.effects.files) {
        call.wanted_files.push_back(file.name);
        call.limits.scratch =
            std::max(call.limits.scratch, limit_for(file, problem) + 64_MiB) + file.blob.size();
    }
}

UserMessage defect_of_file(const sandbox::RunResult& run, const std::string& name,
                           const UserMessage& shown_name) {
    using enum sandbox::LeftFile::Kind;
    for (const sandbox::LeftFile& file : run.left_files) {
        if (file.kind == link && (name + "/").starts_with(file.name + "/"))
            return tr("{1} is a link, and has to be a plain file", shown_name);
        if (file.name == name && file.kind == pipe)
            return tr("{1} is a pipe, and has to be a plain file", shown_name);
        if (file.name == name && file.kind == folder)
            return tr("{1} is a folder, and has to be a plain file", shown_name);
    }
    return {};
}

std::optional<Outcome> decide_exit(const sandbox::RunResult& run, const sandbox::Limits& limits,
                                   const Language& language, const TestData& test) {
    std::optional<Outcome> failed = decide(run, limits, language);
    const ExitRule& rule = test.effects.exit;
    const bool has_exited =
        !failed || (failed->verdict == Verdict::RE && run.signal == 0 && run.start_error == 0 &&
                    run.exceeded == sandbox::ExceededLimit::nothing);
    if (!has_exited || (rule == ExitRule() && !test.open.exit)) return failed;
    if (failed && !language.uncaught.empty() && Regex(language.uncaught).find(run.errors)) {
        add_advice(*failed, tr("a crash does not count as an exit code"));
        return failed;
    }
    if (test.open.exit || rule.allows(run.exit_code)) return std::nullopt;
    const UserMessage exact =
        rule.kind == ExitRule::Kind::nonzero
            ? tr("it exited with 0, and should have exited with an error code")
            : tr("it exited with {1}, and should have exited with {2}", run.exit_code, rule.code);
    return Outcome{.verdict = Verdict::WA,
                   .message = exact.english(),
                   .public_message = test.keeps_dialogue ? exact : tr("its exit code is wrong")};
}

std::optional<Outcome> check_sizes(const Problem& problem, const TestData& test,
                                   const sandbox::RunResult& run) {
    for (const exec::NamedBlob& wanted : test.effects.files) {
        const auto left = std::ranges::find(run.left_files, wanted.name, &sandbox::LeftFile::name);
        if (left != run.left_files.end() && left->kind == sandbox::LeftFile::Kind::plain &&
            left->size > limit_for(wanted, problem))
            return wrong_file(test, wanted.name, [&](const UserMessage& name) {
                return tr("{1} is past the output limit of {2}", name, to_string(limit_for(wanted, problem)));
            });
    }
    return std::nullopt;
}

std::optional<Outcome> check_effects(const Problem& problem, const TestData& test,
                                     const toolchain::Program::RunOutput& ran) {
    for (const exec::NamedBlob& wanted : test.effects.files) {
        if (auto wrong = check_file(problem, test, wanted, ran)) return wrong;
    }
    try {
        return check_errors(problem, test, ran.result.errors);
    } catch (const RegexTooSlow& error) {
        throw HostError(error.what());
    }
}

std::string take_effects(const Problem& problem, const toolchain::Program::RunOutput& ran,
                         const std::vector<exec::NamedBlob>& given, TestData& test) {
    const OpenEffects open = std::exchange(test.open, {});
    if (open.exit) test.effects.exit = {.code = ran.result.exit_code};
    if (open.errors)
        test.effects.errors = {ErrorsRule::Kind::equals,
                               decode_text(ran.result.errors).value_or(ran.result.errors)};
    for (const std::string& name : open.files) {
        if (!contains(ran.files, name, &exec::NamedBlob::name)) return name;
    }
    for (const exec::NamedBlob& file : ran.files) {
        const auto before = std::ranges::find(given, file.name, &exec::NamedBlob::name);
        const bool is_written = (before == given.end() || before->blob.digest() != file.blob.digest()) &&
                                file.name != problem.input_file && file.name != problem.output_file &&
                                !file.name.starts_with('.');
        const bool counts = open.more_files == ReferenceFiles::all ||
                            (open.more_files == ReferenceFiles::those_in_arguments &&
                             contains(test.settings.arguments, file.name));
        if (contains(open.files, file.name) || (is_written && counts)) test.effects.files.push_back(file);
    }
    std::ranges::sort(test.effects.files, {}, &exec::NamedBlob::name);
    return "";
}

TestDetails details_of(const TestData& test, Bytes max) {
    TestDetails details{.ignores_output = test.effects.ignores_output};
    if (test.display.is_secret) return details;
    auto& sections = details.sections;
    if (!test.settings.arguments.empty())
        sections.push_back(
            {tr("Arguments"), std::string(clip(command_line_of(test.settings.arguments), max.count))});
    for (std::size_t index = 0; index < std::min(test.files.size(), max_files_shown); ++index)
        sections.push_back(
            {tr("Given file {1}", test.files[index].name), shown_contents(test.files[index].blob, max)});
    const Effects& effects = test.effects;
    if (effects.exit != ExitRule() && effects.exit.kind != ExitRule::Kind::any)
        sections.push_back({tr("Expected exit code"), effects.exit.kind == ExitRule::Kind::nonzero
                                                          ? "1–255"
                                                          : std::to_string(effects.exit.code)});
    if (effects.errors.kind != ErrorsRule::Kind::any)
        sections.push_back({effects.errors.kind == ErrorsRule::Kind::equals ? tr("Expected error output")
                            : effects.errors.kind == ErrorsRule::Kind::contains
                                ? tr("The error output has to contain")
                                : tr("The error output has to match"),
                            std::string(clip(effects.errors.text, max.count))});
    for (std::size_t index = 0; index < std::min(effects.files.size(), max_files_shown); ++index)
        sections.push_back({tr("Expected file {1}", effects.files[index].name),
                            shown_contents(effects.files[index].blob, max)});
    return details;
}

void add_found_details(const TestData& test, const toolchain::Program::RunOutput& ran, TestDetails& details) {
    for (std::size_t index = 0; index < std::min(test.effects.files.size(), max_files_shown); ++index) {
        const exec::NamedBlob& wanted = test.effects.files[index];
        const auto found = std::ranges::find(ran.files, wanted.name, &exec::NamedBlob::name);
        if (found != ran.files.end() && found->blob.digest() != wanted.blob.digest())
            details.sections.push_back(
                {tr("Written file {1}", wanted.name), shown_contents(found->blob, transcript_size)});
    }
}

}  // namespace judge::evaluate
