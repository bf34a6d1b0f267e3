#include "judge/engine/evaluate/checker_protocol.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/engine/evaluate/decide.hpp"

namespace judge::evaluate {
namespace {

using toolchain::Program;

constexpr const char* input_path = "../test/input";
constexpr const char* answer_path = "../test/answer";
constexpr const char* output_path = "../test/output";
constexpr const char* report_name = "report";

Program::Call call_for(const OutputValidator& validator, const CheckerInput& shown, Strings arguments) {
    for (const Strings* more : {&validator.program.arguments, &shown.arguments})
        arguments.insert(arguments.end(), more->begin(), more->end());
    return {.limits = {.cpu = validator.time_limit,
                       .wall = validator.time_limit + 1s,
                       .memory = 2_GiB,
                       .scratch = 256_MiB,
                       .processes = 16},
            .arguments = std::move(arguments),
            .likely_memory = 256_MiB,
            .given = shown.notes,
            .shown = {{"input", shown.input}, {"answer", shown.answer}},
            .keeps_files = validator.protocol == Protocol::icpc};
}

std::string as_message(std::string_view words) {
    return printable_line(replace_all(replace_all(clip(trim(words), 2000), "\r", ""), "\n", " "));
}

/// The protocol carries only text, so the kit's own complaints get their ids back here.
UserMessage team_message(const std::string& text) {
    for (const UserMessage& known : {tr("the output ends too soon"), tr("the output has no valid {1}"),
                                     tr("the output goes on after the answer")}) {
        if (const auto message = parse_message(known.id, text)) return *message;
    }
    return text;
}

/// Reads the reply of an output validator that ended by itself.
class ReplyReader {
public:
    ReplyReader(const OutputValidator& validator, std::string_view role, const Program::RunOutput& ran)
        : validator_(validator), role_(role), ran_(ran) {}

    CheckerResult read() {
        if (validator_.protocol == Protocol::icpc) read_icpc();
        if (validator_.protocol == Protocol::testlib) read_testlib();
        if (validator_.protocol == Protocol::cms) read_cms();
        if (outcome_.verdict == Verdict::WA && outcome_.message.empty())
            outcome_.message = "the " + std::string(role_) + " rejected it";
        if (outcome_.verdict == Verdict::AC && validator_.must_score && !outcome_.share && !outcome_.points &&
            !result_.next_input)
            fail("accepted the output and gave no score");
        return std::move(result_);
    }

private:
    void fail(const std::string& complaint) { result_ = {validator_error(validator_, role_, complaint)}; }

    void fail_on_exit_code(std::string_view known) {
        const std::string said = as_message(clip(trim(run_.errors + " " + text_of("judgeerror.txt")), 400));
        fail(fmt::format("exited with code {}; {}{}", run_.exit_code, known,
                         said.empty() ? "" : ". It said: " + said));
        result_.crashed = true;
    }

    std::optional<store::Blob> file(std::string_view name) const {
        const auto found = std::ranges::find(ran_.files, name, &exec::NamedBlob::name);
        return found != ran_.files.end() ? std::optional(found->blob) : std::nullopt;
    }
    std::string text_of(std::string_view name) const {
        return file(name).value_or(store::Blob()).read(4_KiB);
    }

    void set_score(std::string_view text, ScoreUnit unit) {
        if (unit == ScoreUnit::ignored && validator_.protocol == Protocol::icpc) return;
        const auto words = split_words(text);
        const auto number = words.empty() ? std::nullopt : parse_real(words[0]);
        if (!number) return fail("gave the score " + in_quotes(trim(text)) + ", which is no number");
        const double share = *number / (unit == ScoreUnit::percent ? 100 : 1);
        if (unit == ScoreUnit::points) {
            outcome_.points = number;
        } else if (share < 0 || share > 1) {
            return fail(fmt::format(
                "gave the score {:g}, which is not from 0 to {}; 'scores' says what its numbers mean",
                *number, unit == ScoreUnit::percent ? 100 : 1));
        } else {
            outcome_.share = share;
        }
        // Only the ICPC protocol has a verdict apart from the score.
        if (*number == 0 && validator_.protocol != Protocol::icpc) outcome_.verdict = Verdict::WA;
    }

    void read_icpc() {
        const int code = run_.exit_code;
        if (code != 42 && code != 43) return fail_on_exit_code("the ICPC protocol has only 42 and 43");
        outcome_.verdict = code == 42 ? Verdict::AC : Verdict::WA;
        outcome_.public_message = team_message(as_message(text_of("teammessage.txt")));
        outcome_.message = as_message(text_of("judgemessage.txt") + " " + text_of("teammessage.txt"));
        if (outcome_.message.empty()) outcome_.message = as_message(run_.errors);
        result_.next_input = file("nextpass.in");
        if (result_.next_input && code != 42)
            return fail("rejected the output, and yet asked for another pass");
        for (const exec::NamedBlob& note : ran_.files) {
            if (note.name != "nextpass.in") result_.notes.push_back(note);
        }
        if (code != 42) return;
        if (file("score.txt") && file("score_multiplier.txt"))
            return fail("wrote both score.txt and score_multiplier.txt");
        if (file("score.txt")) set_score(text_of("score.txt"), validator_.unit);
        if (file("score_multiplier.txt")) set_score(text_of("score_multiplier.txt"), ScoreUnit::share);
    }

    void read_testlib() {
        static const Regex scored(R"(^(?:points (\S+)|partially correct \((\d+)\)))");
        const int code = run_.exit_code;
        const auto score = scored.find(run_.errors);
        result_.report = file(report_name).value_or(store::Blob());
        if (code != 0 || score) outcome_.message = as_message(run_.errors);
        // The exit code of a partial result is its percentage, so it can be any of the others.
        if (score && score->front().data() == run_.errors.data() && score->at(1).empty())
            return set_score(score->at(2), ScoreUnit::percent);
        if (code == 7) return set_score(score ? score->at(1) : run_.errors, validator_.unit);
        if (code == 3) return fail("reported a fault in the test or in itself: " + outcome_.message);
        if (code != 0 && code != 1 && code != 2 && code != 4 && code != 8)
            return fail_on_exit_code("testlib has no such code");
        if (code != 0) outcome_.verdict = Verdict::WA;
    }

    void read_cms() {
        if (run_.exit_code != 0) return fail_on_exit_code("in the CMS protocol it always exits with 0");
        const std::string line = as_message(run_.errors.substr(0, run_.errors.find('\n')));
        if (!line.starts_with("translate:")) outcome_.public_message = outcome_.message = line;
        set_score(ran_.output.read_at({}, 1_KiB), validator_.unit);
    }

    const OutputValidator& validator_;
    std::string_view role_;
    const Program::RunOutput& ran_;
    const sandbox::RunResult& run_ = ran_.result;
    CheckerResult result_;
    Outcome& outcome_ = result_.outcome;
};

/// These languages exit with 1 after an uncaught exception, which is testlib's code for a wrong answer.
bool has_thrown(const sandbox::RunResult& run, const Language& language) {
    static const Regex trace(
        R"(^(Traceback \(most recent call last\)|Exception in thread |Node\.js v\d|Unhandled Exception|panic: ))");
    const bool is_native = language.name == "c" || language.name == "cpp";
    return !is_native && (run.exit_code == 1 || run.exit_code == 2) && trace.find(run.errors);
}

}  // namespace

Program::Call call_for_checker(const OutputValidator& checker, const CheckerInput& shown,
                               const store::Blob& output) {
    if (checker.protocol == Protocol::icpc) {
        Program::Call call = call_for(checker, shown, {input_path, answer_path, "./"});
        call.input = output;
        return call;
    }
    const bool is_testlib = checker.protocol == Protocol::testlib;
    Program::Call call = call_for(checker, shown,
                                  is_testlib ? Strings{input_path, output_path, answer_path}
                                             : Strings{input_path, answer_path, output_path});
    call.shown.push_back({"output", output});
    return call;
}

Program::Call call_for_interactor(const OutputValidator& interactor, const CheckerInput& shown,
                                  Duration timeout) {
    Program::Call call =
        call_for(interactor, shown,
                 interactor.protocol == Protocol::icpc ? Strings{input_path, answer_path, "./"}
                                                       : Strings{input_path, report_name, answer_path});
    call.limits.wall += timeout;
    call.keeps_files = true;
    return call;
}

std::optional<int> accepting_code(Protocol protocol) {
    return protocol == Protocol::icpc ? std::optional(42) : std::nullopt;
}

CheckerResult read_checker_result(const OutputValidator& validator, std::string_view role,
                                  const Language& language, const sandbox::Limits& limits,
                                  const Program::RunOutput& ran) {
    const sandbox::RunResult& run = ran.result;
    const bool ended_by_itself =
        run.exceeded == sandbox::ExceededLimit::nothing && run.signal == 0 && run.start_error == 0;
    if (ended_by_itself && !has_thrown(run, language)) return ReplyReader(validator, role, ran).read();
    const std::string protocol(to_string(validator.protocol));
    const std::string cause = decide(run, limits, language).value_or(Outcome()).message;
    return {validator_error(validator, role, "failed under the " + protocol + " protocol: " + cause), true};
}

Outcome validator_error(const OutputValidator& validator, std::string_view role,
                        const std::string& complaint) {
    return {.verdict = Verdict::JE,
            .message = fmt::format("the {} {} {}", role, printable_line(validator.program.name), complaint),
            .public_message = judge_error_notice(),
            .is_validator_error = true};
}

}  // namespace judge::evaluate
