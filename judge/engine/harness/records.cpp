#include "judge/engine/harness/records.hpp"

#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/engine/evaluate/decide.hpp"
#include "judge/engine/evaluate/test_run.hpp"
#include "judge/engine/harness/names.hpp"

namespace judge::harness {
namespace {

constexpr std::string_view record_mark = "\036judge:";
constexpr int max_json_depth = 1000;

/// Values are copied and compared by recursion, which a program must not be able to run out of stack.
bool is_too_deep(std::string_view json) {
    int depth = 0;
    bool is_in_text = false;
    for (std::size_t at = 0; at < json.size() && depth <= max_json_depth; ++at) {
        const char c = json[at];
        at += c == '\\' ? 1 : 0;
        is_in_text ^= c == '"';
        if (!is_in_text) depth += c == '[' || c == '{' ? 1 : c == ']' || c == '}' ? -1 : 0;
    }
    return depth > max_json_depth;
}

/// What is not a record is a value that equals nothing.
nlohmann::json parse_record(std::string_view text) {
    nlohmann::json record =
        is_too_deep(text) ? nlohmann::json() : nlohmann::json::parse(text, nullptr, false);
    if (record.is_object()) return record;
    return {{"value", {{"opaque", "text that is not UTF-8"}}}};
}

std::string text_at(const nlohmann::json& record, const char* key) {
    return record.contains(key) && record[key].is_string() ? record[key].get<std::string>() : "";
}

}  // namespace

Replies read_replies(std::string_view output, const Language& language) {
    Replies all;
    for (bool is_first = true;; is_first = false) {
        const std::size_t start = output.find(record_mark);
        const std::size_t end = output.find('\n', start);
        all.printed += output.substr(0, start);
        if (end == output.npos) return all;
        nlohmann::json record = parse_record(output.substr(start, end - start).substr(record_mark.size()));
        output.remove_prefix(end + 1);
        if (record.contains("invalid") || record.contains("ready") || record.contains("loaded")) {
            // Only the first is sure to be the driver's own, and only in an interpreter.
            all = {is_first && language.is_interpreted ? text_at(record, "invalid") : all.invalid};
            continue;
        }
        Reply& reply = all.replies.emplace_back(Reply{.message = text_at(record, "message"),
                                                      .trace = text_at(record, "trace"),
                                                      .printed = std::exchange(all.printed, "")});
        if (record.contains("value")) reply.value = std::move(record["value"]);
        if (record.contains("left_out")) reply.left_out = text_at(record, "left_out");
        for (const nlohmann::json& kind : record["raises"])
            reply.raises.push_back(kind.is_string() ? kind.get<std::string>() : "?");
    }
}

std::string own_frames(std::string_view trace, const Strings& own_names) {
    static const Regex java_frame(
        R"(\A\s+at (?:\S+/)?((?:[^.\s]+\.)*)([^.$\s]+)[^.\s]*\.[^.\s]+\([^)]*(?:\.java:\d+|Method|Source)\))");
    static const Regex library(
        R"(\A(?:java|jdk|sun|judge|junit|org\.(?:junit|assertj|hamcrest|opentest4j))\.)");
    std::string kept;
    for (const std::string_view line : split(trace, '\n')) {
        const auto frame = java_frame.find(clip(line, 1000));
        if (!frame || (contains(own_names, frame->at(2)) && !library.find(frame->at(1))))
            kept.append(line) += '\n';
    }
    return kept;
}

Outcome failure_for_error(Verdict verdict, const std::string& error, const Strings& used,
                          const Strings& own) {
    static const Regex out_of_memory(R"(\A(?:[\w.:]*[.:])?(?:MemoryError|OutOfMemoryError|bad_alloc)\b)");
    const std::string words = printable_line(clip(error.substr(0, error.find('\n')), 300));
    if (out_of_memory.find(words)) return evaluate::failure(Verdict::MLE, tr("ran out of memory"));
    const UserMessage missing = explain_missing_name(error, used, own);
    const UserMessage general = verdict == Verdict::CE ? tr("the test does not compile with this submission")
                                : verdict == Verdict::WA ? tr("a check of the test failed")
                                                         : tr("it ended with an exception");
    return {.verdict = verdict,
            .message = missing.empty() ? words : missing.english() + " (" + words + ")",
            .public_message = missing.empty() ? general : missing};
}

Outcome failure_to_return(const Reply* reply, const evaluate::Pass& pass, const toolchain::Program& program,
                          const Strings& used) {
    Outcome outcome =
        pass.failure.value_or(evaluate::failure(Verdict::RE, tr("it exited before the test was done")));
    std::string errors = pass.ran.result.errors;
    if (reply != nullptr && reply->left_out) {
        outcome = failure_for_error(Verdict::CE, *reply->left_out, used, program.identifiers());
        errors += *reply->left_out + "\n";
    } else if (reply != nullptr && !reply->raises.empty()) {
        outcome = failure_for_error(Verdict::RE, reply->exception(), used, program.identifiers());
        if (reply->raises[0] == "SystemExit")
            outcome.public_message = tr("it exited before the test was done");
        const std::string trace = own_frames(reply->trace, program.identifiers());
        errors += syntax_of(program.language()) == Syntax::python ? trace + reply->exception() + "\n"
                                                                  : reply->exception() + "\n" + trace;
    }
    outcome.transcript = Transcript{.errors = evaluate::last_part(errors)};
    return outcome;
}

}  // namespace judge::harness
