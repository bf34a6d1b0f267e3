#include "judge/engine/authoring/tracing.hpp"

#include <bit>
#include <cmath>
#include <cstring>

#include "judge/engine/evaluate/pass.hpp"
#include "judge/engine/evaluate/task_type.hpp"
#include "judge/engine/evaluate/test_run.hpp"
#include "judge/engine/toolchain/compiler.hpp"
#include "judge/engine/toolchain/imports.hpp"

namespace judge::authoring {
namespace {

/// As languages/trace.h and languages/judge_trace.py write it.
struct TraceRecord {
    enum class Kind : std::uint32_t { block, whole, real };

    std::uint32_t site;
    Kind kind;
    std::int64_t left;
    std::int64_t right;

    long double value_of(std::int64_t bits) const {
        return kind == Kind::real ? static_cast<long double>(std::bit_cast<double>(bits))
                                  : static_cast<long double>(bits);
    }
};

/// False if a source cannot be read as Python.
bool rewrite_python(toolchain::Toolchain& toolchain, toolchain::Sources& sources) {
    Language language = *sources.language;
    language.is_interpreted = false;  // so that the rewritten file is collected
    const toolchain::Tool& tool = toolchain.tool_for(*sources.language);
    const std::vector<exec::NamedBlob> support = toolchain::support_files({"judge_trace.py"});
    std::uint32_t first_site = 0;
    for (toolchain::SourceFile& file : sources.files) {
        const std::vector<exec::NamedBlob> files{{"source", toolchain.executor().store().take(file.bytes)}};
        const Strings command{tool.path,
                              "-I",
                              "-S",
                              "../support/judge_trace.py",
                              "../source/source",
                              std::to_string(first_site += 1 << 20)};
        const toolchain::Compiled compiled =
            toolchain::compile(toolchain.executor(), {language, tool, command, files, support},
                               key_of("trace", files, support, command, tool.identity));
        if (!compiled.succeeded || compiled.products.size() != 1) return false;
        file.bytes = compiled.products[0].blob.read();
    }
    return true;
}

}  // namespace

Trace read_trace(std::string_view records) {
    Trace trace;
    for (std::size_t at = 0; at + sizeof(TraceRecord) <= records.size(); at += sizeof(TraceRecord)) {
        TraceRecord record{};
        std::memcpy(&record, &records[at], sizeof record);
        const Trace::Comparison one{record.value_of(record.left), record.value_of(record.right)};
        if (!std::isfinite(one.distance())) continue;
        const bool is_block = record.kind == TraceRecord::Kind::block;
        const std::uint64_t outcome = is_block                ? 3 + (record.left & 15)
                                      : one.left < one.right  ? 0
                                      : one.left == one.right ? 1
                                                              : 2;
        trace.coverage.push_back(std::uint64_t{record.site} << 8 | outcome);
        if (is_block) continue;
        Trace::Comparison& closest = trace.closest.try_emplace(record.site, one).first->second;
        if (std::abs(one.distance()) < std::abs(closest.distance())) closest = one;
    }
    return trace;
}

std::unique_ptr<TracedProgram> TracedProgram::build(toolchain::Toolchain& toolchain,
                                                    const evaluate::PreparedProblem& prepared,
                                                    toolchain::Sources sources) {
    if (sources.language == nullptr || sources.is_project) return nullptr;
    const bool is_python = sources.language->extensions.front() == ".py";
    if (is_python ? !rewrite_python(toolchain, sources) : !toolchain::has_c_headers(*sources.language))
        return nullptr;
    std::unique_ptr<TracedProgram> traced(new TracedProgram(prepared));
    Language& language = traced->language_ = *sources.language;
    for (CommandTemplates* commands : {&language.program, &language.function}) {
        commands->files.emplace_back(is_python ? "judge_trace.py" : "trace.h");
        // The optimiser would merge comparisons, and turn branches into arithmetic.
        if (!is_python)
            commands->compile.insert(
                commands->compile.end(),
                {"-O0", "-w", "-fsanitize-coverage=trace-pc,trace-cmp", "-include", "../support/trace.h"});
    }
    if (is_python) language.environment.emplace_back("JUDGE_TRACES=1");
    language.warm_start.make.clear();
    language.observer = std::make_shared<RunObserver>(RunObserver{
        ".judge-trace", [&records = traced->records_](const std::string& bytes) { records = bytes; }});
    sources.language = &language;
    traced->program_ = prepared.type().build(toolchain, prepared, sources).program;
    return traced->program_ ? std::move(traced) : nullptr;
}

Trace TracedProgram::run(const evaluate::TestData& test) {
    sandbox::Limits limits = evaluate::limits_for(prepared_.problem.limits, language_);
    limits.cpu = std::min<Duration>(limits.cpu, 300ms);
    records_.clear();
    evaluate::run_pass(*program_, prepared_, evaluate::with_included_files(prepared_, language_, test),
                       {test.input, {}, test.settings.output_validator_arguments}, limits);
    return read_trace(records_);
}

}  // namespace judge::authoring
