#include <algorithm>
#include <set>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/engine/checks/registry.hpp"
#include "judge/engine/checks/source_tree.hpp"
#include "judge/engine/evaluate/decide.hpp"
#include "judge/engine/toolchain/notebook.hpp"

namespace judge::checks {
namespace {

constexpr std::string_view usual_findings =
    R"(^(?<file>[^\s:][^:\n]*):(?<line>\d+):(?:\d+:)? *(?<message>.+))";

/// A program prints a line for each finding, and perhaps `score: SHARE`.
class Linter final : public evaluate::Check {
public:
    Linter(CheckSpec spec, std::shared_ptr<const toolchain::Program> program)
        : spec_(std::move(spec)), program_(std::move(program)) {}

    evaluate::CheckReport run(toolchain::Toolchain& toolchain, const evaluate::PreparedProblem& prepared,
                              const toolchain::Sources& sources, const Result& tested) const override {
        const SourceTree tree(sources, prepared.type().context_of(toolchain, prepared, sources, tested));
        if (program_) return run_own_program(tree, *sources.language);
        CheckTool definition = spec_.tools.at(sources.language->name);
        if (definition.findings.empty()) definition.findings = usual_findings;
        std::vector<Finding> findings =
            findings_in(tree.run(toolchain, spec_.kind, definition), Regex(definition.findings),
                        [&](std::string_view path) { return tree.own_name_of(path); });
        for (const toolchain::SourceFile& file : tree.own_files()) {
            if (!toolchain::holds_cells(file.bytes)) continue;
            const std::vector<std::string_view> lines = split(file.bytes, '\n');
            std::erase_if(findings, [&](const Finding& one) {
                return one.file == file.name && one.line > 0 && one.line <= std::ssize(lines) &&
                       toolchain::is_no_fault_in_notebook(lines[one.line - 1], one.message.text);
            });
        }
        return {.findings = std::move(findings), .remark = tree.remark()};
    }

private:
    /// Those in the student's own files, each once, in the order of the source.
    static std::vector<Finding> findings_in(const std::string& output, const Regex& pattern,
                                            const std::function<std::string(std::string_view)>& own_name_of) {
        const auto file_group = pattern.group_named("file");
        const auto line_group = pattern.group_named("line");
        const std::size_t message_group = pattern.group_named("message").value_or(0);
        std::set<std::tuple<std::string, int, std::string>> found;
        for (const std::string_view line : split(output, '\n')) {
            const auto match = pattern.find(clip(line, 2000));
            if (!match || match->at(message_group).empty()) continue;
            const std::string_view path = file_group ? match->at(*file_group) : "";
            const std::string file = path.empty() ? "" : own_name_of(path);
            const auto number = line_group ? parse_integer(match->at(*line_group)) : std::nullopt;
            if (path.empty() || !file.empty())
                found.emplace(file,
                              static_cast<int>(std::clamp<std::int64_t>(number.value_or(0), 0, INT32_MAX)),
                              printable_line(clip(trim(match->at(message_group)), 300)));
        }
        std::vector<Finding> findings;
        findings.reserve(found.size());
        for (const auto& [file, line, message] : found) findings.push_back({file, line, message});
        return findings;
    }

    evaluate::CheckReport run_own_program(const SourceTree& tree, const Language& language) const {
        static const Regex pattern(
            R"(^(?!score:)(?:(?<file>[^\s:][^:\n]*):(?<line>\d+):(?:\d+:)? *)?(?<message>\S.*))");
        static const Regex score(R"(^score:(.*))");
        toolchain::Program::Call call{
            .limits = {.cpu = 30s, .wall = 45s, .memory = 2_GiB, .output = 8_MiB, .processes = 16},
            .arguments = spec_.program->arguments,
            .environment = {"JUDGE_LANGUAGE=" + language.name},
            .likely_memory = 256_MiB};
        for (const toolchain::SourceFile& file : tree.own_files()) {
            call.given.push_back({file.name, program_->executor().store().take(file.bytes)});
            call.arguments.push_back((file.name.starts_with('-') ? "./" : "") + file.name);
        }
        const toolchain::Program::RunOutput ran = program_->run(call);
        if (const auto failure = evaluate::decide(ran.result, call.limits, program_->language()))
            throw HostError(spec_.program->name + " " + failure->message);
        const std::string output = ran.output.read_at({}, ran.output.size());
        evaluate::CheckReport report{findings_in(output, pattern, [&](std::string_view path) {
            std::string name(path.substr(path.starts_with("./") ? 2 : 0));
            if (!contains(tree.own_files(), name, &toolchain::SourceFile::name))
                throw HostError(spec_.program->name + " names " + in_quotes(name) +
                                ", which is no file that it was given");
            return name;
        })};
        report.remark = tree.remark();
        for (const std::string_view text : score.captures(output)) {
            report.share = parse_real(trim(text));
            if (!report.share || !(*report.share >= 0 && *report.share <= 1))
                throw HostError(spec_.program->name + " gave the score " + in_quotes(trim(text)) +
                                ", and not a share from 0 to 1");
        }
        return report;
    }

    CheckSpec spec_;
    std::shared_ptr<const toolchain::Program> program_;
};

}  // namespace

std::shared_ptr<const evaluate::Check> linter_check(const CheckSpec& spec,
                                                    std::shared_ptr<const toolchain::Program> program) {
    return std::make_shared<Linter>(spec, std::move(program));
}

}  // namespace judge::checks
