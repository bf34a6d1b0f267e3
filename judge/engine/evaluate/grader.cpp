#include "judge/engine/evaluate/grader.hpp"

#include <fmt/core.h>

#include "judge/common/base/printable.hpp"
#include "judge/engine/evaluate/decide.hpp"

namespace judge::evaluate {
namespace {

NodeScore ask(const PreparedProblem& prepared, const Group& group, const std::vector<NodeScore>& parts) {
    std::string lines;
    for (const NodeScore& part : parts) {
        const bool has_crashed = part.verdict == Verdict::RE || part.verdict == Verdict::MLE;
        lines += fmt::format("{} {}\n", has_crashed ? "RTE" : to_string(part.verdict), part.score);
    }
    const toolchain::Program& program = *prepared.programs.grader;
    const Digest key = key_of("graded", program.key(), group.grader_arguments, lines);
    if (const auto known = program.executor().load_record<NodeScore>(key)) return *known;

    const sandbox::Limits limits{.cpu = 10s, .wall = 12s, .memory = 1_GiB, .processes = 16};
    const auto ran = program.run({.limits = limits,
                                  .input = store::Blob(lines),
                                  .arguments = group.grader_arguments,
                                  .likely_memory = 128_MiB});
    const std::string who = "the grader " + prepared.problem.grader->name;
    if (const auto failure = decide(ran.result, limits, program.language()))
        throw HostError(who + " failed: " + failure->message);
    const std::string reply = ran.output.read_at({}, 1_KiB);
    const auto words = split_words(reply);
    const auto verdict = words.size() == 2 ? parse_verdict(words[0]) : std::nullopt;
    if (!verdict || verdict == Verdict::JE || !parse_real(words[1]))
        throw HostError(who + " replied " + in_quotes(trim(reply)) + " for " + in_quotes(group.name) +
                        ", not a verdict and a score");
    const NodeScore node_score{*verdict, *parse_real(words[1])};
    program.executor().save_record(key, node_score);
    return node_score;
}

}  // namespace

GraderCallback grader_of(const PreparedProblem& prepared) {
    return [&prepared](const Group& group, const std::vector<NodeScore>& parts) {
        return ask(prepared, group, parts);
    };
}

}  // namespace judge::evaluate
